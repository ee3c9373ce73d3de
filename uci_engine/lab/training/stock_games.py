"""Quick self-play games for commands that were given no data. They are played once and kept in the cache."""

import hashlib
from collections.abc import Iterator
from concurrent.futures import as_completed
from contextlib import suppress

import chess
import numpy as np

from uci_engine.evaluation.weights import default_weights
from uci_engine.kernel.move_encoding import kind_of, side_of
from uci_engine.lab.executors import open_executor
from uci_engine.lab.training.datagen import batch_games
from uci_engine.lab.training.samples import FORMAT_VERSION, MAX_MEN, Samples, as_samples
from uci_engine.lab.training.selfplay import play_games
from uci_engine.native.cache_files import find_entry, writable_path, write_entry
from uci_engine.version import __version__

NODES, SEED = 300, 1  # so few nodes leave blunders, and those show what each piece is worth
FEW_BATCHES = 8  # starting other processes would take as long as playing these


def stock_batches(games: int, concurrency: int | None = None) -> Iterator[Samples]:
    """The positions of `games` games, rounded up to whole batches, which come in any order."""
    missing = []
    for batch in batch_games(games).values():
        if stored := find_entry(_entry_name(batch)):
            yield as_samples(stored)
        else:
            missing.append(batch)
    for batch, samples in _play(missing, concurrency):
        with suppress(OSError):  # on a full disk they are played again next time
            folder = writable_path("kernel-games-all.bin").parent
            write_entry(folder / _entry_name(batch), samples.tobytes())
        yield samples


def in_game_order(batches: list[Samples]) -> Samples:
    samples = np.concatenate(batches)
    return samples[np.argsort(samples["game"], kind="stable")]


def boards_of(samples: Samples) -> list[chess.Board]:
    """A sample has no castling rights or move number, so both are guessed from where the men stand."""
    boards = []
    for occupied, (low, high), turn in zip(
        *(samples[field].tolist() for field in ("occupied", "pieces", "turn")), strict=True
    ):
        board, pieces = chess.Board(None), high << 64 | low
        kinds, sides = [0] * 7, [0, 0]
        for square in chess.scan_forward(occupied):
            kinds[kind_of(pieces & 15)] |= 1 << square
            sides[side_of(pieces & 15)] |= 1 << square
            pieces >>= 4
        _, board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = kinds
        board.occupied, board.occupied_co, board.turn = occupied, sides, bool(turn)
        board.castling_rights = chess.BB_CORNERS
        board.castling_rights = board.clean_castling_rights()
        board.fullmove_number = 8 + 2 * (MAX_MEN - occupied.bit_count())
        boards.append(board)
    return boards


def _play(batches: list[range], concurrency: int | None) -> Iterator[tuple[range, Samples]]:
    settings = default_weights(), NODES, SEED
    if len(batches) <= FEW_BATCHES or concurrency == 1:
        yield from ((batch, play_games(*settings, batch)) for batch in batches)
        return
    with open_executor(concurrency) as pool:
        running = {pool.submit(play_games, *settings, batch): batch for batch in batches}
        yield from ((running[future], future.result()) for future in as_completed(running))


def _entry_name(batch: range) -> str:
    recipe = repr((FORMAT_VERSION, __version__, NODES, SEED, batch))
    return f"kernel-games-{hashlib.sha256(recipe.encode()).hexdigest()[:32]}.bin"  # pruned as kernels are
