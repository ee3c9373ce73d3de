#!/usr/bin/env python3
"""The recipe for eval/tuned.toml: generate, fit, test, repeat, starting from eval/handset.toml.

Each round plays with the last round's weights. The first three fit afresh to all games so far, and the later
ones refine the last weights on the newest games. A last step makes some terms weigh more or less. Everything
is kept in FOLDER, and the same command resumes. No step uses a clock, so the machine may be busy.
"""

import subprocess
import sys
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import chess
import click

from uci_engine.evaluation.terms import TERMS
from uci_engine.evaluation.weights import Weights, load_weights, save_weights
from uci_engine.lab.training.rescaling import rescaled, shifted
from uci_engine.lab.training.sources import read_samples
from uci_engine.lab.training.wdl_fit import fit_wdl
from uci_engine.resources import EVAL_DIR


class Round(NamedTuple):
    games: dict[int, int]  # by nodes a move
    refining: str = ""  # the tuner's flags; without any, it starts afresh
    rounds_used: int = 1  # when refining, it is fitted to the games of so many of the last rounds


START = EVAL_DIR / "handset.toml"
# Games end once they are clearly won, so those left with a winning force would mislead its term.
REFINING = "--learning-rate 1 --freeze scale_winning_force --regularisation 0.0003"
ROUNDS = (
    Round({1000: 4000}),
    Round({1200: 5420}),
    Round({1200: 6400}),
    Round({1200: 24_000}, "--horizon 20 --regularisation 0.00005 --learning-rate 1 --epochs 20"),
    Round({1200: 16_280, 3000: 1780, 8000: 3040}, f"{REFINING} --horizon 10 --epochs 16"),
    Round({1500: 4120, 20_000: 400}, f"{REFINING} --horizon 10 --regularisation 0.0002 --epochs 10", 2),
    Round({24_000: 3660}, f"{REFINING} --horizon 7 --epochs 12", 3),
)
# Percentages and then amounts, as test games pointed: activity counts for more than the tuner finds.
FACTORS = (
    {
        **{"pawn.mg": 88, "knight.both": 97, "bishop.both": 97, "rook.both": 99, "queen.mg": 97},
        **{f"{piece}_{king}.mg": 115 for piece in chess.PIECE_NAMES[2:6] for king in ("attack", "defence")},
        **{"squares.eg": 112, "mobility.mg": 120, "pieces.mg": 112, "space.mg": 160, "tempo.both": 165},
        **{"threats.both": 130, "restriction.both": 85, "pawns.both": 88, "passed_pawns.mg": 112},
        **{f"{term.name}.mg": 108 for term in TERMS if term.effect == "danger"},
        **{"danger_material.both": 62, "king_uncastled.both": 85},
    },
    {
        **{"mobility.mg": 115, "pawn_mobility.both": 65, "pawns.mg": 90, "passed_pawns.mg": 93},
        **{"pieces.eg": 87, "outpost.both": 82, "outpost_in_reach.both": 82, "rook_open_file.mg": 110},
        **{"hanging.both": 82, "queen_harassed.both": 115, "bishop_pair.both": 107},
        **{"shelter.mg": 92, "storm.mg": 92, "king_uncastled.mg": 82, "danger_no_queen.mg": 110},
        **{
            "danger_material.mg": 58,
            "danger_shelter.mg": 80,
            "danger_aim.mg": 86,
            "danger_safe_check.mg": 106,
        },
    },
)
SHIFTS = {
    **{"knight.mg": 13, "bishop.mg": 17, "bishop.eg": 4, "queen.eg": 30, "restriction.both": 1},
    **{"centre_control.mg": -1, "danger.mg": -14, "danger.eg": 55},
    **{"scale_pawns.eg": 6, "rook_against_minor.eg": -7},
}
TEST_GAMES, TEST_NODES = 300, 6000


def adjusted(weights: Weights) -> Weights:
    for percentages in FACTORS:
        weights = rescaled(weights, percentages)
    return shifted(weights, SHIFTS)


def unadjusted(weights: Weights) -> Weights:
    weights = shifted(weights, {key: -amount for key, amount in SHIFTS.items()})
    for percentages in reversed(FACTORS):
        weights = rescaled(weights, {key: 100 * 100 / value for key, value in percentages.items()})
    return weights


def run(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "uci_engine", *map(str, arguments)], check=True)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--scale", default=1.0, help="A factor on all numbers of games.")
@click.option("--refine", is_flag=True, help="Play only the last round, from the shipped weights.")
def main(folder: Path, scale: float, refine: bool) -> None:
    def count(games: int) -> int:
        return 2 * max(round(games * scale / 2), 1)

    def test(new: Path, old: Path, seed: int) -> None:
        size = ("--games", count(TEST_GAMES), "--nodes", TEST_NODES, "--seed", seed)
        run("match", new, old, "--out", folder / f"test-{new.stem}", *size)

    weights = first = EVAL_DIR / "tuned.toml" if refine else START
    if refine:  # the shipped weights have the factors in them, and must not get them twice
        folder.mkdir(parents=True, exist_ok=True)
        weights = folder / "start.toml"
        save_weights(unadjusted(load_weights(first)), weights)
    data: list[list[Path]] = []  # by round
    for number, (games, refining, rounds_used) in list(enumerate(ROUNDS, 1))[-1 if refine else 0 :]:
        data.append([folder / f"games-{number}-{nodes}" for nodes in games])
        for out, nodes in zip(data[-1], games, strict=True):
            size = ("--games", count(games[nodes]), "--nodes", nodes, "--seed", number + nodes)
            run("datagen", "--out", out, "--weights", weights, *size)
        fitted = folder / f"round-{number}.toml"
        if not fitted.exists():
            used = chain.from_iterable(data[-rounds_used:] if refining else data)
            start = weights if refining else START
            run("tune", *used, "--weights", start, *refining.split(), "--holdout", 0.03, "--out", fitted)
        test(fitted, weights, number)
        weights = fitted
    final = folder / "tuned.toml"
    save_weights(adjusted(load_weights(weights)), final, "Made by scripts/train.py.")
    test(final, first, 0)
    click.echo(f"If the last match was won, copy {final} to eval/tuned.toml.")
    click.echo(f"For uci_engine/evaluation/wdl.py: MODEL = {fit_wdl(read_samples(data[-1], click.echo))}")


if __name__ == "__main__":
    main()
