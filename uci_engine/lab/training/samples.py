"""Training positions, 32 bytes each, and the batch files that hold them."""

import struct
import zlib
from pathlib import Path
from typing import Any

import chess
import numpy as np
from numpy.typing import NDArray

from uci_engine.errors import InputError
from uci_engine.formats.files import write_atomically
from uci_engine.kernel.move_encoding import piece_code

FORMAT_VERSION = 1
MAGIC = b"Karsinta"
NO_SCORE = -32768
MAX_MEN = 32

SAMPLE = np.dtype(
    [
        ("occupied", "<u8"),
        ("pieces", "<u8", 2),  # four bits a piece, in the order of the squares
        ("game", "<u4"),
        ("score", "<i2"),  # of the search, for White
        ("half_points", "u1"),  # the game's result, for White
        ("turn", "u1"),
    ]
)
Samples = NDArray[Any]
_HEADER = struct.Struct("<8sII")  # magic, version, CRC-32 of the samples
_SAMPLE = struct.Struct("<Q16sIhBB")


def is_quiet(board: chess.Board, next_move: chess.Move) -> bool:
    return not (board.is_check() or board.is_capture(next_move) or next_move.promotion)


def pack_sample(board: chess.Board, game: int, score: int, half_points: int) -> bytes:
    pieces = 0
    white = board.occupied_co[chess.WHITE]
    for square in chess.scan_reversed(board.occupied):
        pieces = pieces << 4 | piece_code(white >> square & 1, board.piece_type_at(square) or 0)
    return _SAMPLE.pack(board.occupied, pieces.to_bytes(16, "little"), game, score, half_points, board.turn)


def as_samples(packed: bytes | bytearray) -> Samples:
    return np.frombuffer(packed, SAMPLE).copy()


def write_batch(path: Path, samples: Samples) -> None:
    content = samples.tobytes()
    write_atomically(path, _HEADER.pack(MAGIC, FORMAT_VERSION, zlib.crc32(content)) + content)


def read_batch(path: Path) -> Samples:
    data = path.read_bytes()
    if len(data) < _HEADER.size or not data.startswith(MAGIC):
        raise InputError(f"{path}: not a batch of training positions")
    _, version, checksum = _HEADER.unpack_from(data)
    if version > FORMAT_VERSION:
        raise InputError(f"{path}: format {version} needs a newer Karsinta; this one reads {FORMAT_VERSION}")
    content = data[_HEADER.size :]
    if zlib.crc32(content) != checksum or len(content) % SAMPLE.itemsize:
        raise InputError(f"{path}: damaged or cut short")
    return as_samples(content)
