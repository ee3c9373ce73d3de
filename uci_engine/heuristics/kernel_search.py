"""The compiled search inside a heuristic's process, with the heuristic as its whole evaluation."""

import ctypes
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace

import chess

from uci_engine.core.scores import MAX_PLY
from uci_engine.evaluation.weights import default_weights
from uci_engine.heuristics.boards import Fields, board_of
from uci_engine.heuristics.compiler.context import Context
from uci_engine.heuristics.forms import Forms
from uci_engine.heuristics.messages import Fault, KernelRecipe
from uci_engine.kernel.state import Position, Worker, frame_at
from uci_engine.native.cache import wait_for_kernel
from uci_engine.native.driver.compiled_searcher import CompiledSearcher
from uci_engine.search.searcher import Control, Counters, Line

# Games show that the correction history helps a plain heuristic. None have shown that of the fade.
_MARGINS = "fade=0"
_Hook = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_int64)  # (worker, ply) -> score


class KernelSearch(CompiledSearcher):
    """The kernel calls back into Python for every score, or for those that the compiled form leaves to it."""

    def __init__(self, forms: Forms, recipe: KernelRecipe) -> None:
        super().__init__(wait_for_kernel(), default_weights(), recipe.hash_mb)
        self._forms, self._recipe = forms, recipe
        self._callback = _Hook(self._ask_python)
        self._callback_address = ctypes.cast(self._callback, ctypes.c_void_p).value or 0
        self._in_python = threading.Lock()
        self._fault: Fault | None = None
        self._stacks: dict[int, tuple[Worker, list[Position]]] = {}  # by the worker's address
        self._contexts: list[Context] = []  # kept alive for the compiled form
        self._chess960, self._root_ply = False, 0

    def follow(self, recipe: KernelRecipe) -> None:
        if recipe.hash_mb != self._recipe.hash_mb:
            self.set_hash(recipe.hash_mb)
        self.set_margins(f"{_MARGINS} {recipe.margins}")
        self.set_threads(recipe.threads)  # now, rather than on the clock
        self._recipe = recipe

    def begin(self, board: chess.Board, control: Control) -> None:
        if self._fault:
            self._fault = None
            self.new_game()  # the table holds scores that stood in for the failed calls
        self._chess960, self._root_ply = board.chess960, board.ply()
        self.set_threads(self._recipe.threads if self._forms.compiled else 1)
        self._stacks, self._contexts = {}, []
        for worker in (thread.worker for thread in self._threads):
            positions = [frame_at(worker, ply).position for ply in range(MAX_PLY + 1)]
            self._stacks[ctypes.addressof(worker)] = worker, positions  # type: ignore[arg-type]
            self._attach(worker)
        super().begin(board, control)

    def search(self, depth: int, moves: Sequence[chess.Move], report: Callable[[Line], None]) -> Line | None:
        line = super().search(depth, moves, report)
        if self._fault:
            raise self._fault
        return line

    def counters(self) -> Counters:
        return replace(super().counters(), least_depth=1)  # pruning may end a line after any root move

    def _attach(self, worker: Worker) -> None:
        worker.heuristic = self._callback_address
        if compiled := self._forms.compiled:
            context = compiled.new_context()
            context.ask_python = self._callback_address
            context.chess960, context.root_ply = self._chess960, self._root_ply
            self._contexts.append(context)
            worker.heuristic, worker.heuristic_data = compiled.search_hook, ctypes.addressof(context)

    def _ask_python(self, worker_address: int, ply: int) -> int:
        worker, positions = self._stacks[worker_address]
        if self._forms.compiled and not self._contexts:
            self._attach(worker)  # the compile has ended during this search
        fields = self._fields(positions[ply], ply)
        with self._in_python:
            try:
                return 0 if self._fault else round(self._forms.code.score(fields))
            except Fault as fault:
                # Only listing all the moves shows some stalemates, and the kernel does not, at its leaves.
                if not board_of(fields).is_stalemate():
                    self._fault = fault
                    self._control.stop()
                return 0

    def _fields(self, position: Position, ply: int) -> Fields:
        kinds, sides, whole = position.kinds, position.sides, chess.BB_ALL  # the kernel's words are signed
        return (
            *[squares & whole for squares in kinds[1:]],
            sides[0] & whole,
            sides[1] & whole,
            0,
            position.castling & whole,
            position.en_passant,
            position.turn,
            self._chess960,
            position.halfmove_clock,
            (self._root_ply + ply) // 2 + 1,
        )
