"""The evaluation of a python-chess board, run as plain Python."""

import chess

from uci_engine.evaluation.facts import Facts, Men
from uci_engine.evaluation.total import evaluate
from uci_engine.evaluation.weights import Weights
from uci_engine.records import plain


def copy_men(board: chess.Board, men: Men) -> None:
    men.kinds[:] = (
        board.occupied,
        board.pawns,
        board.knights,
        board.bishops,
        board.rooks,
        board.queens,
        board.kings,
    )
    men.sides[:] = board.occupied_co[chess.BLACK], board.occupied_co[chess.WHITE]
    men.turn = int(board.turn)


class Evaluator:
    """Call it with a board to get centipawns for the side to move. Use one for each thread."""

    def __init__(self, weights: Weights) -> None:
        self.facts = plain(Facts)
        self.facts.weights = weights.pairs()
        self._men = plain(Men)

    def __call__(self, board: chess.Board) -> int:
        copy_men(board, self._men)
        return evaluate(self.facts, self._men)
