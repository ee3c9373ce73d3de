"""`uci-engine ablate`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from uci_engine.cli.rating_table import say_table
from uci_engine.cli.run_options import run_options, say, say_verdict, watching

if TYPE_CHECKING:
    from uci_engine.lab.runs.conditions import Conditions

DEFAULT_NODES = 3000


@click.command()
@click.argument("engine", default="karsinta")
@click.option(
    "--group", "groups", multiple=True, metavar="NAME", help="Only this group or weight; may be repeated."
)
@click.option("--games", type=click.IntRange(min=1), default=100, metavar="N", help="Games for each one.")
@run_options
def command(
    engine: str, groups: tuple[str, ...], games: int, settings: "Conditions", out: Path | None
) -> None:
    """Measure the Elo that each part of an evaluation is worth.

    Each part is set to zero in turn, and the engine without it plays the whole one.

    \b
      uci-engine ablate              each group of Karsinta's terms
      uci-engine ablate mine.toml    the same, with your weights
      uci-engine ablate mine.py      each entry of your heuristic's WEIGHTS

    ENGINE may also be an engine string that sets options.
    """
    from uci_engine.lab.ablation import ablate
    from uci_engine.lab.engines.move_limits import DEFAULT_LIMITS, MoveLimits
    from uci_engine.lab.engines.spec import parse_engine

    if settings.limits is DEFAULT_LIMITS:  # no limit was given
        settings = replace(settings, limits=MoveLimits(nodes=DEFAULT_NODES))
    with watching() as observer:
        result = ablate(parse_engine(engine), groups, games, settings, out, observer)
    say(f"Weights: {result.source.name}")
    rows = [["Switched off", "Worth, Elo (95%)", "The whole's score"]]
    for loss in result.ranking():
        rows.append([loss.part, "withheld" if loss.withheld else str(loss.elo), str(loss.score)])
    say_table(rows)
    say_verdict(result.notes, result.verdict, result.folder)


# The shared flag's help names a default that this command does not have.
for _flag in command.params:
    if isinstance(_flag, click.Option) and _flag.name == "tc":
        _flag.help = f"Clock: 4+0.04, 1:30+1 or 40/60.  [default: none, but --nodes {DEFAULT_NODES}]"
