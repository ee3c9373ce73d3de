"""Playing from a Polyglot opening book."""

import bisect
import os
import random
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO, NamedTuple

import chess
import chess.polyglot

from uci_engine.errors import InputError
from uci_engine.resources import BOOKS_DIR

DEFAULT_BOOK = BOOKS_DIR / "karsinta.bin"

ENTRY = struct.Struct(">QHHI")  # position key, move, weight, and a field that is not used
MAX_WEIGHT = 0xFFFF
_SAMPLED_ENTRIES = 1024
_TEXT = re.compile(rb"[\t\n\r -~]+")


class BookMove(NamedTuple):
    move: chess.Move
    weight: int


def encode_move(board: chess.Board, move: chess.Move) -> int:
    """A move in Polyglot's 16 bits, where castling is written as king takes rook."""
    target = move.to_square
    if board.is_castling(move):
        target = chess.square(7 if board.is_kingside_castling(move) else 0, chess.square_rank(target))
    return target | move.from_square << 6 | (move.promotion - 1 if move.promotion else 0) << 12


class Book:
    """A Polyglot file. Every method raises InputError when it is missing or damaged.

    The file is opened for each look-up rather than mapped: a mapped file that is cut short kills the
    process, and on Windows it cannot be replaced.
    """

    def __init__(self, path: str | os.PathLike[str] = DEFAULT_BOOK) -> None:
        self.path = Path(path)
        with self._open() as (file, count):
            step = -(-count // _SAMPLED_ENTRIES)
            entries = [_entry(file, index) for index in range(0, count, step)]
            file.seek(0)
            if _TEXT.fullmatch(file.read(4 * ENTRY.size)):
                raise self._damaged("it is text")
        if any(before[0] > after[0] for before, after in pairwise(entries)):
            raise self._damaged("its entries are out of order")
        if not any(key and 0 < move < 5 << 12 for key, move, _ in entries):
            raise self._damaged("it holds no moves")

    def moves(self, board: chess.Board) -> list[BookMove]:
        """The book's legal moves for the position, heaviest first. Weight 0 means "do not play"."""
        if board.chess960:
            return []
        key = chess.polyglot.zobrist_hash(board)
        legal = {encode_move(board, move): move for move in board.legal_moves}
        # Some programs write castling as the king's own step, e1g1.
        legal |= {move.to_square | move.from_square << 6: move for move in board.generate_castling_moves()}
        weights: dict[chess.Move, int] = {}
        with self._open() as (file, count):
            first = bisect.bisect_left(range(count), key, key=lambda index: _entry(file, index)[0])
            for index in range(first, count):
                entry_key, code, weight = _entry(file, index)
                if entry_key != key:
                    break
                if code in legal:
                    weights[legal[code]] = weights.get(legal[code], 0) + weight
        return sorted((BookMove(*item) for item in weights.items()), key=lambda entry: -entry.weight)

    def choose(self, board: chess.Board, rng: random.Random) -> chess.Move | None:
        """A book move drawn by weight, but none that repeats a position of the game."""
        playable = [entry for entry in self.moves(board) if entry.weight and not _repeats(board, entry.move)]
        if not playable:
            return None
        return rng.choices(playable, [entry.weight for entry in playable])[0].move

    @contextmanager
    def _open(self) -> Iterator[tuple[BinaryIO, int]]:
        try:
            if self.path.exists() and not self.path.is_file():
                raise self._damaged("it is not a file")
            with self.path.open("rb") as file:
                count, rest = divmod(file.seek(0, os.SEEK_END), ENTRY.size)
                if rest or not count:
                    raise self._damaged("it ends within an entry" if rest else "it is empty")
                yield file, count
        except OSError as error:
            raise InputError(f"{self.path}: the book cannot be read: {error.strerror}") from error
        except struct.error as error:
            raise self._damaged("it was cut short while being read") from error

    def _damaged(self, cause: str) -> InputError:
        return InputError(f"{self.path}: not a Polyglot book, or a damaged one: {cause}")


def _entry(file: BinaryIO, index: int) -> tuple[int, int, int]:
    file.seek(index * ENTRY.size)
    key, move, weight, _ = ENTRY.unpack(file.read(ENTRY.size))
    return key, move, weight


def _repeats(board: chess.Board, move: chess.Move) -> bool:
    after = board.copy()
    after.push(move)
    return after.is_repetition(2)
