#!/usr/bin/env python3
"""Measure many changes to the search margins and the weights at once, each with all the games.

Each CHANGE is `name=value`, or `name=old/new` to compare two values; join those that change together with
commas. A name is a margin, or else a term or group with a phase, whose value is a percentage of its weights:
`razor_per_ply=200/500`, `pawn.mg=90/110`, `threats.both=125`.

In every pair of games, each change goes at random to one side or the other. The rest then cancel out on
average, so a regression finds the worth of each as exactly as a match of its own would. Changes that overlap
do not add up, so confirm those that you keep with `uci-engine match`.

The games are kept in FOLDER, where `uci-engine tune` can read their positions, and the same command resumes.
They are limited by nodes, so the machine may be busy, and the cost of a change in time does not show.
"""

import json
import math
import random
from collections.abc import Sequence
from concurrent.futures import as_completed
from pathlib import Path
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

from uci_engine.errors import InputError
from uci_engine.evaluation.weights import Weights, default_weights
from uci_engine.formats.files import write_atomically
from uci_engine.lab.executors import open_executor
from uci_engine.lab.training.datagen import GAMES_PER_BATCH, Dataset, batch_games, claimed
from uci_engine.lab.training.rescaling import rescaled
from uci_engine.lab.training.samples import Samples, write_batch
from uci_engine.lab.training.selfplay import QuickPlayer, play_game, random_opening
from uci_engine.native.driver.margin_text import read_margins

OPENING_LEAD = 150  # a more lopsided opening says little about who plays better
ELO_PER_POINT = 1600 / math.log(10)  # the slope of the Elo curve at an even score
Pair = tuple[list[int], float]  # for the first side: +1 or -1 for each change, and its mean points


def apply(changes: Sequence[str], signs: Sequence[int], player: QuickPlayer, weights: Weights) -> None:
    """Give the player the new value of each change with a positive sign, and the old value of the rest."""
    margins, percentages = [], {}
    for change, sign in zip(changes, signs, strict=True):
        for name, _, values in (word.partition("=") for word in change.split(",")):
            old, _, new = values.rpartition("/")
            value = new if sign > 0 else old
            if value and "." in name:
                percentages[name] = click.INT(value)
            elif value:
                margins.append(f"{name}={value}")
    player.use_margins(read_margins(" ".join(margins)))
    player.use_weights(rescaled(weights, percentages))


def play_pairs(changes: Sequence[str], dataset: Dataset, games: range) -> tuple[list[Pair], Samples]:
    first, second = (QuickPlayer(dataset.weights, dataset.nodes) for _ in range(2))
    pairs, samples = [], []
    for game in games[::2]:
        rng = random.Random(f"{dataset.seed} {game}")
        signs = [rng.choice((-1, 1)) for _ in changes]
        apply(changes, signs, first, dataset.weights)
        apply(changes, [-sign for sign in signs], second, dataset.weights)
        opening = random_opening(first, rng, OPENING_LEAD)
        as_white, of_one = play_game(first, second, opening, game)
        against, of_other = play_game(second, first, opening, game + 1)
        pairs.append((signs, (as_white + 1 - against) / 2))
        samples += [of_one, of_other]
    return pairs, np.concatenate(samples)


def effects(pairs: Sequence[Pair]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The Elo of each change, and half the width of its 95% interval."""
    signs, leads = np.array([signs for signs, _ in pairs]), np.array([points - 0.5 for _, points in pairs])
    inverse = np.linalg.pinv(signs.T @ signs)
    slopes = inverse @ signs.T @ leads
    variance = np.sum((leads - signs @ slopes) ** 2) / max(len(leads) - len(slopes), 1)
    return slopes * ELO_PER_POINT, 1.96 * np.sqrt(variance * inverse.diagonal()) * ELO_PER_POINT


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.argument("changes", metavar="CHANGE...", nargs=-1, required=True)
@click.option("--games", default=4000, type=click.IntRange(GAMES_PER_BATCH))
@click.option("--nodes", default=20_000, type=click.IntRange(1), help="A move deepens until it uses these.")
@click.option("--seed", default=1)
def main(folder: Path, changes: tuple[str, ...], games: int, nodes: int, seed: int) -> None:
    dataset, record = Dataset(folder, default_weights(), nodes, seed), folder / "pairs.json"
    try:
        for sign in (-1, 1):
            apply(changes, [sign] * len(changes), QuickPlayer(dataset.weights, nodes), dataset.weights)
    except InputError as error:
        raise click.ClickException(str(error)) from error
    with claimed(dataset), open_executor() as pool:
        known: dict[str, Any] = {"changes": changes, "batches": {}}
        if record.exists():
            known = json.loads(record.read_bytes())
        if tuple(known["changes"]) != changes:
            raise click.ClickException(f"{folder} measures other changes: {' '.join(known['changes'])}")
        running = {
            pool.submit(play_pairs, changes, dataset, numbers): batch
            for batch, numbers in batch_games(games).items()
            if str(batch) not in known["batches"]
        }
        for future in as_completed(running):
            known["batches"][str(running[future])], samples = future.result()
            write_batch(dataset.batch_path(running[future]), samples)
            write_atomically(record, json.dumps(known))
    pairs = [pair for batch in known["batches"].values() for pair in batch]
    click.echo(f"{2 * len(pairs)} games at {nodes} nodes a move; Elo with 95% intervals")
    for change, elo, margin in zip(changes, *effects(pairs), strict=True):
        click.echo(f"{elo:+6.1f} ± {margin:.1f}  {change}")


if __name__ == "__main__":
    main()
