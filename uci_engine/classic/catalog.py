"""The classic searches by name."""

from uci_engine.classic.alphabeta import AlphaBeta
from uci_engine.classic.rules import Evaluate
from uci_engine.classic.settings import ClassicSettings
from uci_engine.searcher import Searcher

__all__ = ["NAMES", "ClassicSettings", "create_searcher"]

NAMES = ("AlphaBeta",)


def create_searcher(name: str, evaluate: Evaluate, settings: ClassicSettings) -> Searcher:
    return AlphaBeta(evaluate, settings)
