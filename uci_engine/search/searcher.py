"""The contract between the deepening loop and a search."""

import ctypes
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol, runtime_checkable

import chess

Bound = Literal["exact", "lower", "upper"]


@dataclass(frozen=True)
class Line:
    """A root move with its expected continuation and its score for the side to move."""

    pv: tuple[chess.Move, ...]
    score: int
    depth: int
    bound: Bound = "exact"
    node_share: float | None = None  # the part of this move's nodes spent under pv[0], if known


@dataclass(frozen=True)
class Counters:
    """The work done since `Searcher.begin`, over all threads."""

    nodes: int = 0
    seldepth: int = 0
    hashfull: int = 0  # per mille
    least_depth: int | None = None  # the shallowest leaf, for searches that track it
    tbhits: int = 0


class RootMove(NamedTuple):
    """The root move that is being searched."""

    depth: int
    move: chess.Move
    number: int  # from 1


class WdlTables(Protocol):
    """Endgame tablebases, as a search probes them."""

    max_pieces: int

    def wdl(self, board: chess.Board) -> int | None:
        """From -2 to 2 for the side to move, or None if the table cannot be read. Any thread may ask."""


class Interrupted(Exception):
    """Unwinds a search that is out of time or nodes, or was told to stop."""


class Control:
    """Tells a running search when to give up. Other threads may stop it or move its deadlines."""

    def __init__(self, now: Callable[[], float] = time.perf_counter) -> None:
        self.now = now
        self.soft_deadline = math.inf  # the time a search should plan to finish by
        self.hard_deadline = math.inf  # the time it must have stopped by
        self.node_limit: int | None = None
        self.mate_in: int | None = None  # `go mate`: prune nothing that could hide such a mate
        self.tables: WdlTables | None = None  # for a search that can probe them
        # Compiled code cannot read a clock or a Python attribute, so it watches this word.
        self.flag = ctypes.c_int64(0)
        # Helper threads have their own, as they also stop when the search ends itself.
        self.helpers_flag = ctypes.c_int64(0)

    def stop(self) -> None:
        self.flag.value = self.helpers_flag.value = 1

    @property
    def stopped(self) -> bool:
        return bool(self.flag.value)

    def expired(self, nodes: int) -> bool:
        """Whether a search that has entered `nodes` positions must stop now."""
        out_of_nodes = self.node_limit is not None and nodes >= self.node_limit
        return self.stopped or out_of_nodes or self.now() >= self.hard_deadline


class Searcher(Protocol):
    """One way to search. The loop calls `begin`, `search` at rising depths, then always `end`."""

    # False for a search that spends its whole budget in one call of `search`, such as MCTS.
    deepens: bool

    def new_game(self) -> None:
        """Forget everything learnt, so that the next search repeats a fresh one."""

    def begin(self, board: chess.Board, control: Control) -> None:
        """Start on a position that has a legal move. Its move stack is the game so far."""

    def search(self, depth: int, moves: Sequence[chess.Move], report: Callable[[Line], None]) -> Line | None:
        """The best line that starts with one of `moves`; the likeliest move comes first.

        `report` may be given bounds and interim lines. When the control ends the search early, the
        result is the best move proven so far at this depth, as a lower bound, or None.
        """

    def end(self) -> None:
        """Stop any helper threads. The counters keep their final values."""

    def counters(self) -> Counters:
        """The work done since `begin`."""


@runtime_checkable
class ShowsRootMove(Protocol):
    """A `Searcher` that another thread may watch."""

    def root_move(self) -> RootMove | None:
        """None between iterations."""
