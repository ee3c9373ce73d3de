"""Bitboards and square sets."""

from collections.abc import Iterator
from typing import Any

import chess

from uci_engine.heuristics.compiler.stand_ins.primitives import (
    Mask,
    bit,
    is_integer,
    leading_zeros,
    mask_of,
    outlined,
    swap_bytes,
    trailing_zeros,
    without_lowest,
)


def _lines(step: int) -> tuple[int, ...]:
    """For each square, the others on its line in this direction."""
    neighbours = [
        [n for n in (s + step, s - step) if 0 <= n < 64 and abs(n % 8 - s % 8) < 2] for s in range(64)
    ]
    return tuple(chess.ray(s, near[0]) & ~(1 << s) if near else 0 for s, near in enumerate(neighbours))


RANKS, FILES, DIAGONALS, ANTIDIAGONALS = map(_lines, (1, 8, 9, 7))


class SquareSet:
    has_declared_fields = True
    borrows_from = chess.SquareSet  # any method that is not here is translated from python-chess's own text
    mask: Mask

    def __init__(self, squares: Any = 0) -> None:
        if isinstance(squares, chess.SquareSet):
            self.mask = squares.mask
        elif is_integer(squares) or isinstance(squares, float):
            self.mask = int(squares) & chess.BB_ALL
        else:
            self.mask = 0
            for square in squares:
                self.mask |= chess.BB_SQUARES[square]


def popcount(mask: Any) -> Any:
    if not is_integer(mask):
        raise TypeError
    return mask.bit_count()


def scan_forward(mask: Any) -> Iterator[int]:
    rest = mask_of(mask)
    while rest:
        yield trailing_zeros(rest)
        rest = without_lowest(rest)


def scan_reversed(mask: Any) -> Iterator[int]:
    rest = mask_of(mask)
    while rest:
        square = highest(rest)
        yield square
        rest ^= bit(square)


def highest(mask: int) -> Any:
    return leading_zeros(mask) ^ 63


def flip_vertical(mask: Any) -> Any:
    return swap_bytes(mask_of(mask))


def _slide(square: int, line: int, occupied: int) -> int:
    """The squares of a line up to the nearest blocker on each side."""
    blockers, below = line & occupied, mask_of(bit(square) - 1)
    first_above = blockers & ~below & -(blockers & ~below)
    return line & ((first_above << 1) - bit(highest(blockers & below | 1)))  # type: ignore[no-any-return]


@outlined
def bishop_attacks(square: int, occupied: Mask) -> Mask:
    square &= 63
    return _slide(square, DIAGONALS[square], occupied) | _slide(square, ANTIDIAGONALS[square], occupied)


@outlined
def rook_attacks(square: int, occupied: Mask) -> Mask:
    square &= 63
    return _slide(square, RANKS[square], occupied) | _slide(square, FILES[square], occupied)


@outlined
def ray(a: int, b: int) -> Mask:
    a, b = chess.SQUARES[a], chess.SQUARES[b]
    for line in (RANKS[a], FILES[a], DIAGONALS[a], ANTIDIAGONALS[a]):
        if line & bit(b):
            return line | bit(a)
    return 0
