"""A heuristic as the engine holds it: a file with `evaluate(board)`, or a function, in its own process."""

import math
import threading
import time
import weakref
from array import array
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Self

import chess

from uci_engine.heuristics.boards import fields_of, pack_boards
from uci_engine.heuristics.guard import HeuristicError, HeuristicProcess
from uci_engine.heuristics.locating import BUILT_IN, Function, file_source, heuristic_path
from uci_engine.heuristics.messages import HeuristicSource, Status
from uci_engine.heuristics.weights import Overrides, resolve_names

__all__ = ["BUILT_IN", "Heuristic", "HeuristicError", "Status", "heuristic_path", "load_heuristic"]

CACHE_SECONDS = 8  # the longest wait to learn whether the cache has the compiled form
_POLL_SECONDS = 0.05


class Heuristic:
    """Whatever runs the user's code raises `HeuristicError` if that misbehaves. One thread may use it.

    The function gets the position without the moves that led to it.
    """

    def __init__(self, source: HeuristicSource, function_name: str = "") -> None:
        self.path = source.path
        self.name = function_name or source.path.stem
        self.on_status: Callable[[Status], None] | None = None  # called from another thread
        self._source, self._label = source, function_name or source.path.name
        self._overrides: Overrides = {}
        self._news: object = None  # of the compile: None, COMPILING, and at last a Status
        self._news_came = threading.Event()
        self._compiling = False
        self._packed: bytes | None = None  # the boards that the process has
        self._process = self._start()
        try:
            self._process.first_line, self._own_weights = self._process.ask("load", source, self._label)
        except BaseException:
            self.close()
            raise

    @property
    def weights(self) -> dict[str, float]:
        """The numbers in `WEIGHTS` by their flat names, with the overrides in force."""
        return {**self._own_weights, **self._overrides}

    @property
    def known_status(self) -> Status | None:
        """None until the compile has ended."""
        return self._news if isinstance(self._news, Status) else None

    @property
    def process(self) -> HeuristicProcess:
        """The running process. One that a fault has ended is replaced, without waiting for the new one."""
        if not self._process.alive:
            first_line = self._process.first_line
            self._process = self._start()
            self._process.first_line = first_line
            self._process.send("load", self._source, self._label)
            self._process.send("set_weights", self._overrides)
        return self._process

    def __call__(self, board: chess.Board) -> float:
        """Centipawns for the side to move. Each call crosses a pipe, so ask `scores` about many."""
        return float(self.process.ask("score", fields_of(board)))

    def scores(
        self, boards: Iterable[chess.Board] | bytes, overrides: Overrides | None = None
    ) -> "array[float]":
        """Many unrounded scores, by the compiled form if there is one. The overrides last for this call.

        Boards from `pack_boards` are not sent again while the same object is passed.
        """
        changes = resolve_names(overrides or {}, self._own_weights)
        packed = boards if isinstance(boards, bytes) else pack_boards(boards)
        self.status()
        if packed is not self._packed:
            self.process.send("keep_boards", packed)
            self._packed = packed
        scores: array[float] = self._process.ask("scores", changes)
        return scores

    def set_weights(self, overrides: Overrides) -> None:
        """Replace the overrides in force, or raise InputError and change nothing."""
        resolved = resolve_names(overrides, self._own_weights)
        if resolved != self._overrides:
            self.process.ask("set_weights", resolved)
            self._overrides = resolved
            self._forget_news()

    def new_game(self) -> None:
        """Have the search in its process forget what it has learnt."""
        self.process.send("new_game")

    def start_compiling(self) -> None:
        process = self.process
        if not self._compiling:
            self._compiling = True
            process.send("compile")

    def load_cached(self) -> None:
        """Start compiling, and wait only for as long as it takes to load what the cache already has."""
        self._await_news(lambda: self._news is not None, CACHE_SECONDS)

    def status(self) -> Status:
        """Compile the heuristic if need be, and say how that went."""
        self._await_news(lambda: self.known_status is not None, math.inf)
        assert self.known_status
        return self.known_status

    def close(self) -> None:
        self._process.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _start(self) -> HeuristicProcess:
        self._packed = None
        self._forget_news()
        # A weak reference, or the listening thread would keep a forgotten heuristic's process alive.
        return HeuristicProcess(self.path, partial(_pass_news, weakref.ref(self)))

    def _forget_news(self) -> None:
        self._compiling, self._news = False, None

    def _await_news(self, has_come: Callable[[], bool], seconds: float) -> None:
        self.start_compiling()
        deadline = time.perf_counter() + seconds
        while not has_come() and time.perf_counter() < deadline:
            if not self._news_came.wait(_POLL_SECONDS):
                self._process.ask("ping")  # raises if the process has died
            self._news_came.clear()


def _pass_news(reference: "weakref.ref[Heuristic]", news: object) -> None:
    if heuristic := reference():
        if isinstance(news, Status) and heuristic.on_status:
            heuristic.on_status(news)  # first, so that whoever waits for the news has been told it
        heuristic._news = news
        heuristic._news_came.set()


def load_heuristic(wanted: str | Path | Function, overrides: Overrides | None = None) -> Heuristic:
    """Run a file, a built-in heuristic or a function, and try it on the starting position."""
    if callable(wanted):
        from uci_engine.heuristics.functions import function_source  # cloudpickle is slow to import

        heuristic = Heuristic(function_source(wanted), getattr(wanted, "__name__", type(wanted).__name__))
    else:
        heuristic = Heuristic(file_source(wanted))
    try:
        heuristic.set_weights(overrides or {})
        heuristic(chess.Board())
    except BaseException:
        heuristic.close()
        raise
    return heuristic
