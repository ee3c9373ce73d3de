#!/usr/bin/env python3
"""Play Karsinta against the C engines, and print the table of docs/figures.md. The machine must be idle.

An OPPONENT is Glaurung, Toga or Ethereal, from Debian's packages, or the path of a Stockfish that you have
built. With --out, the same command resumes.
"""

from pathlib import Path

import click
from peers import PEERS, peer_command

from uci_engine.cli.run_options import run_options, watching
from uci_engine.lab.engines.spec import EngineSpec
from uci_engine.lab.match import play_match
from uci_engine.lab.runs.conditions import Conditions

HASH = {"Hash": "16"}


def opponent_named(name: str) -> EngineSpec:
    if name in PEERS:
        return EngineSpec(name, peer_command(name), HASH | PEERS[name].options)
    return EngineSpec(Path(name).stem, name, HASH | {"Move Overhead": "10"})


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("opponents", nargs=-1)
@click.option("--games", default=200, help="Against each opponent.")
@run_options
def main(opponents: tuple[str, ...], games: int, settings: Conditions, out: Path | None) -> None:
    peers = [opponent_named(name) for name in opponents or PEERS]
    click.echo("| Opponent | Games | Result | Elo | Forfeits |\n|---|---|---|---|---|")
    for peer in peers:
        with watching(peer.name) as observer:
            folder = out / peer.name if out else None
            match = play_match(EngineSpec(options=HASH), peer, games, settings, out=folder, observer=observer)
        forfeits = match.as_json()["forfeited"]
        click.echo(f"| {peer.name} | {match.score.games} | {match.score} | {match.elo} | {forfeits} |")


if __name__ == "__main__":
    main()
