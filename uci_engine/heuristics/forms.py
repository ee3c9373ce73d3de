"""A heuristic's two forms inside its process: the user's Python, and the machine code made from it."""

import threading
import time
from array import array
from collections.abc import Callable
from typing import TYPE_CHECKING

import chess

from uci_engine.heuristics.boards import PACKED_BOARD, board_of, fields_of, unpack_board
from uci_engine.heuristics.compiler.refusal import SEE_SUBSET, Refusal
from uci_engine.heuristics.compiler.snapshot import CodeSnapshot
from uci_engine.heuristics.messages import COMPILING, Fault, Status
from uci_engine.heuristics.user_code import UserCode
from uci_engine.heuristics.weights import WEIGHTS, Overrides

if TYPE_CHECKING:
    from uci_engine.heuristics.compiler.compiled import CompiledHeuristic

_SLICE_SECONDS = 0.002  # verification and a search in Python take turns of this length


class Forms:
    """Scores positions with the compiled form when there is one. Both forms give the same scores."""

    def __init__(self, code: UserCode, name: str, tell: Callable[[object], None]) -> None:
        self.code = code
        self.compiled: CompiledHeuristic | None = None  # for the weights in force
        self.is_searching = False
        self._name, self._tell = name, tell
        self._variants: list[CompiledHeuristic] = []  # more than one only if some weights need other code
        self._compiler: threading.Thread | None = None
        self._turn_ends = 0.0

    def start_compiling(self) -> None:
        """In the background. It ends by telling a `Status`."""
        self._await_compiler()
        try:
            job = self._compile_job(lambda: self._tell(COMPILING))
        except Exception as error:
            self._tell(self._refused(error))
        else:
            self._compiler = threading.Thread(target=lambda: self._tell(job()), daemon=True)
            self._compiler.start()

    def use_weights(self, overrides: Overrides) -> None:
        if overrides == self.code.overrides:
            return
        self._await_compiler()  # it is verifying against the old ones
        self.compiled = None
        try:
            self.code.override(overrides)
        finally:
            if self._variants:
                snapshot = self._snapshot()
                fitting = (variant.with_numbers_of(snapshot) for variant in self._variants)
                self.compiled = next(filter(None, fitting), None)

    def score(self, board: chess.Board) -> float:
        fields = fields_of(board)
        if self.compiled is None:
            return self.code.score(fields)
        return self.compiled.scores(PACKED_BOARD.pack(*fields), lambda *_: self.code.score(fields))[0]

    def scores(self, packed: bytes) -> "array[float]":
        def by_python(index: int, status: int = 0) -> float:
            fields = unpack_board(packed, index)
            try:
                return self.code.score(fields)
            except Fault as fault:
                line, cause = fault.args
                raise Fault(line, f"{cause}; in the position {board_of(fields).fen()}") from None

        if self._variants and not self.compiled:
            self._compile_job(lambda: None)()
        if self.compiled:
            return self.compiled.scores(packed, by_python)
        return array("d", map(by_python, range(len(packed) // PACKED_BOARD.size)))

    def _compile_job(self, on_cache_miss: Callable[[], None]) -> Callable[[], Status]:
        """What cannot go on beside a search is done first: loading LLVM, and reading the user's globals."""
        from uci_engine.heuristics.compiler.pipeline import compile_heuristic

        snapshot, function = self._snapshot(), self.code.function

        def job() -> Status:
            try:
                if not self.compiled:
                    self._variants.append(compile_heuristic(snapshot, function, on_cache_miss, self._pause))
                    self.compiled = self._variants[-1]
            except Exception as error:
                return self._refused(error)
            return Status(self._name, compiled=True)

        return job

    def _refused(self, error: Exception) -> Status:
        if not isinstance(error, Refusal):  # a fault of ours must not keep the heuristic from playing
            error = Refusal(f"the compiler failed on it ({error!r:.200})")
        file, line = (error.file, error.line) if error.line else (self.code.path, self.code.first_line)
        reason = error.reason or "it is not a plain Python function"
        return Status(self._name, False, file, line, reason, error.advice or SEE_SUBSET)

    def _snapshot(self) -> CodeSnapshot:
        return CodeSnapshot(self.code.function, self.code.namespace.get(WEIGHTS), self.code.path)

    def _await_compiler(self) -> None:
        if self._compiler:
            self._compiler.join()

    def _pause(self) -> None:
        if self.is_searching and time.perf_counter() > self._turn_ends:
            time.sleep(_SLICE_SECONDS)
            self._turn_ends = time.perf_counter() + _SLICE_SECONDS
