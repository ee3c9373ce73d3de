"""Parts of the board that the terms speak of. Tables are indexed by side first, then square or file."""

from uci_engine.core.bitboards import (
    BLACK,
    FILES,
    KING_ATTACKS,
    RANKS,
    WHITE,
    distance,
    east,
    relative_rank,
    west,
)


def _ranks_ahead(side: int, square: int) -> int:
    rank = square >> 3
    return sum(RANKS[rank + 1 :] if side == WHITE else RANKS[:rank])


def _king_zone(square: int) -> int:
    # A king on the edge gets the zone of the square beside it, so that every zone has nine squares.
    centre = min(max(square >> 3, 1), 6) * 8 + min(max(square & 7, 1), 6)
    return KING_ATTACKS[centre] | 1 << centre


def _behind_king(square: int) -> int:
    """The squares between a king and the edge of its wing, on its own rank and the two beside it."""
    file, rank = square & 7, square >> 3
    return sum(FILES[:file] if file < 4 else FILES[file + 1 :]) & sum(RANKS[max(rank - 1, 0) : rank + 2])


def _own_ranks(first: int, last: int) -> tuple[int, ...]:
    return tuple(
        sum(1 << square for square in range(64) if first <= relative_rank(side, square) <= last)
        for side in (BLACK, WHITE)
    )


NEIGHBOUR_FILES = tuple(east(file) | west(file) for file in FILES)
RANKS_AHEAD = tuple(tuple(_ranks_ahead(side, square) for square in range(64)) for side in (BLACK, WHITE))
FILE_AHEAD = tuple(tuple(ahead[square] & FILES[square & 7] for square in range(64)) for ahead in RANKS_AHEAD)
NEIGHBOURS_AHEAD = tuple(tuple(east(path) | west(path) for path in paths) for paths in FILE_AHEAD)

QUEENSIDE, KINGSIDE = sum(FILES[:4]), sum(FILES[4:])
FAR_QUEENSIDE, FAR_KINGSIDE = sum(FILES[:2]), sum(FILES[6:])
CENTRE_FILES = sum(FILES[2:6])
CENTRE = (FILES[3] | FILES[4]) & (RANKS[3] | RANKS[4])
WIDE_CENTRE = CENTRE_FILES & sum(RANKS[2:6])

# By king and square: how many ranks and files they are apart, as a cell of an 8 by 8 table.
KING_OFFSET = tuple(
    tuple(abs((king >> 3) - (square >> 3)) * 8 + abs((king & 7) - (square & 7)) for square in range(64))
    for king in range(64)
)
KING_ZONE = tuple(_king_zone(square) for square in range(64))
# By a number of king steps, and the square that they start from.
WITHIN = tuple(
    tuple(sum(1 << other for other in range(64) if distance(square, other) <= steps) for square in range(64))
    for steps in range(4)
)
BEHIND_KING = tuple(_behind_king(square) for square in range(64))
KING_FLANK = (QUEENSIDE,) * 3 + (CENTRE_FILES,) * 2 + (KINGSIDE,) * 3
CAMP = _own_ranks(0, 4)
HOME_PAWN_RANKS = _own_ranks(1, 2)
SPACE_RANKS = _own_ranks(1, 3)
HOLE_RANKS = _own_ranks(2, 3)
OUTPOST_RANKS = _own_ranks(3, 5)
