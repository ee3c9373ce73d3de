"""Material and square tables."""

from uci_engine.core.bitboards import (
    BISHOP,
    DARK_SQUARES,
    KING,
    KNIGHT,
    LIGHT_SQUARES,
    PAWN,
    QUEEN,
    ROOK,
    bit,
    clear_lsb,
    edge_distance,
    forward,
    lsb,
    popcount,
    relative_rank,
)
from uci_engine.core.piece_points import PIECE_POINTS
from uci_engine.core.structs import outlined
from uci_engine.evaluation import terms
from uci_engine.evaluation.info import Bitboards, EvalInfo, weigh
from uci_engine.evaluation.regions import FAR_KINGSIDE, FAR_QUEENSIDE

FULL_PHASE = 24


def game_phase(board: Bitboards) -> int:
    """From FULL_PHASE with all the pieces down to 0 with none."""
    minors = popcount(board.kinds[KNIGHT] | board.kinds[BISHOP])
    return min(minors + 2 * popcount(board.kinds[ROOK]) + 4 * popcount(board.kinds[QUEEN]), FULL_PHASE)


def piece_points(board: Bitboards, side: int) -> int:
    """The pieces of a side, without its pawns, as a beginner counts them."""
    points = 0
    for kind in range(KNIGHT, KING):
        points += PIECE_POINTS[kind] * popcount(board.kinds[kind] & board.sides[side])
    return points


def piece_on_square(info: EvalInfo, side: int, kind: int, square: int) -> int:
    cell = relative_rank(side, square) * 4 + edge_distance(square & 7)
    score = weigh(info, side, terms.SQUARES + (kind - PAWN) * 32 + cell, 1, bit(square))
    if kind != KING:
        score += weigh(info, side, terms.MATERIAL + kind - PAWN, 1, bit(square))
    return score


def placement(info: EvalInfo, board: Bitboards, side: int) -> int:
    """Every piece on its square. The kernel keeps this sum up to date move by move instead."""
    score = 0
    for kind in range(PAWN, KING + 1):
        rest = board.kinds[kind] & board.sides[side]
        while rest:
            score += piece_on_square(info, side, kind, lsb(rest))
            rest = clear_lsb(rest)
    return score


def has_bishop_pair(board: Bitboards, side: int) -> bool:
    bishops = board.kinds[BISHOP] & board.sides[side]
    return (bishops & LIGHT_SQUARES != 0) & (bishops & DARK_SQUARES != 0)


@outlined
def imbalance(info: EvalInfo, board: Bitboards, side: int) -> int:
    """What the pieces are worth together, beyond their sum."""
    own, enemy, kinds = board.sides[side], board.sides[side ^ 1], board.kinds
    knights, rooks, queens = kinds[KNIGHT] & own, kinds[ROOK] & own, kinds[QUEEN] & own
    extra_pawns = popcount(kinds[PAWN] & own) - 4
    rammed = popcount(forward(side, kinds[PAWN] & own) & kinds[PAWN] & enemy)
    enemy_minors = popcount((kinds[KNIGHT] | kinds[BISHOP]) & enemy)
    both_wings = (kinds[PAWN] & FAR_QUEENSIDE != 0) & (kinds[PAWN] & FAR_KINGSIDE != 0)
    return (
        weigh(info, side, terms.BISHOP_PAIR, has_bishop_pair(board, side), kinds[BISHOP] & own)
        + weigh(info, side, terms.KNIGHT_WITH_PAWNS, popcount(knights) * extra_pawns, knights)
        + weigh(info, side, terms.ROOK_WITH_PAWNS, popcount(rooks) * extra_pawns, rooks)
        + weigh(info, side, terms.KNIGHT_CLOSED, popcount(knights) * rammed, knights)
        + weigh(info, side, terms.KNIGHT_STRETCHED, popcount(knights) * both_wings, knights)
        + weigh(info, side, terms.ROOK_PAIR, popcount(rooks) > 1, rooks)
        + weigh(info, side, terms.QUEEN_WITH_ROOKS, popcount(queens) * popcount(rooks), queens)
        + weigh(info, side, terms.QUEEN_AGAINST_MINORS, popcount(queens) * enemy_minors, queens)
        + weigh(info, side, terms.ROOK_AGAINST_MINORS, popcount(rooks) * enemy_minors, rooks)
    )
