"""Finding a heuristic's code: a file, or a built-in name."""

from collections.abc import Callable
from pathlib import Path

import chess

from uci_engine.errors import InputError
from uci_engine.formats.text import read_text
from uci_engine.heuristics.guard import HeuristicError
from uci_engine.heuristics.messages import HeuristicSource
from uci_engine.resources import EVAL_DIR

BUILT_IN = ("material", "mobility", "king_safety", "normalised")  # each is eval/NAME.py

Function = Callable[[chess.Board], float]


def heuristic_path(name_or_path: str | Path) -> Path:
    """The file that a built-in name or a path stands for."""
    name = str(name_or_path).lower().replace("-", "_").replace(" ", "_").replace("normalized", "normalised")
    if name in BUILT_IN:
        return EVAL_DIR / f"{name}.py"
    try:
        path = Path(name_or_path).expanduser()
        if path.is_file():
            return path.absolute()
    except (OSError, ValueError, RuntimeError):
        pass  # a name that the system cannot even look up
    raise HeuristicError(
        f"{name_or_path}: no such file, and not a built-in heuristic ({', '.join(BUILT_IN)})"
    )


def file_source(name_or_path: str | Path) -> HeuristicSource:
    path = heuristic_path(name_or_path)
    try:
        return HeuristicSource(path, read_text(path))
    except (InputError, OSError) as error:
        raise HeuristicError(str(error)) from error
