"""uci-engine tournament"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from uci_engine.cli.rating_table import say_ratings
from uci_engine.cli.run_options import ENGINE_HELP, run_options, say, say_verdict, watching

if TYPE_CHECKING:
    from uci_engine.lab.runs.conditions import Conditions


@click.command(epilog=ENGINE_HELP)
@click.argument("engines", nargs=-1, required=True, metavar="ENGINE ENGINE...")
@click.option("--games", type=click.IntRange(min=1), default=20, metavar="N", help="Games for each pairing.")
@click.option("--gauntlet", is_flag=True, help="Play only the first engine against each of the others.")
@run_options
def command(
    engines: tuple[str, ...], games: int, gauntlet: bool, settings: "Conditions", out: Path | None
) -> None:
    """Play a round robin or a gauntlet, and rate the engines."""
    from uci_engine.lab.engines.spec import parse_engine
    from uci_engine.lab.runs.folder import TABLE
    from uci_engine.lab.tournament import play_tournament

    specs = [parse_engine(engine) for engine in engines]
    with watching() as observer:
        result = play_tournament(specs, games, settings, gauntlet=gauntlet, out=out, observer=observer)
    say_ratings(result.ratings, result.cell)
    say(f"Table: {result.folder / TABLE}")
    say_verdict(result.notes, result.verdict, result.folder)
