"""uci-engine suite"""

from contextlib import closing
from typing import TYPE_CHECKING

import click

from uci_engine.cli.progress import Progress, warn
from uci_engine.cli.run_options import say
from uci_engine.cli.search_options import await_kernel, chosen_limits, limit_options, print_json

if TYPE_CHECKING:
    from uci_engine.lab.suite import SuiteAnswer

DEFAULT_NODES = 100_000


@click.command()
@click.argument("file", metavar="FILE.epd")
@limit_options(DEFAULT_NODES)
@click.option(
    "--engine",
    default="karsinta",
    metavar="ENGINE",
    help="An engine as for `match`: a program, a heuristic or weights file, or key=value words.",
)
@click.option(
    "--timeout",
    type=click.IntRange(1, 1_000_000),
    default=600,
    metavar="SECONDS",
    help="Longest wait for an answer, beyond --movetime.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object in place of the table.")
def command(
    file: str,
    depth: int | None,
    nodes: int | None,
    movetime: float | None,
    engine: str,
    timeout: int,
    as_json: bool,
) -> None:
    """Count the test positions that an engine solves: bm, am, dm and STS points.

    FILE.epd may be compressed (.gz, .bz2, .xz, .zst, .zip), or - for standard input.
    """
    from chess.engine import Limit

    from uci_engine.lab.engines.spec import parse_engine
    from uci_engine.lab.suite import read_problems, solve, summary

    spec = parse_engine(engine)
    if spec.limits.tc:
        raise click.UsageError("a suite has no game clock; give the engine st=, depth= or nodes=, not tc=")
    if spec.limits:
        depth, nodes, movetime = spec.limits.depth, spec.limits.nodes, spec.limits.st
    limits = chosen_limits(depth, nodes, movetime, DEFAULT_NODES)
    limit = Limit(depth=limits.depth, nodes=limits.nodes, time=limits.movetime)
    problems = read_problems(file, warn)
    if spec.cmd is None and spec.searches_compiled:
        await_kernel()

    attempts: list[SuiteAnswer] = []
    solved = 0
    name_width = min(max(len(problem.name) for problem in problems), 40)
    with (
        Progress("Positions", len(problems)) as bar,
        closing(solve(problems, spec, limit, timeout)) as results,
    ):
        for attempt in results:
            if attempt.fault:
                warn(f"{attempt.problem.place}: {attempt.fault}")
            if not as_json:
                say(_row(attempt, name_width))
            attempts.append(attempt)
            solved += attempt.solved
            bar.advance(status=f"{solved:,} solved")
    if all(attempt.fault for attempt in attempts):
        raise click.ClickException(f"no position was answered: {attempts[0].fault}")

    totals = summary(attempts, spec, limit)
    if as_json:
        print_json(totals)
        return
    points = f", {totals['points']:,} of {totals['max_points']:,} points" if totals["max_points"] else ""
    say(
        f"{spec.name} solved {solved:,} of {len(attempts):,} ({solved / len(attempts):.1%}){points}.",
        bold=True,
    )


def _row(attempt: "SuiteAnswer", name_width: int) -> str:
    problem, reply = attempt.problem, attempt.reply
    move = problem.board.san(reply.move) if reply else "-"
    score = ""
    if reply and reply.score is not None:
        mate = reply.score.mate()
        score = f"{(reply.score.score() or 0) / 100:+.2f}" if mate is None else f"mate {mate}"
    depth = f"depth {reply.depth}" if reply and reply.depth else ""
    points = f"  {attempt.points}/{problem.max_points} points" if problem.points else ""
    verdict = "solved" if attempt.solved else "MISSED"
    answer = f"{move:<8}{score:>8}  {depth:<10}"
    return f"{problem.name:<{name_width}}  {verdict}  {answer}{problem.expectation()}{points}"
