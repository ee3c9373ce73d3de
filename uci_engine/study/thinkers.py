"""Each classic search as a player of any game, given so many seconds for a move."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from uci_engine.classic.alphabeta import AlphaBeta
from uci_engine.classic.chess_game import ChessGame
from uci_engine.classic.game import Choice, Estimate, Move, State
from uci_engine.classic.mcts import MCTS
from uci_engine.classic.meter import Meter
from uci_engine.classic.negamax import alphabeta, minimax
from uci_engine.classic.switches import ClassicSettings
from uci_engine.classic.timed import TimeShared, TimeSliced
from uci_engine.core.scores import MATE_BOUND, MAX_PLY
from uci_engine.search.searcher import Control, Interrupted

Clock = Callable[[], float]


@dataclass(frozen=True)
class Thought:
    move: Move
    value: float  # for the mover
    seconds: float
    nodes: int
    least_depth: int
    greatest_depth: int


class Thinker(Generic[State]):
    """One player of one game. What it learns on one move it may use on the next."""

    def __init__(self, search: str, heuristic: Estimate[State], now: Clock, seed: str) -> None:
        self._search = search
        self._heuristic = heuristic
        self._now = now
        self._tree = MCTS(random.Random(seed), heuristic if search == "MCTS-Heuristic" else None)
        self._engine: AlphaBeta | None = None

    def think(self, state: State, seconds: float) -> Thought:
        started, control = self._now(), Control(self._now)
        control.hard_deadline = started + seconds
        meter = Meter(control)
        if self._search.startswith("MCTS"):
            choice = self._tree.search(state, meter, lambda: False)
        elif self._search.startswith("Time"):
            # Nothing interrupts these two, so that the plots show how well they keep time by themselves.
            meter = Meter()
            method = TimeSliced if self._search == "TimeSliced" else TimeShared
            choice = method(self._heuristic, self._now, meter).search(state, control.hard_deadline)
        elif self._search == "AlphaBeta" and isinstance(state, ChessGame):
            choice = self._deepen_engine(state, meter)
        else:
            choice = self._deepen(state, meter)
        used = self._now() - started
        depths = meter.least_depth or 0, meter.greatest_depth
        return Thought(choice.line[0], choice.value, used, meter.nodes, *depths)

    def _deepen(self, state: State, total: Meter) -> Choice:
        """The deepest search that ends in time. The first always ends."""
        method = minimax if self._search == "Minimax" else alphabeta
        for depth in range(1, MAX_PLY):
            meter = Meter(total.control if depth > 1 else None)
            try:
                choice = method(state, self._heuristic, depth, meter)
            except Interrupted:
                break
            finally:
                total.nodes += meter.nodes
            total.least_depth, total.greatest_depth = meter.least_depth, meter.greatest_depth
            if abs(choice.value) >= MATE_BOUND or meter.greatest_depth < depth:
                break  # the game is solved from here
        return choice

    def _deepen_engine(self, state: ChessGame, total: Meter) -> Choice:
        """In chess, AlphaBeta is the engine's own, with quiescence, ordering and a table."""
        heuristic: Callable[..., float] = self._heuristic
        if self._engine is None:
            self._engine = AlphaBeta(lambda board: heuristic(ChessGame(board)), ClassicSettings())
        engine, control, moves = self._engine, Control(self._now), list(state.moves())
        engine.begin(state.board, control)
        for depth in range(1, MAX_PLY):
            if line := engine.search(depth, moves, lambda _: None):
                choice = Choice(line.score, line.pv)
            if line is None or line.bound != "exact":
                break
            total.least_depth = engine.counters().least_depth
            if abs(line.score) >= MATE_BOUND:
                break
            moves.insert(0, moves.pop(moves.index(line.pv[0])))
            control.hard_deadline = total.control.hard_deadline  # only now: the first search always ends
        total.nodes, total.greatest_depth = engine.counters().nodes, engine.counters().seldepth
        return choice
