"""What the evaluation reads and works out, and the one call that scores a term."""

from typing import Annotated, NamedTuple

from uci_engine.core.bitboards import KING, lsb, popcount
from uci_engine.core.structs import PYTHON_ONLY, Array, Int16
from uci_engine.evaluation.terms import WEIGHT_COUNT

PerSide = Annotated[list[int], Array(int, 2)]


class Bitboards:
    """Where the pieces stand, as bitboards, and whose move it is."""

    kinds: Annotated[list[int], Array(int, 7)]  # kinds[ANY] holds every piece
    sides: PerSide
    turn: int


class Note(NamedTuple):
    """One use of a weight, for explanations."""

    side: int
    weight: int
    times: int
    squares: int


class EvalInfo:
    """The weights, and what one evaluation has found so far."""

    attacks: Annotated[list[list[int]], Array(int, 2, 7)]  # by side and kind
    attacked_twice: PerSide
    bishop_xrays: PerSide  # what the bishops would attack if only pawns were in their way
    rook_xrays: PerSide
    safe: PerSide  # the squares that count as mobility
    piece_points: PerSide
    king: PerSide
    king_zone: PerSide
    king_blockers: PerSide  # the pieces, of either side, that alone shield that side's king from a slider
    king_attackers: PerSide  # how many pieces attack that side's king zone
    danger: PerSide  # to that side's king
    passed: int
    phase: int
    scale: int
    winnable: int
    weights: Annotated[list[int], Array(int, WEIGHT_COUNT)]
    uses: Annotated[list[list[int]], Array(Int16, 2, WEIGHT_COUNT)]  # filled in for the tuner only
    notes: Annotated[list[Note] | None, PYTHON_ONLY] = None


def king_square(board: Bitboards, side: int) -> int:
    return lsb(board.kinds[KING] & board.sides[side])


def pair(middlegame: int, endgame: int) -> int:
    """Two values in one integer, so that one addition sums both."""
    return middlegame + (endgame << 32)


def endgame_of(both: int) -> int:
    return (both + (1 << 31)) >> 32


def middlegame_of(both: int) -> int:
    return both - (endgame_of(both) << 32)


def weigh(info: EvalInfo, side: int, weight: int, times: int, squares: int) -> int:
    """A weight taken `times` times for `side`, on account of `squares`. The kernel keeps no notes."""
    if info.notes is not None and times:
        info.notes.append(Note(side, weight, times, squares))
    return info.weights[weight] * times


def weigh_each(info: EvalInfo, side: int, weight: int, squares: int) -> int:
    """A weight taken once for each of `squares`."""
    return weigh(info, side, weight, popcount(squares), squares)
