"""A second game, as an example of the protocol: the first to get k stones in a line wins.

Tic-tac-toe is `KInARow(3, 3)`. A set of cells is an integer with a bit for each. Every row has one spare bit
at its end that is never set, so that no line runs on from one row into the next.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

SCALE = 1000  # brings h, which lies between -1 and 1, to the size of chess's centipawns


@dataclass(frozen=True)
class KInARow:
    """A `Game` on a square board. A move is the number of a cell's bit."""

    size: int
    k: int
    mine: int = 0  # the stones of the player to move
    theirs: int = 0

    def moves(self) -> Sequence[int]:
        taken = self.mine | self.theirs
        return [cell for cell in _cells(self.size) if not taken >> cell & 1]

    def advance(self, move: int) -> "KInARow":
        return KInARow(self.size, self.k, self.theirs, self.mine | 1 << move)

    def terminal(self) -> bool:
        return self._lost or not self.empty

    def outcome(self) -> int:
        return -1 if self._lost else 0

    @property
    def empty(self) -> int:
        return _whole_board(self.size) & ~(self.mine | self.theirs)

    @property
    def steps(self) -> tuple[int, ...]:
        """From a cell to its neighbour along a row, a column and the two diagonals."""
        return 1, self.size + 1, self.size, self.size + 2

    @cached_property
    def _lost(self) -> bool:
        for step in self.steps:
            starts = self.theirs
            for _ in range(self.k - 1):
                starts &= starts >> step
            if starts:
                return True
        return False


def evaluate(state: KInARow, power: float = 1) -> float:
    """h = (S+ - S-) / (S+ + S- + 1) for the mover, where S is a side's weighted count of lines.

    A line weighs five times one that is a stone shorter, and an open line three times a half-open one.
    Each weight is raised to `power`, so 0 makes them all equal.
    """

    def strength(stones: int) -> float:
        total = 0.0
        for length, (open_lines, half_open_lines) in enumerate(count_lines(state, stones)):
            total += open_lines * (3 * 5**length) ** power + half_open_lines * (5**length) ** power
        return total

    ours, theirs = strength(state.mine), strength(state.theirs)
    return SCALE * (ours - theirs) / (ours + theirs + 1)


def count_lines(state: KInARow, stones: int) -> list[tuple[int, int]]:
    """For each length from 1 to k - 1: the lines that are open (both ends free) and half-open (one end)."""
    empty = state.empty
    counts = [(0, 0)] * (state.k - 1)
    for step in state.steps:
        free_before = empty << step
        starts = stones & ~(stones << step)
        for length in range(1, state.k):
            goes_on, free_after = stones >> length * step, empty >> length * step
            ending = starts & ~goes_on
            open_lines, half_open_lines = counts[length - 1]
            counts[length - 1] = (
                open_lines + (ending & free_before & free_after).bit_count(),
                half_open_lines + (ending & (free_before ^ free_after)).bit_count(),
            )
            starts &= goes_on
            if not starts:
                break
    return counts


@cache
def _cells(size: int) -> tuple[int, ...]:
    return tuple(row * (size + 1) + column for row in range(size) for column in range(size))


@cache
def _whole_board(size: int) -> int:
    return sum(1 << cell for cell in _cells(size))
