"""Pawn structure and passed pawns."""

from uci_engine.core.bitboards import (
    ANY,
    KING,
    PAWN,
    PAWN_ATTACKS,
    ROOK,
    bit,
    clear_lsb,
    distance,
    east,
    edge_distance,
    files_of,
    forward,
    lsb,
    popcount,
    promotion_square,
    relative_rank,
    rook_attacks,
    west,
)
from uci_engine.core.structs import inlined
from uci_engine.evaluation import terms
from uci_engine.evaluation.info import Bitboards, EvalInfo, weigh
from uci_engine.evaluation.regions import FILE_AHEAD, NEIGHBOUR_FILES, NEIGHBOURS_AHEAD

FIRST_DANGEROUS_RANK = 3  # further back, what surrounds a passed pawn matters little


@inlined
def pawn_structure(info: EvalInfo, board: Bitboards, side: int) -> int:
    """Depends on the pawns alone, so the kernel caches it. Adds the passed pawns to the facts."""
    ours = board.kinds[PAWN] & board.sides[side]
    theirs = board.kinds[PAWN] & board.sides[side ^ 1]
    files = files_of(ours)
    score = weigh(info, side, terms.ISLANDS + popcount(files & ~east(files)), 1, 0)
    rest = ours
    while rest:
        square = lsb(rest)
        rest = clear_lsb(rest)
        pawn, rank = bit(square), relative_rank(side, square)
        step = forward(side, pawn)

        neighbours = ours & NEIGHBOUR_FILES[square & 7]
        supporters = ours & PAWN_ATTACKS[side ^ 1][square]
        abreast = ours & (east(pawn) | west(pawn))
        sentries = theirs & NEIGHBOURS_AHEAD[side][square]
        levers = theirs & PAWN_ATTACKS[side][square]
        step_guards = theirs & (forward(side, PAWN_ATTACKS[side][square]))
        open_file = theirs & FILE_AHEAD[side][square] == 0
        doubled = ours & FILE_AHEAD[side][square] != 0
        connected = supporters | abreast != 0
        isolated = neighbours == 0
        left_behind = neighbours & ~NEIGHBOURS_AHEAD[side][square] == 0
        held_back = step_guards | (theirs & step) != 0
        backward = (not isolated) & left_behind & held_back

        score += weigh(info, side, terms.ISOLATED + open_file, isolated, pawn)
        score += weigh(info, side, terms.BACKWARD + open_file, backward, pawn)
        score += weigh(info, side, terms.DOUBLED + isolated, doubled, pawn)
        score += weigh(info, side, terms.SUPPORTED + rank, popcount(supporters), pawn)
        score += weigh(info, side, terms.PHALANX + rank, abreast != 0, pawn)
        score += weigh(info, side, terms.RAMMED + rank, theirs & step != 0, pawn)
        score += weigh(info, side, terms.CONNECTED_UNOPPOSED + rank, open_file & connected, pawn)
        score += weigh(info, side, terms.LEVER + rank, levers != 0, pawn)

        if open_file and not doubled:
            if not sentries:
                info.passed |= pawn
                score += weigh(info, side, terms.PASSED + rank, 1, pawn)
                score += weigh(info, side, terms.PASSED_FILE + edge_distance(square & 7), 1, pawn)
            elif sentries == levers | step_guards and popcount(abreast) >= popcount(step_guards):
                score += weigh(info, side, terms.CANDIDATE + rank, 1, pawn)
    return score


def outruns_king(info: EvalInfo, board: Bitboards, side: int, square: int) -> bool:
    """The rule of the square."""
    promotion = promotion_square(side, square)
    moves = min(7 - relative_rank(side, square), 5)
    head_start = board.turn != side
    clear = board.kinds[ANY] & FILE_AHEAD[side][square] == 0
    return clear and distance(info.king[side ^ 1], promotion) - head_start > moves


@inlined
def passed_pawns(info: EvalInfo, board: Bitboards, side: int) -> int:
    """How the kings and pieces help or hinder each passed pawn."""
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
    return score + weigh(info, side, terms.UNSTOPPABLE, unstoppable != 0, unstoppable)
