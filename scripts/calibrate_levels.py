#!/usr/bin/env python3
"""Measure the table ANCHORS in uci_engine/levels.py.

Two kinds of match: a level against Stockfish's level of the same UCI_Elo, which should be even, and a level
against ours 200 below, which should score about 76%. Stockfish has no level under 1350, so there the chain is
all the evidence. To correct the table, move an anchor's key by the Elo that its level was off, and run again.
"""

import sys
import tempfile
from pathlib import Path

import click

from uci_engine.cli.run_options import run_options, watching
from uci_engine.lab.engines.spec import EngineSpec
from uci_engine.lab.match import play_match
from uci_engine.lab.runs.settings import Settings
from uci_engine.options import MAX_ELO, MIN_ELO

STEP = 200
EVEN = (0.30, 0.70)
CLEARLY_BETTER = (0.60, 1.0)


def at_level(elo: int, program: str | None = None) -> EngineSpec:
    name = f"{Path(program).stem if program else 'Karsinta'} {elo}"
    return EngineSpec(name, program, {"UCI_LimitStrength": "true", "UCI_Elo": str(elo)})


def read_levels(context: click.Context, parameter: click.Parameter, text: str) -> list[int]:
    in_range = click.IntRange(MIN_ELO, MAX_ELO)
    return [in_range(word) for word in text.replace(",", " ").split()]


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--anchors", default="1500,2100", callback=read_levels, help="Levels that meet Stockfish's.")
@click.option("--anchor-games", default=80)
@click.option(
    "--steps",
    default=",".join(map(str, range(MIN_ELO + STEP, MAX_ELO + 1, STEP))),
    callback=read_levels,
    help="Levels that meet ours 200 below.",
)
@click.option("--step-games", default=100)
@click.option("--stockfish", default="stockfish", help="Stockfish 15.1; other versions have other scales.")
@run_options
def main(
    anchors: list[int],
    anchor_games: int,
    steps: list[int],
    step_games: int,
    stockfish: str,
    settings: Settings,
    out: Path | None,
) -> None:
    matches = [(at_level(elo), at_level(elo, stockfish), anchor_games, EVEN) for elo in anchors]
    matches += [(at_level(elo), at_level(elo - STEP), step_games, CLEARLY_BETTER) for elo in steps]
    all_hold = True
    click.echo("| Level | Opponent | Games | Score | Elo | Holds |\n|---|---|---|---|---|---|")
    # Games that are kept would be resumed, and are stale once the table has changed.
    with tempfile.TemporaryDirectory() as scratch:
        for ours, other, games, (least, most) in matches:
            folder = (out or Path(scratch)) / f"{ours.name} - {other.name}"
            with watching(ours.name) as observer:
                result = play_match(ours, other, games, settings, out=folder, observer=observer)
            holds = least <= result.score.share <= most and not result.tally.no_verdict
            all_hold &= holds
            cells = ours.name, other.name, result.score.games, f"{result.score.share:.0%}", result.elo
            click.echo(f"| {' | '.join(map(str, cells))} | {'yes' if holds else 'NO'} |")
    sys.exit(not all_hold)


if __name__ == "__main__":
    main()
