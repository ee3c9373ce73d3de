"""Endings: mating a lone king, and leads that are hard or impossible to convert."""

from uci_engine.core.bitboards import (
    ANY,
    BISHOP,
    DARK_SQUARES,
    FILE_A,
    FILE_H,
    KING,
    KNIGHT,
    LIGHT_SQUARES,
    PAWN,
    QUEEN,
    ROOK,
    bit,
    distance,
    edge_distance,
    lsb,
    own_rank,
    popcount,
    relative_rank,
)
from uci_engine.evaluation import terms
from uci_engine.evaluation.info import Bitboards, EvalInfo, endgame_of, weigh, weigh_each
from uci_engine.evaluation.material import has_bishop_pair
from uci_engine.evaluation.regions import FILE_AHEAD, KINGSIDE, QUEENSIDE

FULL_SCALE = 128
MAX_SCALE = 256
# How much of a lead counts, in 16ths.
WINNABLE, HARD_TO_WIN, DRAWN = 16, 2, 0


def can_mate_lone_king(board: Bitboards, side: int) -> bool:
    if popcount(board.sides[side ^ 1]) > 1:
        return False
    own = board.sides[side]
    bishop_and_knight = own & board.kinds[BISHOP] != 0 and own & board.kinds[KNIGHT] != 0
    return (
        own & (board.kinds[QUEEN] | board.kinds[ROOK]) != 0
        or bishop_and_knight
        or has_bishop_pair(board, side)
    )


def mating_drive(info: EvalInfo, board: Bitboards, side: int) -> int:
    """The whole score against a lone king, as the usual terms would only distract from the mate."""
    own, lone = board.sides[side], board.sides[side ^ 1]
    king, target = lsb(own & board.kinds[KING]), lsb(lone)
    file, rank = target & 7, target >> 3
    gap = abs(file - (king & 7)) + abs(rank - (king >> 3))
    score = weigh(info, side, terms.MATING_FORCE, 1, 0)
    score += weigh(info, side, terms.KINGS_CLOSE, 14 - gap, bit(king))
    for kind in range(PAWN, KING):
        score += weigh_each(info, side, terms.MATERIAL + kind - PAWN, own & board.kinds[kind])
    if own & (board.kinds[QUEEN] | board.kinds[ROOK]) or has_bishop_pair(board, side):
        return score + weigh(
            info, side, terms.KING_TO_EDGE, 6 - edge_distance(file) - edge_distance(rank), lone
        )
    # The bishop's corners are the two that lie farthest from the long diagonal of the other colour.
    progress = abs(7 - file - rank) if own & board.kinds[BISHOP] & DARK_SQUARES else abs(file - rank)
    return score + weigh(info, side, terms.KING_TO_CORNER, progress, lone)


def endgame_scale(info: EvalInfo, board: Bitboards, leader: int) -> int:
    """How much the endgame score of `leader` is worth, where FULL_SCALE is all of it."""
    own, pawns = board.sides[leader], board.kinds[PAWN]
    pieces = board.kinds[ANY] & ~(pawns | board.kinds[KING])
    bishops, rooks = board.kinds[BISHOP], board.kinds[ROOK]
    opposite_bishops = (
        (popcount(bishops) == 2) & (popcount(bishops & own) == 1) & (popcount(bishops & LIGHT_SQUARES) == 1)
    )
    rook_ending = (pieces == rooks) & (popcount(rooks) == 2) & (popcount(rooks & own) == 1)
    one_wing = (pawns & QUEENSIDE == 0) | (pawns & KINGSIDE == 0)
    has_more_force = piece_points(board, leader) > piece_points(board, leader ^ 1)
    change = (
        weigh(info, leader, terms.SCALE_PAWNS + min(popcount(pawns & own), 8), 1, 0)
        + weigh(info, leader, terms.SCALE_ENEMY_PAWNS + min(popcount(pawns & ~own), 8), 1, 0)
        + weigh_each(info, leader, terms.SCALE_PASSERS, info.passed & own)
        + weigh(info, leader, terms.SCALE_ONE_WING, one_wing, 0)
        + weigh(info, leader, terms.SCALE_OPPOSITE_BISHOPS + (pieces != bishops), opposite_bishops, bishops)
        + weigh(info, leader, terms.SCALE_ROOK_ENDING, rook_ending, rooks)
        + weigh(info, leader, terms.SCALE_PIECE_LEAD, has_more_force, 0)
        + weigh(info, leader, terms.SCALE_PAWN_ENDING, pieces == 0, 0)
    )
    return min(max(FULL_SCALE + endgame_of(change), 0), MAX_SCALE)


def piece_points(board: Bitboards, side: int) -> int:
    """The pieces of a side as a beginner counts them."""
    own = board.sides[side]
    minors = popcount(own & (board.kinds[KNIGHT] | board.kinds[BISHOP]))
    return 3 * minors + 5 * popcount(own & board.kinds[ROOK]) + 9 * popcount(own & board.kinds[QUEEN])


def holds_the_corner(info: EvalInfo, board: Bitboards, leader: int) -> bool:
    """Whether only rook pawns are left, and no bishop can drive the king from their corner."""
    own = board.sides[leader]
    pawns, bishops = own & board.kinds[PAWN], own & board.kinds[BISHOP]
    if pawns & ~FILE_A and pawns & ~FILE_H:
        return False
    corner = own_rank(leader, 7) & (FILE_A if pawns & FILE_A else FILE_H)
    colour = LIGHT_SQUARES if corner & LIGHT_SQUARES else DARK_SQUARES
    only_wrong_bishops = own & ~(pawns | board.kinds[KING]) == bishops & ~colour
    return only_wrong_bishops and distance(info.king[leader ^ 1], lsb(corner)) <= 1


def blockades_last_pawn(info: EvalInfo, board: Bitboards, leader: int) -> bool:
    """Whether the defending king stands in the path of a single pawn whose own king is not ahead of it."""
    pawns = board.kinds[PAWN] & board.sides[leader]
    if popcount(pawns) != 1:
        return False
    pawn = lsb(pawns)
    in_path = FILE_AHEAD[leader][pawn] & bit(info.king[leader ^ 1]) != 0
    return in_path and relative_rank(leader, info.king[leader]) <= relative_rank(leader, pawn)


def winnability(info: EvalInfo, board: Bitboards, leader: int) -> int:
    """How much of the lead is left once the well-known drawn endings are recognised."""
    own = board.sides[leader]
    if popcount(own) > 5:
        return WINNABLE
    ours, theirs = piece_points(board, leader), piece_points(board, leader ^ 1)
    if not own & board.kinds[PAWN]:
        only_two_knights = ours == 6 and not own & board.kinds[BISHOP]
        if ours <= 3:
            return DRAWN
        if only_two_knights or (ours - theirs <= 3 and not (theirs == 3 and has_bishop_pair(board, leader))):
            return HARD_TO_WIN if popcount(board.sides[leader ^ 1]) > 1 else DRAWN
        return WINNABLE
    if holds_the_corner(info, board, leader):
        return HARD_TO_WIN
    if ours <= theirs and ours <= 5 and blockades_last_pawn(info, board, leader):
        return 2 * HARD_TO_WIN
    # The defender gives a minor piece for the last pawn, and a minor piece alone cannot mate.
    if ours == 3 and theirs >= 3 and popcount(own & board.kinds[PAWN]) == 1:
        return 4 * HARD_TO_WIN
    return WINNABLE
