"""The classic searches by name."""

from collections.abc import Callable, Sequence

import chess

from uci_engine.classic.adapters import MCTSSearcher, MinimaxSearcher, TimedSearcher
from uci_engine.classic.alphabeta import AlphaBeta
from uci_engine.classic.rules import Evaluate
from uci_engine.classic.switches import ClassicSettings
from uci_engine.classic.timed import TimeShared, TimeSliced
from uci_engine.heuristics.loading import Heuristic
from uci_engine.search.searcher import Control, Counters, Line, Searcher

__all__ = ["NAMES", "ClassicSettings", "create_searcher"]

_FACTORIES: dict[str, Callable[[Evaluate, ClassicSettings], Searcher]] = {
    "AlphaBeta": AlphaBeta,
    "Minimax": lambda evaluate, _: MinimaxSearcher(evaluate),
    "TimeSliced": lambda evaluate, _: TimedSearcher(TimeSliced, evaluate),
    "TimeShared": lambda evaluate, _: TimedSearcher(TimeShared, evaluate),
    "MCTS": MCTSSearcher,
}
NAMES = tuple(_FACTORIES)


def create_searcher(name: str, evaluate: Evaluate, settings: ClassicSettings) -> Searcher:
    """The search with one of `NAMES`. With a `Heuristic`, searching may raise `HeuristicError`."""
    searcher = _FACTORIES[name](evaluate, settings)
    return _WithHeuristic(searcher, evaluate) if isinstance(evaluate, Heuristic) else searcher


class _WithHeuristic:
    """Hands the search's control to the heuristic too, so that a stop need not wait for a slow call."""

    def __init__(self, searcher: Searcher, heuristic: Heuristic) -> None:
        self._searcher = searcher
        self._heuristic = heuristic
        self.deepens = searcher.deepens

    def new_game(self) -> None:
        self._searcher.new_game()

    def begin(self, board: chess.Board, control: Control) -> None:
        self._heuristic.control = control
        self._searcher.begin(board, control)

    def search(self, depth: int, moves: Sequence[chess.Move], report: Callable[[Line], None]) -> Line | None:
        return self._searcher.search(depth, moves, report)

    def end(self) -> None:
        self._heuristic.control = None
        self._searcher.end()

    def counters(self) -> Counters:
        return self._searcher.counters()
