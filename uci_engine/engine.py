"""The Python API: a `chess.Board` and limits in; the move, score and line out."""

import logging
import threading
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Self

import chess

from uci_engine.errors import InputError
from uci_engine.formats.fen import playable_copy
from uci_engine.options import DEBUG_LOG_FILE, HEURISTIC, find_option
from uci_engine.play.interruptible import InterruptibleSearcher
from uci_engine.play.margin_options import MARGIN_OPTIONS
from uci_engine.play.player import Player
from uci_engine.search.limits import Limits
from uci_engine.search.results import Result
from uci_engine.search.steering import Steering

if TYPE_CHECKING:
    from chess.engine import Limit

_log = logging.getLogger("uci_engine")


class Engine:
    """The engine, in this process. Options have their UCI names, and `Heuristic` may also be a function.

    The first search ever waits for the kernel to compile, so that results are reproducible. With
    `wait_for_kernel=False`, AlphaBeta plays until the kernel is ready, as it does under UCI.
    Notices, and faults that the engine plays on after, go to the logger `uci_engine`.
    """

    def __init__(self, options: Mapping[str, object] | None = None, *, wait_for_kernel: bool = True) -> None:
        self._player = Player(_log.info, _log.warning, wait_for_kernel)
        self._player.backends.wrap_compiled = InterruptibleSearcher
        self._steering: Steering | None = None
        self._in_use = threading.Lock()
        self._searching_thread: int | None = None
        try:
            for name, value in (options or {}).items():
                self.set_option(name, value)
        except InputError:
            self.close()
            raise
        if not wait_for_kernel:
            self._player.backends.prepare()

    def set_option(self, name: str, value: object = None) -> None:
        """Raises InputError for an unknown name, a bad value or a bad file; the old value then stays."""
        option = find_option(name, also=MARGIN_OPTIONS)
        if option is DEBUG_LOG_FILE and option.read(value):
            raise InputError(f"{option.name} records a UCI conversation; in Python, use the logging module")
        with self._alone():
            if option is HEURISTIC and callable(value):
                self._player.backends.use_heuristic(value)
            else:
                self._player.set_option(option, value)

    def new_game(self) -> None:
        """Forget earlier searches: on one thread, the next search by depth or nodes repeats a fresh one."""
        with self._alone():
            self._player.new_game()

    def evaluate(self, board: chess.Board) -> float:
        """Centipawns for the side to move, with no search: the heuristic's score, or else our own."""
        with self._alone():
            backends = self._player.backends
            return (backends.heuristic or backends.evaluator)(playable_copy(board))

    def search(
        self,
        board: chess.Board,
        limits: "Limits | Limit",
        on_iteration: Callable[[Result], None] | None = None,
    ) -> Result:
        """Search the position, with its move stack as the game so far. The board is left as it is.

        `on_iteration` gets the result of each finished depth. Raises InputError for a position that the
        rules give no meaning, an illegal root move, or a heuristic that fails. Ctrl-C ends it at once.
        """
        with self._alone():
            steering = self._steering = Steering(_as_limits(limits))
            self._searching_thread = threading.get_ident()
            try:
                self._player.backends.prepare()
                steering.started = steering.now()  # a wait for the compiler is not thinking time
                return self._player.play(board, steering, on_iteration)
            finally:
                self._searching_thread = None

    def stop(self) -> None:
        """End the running search, if any. Call it from another thread or from `on_iteration`."""
        if self._steering:
            self._steering.stop()

    def ponderhit(self) -> None:
        """Start the clock of a running search whose limits say `ponder`."""
        if self._steering:
            self._steering.ponderhit()

    def close(self) -> None:
        """Stop any search, and release the table, the tablebases and a heuristic's process."""
        if self._searching_thread == threading.get_ident():  # it would wait for itself
            raise RuntimeError("this engine is searching; call stop() here, and close() after the search")
        self.stop()
        with self._in_use:
            self._player.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _alone(self) -> AbstractContextManager[bool]:
        # Compiled code must never have its memory changed under it.
        if self._in_use.locked():
            raise RuntimeError("this engine is searching; stop it first, or use another Engine")
        return self._in_use


def _as_limits(limits: "Limits | Limit") -> Limits:
    if isinstance(limits, Limits):
        return limits
    from chess.engine import Limit  # slow to import

    if not isinstance(limits, Limit):
        raise InputError(f"limits must be Limits or a chess.engine.Limit, not {limits!r}")
    return Limits(
        depth=limits.depth,
        nodes=limits.nodes,
        mate=limits.mate,
        movetime=limits.time,
        white_time=limits.white_clock,
        black_time=limits.black_clock,
        white_increment=limits.white_inc or 0.0,
        black_increment=limits.black_inc or 0.0,
        moves_to_go=limits.remaining_moves or None,
    )
