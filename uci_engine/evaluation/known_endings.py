"""Endings whose result is known: wins that only need driving home, and leads that cannot be converted.

A function that recognises an ending returns the index of its term, or UNKNOWN.
"""

from uci_engine.core.bitboards import (
    BISHOP,
    BLACK,
    DARK_SQUARES,
    FILE_A,
    FILE_H,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    WHITE,
    bit,
    clear_lsb,
    distance,
    edge_distance,
    files_of,
    lsb,
    own_rank,
    popcount,
    promotion_square,
    rearmost,
    relative_rank,
    same_colour,
)
from uci_engine.core.piece_points import PIECE_POINTS
from uci_engine.core.structs import inlined, outlined
from uci_engine.evaluation import terms
from uci_engine.evaluation.info import Bitboards, EvalInfo, endgame_of, king_square, weigh, weigh_each
from uci_engine.evaluation.kpk import kpk_wins
from uci_engine.evaluation.material import has_bishop_pair, piece_points
from uci_engine.evaluation.regions import FILE_AHEAD

UNKNOWN = -1
WINNING_POINTS = 4  # a lead in pieces that wins without pawns, such as a queen against a rook
WHOLE_LEAD = 128


@inlined
def has_winning_force(info: EvalInfo, board: Bitboards, side: int) -> bool:
    """Whether the pieces alone are enough to win."""
    ours, theirs = info.piece_points[side], info.piece_points[side ^ 1]
    if ours - theirs != PIECE_POINTS[KNIGHT]:
        return ours - theirs >= WINNING_POINTS
    if ours == PIECE_POINTS[QUEEN]:  # against two minor pieces
        return board.kinds[QUEEN] != 0
    against_knight = theirs == PIECE_POINTS[KNIGHT] and board.kinds[KNIGHT] != 0
    return against_knight and has_bishop_pair(board, side)


@inlined
def is_nearly_bare(board: Bitboards) -> bool:
    """Whether a side has at most one piece or pawn, as the loser has in every known win."""
    return min(popcount(board.sides[WHITE]), popcount(board.sides[BLACK])) <= 2


@outlined
def known_win(board: Bitboards, side: int) -> int:
    own, defenders = board.sides[side], board.sides[side ^ 1] & ~board.kinds[KING]
    if not defenders:
        return win_against_lone_king(board, side)
    if clear_lsb(defenders):
        return UNKNOWN
    if popcount(own) == 2 and own & board.kinds[QUEEN] and not defenders & board.kinds[QUEEN]:
        if defenders & board.kinds[PAWN]:
            return UNKNOWN if pawn_holds_queen(board, side) else terms.QUEEN_AGAINST_PAWN
        return terms.QUEEN_AGAINST_ROOK if defenders & board.kinds[ROOK] else terms.QUEEN_AGAINST_MINOR
    if popcount(own) == 2 and own & board.kinds[ROOK] and defenders & board.kinds[PAWN]:
        return terms.ROOK_AGAINST_PAWN if rook_wins_race(board, side) else UNKNOWN
    lead = piece_points(board, side) - piece_points(board, side ^ 1)
    return terms.PAWNLESS_WIN if lead > WINNING_POINTS and not board.kinds[PAWN] else UNKNOWN


def win_against_lone_king(board: Bitboards, side: int) -> int:
    own, kinds = board.sides[side], board.kinds
    bishop_and_knight = own & kinds[BISHOP] != 0 and own & kinds[KNIGHT] != 0
    three_knights = popcount(kinds[KNIGHT]) > 2
    if kinds[QUEEN] | kinds[ROOK] or bishop_and_knight or three_knights or has_bishop_pair(board, side):
        return terms.MATING_FORCE
    pawns = kinds[PAWN]
    if not pawns or holds_the_corner(board, side):
        return UNKNOWN
    # A second pawn or a piece can lose a move, which breaks any blockade but that of a rook's pawn.
    has_spare_move = popcount(own) > 2 and (
        own & ~(pawns | kinds[KING]) != 0 or clear_lsb(files_of(pawns)) != 0
    )
    while pawns:
        pawn = lsb(pawns)
        pawns = clear_lsb(pawns)
        is_safe = distance(king_square(board, side), pawn) <= distance(king_square(board, side ^ 1), pawn)
        if (has_spare_move and is_safe) or pawn_wins_alone(board, side, pawn):
            return terms.WINNING_PAWN
    return UNKNOWN


def pawn_wins_alone(board: Bitboards, side: int, pawn: int) -> bool:
    return kpk_wins(side, king_square(board, side), pawn, king_square(board, side ^ 1), board.turn)


def holds_the_corner(board: Bitboards, leader: int) -> bool:
    """Whether only rook's pawns are left, and no bishop can drive the king from their corner."""
    own = board.sides[leader]
    pawns, bishops = own & board.kinds[PAWN], own & board.kinds[BISHOP]
    if pawns & ~FILE_A and pawns & ~FILE_H:
        return False
    corner = promotion_square(leader, lsb(pawns))
    steps = distance(king_square(board, leader ^ 1), corner)
    pieces = own & ~(pawns | board.kinds[KING])
    if pieces and pieces == own & board.kinds[KNIGHT] and not clear_lsb(pieces):
        return steps <= 1 and pawns == pawns & own_rank(leader, 6)  # to approach would be stalemate
    return pieces == bishops & ~same_colour(corner) and steps <= 1


def pawn_holds_queen(board: Bitboards, side: int) -> bool:
    """A rook's or bishop's pawn on the seventh draws by stalemate, unless the queen's king is near."""
    pawn = lsb(board.kinds[PAWN])
    queening = promotion_square(side ^ 1, pawn)
    return (
        relative_rank(side, pawn) == 1
        and edge_distance(pawn & 7) & 1 == 0
        and distance(king_square(board, side ^ 1), pawn) == 1
        and distance(king_square(board, side), queening) > 2
        and board.kinds[QUEEN] != bit(queening)
    )


def rook_wins_race(board: Bitboards, side: int) -> bool:
    """Whether the rook's king is back in time, or the pawn is out of its own king's reach."""
    pawn, king, escort = lsb(board.kinds[PAWN]), king_square(board, side), king_square(board, side ^ 1)
    queening, has_move = promotion_square(side ^ 1, pawn), board.turn == side
    if FILE_AHEAD[side ^ 1][pawn] & bit(king):
        return True
    # The pawn must walk to the last rank, and its king to a square beside that.
    moves_needed = relative_rank(side, pawn) + max(distance(escort, queening) - 1, 0)
    if distance(escort, pawn) - (not has_move) > 2 and relative_rank(side, pawn) > 1:
        return True
    return distance(king, queening) - has_move < moves_needed - 1


@outlined
def winning_score(info: EvalInfo, board: Bitboards, side: int, ending: int) -> int:
    """The whole score of a known win, as the usual terms would only distract from it.

    It is material, and progress towards a promotion or the mate, so it rises as the win gets nearer.
    """
    own, enemy = board.sides[side], board.sides[side ^ 1]
    score = weigh(info, side, ending, 1, 0)
    for kind in range(PAWN, KING):
        score += weigh_each(info, side, terms.MATERIAL + kind - PAWN, own & board.kinds[kind])
        score -= weigh_each(info, side ^ 1, terms.MATERIAL + kind - PAWN, enemy & board.kinds[kind])
    if ending == terms.WINNING_PAWN:
        pawn = rearmost(side ^ 1, board.kinds[PAWN])
        return score + weigh(info, side, terms.PAWN_ADVANCE, relative_rank(side, pawn), bit(pawn))
    if enemy & board.kinds[PAWN]:
        king = king_square(board, side)
        return score + weigh(
            info, side, terms.KINGS_CLOSE, 7 - distance(king, lsb(board.kinds[PAWN])), bit(king)
        )
    return score + mating_drive(info, board, side)


def mating_drive(info: EvalInfo, board: Bitboards, side: int) -> int:
    own, king, target = board.sides[side], king_square(board, side), king_square(board, side ^ 1)
    file, rank = target & 7, target >> 3
    gap = abs(file - (king & 7)) + abs(rank - (king >> 3))
    score = weigh(info, side, terms.KINGS_CLOSE, 14 - gap, bit(king))
    bishops = own & board.kinds[BISHOP]
    if own & (board.kinds[QUEEN] | board.kinds[ROOK]) or not bishops or has_bishop_pair(board, side):
        from_centre = 6 - edge_distance(file) - edge_distance(rank)
        return score + weigh(info, side, terms.KING_TO_EDGE, from_centre, bit(target))
    # The bishop's corners are the two that lie farthest from the long diagonal of the other colour.
    progress = abs(7 - file - rank) if bishops & DARK_SQUARES else abs(file - rank)
    return score + weigh(info, side, terms.KING_TO_CORNER, progress, bit(target))


@inlined
def lead_that_counts(info: EvalInfo, board: Bitboards, leader: int) -> int:
    """How much of a lead is left, of WHOLE_LEAD, once the known draws are recognised."""
    ending = known_draw(info, board, leader) if popcount(board.sides[leader]) <= 5 else UNKNOWN
    if ending == UNKNOWN:
        return WHOLE_LEAD
    return min(max(WHOLE_LEAD + endgame_of(weigh(info, leader, ending, 1, 0)), 0), WHOLE_LEAD)


@outlined
def known_draw(info: EvalInfo, board: Bitboards, leader: int) -> int:
    """For a position that is no known win."""
    own, enemy = board.sides[leader], board.sides[leader ^ 1]
    pawns = own & board.kinds[PAWN]
    if not pawns:
        return pawnless_draw(info, board, leader)
    if holds_the_corner(board, leader):
        return terms.WRONG_BISHOP if own & board.kinds[BISHOP] else terms.ROOK_PAWN_DRAW
    if clear_lsb(pawns):
        return UNKNOWN
    pawn, ours, theirs = lsb(pawns), info.piece_points[leader], info.piece_points[leader ^ 1]
    if ours == 0 and popcount(enemy) == 1:
        return terms.DRAWN_PAWN
    if ours == 0 and (theirs or not pawn_wins_alone(board, leader, pawn)) and popcount(enemy) == 2:
        return terms.PAWN_HELD
    in_path = FILE_AHEAD[leader][pawn] & enemy & board.kinds[KING] != 0
    is_behind = relative_rank(leader, king_square(board, leader)) <= relative_rank(leader, pawn)
    if ours <= min(theirs, PIECE_POINTS[ROOK]) and in_path and is_behind:
        return terms.PAWN_HELD
    # The defender gives a piece for the last pawn, and a minor piece alone cannot mate.
    return terms.LAST_PAWN if ours == PIECE_POINTS[KNIGHT] and theirs else UNKNOWN


def pawnless_draw(info: EvalInfo, board: Bitboards, leader: int) -> int:
    own, enemy, kinds = board.sides[leader], board.sides[leader ^ 1], board.kinds
    pieces = own & ~kinds[KING]
    ours, theirs = info.piece_points[leader], info.piece_points[leader ^ 1]
    if ours <= PIECE_POINTS[KNIGHT] or (pieces == own & kinds[BISHOP] and not has_bishop_pair(board, leader)):
        return terms.CANNOT_MATE
    if pieces == own & kinds[KNIGHT] and popcount(pieces) == 2:
        return terms.TWO_KNIGHTS + (enemy & kinds[PAWN] != 0)
    if popcount(own) == 2 and popcount(enemy) == 2 and enemy & kinds[PAWN]:
        return terms.PAWN_DRAWS + (own & kinds[QUEEN] != 0)
    if ours == PIECE_POINTS[ROOK] and theirs == PIECE_POINTS[KNIGHT]:
        return terms.ROOK_AGAINST_MINOR
    return UNKNOWN if has_winning_force(info, board, leader) else terms.PAWNLESS_LEAD
