"""The scale factor: how much an endgame lead is worth, given how drawish the ending is."""

from uci_engine.core.bitboards import (
    ANY,
    BISHOP,
    FILE_A,
    FILE_H,
    KING,
    LIGHT_SQUARES,
    PAWN,
    QUEEN,
    ROOK,
    forward,
    front_span,
    popcount,
)
from uci_engine.core.structs import inlined
from uci_engine.evaluation import terms
from uci_engine.evaluation.info import Bitboards, EvalInfo, endgame_of, weigh, weigh_each
from uci_engine.evaluation.known_endings import has_winning_force
from uci_engine.evaluation.regions import KINGSIDE, QUEENSIDE, WITHIN

FULL_SCALE = 128
MAX_SCALE = 256
LEAD_STEP, CLEAR_LEAD = 32, 512


def endgame_scale(info: EvalInfo, board: Bitboards, leader: int, lead: int) -> int:
    """How much the endgame `lead` of `leader` is worth, where FULL_SCALE is all of it."""
    change = scale_by_pawns(info, board, leader) + scale_by_pieces(info, board, leader)
    change += weigh(info, leader, terms.SCALE_LEAD, min(lead, CLEAR_LEAD) // LEAD_STEP, 0)
    return min(max(FULL_SCALE + endgame_of(change), 0), MAX_SCALE)


@inlined
def scale_by_pawns(info: EvalInfo, board: Bitboards, leader: int) -> int:
    pawns = board.kinds[PAWN]
    ours, theirs = pawns & board.sides[leader], pawns & board.sides[leader ^ 1]
    if has_winning_force(info, board, leader):
        return weigh(info, leader, terms.SCALE_WINNING_FORCE, 1, 0)
    before_king = front_span(leader ^ 1, info.attacks[leader ^ 1][KING])
    blockaded = forward(leader ^ 1, board.sides[leader ^ 1])
    one_wing = (pawns & QUEENSIDE == 0) | (pawns & KINGSIDE == 0)
    return (
        weigh(info, leader, terms.SCALE_PAWNS + min(popcount(ours), 8), 1, 0)
        + weigh(info, leader, terms.SCALE_ENEMY_PAWNS + min(popcount(theirs), 8), 1, 0)
        + weigh_each(info, leader, terms.SCALE_PASSERS, info.passed & ours)
        + weigh_each(info, leader, terms.SCALE_PASSERS_HELD, info.passed & ours & before_king)
        + weigh_each(info, leader, terms.SCALE_PASSERS_HELD + 1, info.passed & ours & blockaded)
        + weigh_each(info, leader, terms.SCALE_STRAY_PAWNS, theirs & ~WITHIN[2][info.king[leader ^ 1]])
        + weigh_each(info, leader, terms.SCALE_KING_IN_FRONT, ours & before_king)
        + weigh_each(info, leader, terms.SCALE_ROOK_PAWNS, ours & (FILE_A | FILE_H))
        + weigh(info, leader, terms.SCALE_ONE_WING, one_wing, 0)
    )


@inlined
def scale_by_pieces(info: EvalInfo, board: Bitboards, leader: int) -> int:
    own, bishops = board.sides[leader], board.kinds[BISHOP]
    pieces = board.kinds[ANY] & ~(board.kinds[PAWN] | board.kinds[KING])
    opposite_bishops = (
        (popcount(bishops) == 2) & (popcount(bishops & own) == 1) & (popcount(bishops & LIGHT_SQUARES) == 1)
    )
    one_each = (popcount(pieces) == 2) & (popcount(pieces & own) == 1)
    has_more_force = info.piece_points[leader] > info.piece_points[leader ^ 1]
    king, enemy_king = info.king[leader], info.king[leader ^ 1]
    return (
        weigh(info, leader, terms.SCALE_OPPOSITE_BISHOPS + (pieces != bishops), opposite_bishops, bishops)
        + weigh(info, leader, terms.SCALE_ROOK_ENDING, one_each & (pieces == board.kinds[ROOK]), pieces)
        + weigh(info, leader, terms.SCALE_QUEEN_ENDING, one_each & (pieces == board.kinds[QUEEN]), pieces)
        + weigh(info, leader, terms.SCALE_PAWN_ENDING, pieces == 0, 0)
        + weigh(info, leader, terms.SCALE_PIECE_LEAD, has_more_force, 0)
        + weigh(info, leader, terms.SCALE_KINGS_APART, abs((king & 7) - (enemy_king & 7)), 0)
    )
