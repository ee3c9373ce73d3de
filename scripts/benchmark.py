#!/usr/bin/env python3
"""Measure speed, launch time and memory beside other engines, in one run. The machine must be idle.

The engines take turns on each of the `bench` positions. Nodes are divided by the time on the same `info`
line, since some engines say nothing of an unfinished iteration.
"""

import contextlib
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass

import chess.engine
import click
import psutil
from peers import PEERS, peer_command

from uci_engine.native.cache import wait_for_kernel
from uci_engine.play import bench

OURS = [sys.executable, "-m", "uci_engine"]
HASH_MB = 16
LAUNCHES = 5


@dataclass
class Runner:
    name: str
    engine: chess.engine.SimpleEngine
    nodes: int = 0
    seconds: float = 0.0

    def search(self, board: chess.Board, seconds: float) -> None:
        with self.engine.analysis(board, chess.engine.Limit(time=seconds), game=object()) as analysis:
            last = [info for info in analysis if "nodes" in info and "time" in info][-1]
        self.nodes, self.seconds = self.nodes + last["nodes"], self.seconds + last["time"]

    @property
    def speed(self) -> float:
        return self.nodes / self.seconds


def seconds_to_ready(command: list[str]) -> float:
    started = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        assert engine.stdin and engine.stdout
        print("uci\nisready", file=engine.stdin, flush=True)
        next(line for line in engine.stdout if line.strip() == "readyok")
        return time.perf_counter() - started


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--seconds", default=1.0, help="For each engine on each position.")
@click.option("--release", metavar="PROGRAM", help="Another Karsinta's uci-engine, to measure as well.")
def main(seconds: float, release: str | None) -> None:
    wait_for_kernel()
    entries = {"Karsinta": (OURS, {}), "Karsinta, 2 threads": (OURS, {"Threads": "2"})}
    entries |= {name: ([peer_command(name)], PEERS[name].options) for name in ("Ethereal", "Glaurung")}
    if release:
        subprocess.run([release, "warmup"], check=True, stdout=subprocess.DEVNULL)
        entries["The release"] = ([release], {})
    runners = {}
    with contextlib.ExitStack() as stack:
        for name, (command, options) in entries.items():
            engine = stack.enter_context(chess.engine.SimpleEngine.popen_uci(command))
            engine.configure({"Hash": HASH_MB, **options})
            runners[name] = Runner(name, engine)
        for board in bench.positions():
            for runner in runners.values():
                runner.search(board, seconds)
        memory = psutil.Process(runners["Karsinta"].engine.transport.get_pid()).memory_info().rss

    click.echo("| Engine | Nodes/s | To Ethereal |\n|---|---|---|")
    for name, runner in runners.items():
        click.echo(f"| {name} | {runner.speed:,.0f} | {runner.speed / runners['Ethereal'].speed:.2f} |")
    scaling = runners["Karsinta, 2 threads"].speed / runners["Karsinta"].speed
    click.echo(f"\nTwo threads to one: {scaling:.2f}")
    for name in ("Karsinta", "The release") if release else ("Karsinta",):
        launch = statistics.median(seconds_to_ready(entries[name][0]) for _ in range(LAUNCHES))
        click.echo(f"{name}: warm launch to readyok in {launch:.2f} s (median of {LAUNCHES})")
    click.echo(f"Memory: {memory / 2**20:.0f} MB, with a Hash of {HASH_MB} MB")


if __name__ == "__main__":
    main()
