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
from uci_engine.core.scores import MATE_BOUND
from uci_engine.search.deepening import Deepening, Plan, finished_depths
from uci_engine.search.limits import Limits
from uci_engine.search.results import Result
from uci_engine.search.searcher import Control, Interrupted
from uci_engine.search.steering import Steering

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
        choices: list[Choice] = []

        def iterate(depth: int) -> bool:
            meter = Meter(total.control if depth > 1 else None)
            try:
                choices.append(method(state, self._heuristic, depth, meter))
            except Interrupted:
                return False
            finally:
                total.nodes += meter.nodes
            total.least_depth, total.greatest_depth = meter.least_depth, meter.greatest_depth
            return True

        for depth in finished_depths(iterate):
            if abs(choices[-1].value) >= MATE_BOUND or total.greatest_depth < depth:
                break  # the game is solved from here
        return choices[-1]

    def _deepen_engine(self, state: ChessGame, total: Meter) -> Choice:
        """In chess, AlphaBeta is the engine's own, with quiescence, ordering and a table."""
        heuristic: Callable[..., float] = self._heuristic
        if self._engine is None:
            self._engine = AlphaBeta(lambda board: heuristic(ChessGame(board)), ClassicSettings())
        control = Control(self._now)

        def after_iteration(result: Result) -> None:
            control.hard_deadline = total.control.hard_deadline  # only now: the first search always ends
            if abs(result.lines[0].value) >= MATE_BOUND:
                control.stop()

        search = Deepening(state.board, Plan(state.moves()), Steering(Limits()), after_iteration)
        search.run(self._engine, control)
        work = self._engine.counters()
        total.nodes, total.least_depth, total.greatest_depth = work.nodes, work.least_depth, work.seldepth
        return Choice(search.lines[0].score, search.lines[0].pv)
