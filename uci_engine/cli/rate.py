"""uci-engine rate"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from uci_engine.cli.rating_table import say_table
from uci_engine.cli.run_options import ENGINE_HELP, run_options, say_verdict, watching

if TYPE_CHECKING:
    from uci_engine.lab.runs.conditions import Conditions


@click.command(epilog=ENGINE_HELP)
@click.argument("engine", default="karsinta", metavar="[ENGINE]")
@click.option("--games", type=click.IntRange(min=1), default=120, metavar="N", help="Games to play.")
@click.option("--stockfish", metavar="PATH", help="Its program.  [default: on PATH or in /usr/games]")
@run_options
def command(engine: str, games: int, stockfish: str | None, settings: "Conditions", out: Path | None) -> None:
    """Rate an engine against Stockfish at limited strength.

    Below Stockfish's lowest level it goes on against Karsinta's own. The levels always play on the clock;
    --depth and --nodes limit only the engine being rated.
    """
    from uci_engine.lab.engines.spec import parse_engine
    from uci_engine.lab.rate import rate_engine

    spec = parse_engine(engine)
    with watching() as observer:
        result = rate_engine(spec, games, settings, stockfish=stockfish, out=out, observer=observer)
    fitted = result.fit.levels
    rows = [["Opponent", "Games", "Results", "Score", "In the fit"]]
    for level, score in result.scores.items():
        name = result.ladder.opponents[level].name
        rows.append(
            [name, str(score.games), str(score), f"{score.share:.0%}", "yes" if level in fitted else "no"]
        )
    say_table(rows)
    say_verdict(result.notes, result.verdict, result.folder)
