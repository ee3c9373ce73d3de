#!/usr/bin/env python3
"""The recipe for eval/tuned.toml: generate, fit, test, repeat, starting from eval/handset.toml.

Each round plays with the last round's weights. The early rounds fit afresh to all games so far; the last
refines the weights on its own games. Everything is kept in FOLDER, and the same command resumes. No step
uses a clock, so the machine may be busy.
"""

import subprocess
import sys
from pathlib import Path

import click

from uci_engine.lab.training.sources import read_samples
from uci_engine.lab.training.wdl_fit import fit_wdl
from uci_engine.resources import EVAL_DIR

START = EVAL_DIR / "handset.toml"
ROUNDS = ((4000, 1000), (5420, 1200), (6400, 1200), (24000, 1200))  # games, and nodes a move
# With many games the results are less noisy, so the target looks further ahead.
REFINING = ("--horizon", 20, "--regularisation", 0.00005, "--learning-rate", 1, "--epochs", 20)
TEST_GAMES, TEST_NODES = 300, 6000


def run(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "uci_engine", *map(str, arguments)], check=True)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--scale", default=1.0, help="A factor on all numbers of games.")
def main(folder: Path, scale: float) -> None:
    weights, data = START, []
    for number, (games, nodes) in enumerate(ROUNDS, 1):
        data.append(folder / f"games-{number}")
        size = ("--games", max(round(games * scale), 1), "--nodes", nodes, "--seed", number)
        run("datagen", "--out", data[-1], "--weights", weights, *size)
        fitted = folder / f"round-{number}.toml"
        if not fitted.exists():
            is_last = number == len(ROUNDS)
            fit = (data[-1], "--weights", weights, *REFINING) if is_last else (*data, "--weights", START)
            run("tune", *fit, "--holdout", 0.03, "--out", fitted)
        size = ("--games", 2 * max(round(TEST_GAMES * scale / 2), 1), "--nodes", TEST_NODES, "--seed", number)
        run("match", fitted, weights, "--out", folder / f"test-{number}", *size)
        weights = fitted
    click.echo(f"If the last match was won, copy {weights} to eval/tuned.toml.")
    click.echo(f"For uci_engine/evaluation/wdl.py: MODEL = {fit_wdl(read_samples(data[-1:], click.echo))}")


if __name__ == "__main__":
    main()
