"""The classic searches by name."""

from collections.abc import Callable

from uci_engine.classic.adapters import MCTSSearcher, MinimaxSearcher, TimedSearcher
from uci_engine.classic.alphabeta import AlphaBeta
from uci_engine.classic.rules import Evaluate
from uci_engine.classic.switches import ClassicSettings
from uci_engine.classic.timed import TimeShared, TimeSliced
from uci_engine.heuristics.hosted_searcher import HostedSearcher
from uci_engine.heuristics.loading import Heuristic
from uci_engine.heuristics.messages import ClassicRecipe
from uci_engine.search.searcher import Searcher

__all__ = ["NAMES", "ClassicSettings", "create_searcher", "host_searcher"]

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
    if isinstance(evaluate, Heuristic):
        return host_searcher(name, evaluate, settings)
    return _FACTORIES[name](evaluate, settings)


def host_searcher(name: str, heuristic: Heuristic, settings: ClassicSettings) -> HostedSearcher:
    """The same search, run inside the heuristic's process."""
    deepens = _FACTORIES[name](heuristic, settings).deepens
    return HostedSearcher(heuristic, ClassicRecipe(create_searcher, name, settings), deepens)
