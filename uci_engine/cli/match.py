"""uci-engine match"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from uci_engine.cli.run_options import ENGINE_HELP, run_options, say, say_verdict, watching

if TYPE_CHECKING:
    from uci_engine.lab.runs.conditions import Conditions

DEFAULT_GAMES, DEFAULT_SPRT_CAP = 200, 8000


@click.command(epilog=ENGINE_HELP)
@click.argument("engines", nargs=2, metavar="ENGINE ENGINE")
@click.option(
    "--games",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"Games to play.  [default: {DEFAULT_GAMES}; with --sprt, at most {DEFAULT_SPRT_CAP}]",
)
@click.option(
    "--sprt",
    type=(float, float),
    metavar="ELO0 ELO1",
    help="Stop once it is known which of these leads, in normalised Elo, fits better.",
)
@run_options
def command(
    engines: tuple[str, str],
    games: int | None,
    sprt: tuple[float, float] | None,
    settings: "Conditions",
    out: Path | None,
) -> None:
    """Play two engines against each other, and say which is stronger."""
    from uci_engine.lab.engines.spec import parse_engine
    from uci_engine.lab.match import play_match
    from uci_engine.lab.stats.sprt import BOUND, Sprt

    first, second = map(parse_engine, engines)
    test = Sprt(*sprt) if sprt else None
    games = games or (DEFAULT_SPRT_CAP if test else DEFAULT_GAMES)
    with watching() as observer:
        result = play_match(first, second, games, settings, out=out, sprt=test, observer=observer)
    score = result.score
    say(f"{result.first} against {result.second}: {score} in {score.games:,} games, {score.share:.1%}")
    say(f"Pairs (LL, LD, DD+WL, WD, WW): {', '.join(map(str, score.pentanomial))}")
    if result.outcome != "withheld":
        say(f"Elo: {result.elo}, at 95% confidence")
    if test and result.outcome != "withheld":
        say(f"SPRT [{test.elo0:g}, {test.elo1:g}]: LLR {result.llr:.2f}, bounds ±{BOUND:.2f}")
    say_verdict(result.tally.notes(), result.verdict, result.folder)
