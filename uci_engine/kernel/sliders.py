"""Two compiled forms of the bishop's and rook's attacks: a look-up by PEXT, and plain arithmetic."""

import itertools

import chess

from uci_engine.core import bitboards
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


BISHOP_MASKS = tuple(chess.BB_DIAG_MASKS)
ROOK_MASKS = tuple(rank | file for rank, file in zip(chess.BB_RANK_MASKS, chess.BB_FILE_MASKS, strict=True))
_STARTS = tuple(
    itertools.accumulate((1 << mask.bit_count() for mask in BISHOP_MASKS + ROOK_MASKS), initial=0)
)
BISHOP_STARTS, ROOK_STARTS = _STARTS[:64], _STARTS[64:128]
ATTACKS = tuple(
    attacks(square, blockers)
    for attacks, masks in ((bitboards.bishop_attacks, BISHOP_MASKS), (bitboards.rook_attacks, ROOK_MASKS))
    for square, mask in enumerate(masks)
    for blockers in _subsets(mask)
)


@inlined
def bishop_by_lookup(square: int, occupied: int) -> int:
    return ATTACKS[BISHOP_STARTS[square] + extract(occupied, BISHOP_MASKS[square])]


@inlined
def rook_by_lookup(square: int, occupied: int) -> int:
    return ATTACKS[ROOK_STARTS[square] + extract(occupied, ROOK_MASKS[square])]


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
