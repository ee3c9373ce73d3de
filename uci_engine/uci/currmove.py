"""Telling the client which root move a long search is on. The kernel cannot, so a thread watches it."""

import contextlib
import threading
from collections.abc import Callable, Iterator

from uci_engine.search.searcher import RootMove

QUIET_SECONDS = 3.0  # in a shorter search the lines would only be noise
INTERVAL = 0.1


@contextlib.contextmanager
def watching(look: Callable[[], RootMove | None], tell: Callable[[RootMove], None]) -> Iterator[None]:
    """While the block runs, `tell` hears of each new root move that `look` shows."""
    ended, telling = threading.Event(), threading.Lock()

    def watch() -> None:
        told = None
        ended.wait(QUIET_SECONDS)
        while not ended.wait(INTERVAL):
            with telling:
                if not ended.is_set() and (current := look()) and current != told:
                    tell(told := current)

    threading.Thread(target=watch, name="currmove", daemon=True).start()
    try:
        yield
    finally:
        with telling:  # so that no line can follow `bestmove`
            ended.set()
