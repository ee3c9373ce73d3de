"""uci-engine tournament"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from uci_engine.cli.progress import warn
from uci_engine.cli.rating_table import say_ratings, say_table
from uci_engine.cli.run_options import ENGINE_HELP, run_options, say, say_verdict, watching

if TYPE_CHECKING:
    from uci_engine.lab.runs.conditions import Conditions


@click.command(epilog=ENGINE_HELP)
@click.argument("engines", nargs=-1, required=True, metavar="FOLDER | ENGINE ENGINE...")
@click.option("--games", type=click.IntRange(min=1), default=20, metavar="N", help="Games for each pairing.")
@click.option("--gauntlet", is_flag=True, help="Play only the first engine against each of the others.")
@run_options
def command(
    engines: tuple[str, ...], games: int, gauntlet: bool, settings: "Conditions", out: Path | None
) -> None:
    """Play a round robin or a gauntlet, and rate the engines.

    A FOLDER stands for the heuristics in it, with a Python file or a folder for each entry. An entry that
    fails is listed with its error, and the others are rated without it.
    """
    from uci_engine.lab.runs.folder import TABLE
    from uci_engine.lab.stats.wording import listed
    from uci_engine.lab.submissions import read_entries
    from uci_engine.lab.tournament import play_tournament

    entries = read_entries(engines)
    if entries.ignored:
        warn(f"these files are left out, as they are no heuristics: {listed(entries.ignored, most=30)}")
    with watching() as observer:
        result = play_tournament(
            entries.engines,
            games,
            settings,
            gauntlet=gauntlet,
            out=out,
            observer=observer,
            unusable=entries.unusable,
        )
    if result.ratings.players:
        say_ratings(result.ratings, result.cell)
        say()
    rows = [
        [
            entry.name,
            f"{entry.speed:,}" if entry.speed else "-",
            entry.form or "-",
            f"{len(entry.forfeits):,}",
            "failed" if entry.failed else "",
        ]
        for entry in result.in_order
    ]
    say_table([["Name", "Nodes/s", "Heuristic", "Forfeits", ""], *rows])
    say(f"Table: {result.folder / TABLE}")
    say_verdict(result.notes, result.verdict, result.folder)
