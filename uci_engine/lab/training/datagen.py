"""A folder of self-play data that grows batch by batch, so that a run can be resumed or extended."""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import filelock

from uci_engine.errors import InputError
from uci_engine.evaluation.weights import Weights, load_weights, save_weights
from uci_engine.formats.files import write_atomically
from uci_engine.formats.text import read_text
from uci_engine.lab.executors import Pool
from uci_engine.lab.training.samples import FORMAT_VERSION, Samples, read_batch, write_batch
from uci_engine.lab.training.selfplay import play_games

GAMES_PER_BATCH = 20
SETTINGS_FILE, WEIGHTS_FILE, LOCK_FILE = "datagen.json", "weights.toml", ".lock"
BATCH_FILES = "batch-*.bin"


@dataclass(frozen=True)
class Dataset:
    folder: Path
    weights: Weights
    nodes: int
    seed: int

    def batch_path(self, number: int) -> Path:
        return self.folder / f"batch-{number:06}.bin"


@contextmanager
def claimed(dataset: Dataset) -> Iterator[None]:
    """Start the folder, or check that it holds this same run, and keep others out of it."""
    folder = dataset.folder
    settings = {"version": FORMAT_VERSION, "nodes": dataset.nodes, "seed": dataset.seed}
    folder.mkdir(parents=True, exist_ok=True)
    is_ours = (folder / SETTINGS_FILE).exists()
    if not is_ours and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise InputError(f"{folder} holds other files; choose an empty folder")
    lock = filelock.FileLock(folder / LOCK_FILE)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise InputError(f"{folder} is in use by another run") from None
    try:
        if is_ours:
            _check_settings(folder, settings)
        else:
            write_atomically(folder / SETTINGS_FILE, json.dumps(settings, indent=2) + "\n")
        if not (folder / WEIGHTS_FILE).exists():
            save_weights(dataset.weights, folder / WEIGHTS_FILE, "The weights that played these games.")
        elif load_weights(folder / WEIGHTS_FILE) != dataset.weights:
            raise InputError(
                f"{folder} was made with other weights; go on with --weights {folder / WEIGHTS_FILE}"
            )
        yield
    finally:
        lock.release()


def _check_settings(folder: Path, wanted: dict[str, int]) -> None:
    text = read_text(folder / SETTINGS_FILE)
    try:
        stored = {key: int(json.loads(text)[key]) for key in wanted}
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{folder / SETTINGS_FILE} is damaged") from None
    if stored["version"] > FORMAT_VERSION:
        raise InputError(f"{folder}: format {stored['version']} needs a newer Karsinta")
    for key in ("nodes", "seed"):
        if stored[key] != wanted[key]:
            raise InputError(f"{folder} was made with --{key} {stored[key]}, not {wanted[key]}")


def batch_games(games: int) -> dict[int, range]:
    """The games of each batch. The last is filled up, so that extending a run only adds batches."""
    starts = range(0, games, GAMES_PER_BATCH)
    return {number: range(start, start + GAMES_PER_BATCH) for number, start in enumerate(starts)}


def finished_batches(dataset: Dataset, games: int, warn: Callable[[str], None]) -> dict[int, int]:
    """The number of positions in each batch that is already on disk and intact."""
    finished = {}
    for number in batch_games(games):
        if dataset.batch_path(number).exists():
            try:
                finished[number] = len(read_batch(dataset.batch_path(number)))
            except InputError as error:
                warn(f"{error}; playing its games again")
    return finished


def generate(dataset: Dataset, batches: dict[int, range], pool: Pool) -> Iterator[int]:
    """Play and store the batches, yielding the number of positions in each as it ends."""
    waiting = list(reversed(batches))
    running: dict[Future[Samples], int] = {}
    while waiting or running:
        while waiting and len(running) < 2 * pool.slots:
            number = waiting.pop()
            running[
                pool.submit(play_games, dataset.weights, dataset.nodes, dataset.seed, batches[number])
            ] = number
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            samples = future.result()
            write_batch(dataset.batch_path(running.pop(future)), samples)
            yield len(samples)
