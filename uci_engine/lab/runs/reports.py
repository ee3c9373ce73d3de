"""Writing result.json and report.html."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from uci_engine.lab.runs.folder import RESULT
from uci_engine.lab.runs.runner import Run

if TYPE_CHECKING:
    from uci_engine.lab.match import MatchResult


@contextmanager
def written_at_end(run: Run, write: Callable[[], None]) -> Iterator[None]:
    """Write the results after the block, and what there is of them after Ctrl-C."""
    try:
        yield
    except KeyboardInterrupt:
        run.stop()
        if run.records:
            with suppress(OSError):
                write()
        raise
    run.stop()
    write()


def write_match(run: Run, result: "MatchResult") -> None:
    run.folder.write_json(RESULT, result.as_json() | run.as_json())
