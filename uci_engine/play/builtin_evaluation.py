"""Our evaluation of a python-chess board, in the fastest form that is at hand."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import chess

from uci_engine.evaluation.evaluator import Evaluator
from uci_engine.evaluation.weights import Weights

if TYPE_CHECKING:
    from uci_engine.native.loader import Kernel


class BuiltinEvaluation:
    """Plain Python until it is given the kernel. Both forms give the same scores."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._evaluate: Callable[[chess.Board], int] = Evaluator(weights)

    def __call__(self, board: chess.Board) -> int:
        return self._evaluate(board)

    def use_kernel(self, kernel: "Kernel") -> None:
        if isinstance(self._evaluate, Evaluator):
            from uci_engine.native.driver.compiled_evaluator import CompiledEvaluator  # imports LLVM

            self._evaluate = CompiledEvaluator(kernel, self._weights)
