"""The evaluation of a python-chess board, run as plain Python."""

import chess

from uci_engine.core.structs import plain
from uci_engine.evaluation.info import Bitboards, EvalInfo
from uci_engine.evaluation.total import evaluate
from uci_engine.evaluation.weights import Weights


def copy_bitboards(board: chess.Board, bitboards: Bitboards) -> None:
    bitboards.kinds[:] = (
        board.occupied,
        board.pawns,
        board.knights,
        board.bishops,
        board.rooks,
        board.queens,
        board.kings,
    )
    bitboards.sides[:] = board.occupied_co[chess.BLACK], board.occupied_co[chess.WHITE]
    bitboards.turn = int(board.turn)


class Evaluator:
    """Call it with a board to get centipawns for the side to move. Use one for each thread."""

    def __init__(self, weights: Weights) -> None:
        self.info = plain(EvalInfo)
        self.info.weights = weights.pairs()
        self._bitboards = plain(Bitboards)

    def __call__(self, board: chess.Board) -> int:
        copy_bitboards(board, self._bitboards)
        return evaluate(self.info, self._bitboards)
