"""A heuristic from a Python file that defines `evaluate(board: chess.Board) -> float`."""

from pathlib import Path
from typing import Self

import chess

from uci_engine.core.scores import MAX_EVAL
from uci_engine.errors import InputError
from uci_engine.formats.text import read_text
from uci_engine.heuristics.guard import HeuristicError, HeuristicProcess
from uci_engine.heuristics.host import encode
from uci_engine.resources import EVAL_DIR
from uci_engine.search.searcher import Control

__all__ = ["BUILT_IN", "Heuristic", "HeuristicError", "heuristic_path", "load_heuristic"]

BUILT_IN = ("material", "mobility", "king_safety", "normalised")  # each is eval/NAME.py


class Heuristic:
    """Calls the file's `evaluate` in a process of its own, and raises `HeuristicError` if that misbehaves.

    The function gets the position without the moves that led to it. One thread may call at a time.
    """

    def __init__(self, path: Path, source: str) -> None:
        self.path = path
        self.name = path.stem
        self.control: Control | None = None  # while set, a call gives up as soon as the search must end
        self._source = source
        self._worker = HeuristicProcess(path, source)

    def __call__(self, board: chess.Board) -> float:
        if not self._worker.alive:
            self._worker = HeuristicProcess(self.path, self._source)
        value = self._worker.ask(encode(board), self.control)
        return max(-MAX_EVAL, min(MAX_EVAL, value))  # so that no estimate passes for a mate

    def close(self) -> None:
        self._worker.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def load_heuristic(name_or_path: str | Path) -> Heuristic:
    """Run a file or a built-in heuristic, and try it on the starting position."""
    path = heuristic_path(name_or_path)
    try:
        heuristic = Heuristic(path, read_text(path))
    except (InputError, OSError) as error:
        raise HeuristicError(str(error)) from error
    try:
        heuristic(chess.Board())
    except BaseException:
        heuristic.close()
        raise
    return heuristic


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
