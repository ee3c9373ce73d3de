"""Material and square tables."""

from uci_engine.bits import (
    BISHOP,
    DARK_SQUARES,
    KING,
    KNIGHT,
    LIGHT_SQUARES,
    PAWN,
    QUEEN,
    ROOK,
    bit,
    drop_lowest,
    edge_distance,
    lowest,
    popcount,
    relative_rank,
)
from uci_engine.evaluation import terms
from uci_engine.evaluation.facts import Facts, Men, weigh
from uci_engine.records import inlined

FULL_PHASE = 24


def game_phase(men: Men) -> int:
    """From FULL_PHASE with all the pieces down to 0 with none."""
    minors = popcount(men.kinds[KNIGHT] | men.kinds[BISHOP])
    return min(minors + 2 * popcount(men.kinds[ROOK]) + 4 * popcount(men.kinds[QUEEN]), FULL_PHASE)


def man_on_square(facts: Facts, side: int, kind: int, square: int) -> int:
    cell = relative_rank(side, square) * 4 + edge_distance(square & 7)
    score = weigh(facts, side, terms.SQUARES + (kind - PAWN) * 32 + cell, 1, bit(square))
    if kind != KING:
        score += weigh(facts, side, terms.MATERIAL + kind - PAWN, 1, bit(square))
    return score


def placement(facts: Facts, men: Men, side: int) -> int:
    """Every man on its square. The kernel keeps this sum up to date move by move instead."""
    score = 0
    for kind in range(PAWN, KING + 1):
        rest = men.kinds[kind] & men.sides[side]
        while rest:
            score += man_on_square(facts, side, kind, lowest(rest))
            rest = drop_lowest(rest)
    return score


def has_bishop_pair(men: Men, side: int) -> bool:
    bishops = men.kinds[BISHOP] & men.sides[side]
    return (bishops & LIGHT_SQUARES != 0) & (bishops & DARK_SQUARES != 0)


@inlined
def imbalance(facts: Facts, men: Men, side: int) -> int:
    """What the pieces are worth together, beyond their sum."""
    own = men.sides[side]
    knights, rooks = men.kinds[KNIGHT] & own, men.kinds[ROOK] & own
    extra_pawns = popcount(men.kinds[PAWN] & own) - 4
    return (
        weigh(facts, side, terms.BISHOP_PAIR, has_bishop_pair(men, side), men.kinds[BISHOP] & own)
        + weigh(facts, side, terms.KNIGHT_WITH_PAWNS, popcount(knights) * extra_pawns, knights)
        + weigh(facts, side, terms.ROOK_WITH_PAWNS, popcount(rooks) * extra_pawns, rooks)
    )
