"""Bitboards: sets of squares, one bit each, numbered as in python-chess (a1 is 0, h8 is 63).

This code runs both as Python, where a bitboard is a non-negative integer, and compiled, where it
is a signed 64-bit word. `& | ^` and `a & ~b` agree in both. Everything that would not (shifts,
counts, scans) is a function here, and the kernel swaps some for single instructions.
"""

import chess

from uci_engine.core.structs import inlined

BLACK, WHITE = 0, 1
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(1, 7)
ANY = 0  # stands for every kind of piece, where a table is indexed by kind

EVERYWHERE = chess.BB_ALL
FILES = tuple(chess.BB_FILES)
RANKS = tuple(chess.BB_RANKS)
FILE_A, FILE_H = FILES[0], FILES[7]
LIGHT_SQUARES, DARK_SQUARES = chess.BB_LIGHT_SQUARES, chess.BB_DARK_SQUARES
BACK_RANKS = RANKS[0] | RANKS[7]
_BELOW_LAST_RANK = EVERYWHERE >> 8
_WEST_OF_FILE_H = EVERYWHERE & ~FILE_H

KNIGHT_ATTACKS = tuple(chess.BB_KNIGHT_ATTACKS)
KING_ATTACKS = tuple(chess.BB_KING_ATTACKS)
PAWN_ATTACKS = tuple(tuple(attacks) for attacks in chess.BB_PAWN_ATTACKS)
BETWEEN = tuple(tuple(chess.between(first, second) for second in range(64)) for first in range(64))
_DISTANCES = tuple(tuple(chess.square_distance(one, other) for other in range(64)) for one in range(64))

popcount = int.bit_count


def bit(square: int) -> int:
    return 1 << square


def lsb(squares: int) -> int:
    """The lowest square of a set that is not empty."""
    return (squares & -squares).bit_length() - 1


def msb(squares: int) -> int:
    """The highest square of a set that is not empty."""
    return squares.bit_length() - 1


def clear_lsb(squares: int) -> int:
    return squares & (squares - 1)


def bishop_attacks(square: int, occupied: int) -> int:
    return chess.BB_DIAG_ATTACKS[square][chess.BB_DIAG_MASKS[square] & occupied]


def rook_attacks(square: int, occupied: int) -> int:
    return (
        chess.BB_RANK_ATTACKS[square][chess.BB_RANK_MASKS[square] & occupied]
        | chess.BB_FILE_ATTACKS[square][chess.BB_FILE_MASKS[square] & occupied]
    )


@inlined
def piece_attacks(kind: int, square: int, occupied: int) -> int:
    """The squares attacked by any kind of piece but a pawn."""
    if kind == KNIGHT:
        return KNIGHT_ATTACKS[square]
    if kind == BISHOP:
        return bishop_attacks(square, occupied)
    if kind == ROOK:
        return rook_attacks(square, occupied)
    if kind == QUEEN:
        return bishop_attacks(square, occupied) | rook_attacks(square, occupied)
    return KING_ATTACKS[square]


def forward(side: int, squares: int) -> int:
    return (squares << 8) & EVERYWHERE if side == WHITE else (squares >> 8) & _BELOW_LAST_RANK


def east(squares: int) -> int:
    return (squares & _WEST_OF_FILE_H) << 1


def west(squares: int) -> int:
    return (squares >> 1) & _WEST_OF_FILE_H


def pawn_attacks(side: int, pawns: int) -> int:
    ahead = forward(side, pawns)
    return east(ahead) | west(ahead)


def king_spread(squares: int) -> int:
    """The squares that a king attacks from any of these."""
    beside = east(squares) | west(squares)
    return beside | forward(WHITE, squares | beside) | forward(BLACK, squares | beside)


def relative_rank(side: int, square: int) -> int:
    """The rank counted from a side's own back rank, which is 0."""
    return square >> 3 if side == WHITE else 7 - (square >> 3)


def own_rank(side: int, rank: int) -> int:
    """The squares of a rank counted from a side's own back rank."""
    return RANKS[rank if side == WHITE else 7 - rank]


def promotion_square(side: int, pawn: int) -> int:
    return (pawn & 7) + (56 if side == WHITE else 0)


def same_colour(square: int) -> int:
    """All the squares of this one's colour."""
    return LIGHT_SQUARES if bit(square) & LIGHT_SQUARES else DARK_SQUARES


def rearmost(side: int, squares: int) -> int:
    return lsb(squares) if side == WHITE else msb(squares)


def edge_distance(line: int) -> int:
    """How far a file or rank is from the nearer edge: 0 to 3."""
    return min(line, 7 - line)


def distance(first: int, second: int) -> int:
    """The number of king moves between two squares."""
    return _DISTANCES[first][second]


def front_span(side: int, squares: int) -> int:
    """The squares, and all those ahead of them on their files."""
    if side == WHITE:
        squares |= squares << 8
        squares |= squares << 16
        return (squares | squares << 32) & EVERYWHERE
    squares |= (squares >> 8) & _BELOW_LAST_RANK
    squares |= (squares >> 16) & (_BELOW_LAST_RANK >> 8)
    return squares | (squares >> 32) & (_BELOW_LAST_RANK >> 24)


def files_of(squares: int) -> int:
    """The files that hold any of these squares, as squares of the first rank."""
    return front_span(BLACK, squares) & RANKS[0]
