"""The little that a search needs to know about a game: two players, taking turns, with nothing hidden."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from uci_engine.classic.meter import Meter
from uci_engine.core.scores import MATE

Move = Any  # whatever the game lists in `moves`; a search only compares them and hands them back


class Game(Protocol):
    """One position of a game. It never changes; positions that are the same compare equal."""

    def moves(self) -> Sequence[Move]:
        """The legal moves. A position that is not terminal has at least one."""

    def advance(self, move: Move) -> Self:
        """The position after the move, with the other player to move."""

    def terminal(self) -> bool:
        """Whether the game is over."""

    def outcome(self) -> int:
        """How the game ended for the player whose turn it would be: 1 won, 0 drawn, -1 lost."""


State = TypeVar("State", bound=Game)
Estimate = Callable[[State], float]  # a heuristic: what an unfinished position is worth to its mover


class Choice(NamedTuple):
    """The value of a position for its mover, and the line of best play that leads to that value."""

    value: float
    line: tuple[Move, ...] = ()


def leaf_value(state: State, heuristic: Estimate[State], ply: int, meter: Meter) -> float:
    """The mover's value without looking further. A win outweighs any estimate, and a quicker win a slower."""
    meter.leaf(ply)
    return state.outcome() * (MATE - ply) if state.terminal() else heuristic(state)
