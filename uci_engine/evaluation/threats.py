"""Threats against enemy pieces."""

from uci_engine.core.bitboards import (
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
    bit,
    clear_lsb,
    forward,
    lsb,
    own_rank,
    pawn_attacks,
    popcount,
    rook_attacks,
)
from uci_engine.core.structs import inlined, outlined
from uci_engine.evaluation import terms
from uci_engine.evaluation.info import Bitboards, EvalInfo, weigh, weigh_each
from uci_engine.evaluation.king import discoverers


@inlined
def weigh_victims(info: EvalInfo, board: Bitboards, side: int, term: int, victims: int) -> int:
    score = 0
    for kind in range(PAWN, KING):
        score += weigh_each(info, side, term + kind - PAWN, victims & board.kinds[kind])
    return score


@inlined
def pawn_threats(info: EvalInfo, board: Bitboards, side: int) -> int:
    enemy = side ^ 1
    pawns, empty = board.kinds[PAWN] & board.sides[side], ~board.kinds[ANY]
    targets = board.sides[enemy] & ~board.kinds[PAWN]
    safe = ~info.attacks[enemy][ANY] | info.attacks[side][ANY]
    steps = forward(side, pawns) & empty
    pushes = (steps | (forward(side, steps & own_rank(side, 2)) & empty)) & safe & ~info.attacks[enemy][PAWN]
    score = weigh_each(info, side, terms.PAWN_MOBILITY, forward(enemy, steps & pushes))
    attacked = pawn_attacks(side, pawns & safe) & targets
    pinned = info.king_blockers[enemy] & targets
    score += weigh_each(info, side, terms.PAWN_THREAT, attacked)
    score += weigh_each(info, side, terms.PINNED_THREAT, pawn_attacks(side, pawns | pushes) & pinned)
    return score + weigh_each(info, side, terms.PUSH_THREAT, pawn_attacks(side, pushes) & targets)


@inlined
def queen_threats(info: EvalInfo, board: Bitboards, side: int, held: int) -> int:
    queens = board.kinds[QUEEN] & board.sides[side ^ 1]
    if popcount(queens) != 1:
        return 0
    queen, ours = lsb(queens), info.attacks[side]
    safe = ~held & ~(board.kinds[PAWN] & board.sides[side])
    by_knight = ours[KNIGHT] & KNIGHT_ATTACKS[queen] & safe
    by_slider = ours[BISHOP] & bishop_attacks(queen, board.kinds[ANY])
    by_slider |= ours[ROOK] & rook_attacks(queen, board.kinds[ANY])
    by_slider &= safe & info.attacked_twice[side]
    score = weigh_each(info, side, terms.QUEEN_HARASSED, by_knight)
    return score + weigh_each(info, side, terms.QUEEN_HARASSED + 1, by_slider)


@inlined
def knight_moves(info: EvalInfo, board: Bitboards, side: int) -> int:
    """Whether the knights can move without being lost, and whether one can fork the king."""
    enemy, own = side ^ 1, board.sides[side]
    unguarded = ~own & ~info.attacks[enemy][ANY]
    safe = unguarded | (info.attacked_twice[side] & ~own & ~info.attacks[enemy][PAWN])
    score, rest = 0, board.kinds[KNIGHT] & own
    while rest:
        knight = lsb(rest)
        rest = clear_lsb(rest)
        escapes = min(popcount(KNIGHT_ATTACKS[knight] & safe), 3)
        score += weigh(info, side, terms.KNIGHT_ESCAPES + escapes, 1, bit(knight))
    majors = (board.kinds[ROOK] | board.kinds[QUEEN]) & board.sides[enemy]
    forks, rest = 0, KNIGHT_ATTACKS[info.king[enemy]] & info.attacks[side][KNIGHT] & unguarded
    while rest:
        forks |= KNIGHT_ATTACKS[lsb(rest)] & majors
        rest = clear_lsb(rest)
    return score + weigh(info, side, terms.KNIGHT_FORK + (board.turn != side), forks != 0, forks)


@outlined
def threats(info: EvalInfo, board: Bitboards, side: int) -> int:
    enemy = side ^ 1
    ours, theirs = info.attacks[side], info.attacks[enemy]
    held = theirs[PAWN] | (info.attacked_twice[enemy] & ~info.attacked_twice[side])
    targets = board.sides[enemy] & ~board.kinds[KING]
    weak = targets & ours[ANY] & ~held
    worth_a_minor = weak | (targets & ~board.kinds[PAWN])
    hanging = weak & ~theirs[ANY]
    outranked = ours[PAWN] | ((ours[KNIGHT] | ours[BISHOP]) & (board.kinds[ROOK] | board.kinds[QUEEN]))
    in_trouble = targets & ~board.kinds[PAWN] & (hanging | outranked | (ours[ROOK] & board.kinds[QUEEN]))
    undefended = board.sides[side] & ~board.kinds[KING] & ~ours[ANY]
    on_move = EVERYWHERE if board.turn == side else 0
    return (
        pawn_threats(info, board, side)
        + knight_moves(info, board, side)
        + queen_threats(info, board, side, held)
        + weigh_victims(info, board, side, terms.KNIGHT_THREAT, worth_a_minor & ours[KNIGHT])
        + weigh_victims(info, board, side, terms.BISHOP_THREAT, worth_a_minor & ours[BISHOP])
        + weigh_victims(
            info, board, side, terms.ROOK_THREAT, (weak | (targets & board.kinds[QUEEN])) & ours[ROOK]
        )
        + weigh_each(info, side, terms.KING_THREAT, weak & ours[KING])
        + weigh_each(info, side, terms.HANGING, hanging & board.kinds[PAWN])
        + weigh_each(info, side, terms.HANGING + 1, hanging & ~board.kinds[PAWN])
        + weigh(info, side, terms.DOUBLE_THREAT, popcount(in_trouble) > 1, in_trouble)
        + weigh_each(info, side, terms.THREAT_TO_MOVE, on_move & weak)
        + weigh_each(info, side, terms.THREAT_TO_MOVE + 1, on_move & hanging & board.kinds[PAWN])
        + weigh_each(info, side, terms.THREAT_TO_MOVE + 2, on_move & in_trouble)
        + weigh_each(info, side, terms.DISCOVERY + (board.turn != side), discoverers(info, board, side))
        + weigh_each(info, side, terms.UNDEFENDED, undefended & board.kinds[PAWN])
        + weigh_each(info, side, terms.UNDEFENDED + 1, undefended & ~board.kinds[PAWN])
        + weigh(info, side, terms.RESTRICTION, popcount(theirs[ANY] & ours[ANY] & ~held), 0)
    )
