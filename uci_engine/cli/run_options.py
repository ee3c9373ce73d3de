"""The flags and terminal output that the commands which play games share."""

import functools
import math
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from uci_engine.cli.progress import Progress, printable, warn

if TYPE_CHECKING:
    from uci_engine.lab.runs.conditions import RunObserver

ENGINE_HELP = """\b
An ENGINE is one quoted string of key=value words:
  name=  cmd=  arg=  dir=  option.NAME=  weight.NAME=
  tc=  st=  depth=  nodes=  timemargin=  restart=  stderr=
Without cmd it is Karsinta. Limits in the string replace those of the flags.
  karsinta                  this engine
  mine.py, mine.toml        this engine with your heuristic or weights
  "mine.py weight.pawn=90"  your heuristic with one of its WEIGHTS changed
  git:HEAD~1                that commit of the Karsinta checkout you are in
  stockfish                 any UCI program
  "cmd=stockfish name=sf option.Skill Level=3 nodes=5000"
"""


def _finite(_context: click.Context, _parameter: click.Parameter, value: float) -> float:
    if math.isnan(value):
        raise click.BadParameter("it is not a number")
    return value


_FLAGS = (
    click.option("--tc", metavar="TC", help="Clock: 4+0.04, 1:30+1 or 40/60.  [default: 4+0.04]"),
    click.option("--st", metavar="SECONDS", help="Time for each move."),
    click.option("--depth", metavar="N", help="Depth for each move."),
    click.option("--nodes", metavar="N", help="Nodes for each move."),
    click.option(
        "--out",
        type=click.Path(path_type=Path),
        metavar="DIR",
        help="Folder for the games and the report. The same command resumes it.  [default: in runs/]",
    ),
    click.option(
        "--openings",
        type=click.Path(allow_dash=True, path_type=Path),
        metavar="FILE",
        help="EPD or PGN file, also compressed, or - for a pipe.  [default: Karsinta's own]",
    ),
    click.option(
        "--opening-plies", type=click.IntRange(min=0), metavar="N", help="Follow PGN openings only this far."
    ),
    click.option("--seed", default=0, metavar="N", help="Seed for the order of the openings."),
    click.option("--chess960", is_flag=True, help="Play Chess960."),
    click.option("--adjudicate", is_flag=True, help="End games that both engines think decided."),
    click.option(
        "--time-margin",
        type=click.IntRange(0, 3_600_000),
        default=100,
        metavar="MS",
        help="Milliseconds that an engine may overstep its time.",
    ),
    click.option(
        "--timeout",
        type=click.FloatRange(0.001, 1_000_000),
        default=60,
        metavar="SECONDS",
        callback=_finite,
        help="Longest wait for a move under depth or nodes.",
    ),
    click.option(
        "--concurrency",
        type=click.IntRange(1, 4096),
        metavar="N",
        help="Games at once.  [default: as the cores allow]",
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Play on the workers of this Dask scheduler."),
)


def run_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the shared flags. It receives them as `settings` and `out`."""

    @functools.wraps(command)
    def with_settings(**flags: Any) -> None:
        from uci_engine.lab.engines.move_limits import DEFAULT_LIMITS, MoveLimits
        from uci_engine.lab.games.referee import Rules
        from uci_engine.lab.runs.conditions import Conditions

        limits = MoveLimits.parse(*(flags.pop(name) for name in ("tc", "st", "depth", "nodes")))
        rules = Rules(flags.pop("time_margin") / 1000, flags.pop("timeout"), flags.pop("adjudicate"))
        plain = ("openings", "opening_plies", "seed", "chess960", "concurrency", "scheduler")
        settings = Conditions(
            limits.or_else(DEFAULT_LIMITS), rules, **{name: flags.pop(name) for name in plain}
        )
        command(settings=settings, **flags)

    for flag in reversed(_FLAGS):
        with_settings = flag(with_settings)
    return with_settings


@contextmanager
def watching(label: str = "Games") -> Iterator["RunObserver"]:
    """An observer that shows a run on standard error. Ctrl-C ends the command with a word on resuming."""
    from uci_engine.lab.runs.conditions import RunObserver

    class TerminalObserver(RunObserver):
        bar: Progress | None = None

        def warn(self, message: str) -> None:
            warn(message)

        def inform(self, message: str) -> None:
            print(printable(message), file=sys.stderr, flush=True)

        def progress(self, done: int, total: int, status: str) -> None:
            self.bar = self.bar or stack.enter_context(Progress(label, total, done=done))
            self.bar.update(done, status, total=total)

    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with ExitStack() as stack:
            yield TerminalObserver()
    except KeyboardInterrupt:
        click.echo("\nStopped. The finished games are kept, and the same command resumes.", err=True)
        sys.exit(130)
    finally:
        signal.signal(signal.SIGTERM, previous)


def say(text: str = "", *, bold: bool = False) -> None:
    """Print a line of the result, in whatever characters the output can take."""
    encoding = sys.stdout.encoding or "utf-8"
    click.secho(printable(text).encode(encoding, "replace").decode(encoding), bold=bold or None)


def say_verdict(notes: Iterable[str], verdict: str, folder: Path) -> None:
    for note in notes:
        say(f"Note: {note}.")
    say(f"Report: {folder / 'report.html'}")
    say(f"Verdict: {verdict}.", bold=True)
