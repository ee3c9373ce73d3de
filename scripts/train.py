#!/usr/bin/env python3
"""The recipe for eval/tuned.toml: generate, fit, test, repeat, starting from eval/handset.toml.

Each round plays with the last round's weights. The first three fit afresh to all games so far, and the later
ones refine the weights on their own games. Everything is kept in FOLDER, and the same command resumes. No
step uses a clock, so the machine may be busy.
"""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import click

from uci_engine.lab.training.sources import read_samples
from uci_engine.lab.training.wdl_fit import fit_wdl
from uci_engine.resources import EVAL_DIR


class Round(NamedTuple):
    games: dict[int, int]  # by nodes a move
    refining: str = ""  # the tuner's flags; without any, it starts afresh


START = EVAL_DIR / "handset.toml"
ROUNDS = (
    Round({1000: 4000}),
    Round({1200: 5420}),
    Round({1200: 6400}),
    Round({1200: 24_000}, "--horizon 20 --regularisation 0.00005 --learning-rate 1 --epochs 20"),
    # Games end once they are clearly won, so those left with a winning force would mislead its term.
    Round(
        {1200: 16_280, 3000: 1780, 8000: 3040},
        "--horizon 10 --regularisation 0.0003 --learning-rate 1 --epochs 16 --freeze scale_winning_force",
    ),
)
TEST_GAMES, TEST_NODES = 300, 6000


def run(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "uci_engine", *map(str, arguments)], check=True)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--scale", default=1.0, help="A factor on all numbers of games.")
@click.option("--refine", is_flag=True, help="Play only the last round, from the shipped weights.")
def main(folder: Path, scale: float, refine: bool) -> None:
    weights, data = EVAL_DIR / "tuned.toml" if refine else START, []
    for number, (games, refining) in list(enumerate(ROUNDS, 1))[-1 if refine else 0 :]:
        for nodes, count in games.items():
            data.append(folder / f"games-{number}-{nodes}")
            size = ("--games", max(round(count * scale), 1), "--nodes", nodes, "--seed", number + nodes)
            run("datagen", "--out", data[-1], "--weights", weights, *size)
        fitted = folder / f"round-{number}.toml"
        if not fitted.exists():
            own = (*data[-len(games) :], "--weights", weights, *refining.split())
            run(
                "tune",
                *(own if refining else (*data, "--weights", START)),
                "--holdout",
                0.03,
                "--out",
                fitted,
            )
        size = ("--games", 2 * max(round(TEST_GAMES * scale / 2), 1), "--nodes", TEST_NODES, "--seed", number)
        run("match", fitted, weights, "--out", folder / f"test-{number}", *size)
        weights = fitted
    click.echo(f"If the last match was won, copy {weights} to eval/tuned.toml.")
    click.echo(f"For uci_engine/evaluation/wdl.py: MODEL = {fit_wdl(read_samples(data[-1:], click.echo))}")


if __name__ == "__main__":
    main()
