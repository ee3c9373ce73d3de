"""Pressure: attacks that win nothing yet, but tie the enemy down or gain ground."""

from uci_engine.core.bitboards import (
    ANY,
    BISHOP,
    KING,
    PAWN,
    QUEEN,
    ROOK,
    front_span,
    popcount,
)
from uci_engine.core.structs import inlined, outlined
from uci_engine.evaluation import terms
from uci_engine.evaluation.info import Bitboards, EvalInfo, weigh, weigh_each
from uci_engine.evaluation.regions import CAMP, CENTRE_FILES, SPACE_RANKS, WIDE_CENTRE


@outlined
def pressure(info: EvalInfo, board: Bitboards, side: int) -> int:
    enemy = side ^ 1
    ours, theirs, targets = info.attacks[side], info.attacks[enemy], board.sides[enemy] & ~board.kinds[KING]
    behind_pieces = info.bishop_xrays[side] & ~ours[BISHOP]
    pinned_to = targets & behind_pieces & (board.kinds[ROOK] | board.kinds[QUEEN])
    behind_pieces |= info.rook_xrays[side] & ~ours[ROOK]
    pawns, loose = targets & board.kinds[PAWN], targets & ~theirs[ANY]
    weak_pawns = pawns & ~theirs[PAWN]
    twice, barely_held = info.attacked_twice[side], targets & ours[ANY] & ~info.attacked_twice[enemy]
    queens = board.kinds[QUEEN]
    has_lone_queen = (queens != 0) & (queens & targets == 0)
    return (
        weigh_each(info, side, terms.XRAY, pinned_to)
        + weigh_each(info, side, terms.XRAY + 1, loose & behind_pieces & ~pawns)
        + weigh_each(info, side, terms.ROOK_TARGETS, weak_pawns & info.rook_xrays[side])
        + weigh_each(info, side, terms.PAWN_PRESSURE, weak_pawns & twice)
        + weigh_each(info, side, terms.PIN_PRESSURE, info.king_blockers[enemy] & targets & ~pawns & twice)
        + weigh_each(info, side, terms.QUEEN_TIED, barely_held & theirs[QUEEN])
        + weigh_each(info, side, terms.QUEEN_TARGETS, loose if has_lone_queen else 0)
        - weigh_each(info, enemy, terms.ROOK_TIED, barely_held & pawns & theirs[ROOK])
        - weigh_each(info, enemy, terms.TENSION + (board.turn == side), weak_pawns & ours[PAWN])
    )


@inlined
def space(info: EvalInfo, board: Bitboards, side: int) -> int:
    """Room behind the own pawns, which is worth more the more pieces there are to use it."""
    enemy = side ^ 1
    pawns = board.kinds[PAWN] & board.sides[side]
    room = CENTRE_FILES & SPACE_RANKS[side] & ~pawns & ~info.attacks[enemy][PAWN]
    sheltered = room & front_span(enemy, pawns) & ~info.attacks[enemy][ANY]
    piece_count = popcount(board.sides[side] & ~pawns) - 1
    controlled = WIDE_CENTRE & info.attacks[side][ANY] & ~info.attacks[enemy][ANY]
    score = weigh(info, side, terms.SPACE, (popcount(room) + popcount(sheltered)) * piece_count // 4, 0)
    gripped = info.attacked_twice[side] & ~info.attacked_twice[enemy] & ~info.attacks[enemy][PAWN]
    score += weigh(info, side, terms.GRIP, popcount(gripped & CAMP[enemy]), 0)
    return score + weigh(info, side, terms.CENTRE_CONTROL, popcount(controlled), 0)
