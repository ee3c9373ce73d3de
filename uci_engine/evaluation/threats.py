"""Threats against enemy men, and space."""

from uci_engine.bits import (
    ANY,
    BISHOP,
    EVERYWHERE,
    KING,
    KNIGHT,
    KNIGHT_ATTACKS,
    PAWN,
    QUEEN,
    ROOK,
    bishop_attacks,
    forward,
    front_span,
    lowest,
    own_rank,
    pawn_attacks,
    popcount,
    rook_attacks,
)
from uci_engine.evaluation import terms
from uci_engine.evaluation.facts import Facts, Men, weigh, weigh_each
from uci_engine.evaluation.regions import CENTRE_FILES, SPACE_RANKS, WIDE_CENTRE
from uci_engine.records import inlined


@inlined
def weigh_victims(facts: Facts, men: Men, side: int, term: int, victims: int) -> int:
    score = 0
    for kind in range(PAWN, KING):
        score += weigh_each(facts, side, term + kind - PAWN, victims & men.kinds[kind])
    return score


@inlined
def pawn_threats(facts: Facts, men: Men, side: int) -> int:
    enemy = side ^ 1
    pawns, empty = men.kinds[PAWN] & men.sides[side], ~men.kinds[ANY]
    targets = men.sides[enemy] & ~men.kinds[PAWN]
    safe = ~facts.attacks[enemy][ANY] | facts.attacks[side][ANY]
    steps = forward(side, pawns) & empty
    pushes = (steps | (forward(side, steps & own_rank(side, 2)) & empty)) & safe & ~facts.attacks[enemy][PAWN]
    score = weigh_each(facts, side, terms.PAWN_MOBILITY, forward(enemy, steps & pushes))
    score += weigh_each(facts, side, terms.PAWN_THREAT, pawn_attacks(side, pawns & safe) & targets)
    return score + weigh_each(facts, side, terms.PUSH_THREAT, pawn_attacks(side, pushes) & targets)


@inlined
def queen_threats(facts: Facts, men: Men, side: int, held: int) -> int:
    queens = men.kinds[QUEEN] & men.sides[side ^ 1]
    if popcount(queens) != 1:
        return 0
    queen, ours = lowest(queens), facts.attacks[side]
    safe = ~held & ~(men.kinds[PAWN] & men.sides[side])
    by_knight = ours[KNIGHT] & KNIGHT_ATTACKS[queen] & safe
    by_slider = ours[BISHOP] & bishop_attacks(queen, men.kinds[ANY])
    by_slider |= ours[ROOK] & rook_attacks(queen, men.kinds[ANY])
    by_slider &= safe & facts.attacked_twice[side]
    score = weigh_each(facts, side, terms.QUEEN_HARASSED, by_knight)
    return score + weigh_each(facts, side, terms.QUEEN_HARASSED + 1, by_slider)


@inlined
def threats(facts: Facts, men: Men, side: int) -> int:
    enemy = side ^ 1
    ours, theirs = facts.attacks[side], facts.attacks[enemy]
    held = theirs[PAWN] | (facts.attacked_twice[enemy] & ~facts.attacked_twice[side])
    targets = men.sides[enemy] & ~men.kinds[KING]
    weak = targets & ours[ANY] & ~held
    worth_a_minor = weak | (targets & ~men.kinds[PAWN])
    hanging = weak & ~theirs[ANY]
    outranked = ours[PAWN] | ((ours[KNIGHT] | ours[BISHOP]) & (men.kinds[ROOK] | men.kinds[QUEEN]))
    in_trouble = targets & ~men.kinds[PAWN] & (hanging | outranked | (ours[ROOK] & men.kinds[QUEEN]))
    undefended = men.sides[side] & ~men.kinds[KING] & ~ours[ANY]
    on_move = EVERYWHERE if men.turn == side else 0
    return (
        pawn_threats(facts, men, side)
        + queen_threats(facts, men, side, held)
        + weigh_victims(facts, men, side, terms.KNIGHT_THREAT, worth_a_minor & ours[KNIGHT])
        + weigh_victims(facts, men, side, terms.BISHOP_THREAT, worth_a_minor & ours[BISHOP])
        + weigh_victims(
            facts, men, side, terms.ROOK_THREAT, (weak | (targets & men.kinds[QUEEN])) & ours[ROOK]
        )
        + weigh_each(facts, side, terms.KING_THREAT, weak & ours[KING])
        + weigh_each(facts, side, terms.HANGING, hanging & men.kinds[PAWN])
        + weigh_each(facts, side, terms.HANGING + 1, hanging & ~men.kinds[PAWN])
        + weigh(facts, side, terms.DOUBLE_THREAT, popcount(in_trouble) > 1, in_trouble)
        + weigh_each(facts, side, terms.THREAT_TO_MOVE, on_move & weak)
        + weigh_each(facts, side, terms.THREAT_TO_MOVE + 1, on_move & hanging & men.kinds[PAWN])
        + weigh_each(facts, side, terms.THREAT_TO_MOVE + 2, on_move & in_trouble)
        + weigh_each(facts, side, terms.UNDEFENDED, undefended & men.kinds[PAWN])
        + weigh_each(facts, side, terms.UNDEFENDED + 1, undefended & ~men.kinds[PAWN])
        + weigh(facts, side, terms.RESTRICTION, popcount(theirs[ANY] & ours[ANY] & ~held), 0)
    )


@inlined
def space(facts: Facts, men: Men, side: int) -> int:
    """Room behind the own pawns, which is worth more the more pieces there are to use it."""
    enemy = side ^ 1
    pawns = men.kinds[PAWN] & men.sides[side]
    room = CENTRE_FILES & SPACE_RANKS[side] & ~pawns & ~facts.attacks[enemy][PAWN]
    sheltered = room & front_span(enemy, pawns) & ~facts.attacks[enemy][ANY]
    piece_count = popcount(men.sides[side] & ~pawns) - 1
    controlled = WIDE_CENTRE & facts.attacks[side][ANY] & ~facts.attacks[enemy][ANY]
    score = weigh(facts, side, terms.SPACE, (popcount(room) + popcount(sheltered)) * piece_count // 4, 0)
    return score + weigh(facts, side, terms.CENTRE_CONTROL, popcount(controlled), 0)
