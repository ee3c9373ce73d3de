"""A training position, packed into 32 bytes."""

from typing import Annotated

from uci_engine.core.bitboards import ANY, BLACK, KING, WHITE, bit, clear_lsb, lsb
from uci_engine.core.structs import Array, Int16, Int32, UInt8
from uci_engine.evaluation.info import Bitboards
from uci_engine.kernel.move_encoding import kind_of, side_of
from uci_engine.kernel.state import Position


class Sample:
    """As stored in a batch file."""

    occupied: int
    pieces: Annotated[list[int], Array(int, 2)]
    game: Int32
    score: Int16
    half_points: UInt8
    turn: UInt8


def pack(position: Position, sample: Sample) -> None:
    sample.occupied = rest = position.kinds[ANY]
    sample.pieces[0], sample.pieces[1], sample.turn = 0, 0, position.turn
    for number in range(32):
        if rest:
            sample.pieces[number >> 4] |= position.mailbox[lsb(rest)] << 4 * (number & 15)
            rest = clear_lsb(rest)


def unpack(sample: Sample, board: Bitboards) -> None:
    board.sides[WHITE], board.sides[BLACK], board.turn = 0, 0, sample.turn
    for kind in range(KING + 1):
        board.kinds[kind] = 0
    board.kinds[ANY] = rest = sample.occupied
    for number in range(32):
        if rest:
            piece = sample.pieces[number >> 4] >> 4 * (number & 15) & 15
            board.kinds[kind_of(piece)] |= bit(lsb(rest))
            board.sides[side_of(piece)] |= bit(lsb(rest))
            rest = clear_lsb(rest)
