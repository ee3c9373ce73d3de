"""Writing result.json and report.html."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from uci_engine.errors import InputError
from uci_engine.formats.files import write_atomically
from uci_engine.lab.runs.folder import REPORT, RESULT
from uci_engine.lab.runs.runner import Run
from uci_engine.lab.runs.tally import Tally
from uci_engine.lab.stats.score import Score

STOPPED = "this run was stopped before its end, and these are its games so far"


@contextmanager
def written_at_end(run: Run, write: Callable[[], None]) -> Iterator[None]:
    """Write the results after the block, and what there is of them after Ctrl-C or a lost cluster."""
    try:
        yield
    except (KeyboardInterrupt, InputError) as cause:
        run.stop()
        if run.records or isinstance(cause, KeyboardInterrupt):
            run.cautions.append(STOPPED)
            with suppress(OSError):
                write()
        raise
    run.stop()
    write()


def write_results(
    run: Run, tally: Tally, summary: dict[str, Any], subject: str | None, **values: Any
) -> None:
    """The template is named after the kind of run. Results are from the view of `subject`, or of White."""
    from uci_engine.pages import render

    content = summary | run.as_json()
    run.folder.write_json(RESULT, content)
    by_colour = {"White": Score(), "Black": Score()}
    by_ending: dict[str, Score] = {}
    for pair in tally.pairs:
        for game in pair:
            for colour, name in (("White", game.white), ("Black", game.black)):
                if subject in (None, name):
                    by_colour[colour].add_game(game.points(name))
            by_ending.setdefault(game.ending, Score()).add_game(game.points(subject or game.white))
    page = render(
        "uci_engine.lab",
        f"{run.kind}.html",
        run=content,
        subject=subject,
        by_colour=by_colour,
        by_ending=dict(sorted(by_ending.items(), key=lambda item: -item[1].games)),
        notes=[*content["warnings"], *content["notes"]],
        **values,
    )
    write_atomically(run.folder.path / REPORT, page)
