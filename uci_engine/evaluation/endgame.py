"""Endings: mating a lone king, and leads that are hard or impossible to convert."""

from uci_engine.bits import (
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
    lowest,
    own_rank,
    popcount,
    relative_rank,
)
from uci_engine.evaluation import terms
from uci_engine.evaluation.facts import Facts, Men, endgame_of, weigh, weigh_each
from uci_engine.evaluation.material import has_bishop_pair
from uci_engine.evaluation.regions import FILE_AHEAD, KINGSIDE, QUEENSIDE

FULL_SCALE = 128
MAX_SCALE = 256
# How much of a lead counts, in 16ths.
WINNABLE, HARD_TO_WIN, DRAWN = 16, 2, 0


def can_mate_lone_king(men: Men, side: int) -> bool:
    if popcount(men.sides[side ^ 1]) > 1:
        return False
    own = men.sides[side]
    bishop_and_knight = own & men.kinds[BISHOP] != 0 and own & men.kinds[KNIGHT] != 0
    return own & (men.kinds[QUEEN] | men.kinds[ROOK]) != 0 or bishop_and_knight or has_bishop_pair(men, side)


def mating_drive(facts: Facts, men: Men, side: int) -> int:
    """The whole score against a lone king, as the usual terms would only distract from the mate."""
    own, lone = men.sides[side], men.sides[side ^ 1]
    king, target = lowest(own & men.kinds[KING]), lowest(lone)
    file, rank = target & 7, target >> 3
    gap = abs(file - (king & 7)) + abs(rank - (king >> 3))
    score = weigh(facts, side, terms.MATING_FORCE, 1, 0)
    score += weigh(facts, side, terms.KINGS_CLOSE, 14 - gap, bit(king))
    for kind in range(PAWN, KING):
        score += weigh_each(facts, side, terms.MATERIAL + kind - PAWN, own & men.kinds[kind])
    if own & (men.kinds[QUEEN] | men.kinds[ROOK]) or has_bishop_pair(men, side):
        return score + weigh(
            facts, side, terms.KING_TO_EDGE, 6 - edge_distance(file) - edge_distance(rank), lone
        )
    # The bishop's corners are the two that lie farthest from the long diagonal of the other colour.
    progress = abs(7 - file - rank) if own & men.kinds[BISHOP] & DARK_SQUARES else abs(file - rank)
    return score + weigh(facts, side, terms.KING_TO_CORNER, progress, lone)


def endgame_scale(facts: Facts, men: Men, leader: int) -> int:
    """How much the endgame score of `leader` is worth, where FULL_SCALE is all of it."""
    own, pawns = men.sides[leader], men.kinds[PAWN]
    pieces = men.kinds[ANY] & ~(pawns | men.kinds[KING])
    bishops, rooks = men.kinds[BISHOP], men.kinds[ROOK]
    opposite_bishops = (
        (popcount(bishops) == 2) & (popcount(bishops & own) == 1) & (popcount(bishops & LIGHT_SQUARES) == 1)
    )
    rook_ending = (pieces == rooks) & (popcount(rooks) == 2) & (popcount(rooks & own) == 1)
    one_wing = (pawns & QUEENSIDE == 0) | (pawns & KINGSIDE == 0)
    has_more_force = piece_points(men, leader) > piece_points(men, leader ^ 1)
    change = (
        weigh(facts, leader, terms.SCALE_PAWNS + min(popcount(pawns & own), 8), 1, 0)
        + weigh(facts, leader, terms.SCALE_ENEMY_PAWNS + min(popcount(pawns & ~own), 8), 1, 0)
        + weigh_each(facts, leader, terms.SCALE_PASSERS, facts.passed & own)
        + weigh(facts, leader, terms.SCALE_ONE_WING, one_wing, 0)
        + weigh(facts, leader, terms.SCALE_OPPOSITE_BISHOPS + (pieces != bishops), opposite_bishops, bishops)
        + weigh(facts, leader, terms.SCALE_ROOK_ENDING, rook_ending, rooks)
        + weigh(facts, leader, terms.SCALE_PIECE_LEAD, has_more_force, 0)
        + weigh(facts, leader, terms.SCALE_PAWN_ENDING, pieces == 0, 0)
    )
    return min(max(FULL_SCALE + endgame_of(change), 0), MAX_SCALE)


def piece_points(men: Men, side: int) -> int:
    """The pieces of a side as a beginner counts them."""
    own = men.sides[side]
    minors = popcount(own & (men.kinds[KNIGHT] | men.kinds[BISHOP]))
    return 3 * minors + 5 * popcount(own & men.kinds[ROOK]) + 9 * popcount(own & men.kinds[QUEEN])


def holds_the_corner(facts: Facts, men: Men, leader: int) -> bool:
    """Whether only rook pawns are left, and no bishop can drive the king from their corner."""
    own = men.sides[leader]
    pawns, bishops = own & men.kinds[PAWN], own & men.kinds[BISHOP]
    if pawns & ~FILE_A and pawns & ~FILE_H:
        return False
    corner = own_rank(leader, 7) & (FILE_A if pawns & FILE_A else FILE_H)
    colour = LIGHT_SQUARES if corner & LIGHT_SQUARES else DARK_SQUARES
    only_wrong_bishops = own & ~(pawns | men.kinds[KING]) == bishops & ~colour
    return only_wrong_bishops and distance(facts.king[leader ^ 1], lowest(corner)) <= 1


def blockades_last_pawn(facts: Facts, men: Men, leader: int) -> bool:
    """Whether the defending king stands in the path of a single pawn whose own king is not ahead of it."""
    pawns = men.kinds[PAWN] & men.sides[leader]
    if popcount(pawns) != 1:
        return False
    pawn = lowest(pawns)
    in_path = FILE_AHEAD[leader][pawn] & bit(facts.king[leader ^ 1]) != 0
    return in_path and relative_rank(leader, facts.king[leader]) <= relative_rank(leader, pawn)


def winnability(facts: Facts, men: Men, leader: int) -> int:
    """How much of the lead is left once the well-known drawn endings are recognised."""
    own = men.sides[leader]
    if popcount(own) > 5:
        return WINNABLE
    ours, theirs = piece_points(men, leader), piece_points(men, leader ^ 1)
    if not own & men.kinds[PAWN]:
        only_two_knights = ours == 6 and not own & men.kinds[BISHOP]
        if ours <= 3:
            return DRAWN
        if only_two_knights or (ours - theirs <= 3 and not (theirs == 3 and has_bishop_pair(men, leader))):
            return HARD_TO_WIN if popcount(men.sides[leader ^ 1]) > 1 else DRAWN
        return WINNABLE
    if holds_the_corner(facts, men, leader):
        return HARD_TO_WIN
    if ours <= theirs and ours <= 5 and blockades_last_pawn(facts, men, leader):
        return 2 * HARD_TO_WIN
    # The defender gives a minor piece for the last pawn, and a minor piece alone cannot mate.
    if ours == 3 and theirs >= 3 and popcount(own & men.kinds[PAWN]) == 1:
        return 4 * HARD_TO_WIN
    return WINNABLE
