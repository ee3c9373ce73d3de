"""Lazy SMP: helper threads search the same position as the main one, and share what they find in the TT."""

import dataclasses
import threading
from collections.abc import Sequence

import chess

from uci_engine.core.scores import MAX_PLY
from uci_engine.native.driver.search_thread import SearchThread
from uci_engine.search.searcher import Control, Line


class HelperThreads:
    """The helpers of one search. They run until the control's `helpers_flag` is raised."""

    def __init__(self, threads: list[SearchThread], moves: Sequence[chess.Move], control: Control) -> None:
        self._threads, self._moves, self._control = threads, tuple(moves), control
        self._main_depth = 0
        self._lines: list[Line | None] = [None] * len(threads)  # each helper's last finished iteration
        self._first = self._start(0)

    def deeper_line(self, own: Line | None, depth: int, moves: Sequence[chess.Move]) -> Line | None:
        """A helper's line that should replace the main thread's, which was to be searched to `depth`."""
        self._main_depth = depth
        # Only a search that is cut short takes one, so that the depths reported rise one at a time.
        if (own and own.bound == "exact") or set(moves) != set(self._moves):
            return None
        lines = [line for line in self._lines if line and line.depth >= depth]
        best = max(lines, key=lambda line: (line.depth, line.score), default=None)
        if best is None or (own and best.depth == depth and own.score > best.score):
            return None
        return dataclasses.replace(best, depth=depth)

    def join(self) -> None:
        if self._first:
            self._first.join()

    def _start(self, number: int) -> threading.Thread | None:
        """Each helper starts the next and waits for it, as starting many on busy cores can take seconds."""
        if number == len(self._threads) or self._control.helpers_flag.value:
            return None

        def run() -> None:
            following = self._start(number + 1)
            self._help(number)
            if following:
                following.join()

        helper = threading.Thread(target=run, daemon=True)
        helper.start()
        return helper

    def _help(self, number: int) -> None:
        thread, moves = self._threads[number], list(self._moves)
        lead = 1 - number % 2  # every other helper works a ply ahead, so that they do not all walk one tree
        depth, score = 0, None
        while (depth := max(depth + 1, self._main_depth + 1 + lead)) < MAX_PLY:
            thread.set_root_moves(moves)
            line = thread.search(depth, score, lambda line: None)
            if line is None or thread.worker.stopped:
                return
            self._lines[number], score = line, line.score
            moves.insert(0, moves.pop(moves.index(line.pv[0])))
