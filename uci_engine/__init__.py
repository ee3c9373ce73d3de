"""Karsinta, a UCI chess engine.

>>> import chess
>>> from uci_engine import Engine, Limits
>>> with Engine() as engine:
...     result = engine.search(chess.Board(), Limits(depth=10))
"""

import importlib
from typing import TYPE_CHECKING

from uci_engine.errors import InputError
from uci_engine.version import __version__

if TYPE_CHECKING:
    from uci_engine.engine import Engine
    from uci_engine.search.limits import Limits
    from uci_engine.search.results import Result, Variation

__all__ = ["Engine", "InputError", "Limits", "Result", "Variation", "__version__"]

# Imported on first use, so that a tool or a child process loads only what it needs.
_MODULES = {
    "Engine": "engine",
    "Limits": "search.limits",
    "Result": "search.results",
    "Variation": "search.results",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
