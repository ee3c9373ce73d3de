"""What a search reports."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import chess

from uci_engine.core.scores import moves_to_mate
from uci_engine.search.searcher import Bound

if TYPE_CHECKING:
    from chess.engine import PovScore


@dataclass(frozen=True)
class Variation:
    """A line of play from the searched position."""

    pv: tuple[chess.Move, ...]  # empty only when the game is over by mate or stalemate
    value: int  # for the side to move, on the scale of `uci_engine.core.scores`
    turn: chess.Color
    depth: int
    bound: Bound = "exact"

    @property
    def move(self) -> chess.Move | None:
        return self.pv[0] if self.pv else None

    @property
    def score(self) -> "PovScore":
        from chess.engine import Cp, Mate, PovScore  # slow to import, and UCI does without it

        mate = moves_to_mate(self.value)
        return PovScore(Cp(self.value) if mate is None else Mate(mate), self.turn)


@dataclass(frozen=True)
class Result:
    """The state of a search after an iteration, or at its end. The first line is the one to play."""

    lines: tuple[Variation, ...]
    ponder: chess.Move | None = None  # the reply expected
    seldepth: int = 0
    nodes: int = 0
    time: float = 0.0  # seconds
    hashfull: int = 0  # per mille
    tbhits: int = 0
    least_depth: int | None = None  # the shallowest leaf, from the classic searches

    @property
    def move(self) -> chess.Move | None:
        """None when there is no legal move."""
        return self.lines[0].move

    @property
    def pv(self) -> tuple[chess.Move, ...]:
        return self.lines[0].pv

    @property
    def score(self) -> "PovScore":
        return self.lines[0].score

    @property
    def depth(self) -> int:
        return self.lines[0].depth
