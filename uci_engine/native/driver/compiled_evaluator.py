"""The evaluation of a python-chess board, run as machine code."""

import ctypes
import struct
from typing import Any

import chess

from uci_engine.core.structs import allocate
from uci_engine.evaluation.info import Bitboards, EvalInfo
from uci_engine.evaluation.total import evaluate
from uci_engine.evaluation.weights import Weights
from uci_engine.native.loader import Kernel

_fill_bitboards = struct.Struct("10Q").pack_into  # far quicker than setting the fields one by one


class CompiledEvaluator:
    """Gives the same scores as `Evaluator`. Use one for each thread."""

    def __init__(self, kernel: Kernel, weights: Weights) -> None:
        info: Any = allocate(EvalInfo)
        info.weights[:] = weights.pairs()
        self._bitboards: Any = allocate(Bitboards)
        self._pointers: tuple[Any, Any] = ctypes.pointer(info), ctypes.pointer(self._bitboards)
        self._evaluate = kernel.compiled(evaluate)

    def __call__(self, board: chess.Board) -> int:
        black, white = board.occupied_co
        kinds = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
        _fill_bitboards(self._bitboards, 0, board.occupied, *kinds, black, white, board.turn)
        return self._evaluate(*self._pointers)
