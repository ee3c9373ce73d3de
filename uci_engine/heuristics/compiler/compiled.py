"""A compiled heuristic, ready to be called."""

import copy
import ctypes
from array import array
from collections.abc import Callable
from typing import Self

from uci_engine.heuristics.boards import PACKED_BOARD
from uci_engine.heuristics.compiler.context import Context, new_context, pack_numbers
from uci_engine.heuristics.compiler.heuristic_program import HeuristicProgram
from uci_engine.heuristics.compiler.machine_code import MachineCode
from uci_engine.heuristics.compiler.snapshot import CodeSnapshot

_Pointer, _Index = ctypes.c_void_p, ctypes.c_int64
_ScoreMany = ctypes.CFUNCTYPE(_Index, _Pointer, ctypes.c_char_p, _Pointer, _Index, _Index, _Pointer)


class CompiledHeuristic:
    """Machine code, and the numbers that it reads. One thread may ask for `scores` at a time."""

    def __init__(self, program: HeuristicProgram, code: bytes) -> None:
        self.program = program
        self._machine_code = MachineCode(program, code)
        self._score_many = _ScoreMany(self._machine_code.address_of("score_many"))
        self.search_hook = self._machine_code.address_of("search_hook")
        self._numbers = pack_numbers(program.numbers_for(program.snapshot) or ())
        self._context = self.new_context()

    def with_numbers_of(self, snapshot: CodeSnapshot) -> Self | None:
        """The same code with other weights, unless they change what has to be compiled."""
        numbers = self.program.numbers_for(snapshot)
        if numbers is None:
            return None
        other = copy.copy(self)
        other._numbers = pack_numbers(numbers)
        other._context = other.new_context()
        return other

    def new_context(self) -> Context:
        context = new_context()
        context.numbers = self._numbers
        return context

    def scores(self, packed: bytes, on_deferral: Callable[[int, int], float]) -> "array[float]":
        """`on_deferral` is given the index of a board and the status, and finds the score."""
        count, status = len(packed) // PACKED_BOARD.size, ctypes.c_int64()
        scores = array("d", bytes(8 * count))
        arguments = (ctypes.addressof(self._context), packed, scores.buffer_info()[0])
        index = -1
        while (index := self._score_many(*arguments, index + 1, count, ctypes.addressof(status))) < count:
            scores[index] = on_deferral(index, status.value)
        return scores
