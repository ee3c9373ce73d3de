"""What helps or hinders a passed pawn."""

from uci_engine.core.bitboards import (
    ANY,
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    ROOK,
    bit,
    clear_lsb,
    distance,
    forward,
    lsb,
    popcount,
    promotion_square,
    relative_rank,
    rook_attacks,
    same_colour,
)
from uci_engine.core.structs import inlined, outlined
from uci_engine.evaluation import terms
from uci_engine.evaluation.info import Bitboards, EvalInfo, weigh
from uci_engine.evaluation.regions import (
    FILE_AHEAD,
    NEIGHBOUR_FILES,
    RANKS_AHEAD,
)

FIRST_DANGEROUS_RANK = 3  # further back, what surrounds a passed pawn matters little


def outruns_king(info: EvalInfo, board: Bitboards, side: int, square: int) -> bool:
    """The rule of the square."""
    promotion = promotion_square(side, square)
    moves = min(7 - relative_rank(side, square), 5)
    head_start = board.turn != side
    clear = board.kinds[ANY] & FILE_AHEAD[side][square] == 0
    return clear and distance(info.king[side ^ 1], promotion) - head_start > moves


@inlined
def passed_pawn_prospects(info: EvalInfo, board: Bitboards, side: int, square: int) -> int:
    """Terms that are too rare for a weight on each rank, and so simply grow as the pawn advances."""
    own, enemy, pawn, path = board.sides[side], board.sides[side ^ 1], bit(square), FILE_AHEAD[side][square]
    ranks = relative_rank(side, square) - FIRST_DANGEROUS_RANK + 1
    has_partner = info.passed & own & NEIGHBOUR_FILES[square & 7] != 0
    bishops = board.kinds[BISHOP] & same_colour(promotion_square(side, square))
    bishop_lead = popcount(bishops & own) - popcount(bishops & enemy)
    watched = (info.attacks[side ^ 1][KNIGHT] | info.attacks[side ^ 1][BISHOP]) & forward(side, pawn) != 0
    king_leads = RANKS_AHEAD[side][square] & own & board.kinds[KING] != 0
    faces_king = path & enemy & board.kinds[KING] != 0
    return (
        weigh(info, side, terms.PASSED_PAIR, ranks * has_partner, pawn)
        + weigh(info, side, terms.PASSED_OBSTRUCTED, ranks * (path & own != 0), pawn)
        + weigh(info, side, terms.PASSED_OBSTRUCTED + 1, ranks * faces_king, pawn)
        + weigh(info, side, terms.PASSED_BISHOP, ranks * bishop_lead, pawn)
        + weigh(info, side, terms.PASSED_WATCHED, ranks * watched, pawn)
        + weigh(info, side, terms.PASSED_KING_AHEAD, ranks * king_leads, pawn)
        + weigh(info, side, terms.PASSED_TO_MOVE, ranks * (board.turn == side), pawn)
    )


@outlined
def passed_pawns(info: EvalInfo, board: Bitboards, side: int) -> int:
    enemy = side ^ 1
    enemy_has_pieces = board.sides[enemy] & ~(board.kinds[PAWN] | board.kinds[KING]) != 0
    score = unstoppable = 0
    rest = info.passed & board.sides[side]
    while rest:
        square = lsb(rest)
        rest = clear_lsb(rest)
        pawn, rank = bit(square), relative_rank(side, square)
        if not enemy_has_pieces and outruns_king(info, board, side, square):
            unstoppable |= pawn
        if rank < FIRST_DANGEROUS_RANK:
            continue

        step = forward(side, pawn)
        ahead = lsb(step)
        free = board.kinds[ANY] & step == 0
        held = info.attacks[enemy][ANY] | board.sides[enemy]
        rooks_behind = board.kinds[ROOK] & FILE_AHEAD[enemy][square] & rook_attacks(square, board.kinds[ANY])
        safe_step = free & (held & step == 0)
        free_path = free & (held & FILE_AHEAD[side][square] == 0)
        guarded_step = free & (info.attacks[side][ANY] & step != 0)
        loose = info.attacks[enemy][ANY] & ~info.attacks[side][ANY] & pawn != 0

        score += weigh(info, side, terms.PASSED_ESCORT + rank, min(distance(info.king[side], ahead), 5), pawn)
        score += weigh(info, side, terms.PASSED_CHASE + rank, min(distance(info.king[enemy], ahead), 5), pawn)
        score += weigh(info, side, terms.PASSED_BLOCKED + rank, board.sides[enemy] & step != 0, pawn)
        score += weigh(info, side, terms.PASSED_SAFE_STEP + rank, safe_step, pawn)
        score += weigh(info, side, terms.PASSED_FREE_PATH + rank, free_path, pawn)
        score += weigh(info, side, terms.PASSED_GUARDED_STEP + rank, guarded_step, pawn)
        score += weigh(info, side, terms.PASSED_LOOSE + rank, loose, pawn)
        score += weigh(info, side, terms.PASSED_ROOK_BEHIND, rooks_behind & board.sides[side] != 0, pawn)
        score += weigh(info, side, terms.PASSED_ROOK_BEHIND + 1, rooks_behind & board.sides[enemy] != 0, pawn)
        score += passed_pawn_prospects(info, board, side, square)
    return score + weigh(info, side, terms.UNSTOPPABLE, unstoppable != 0, unstoppable)
