"""Two compiled forms of the bishop's and rook's attacks: a look-up by PEXT, and plain arithmetic."""

from collections.abc import Sequence

import chess

from uci_engine.core.bitboards import EVERYWHERE, bit, msb
from uci_engine.core.structs import inlined

# These have PEXT, but in microcode that is slower than doing without.
_SLOW_PEXT = ("bdver4", "znver1", "znver2")


def has_fast_pext(name: str, features: str) -> bool:
    return "+bmi2" in features.split(",") and name not in _SLOW_PEXT


def extract(word: int, mask: int) -> int:
    """PEXT: the bits of `word` that `mask` selects, packed together."""
    return sum((word >> square & 1) << place for place, square in enumerate(chess.scan_forward(mask)))


def subtract(first: int, second: int) -> int:
    return (first - second) & EVERYWHERE


def _subsets(mask: int) -> list[int]:
    """Every subset, at the index that PEXT gives it."""
    subsets = [0]
    for square in chess.scan_forward(mask):
        subsets += [subset | bit(square) for subset in subsets]
    return subsets


def _attacks_along(masks: Sequence[int], attacks: Sequence[dict[int, int]]) -> tuple[tuple[int, ...], ...]:
    """By square and PEXT index. A row is repeated to the length of the longest."""
    length = 1 << max(mask.bit_count() for mask in masks)
    rows = ([found[subset] for subset in _subsets(mask)] for mask, found in zip(masks, attacks, strict=True))
    return tuple(tuple(row * (length // len(row))) for row in rows)


# A rook's file and rank are looked up apart, as one table for both is too large for the processor's cache.
DIAGONAL_MASKS, FILE_MASKS, RANK_MASKS = map(
    tuple, (chess.BB_DIAG_MASKS, chess.BB_FILE_MASKS, chess.BB_RANK_MASKS)
)
DIAGONAL_ATTACKS = _attacks_along(DIAGONAL_MASKS, chess.BB_DIAG_ATTACKS)
FILE_ATTACKS = _attacks_along(FILE_MASKS, chess.BB_FILE_ATTACKS)
RANK_ATTACKS = _attacks_along(RANK_MASKS, chess.BB_RANK_ATTACKS)


@inlined
def bishop_by_lookup(square: int, occupied: int) -> int:
    return DIAGONAL_ATTACKS[square][extract(occupied, DIAGONAL_MASKS[square])]


@inlined
def rook_by_lookup(square: int, occupied: int) -> int:
    along_file = FILE_ATTACKS[square][extract(occupied, FILE_MASKS[square])]
    return along_file | RANK_ATTACKS[square][extract(occupied, RANK_MASKS[square])]


def _line(square: int, file_step: int, rank_step: int) -> int:
    cells = (((square & 7) + file_step * steps, (square >> 3) + rank_step * steps) for steps in range(-7, 8))
    return sum(bit(rank * 8 + file) for file, rank in cells if 0 <= file < 8 and 0 <= rank < 8) ^ bit(square)


LINES = tuple(
    tuple(_line(square, *step) for step in ((1, 1), (1, -1), (1, 0), (0, 1))) for square in range(64)
)


@inlined
def along_line(square: int, line: int, occupied: int) -> int:
    """Subtracting the nearest blocker below from those above flips just the bits from one to the other."""
    below = occupied & line & subtract(bit(square), 1)
    above = (occupied & line) ^ below
    return (above ^ subtract(above, bit(msb(below | 1)))) & line


@inlined
def bishop_by_arithmetic(square: int, occupied: int) -> int:
    return along_line(square, LINES[square][0], occupied) | along_line(square, LINES[square][1], occupied)


@inlined
def rook_by_arithmetic(square: int, occupied: int) -> int:
    return along_line(square, LINES[square][2], occupied) | along_line(square, LINES[square][3], occupied)
