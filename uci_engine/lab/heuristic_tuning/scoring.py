"""Many boards scored under many sets of weights, by several processes of one heuristic at once."""

import queue
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Self

import chess
import numpy as np

from uci_engine.heuristics.boards import pack_boards
from uci_engine.heuristics.loading import Heuristic, load_heuristic
from uci_engine.lab.heuristic_tuning.slopes import Floats, Values


class ScoringPool:
    """A `Scorer`. It starts a process only when there is a set of weights for it to work on."""

    def __init__(self, path: Path, processes: int) -> None:
        self.processes = processes
        self._path, self._open = path, ExitStack()
        self._threads = self._open.enter_context(ThreadPoolExecutor(processes))
        self._idle: queue.SimpleQueue[Heuristic] = queue.SimpleQueue()
        self._started = 0
        self._boards: Sequence[chess.Board] = ()
        self._packed, self._signs = b"", np.zeros(0)

    def __call__(self, boards: Sequence[chess.Board], changes: Sequence[Values]) -> Floats:
        if boards is not self._boards:
            self._boards, self._packed = boards, pack_boards(boards)
            self._signs = np.array([1.0 if board.turn else -1.0 for board in boards])
        while self._started < min(self.processes, len(changes)):
            self._idle.put(self._open.enter_context(load_heuristic(self._path)))
            self._started += 1
        return np.array([scores * self._signs for scores in self._threads.map(self._score, changes)])

    def _score(self, changes: Values) -> Floats:
        heuristic = self._idle.get()
        try:
            return np.asarray(heuristic.scores(self._packed, changes))
        finally:
            self._idle.put(heuristic)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._open.close()  # the processes first, which frees any thread that waits for one
