#!/usr/bin/env python3
"""Measure the speed of AlphaBeta, with and without Selective Search, beside another Karsinta's in one run."""

import contextlib
import os

import chess.engine
import click
from benchmark import OURS, Runner

from uci_engine.native.cache import wait_for_kernel
from uci_engine.play import bench


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--release", metavar="PROGRAM", required=True, help="The other Karsinta's uci-engine.")
@click.option("--seconds", default=1.0, help="For each engine on each position.")
def main(release: str, seconds: float) -> None:
    wait_for_kernel()
    apart = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}  # from this checkout
    entries = {
        "The release": ([release], apart, {}),
        "AlphaBeta": (OURS, None, {}),
        "AlphaBeta, selective": (OURS, None, {"Selective Search": "true"}),
    }
    runners = []
    with contextlib.ExitStack() as stack:
        for name, (command, environment, options) in entries.items():
            engine = stack.enter_context(chess.engine.SimpleEngine.popen_uci(command, env=environment))
            engine.configure({"Search": "AlphaBeta", **options})
            runners.append(Runner(name, engine))
        for board in bench.positions():
            for runner in runners:
                runner.search(board, seconds)

    click.echo("| Engine | Nodes/s | To the release |\n|---|---|---|")
    for runner in runners:
        click.echo(f"| {runner.name} | {runner.speed:,.0f} | {runner.speed / runners[0].speed:.1f} |")


if __name__ == "__main__":
    main()
