"""What bounds a search."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import chess

from uci_engine.errors import InputError

_COUNTS = ("depth", "nodes", "mate", "moves_to_go")
_TIMES = ("movetime", "white_time", "black_time", "white_increment", "black_increment")


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The search ends at the first limit it meets, or, with none, when it is stopped. Times are seconds."""

    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None  # look for a mate in this many moves
    movetime: float | None = None
    white_time: float | None = None
    black_time: float | None = None
    white_increment: float = 0.0
    black_increment: float = 0.0
    moves_to_go: int | None = None  # until the clock is refilled
    root_moves: Iterable[chess.Move] | None = None  # choose among these only
    infinite: bool = False  # analysis: ignore the time, and hold the result until stopped
    ponder: bool = False  # the clock starts at `ponderhit`; hold the result until then

    def __post_init__(self) -> None:
        for name in _COUNTS:
            count = getattr(self, name)
            if count is not None and not (hasattr(count, "__index__") and count >= 1):
                raise InputError(f"{name} must be a whole number of at least 1, not {count!r}")
        for name in _TIMES:
            seconds = getattr(self, name)
            if seconds is not None and not (isinstance(seconds, int | float) and math.isfinite(seconds)):
                raise InputError(f"{name} must be a number of seconds, not {seconds!r}")
        if self.root_moves is not None:
            # A generator, such as `board.generate_legal_captures()`, could be read only once.
            moves = tuple(self.root_moves) if isinstance(self.root_moves, Iterable) else None
            if moves is None or not all(isinstance(move, chess.Move) for move in moves):
                raise InputError(f"root_moves must be a list of chess.Move, not {self.root_moves!r}")
            object.__setattr__(self, "root_moves", moves)

    @property
    def has_clock(self) -> bool:
        return self.white_time is not None or self.black_time is not None

    @property
    def is_bounded(self) -> bool:
        """Whether the search ends by itself once it is not pondering."""
        fixed = (self.depth, self.nodes, self.mate, self.movetime)
        return not self.infinite and (self.has_clock or any(limit is not None for limit in fixed))
