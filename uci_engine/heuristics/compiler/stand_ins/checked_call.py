"""One call of the heuristic, with the checks that the Python form has."""

from typing import Any

from uci_engine.core.scores import MAX_EVAL
from uci_engine.heuristics.compiler.stand_ins.board import Board
from uci_engine.heuristics.compiler.stand_ins.number_methods import finite
from uci_engine.heuristics.compiler.stand_ins.primitives import Words, as_score


def score_position(evaluate: Any, fields: Words) -> float:
    """The fields are those of `boards.FIELD_NAMES`."""
    board = Board()
    board.pawns, board.knights, board.bishops = fields[0], fields[1], fields[2]
    board.rooks, board.queens, board.kings = fields[3], fields[4], fields[5]
    board._black, board._white, board.occupied = fields[6], fields[7], fields[6] | fields[7]
    board.promoted, board.castling_rights, board.ep_square = fields[8], fields[9], fields[10] or None
    board.turn, board.chess960 = fields[11] != 0, fields[12] != 0
    board.halfmove_clock, board.fullmove_number, board._stack = fields[13], fields[14], 0
    before = _state(board)
    score = finite(as_score(evaluate(board)))
    if _state(board) != before:
        raise ValueError
    return max(-MAX_EVAL, min(MAX_EVAL, score))


def _state(board: Board) -> tuple[int, ...]:
    return (
        *(board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings),
        *(board._black, board._white, board.promoted, board.castling_rights, board.ep_square or 0),
        *(board.turn, board.chess960, board.halfmove_clock, board.fullmove_number, board._stack),
    )
