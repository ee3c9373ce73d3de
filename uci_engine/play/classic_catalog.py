"""The classic searches by name."""

from collections.abc import Callable

from uci_engine.classic.adapters import MCTSSearcher, MinimaxSearcher, TimedSearcher
from uci_engine.classic.alphabeta import AlphaBeta
from uci_engine.classic.rules import Evaluate
from uci_engine.classic.switches import ClassicSettings
from uci_engine.classic.timed import TimeShared, TimeSliced
from uci_engine.search.searcher import Searcher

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
    """The search with one of `NAMES`."""
    return _FACTORIES[name](evaluate, settings)
