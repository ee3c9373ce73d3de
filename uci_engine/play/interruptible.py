"""Letting Ctrl-C end a compiled search. Python sees it only in the main thread, outside compiled code."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

import chess

from uci_engine.search.searcher import Control, Counters, Line, Searcher

_BRIEF_SECONDS = 0.03  # until a search has lasted this long, its iterations are over at once anyway
_WAKE_SECONDS = 0.05  # an endless wait would be deaf to Ctrl-C on Windows


class InterruptibleSearcher:
    """Runs the long iterations in another thread, while the main thread waits."""

    def __init__(self, searcher: Searcher) -> None:
        self._searcher = searcher
        self.deepens = searcher.deepens

    def new_game(self) -> None:
        self._searcher.new_game()

    def begin(self, board: chess.Board, control: Control) -> None:
        self._control, self._started = control, time.perf_counter()
        self._searcher.begin(board, control)

    def search(self, depth: int, moves: Sequence[chess.Move], report: Callable[[Line], None]) -> Line | None:
        is_brief = time.perf_counter() - self._started < _BRIEF_SECONDS
        if is_brief or threading.current_thread() is not threading.main_thread():
            return self._searcher.search(depth, moves, report)
        with ThreadPoolExecutor(1) as executor:
            try:
                running = executor.submit(self._searcher.search, depth, moves, report)
                while not running.done():
                    wait([running], _WAKE_SECONDS)
            except BaseException:
                self._control.stop()
                raise
        return running.result()

    def end(self) -> None:
        self._searcher.end()

    def counters(self) -> Counters:
        return self._searcher.counters()
