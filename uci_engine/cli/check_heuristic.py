"""`uci-engine check-heuristic`."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from uci_engine.heuristics.checks import Finding
    from uci_engine.heuristics.loading import Heuristic
    from uci_engine.study.misjudgements import Survey


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--positions",
    type=click.IntRange(0, 15),
    default=3,
    help="Misjudged positions to show. With 0 it only looks for slips, which is quicker.",
)
def command(files: tuple[str, ...], positions: int) -> None:
    """Check a heuristic for the usual slips, see whether it compiles, and learn what to add next.

    FILE is a Python file with evaluate(board), or the name of a built-in heuristic. It is run as code.
    The exit status is 1 if a slip is found.
    """
    from uci_engine.cli.progress import printable
    from uci_engine.heuristics.checks import Finding, check_heuristic
    from uci_engine.heuristics.loading import HeuristicError, load_heuristic

    slips, survey = 0, functools.cache(_survey)
    for file in files:
        click.echo(printable(file))
        try:
            with load_heuristic(file) as heuristic:
                found = sum(map(_print_finding, check_heuristic(heuristic)))
                if positions and not found:
                    _print_gaps(heuristic, survey, positions)
        except HeuristicError as error:
            found = _print_finding(Finding("behaviour", False, str(error)))
        slips += found
    click.echo("No slips found." if not slips else f"{slips} slip{'s' * (slips > 1)} found.")
    if slips:
        raise SystemExit(1)


def _print_finding(finding: "Finding") -> int:
    """Returns 1 for a slip."""
    from uci_engine.cli.progress import printable

    if not finding.passed:
        mark = click.style("SLIP", fg="red", bold=True)
    else:
        mark = click.style("note", fg="yellow") if finding.is_note else click.style("ok  ", fg="green")
    text = printable(finding.text).replace("\n", "\n" + " " * 19)
    click.echo(f"  {mark}  {finding.topic:<9}  {text}")
    return int(not finding.passed)


def _survey() -> "Survey":
    from uci_engine.cli.search_options import await_kernel
    from uci_engine.study.misjudgements import Survey

    await_kernel()
    return Survey()


def _print_gaps(heuristic: "Heuristic", survey: Callable[[], "Survey"], positions: int) -> None:
    from uci_engine.cli.board_view import plain_console
    from uci_engine.cli.misjudgement_view import print_lessons, print_misjudgements
    from uci_engine.engine import Engine
    from uci_engine.study.misjudgements import Gaps

    console, gaps = plain_console(), Gaps(survey(), heuristic)
    print_lessons(console, gaps.lessons(), gaps.typical, len(survey().boards))
    with Engine() as engine:
        print_misjudgements(console, gaps.worst(engine, positions))
