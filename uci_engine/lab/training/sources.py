"""Training positions from whatever a user has: datagen folders, PGN, or EPD with results."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import chess
import numpy as np

from uci_engine.errors import InputError
from uci_engine.formats.archives import is_pipe, reading
from uci_engine.formats.chess_files import chess_files
from uci_engine.formats.epd import read_epd
from uci_engine.formats.game_results import WHITE_POINTS
from uci_engine.formats.pgn import read_games
from uci_engine.formats.text import TextFile, Warn
from uci_engine.lab.training.datagen import BATCH_FILES
from uci_engine.lab.training.samples import (
    MAGIC,
    MAX_MEN,
    NO_SCORE,
    Samples,
    as_samples,
    is_quiet,
    pack_sample,
    read_batch,
)

BOOK_PLIES = 8  # a game's first moves are memory, not judgement
EPD_LINES_PER_GAME = 64  # EPD does not say where a game ends, so runs of lines stand in for games


def read_samples(paths: Iterable[Path], warn: Warn) -> Samples:
    """All positions, with the games numbered from 0 across the files."""
    parts, games = [], 0
    for path in dict.fromkeys(paths):
        for part in filter(len, _parts(path, warn)):
            numbers, renumbered = np.unique(part["game"], return_inverse=True)
            part["game"] = renumbered + games
            games += len(numbers)
            parts.append(part)
    if not parts:
        raise InputError("the data holds no positions with a result")
    return np.concatenate(parts)


def _parts(path: Path, warn: Warn) -> Iterator[Samples]:
    if path.is_dir():
        batches = sorted(path.glob(BATCH_FILES))
        if not batches:
            raise InputError(f"{path} holds no batches from datagen")
        for batch in batches:
            try:
                yield read_batch(batch)
            except InputError as error:
                warn(f"{error}; left out")
        return
    if _is_batch(path):
        yield read_batch(path)
        return
    for file, is_pgn in chess_files(path):
        packed = bytearray()
        for sample in _from_pgn(file, warn) if is_pgn else _from_epd(file, warn):
            packed += sample
        yield as_samples(packed)


def _is_batch(path: Path) -> bool:
    if is_pipe(path) or path.suffix.lower() in (".pgn", ".epd"):
        return False
    with reading(str(path)), path.open("rb") as file:
        return path.suffix.lower() == ".bin" or file.read(len(MAGIC)) == MAGIC


def _from_pgn(file: TextFile, warn: Warn) -> Iterator[bytes]:
    unfinished = 0
    for number, game in enumerate(read_games(file, warn)):
        points = WHITE_POINTS.get(game.headers["Result"])
        if points is None:
            unfinished += 1
            continue
        board, after_capture = game.board(), False
        for move in game.mainline_moves():
            if board.ply() >= BOOK_PLIES and not after_capture and is_quiet(board, move) and _fits(board):
                yield pack_sample(board, number, NO_SCORE, round(2 * points))
            after_capture = board.is_capture(move)
            board.push(move)
    if unfinished:
        warn(f"{file.name}: left out {unfinished:,} games that have no result")


def _from_epd(file: TextFile, warn: Warn) -> Iterator[bytes]:
    for number, record in enumerate(read_epd(file, warn)):
        if record.result is None:
            warn(f'{record.place}: no result, such as c9 "1-0"; or [0.5]')
        elif not _fits(record.board):
            warn(f"{record.place}: more than {MAX_MEN} men")
        elif not record.board.is_check():
            yield pack_sample(record.board, number // EPD_LINES_PER_GAME, NO_SCORE, round(2 * record.result))


def _fits(board: chess.Board) -> bool:
    return board.occupied.bit_count() <= MAX_MEN and not board.was_into_check()
