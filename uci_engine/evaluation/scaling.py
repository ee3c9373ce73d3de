"""The scale factor: how much an endgame lead is worth, given how drawish the ending is."""

from uci_engine.core.bitboards import (
    ANY,
    BISHOP,
    KING,
    LIGHT_SQUARES,
    PAWN,
    QUEEN,
    ROOK,
    popcount,
)
from uci_engine.core.structs import inlined
from uci_engine.evaluation import terms
from uci_engine.evaluation.info import Bitboards, EvalInfo, endgame_of, weigh, weigh_each
from uci_engine.evaluation.known_endings import has_winning_force
from uci_engine.evaluation.material import piece_points
from uci_engine.evaluation.regions import KINGSIDE, QUEENSIDE

FULL_SCALE = 128
MAX_SCALE = 256


def endgame_scale(info: EvalInfo, board: Bitboards, leader: int) -> int:
    """How much the endgame score of `leader` is worth, where FULL_SCALE is all of it."""
    change = scale_by_pawns(info, board, leader) + scale_by_pieces(info, board, leader)
    return min(max(FULL_SCALE + endgame_of(change), 0), MAX_SCALE)


@inlined
def scale_by_pawns(info: EvalInfo, board: Bitboards, leader: int) -> int:
    pawns = board.kinds[PAWN]
    ours, theirs = pawns & board.sides[leader], pawns & board.sides[leader ^ 1]
    if has_winning_force(board, leader):
        return weigh(info, leader, terms.SCALE_WINNING_FORCE, 1, 0)
    one_wing = (pawns & QUEENSIDE == 0) | (pawns & KINGSIDE == 0)
    return (
        weigh(info, leader, terms.SCALE_PAWNS + min(popcount(ours), 8), 1, 0)
        + weigh(info, leader, terms.SCALE_ENEMY_PAWNS + min(popcount(theirs), 8), 1, 0)
        + weigh_each(info, leader, terms.SCALE_PASSERS, info.passed & ours)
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
    has_more_force = piece_points(board, leader) > piece_points(board, leader ^ 1)
    king, enemy_king = info.king[leader], info.king[leader ^ 1]
    return (
        weigh(info, leader, terms.SCALE_OPPOSITE_BISHOPS + (pieces != bishops), opposite_bishops, bishops)
        + weigh(info, leader, terms.SCALE_ROOK_ENDING, one_each & (pieces == board.kinds[ROOK]), pieces)
        + weigh(info, leader, terms.SCALE_QUEEN_ENDING, one_each & (pieces == board.kinds[QUEEN]), pieces)
        + weigh(info, leader, terms.SCALE_PAWN_ENDING, pieces == 0, 0)
        + weigh(info, leader, terms.SCALE_PIECE_LEAD, has_more_force, 0)
        + weigh(info, leader, terms.SCALE_KINGS_APART, abs((king & 7) - (enemy_king & 7)), 0)
    )
