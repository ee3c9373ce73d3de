"""Moves as 16-bit integers: origin, target and style. Castling is written as king takes rook."""

from uci_engine.core.bitboards import KNIGHT, QUEEN

NO_MOVE = 0
# A promotion's style is the kind of the new piece, which lies between these.
NORMAL, EN_PASSANT, CASTLING = 0, 1, 6


def new_move(origin: int, target: int, style: int) -> int:
    return origin | target << 6 | style << 12


def origin_of(move: int) -> int:
    return move & 63


def target_of(move: int) -> int:
    return move >> 6 & 63


def style_of(move: int) -> int:
    return move >> 12 & 7


def from_to(move: int) -> int:
    """The origin and target together."""
    return move & 4095


def is_promotion(move: int) -> bool:
    return KNIGHT <= style_of(move) <= QUEEN


def piece_code(side: int, kind: int) -> int:
    return 2 * kind + side


def kind_of(piece: int) -> int:
    return piece >> 1


def side_of(piece: int) -> int:
    return piece & 1
