"""Finding a heuristic's code: a file, a built-in name, or a function of the calling program."""

import linecache
import os
import sys
from collections.abc import Callable
from pathlib import Path

import chess

from uci_engine.errors import InputError
from uci_engine.formats.text import read_text
from uci_engine.heuristics.guard import HeuristicError
from uci_engine.heuristics.messages import Source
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


def file_source(name_or_path: str | Path) -> Source:
    path = heuristic_path(name_or_path)
    try:
        return Source(path, read_text(path))
    except (InputError, OSError) as error:
        raise HeuristicError(str(error)) from error


def function_source(function: Function) -> Source:
    """A copy of the function, with the closures and globals that it uses as they are now."""
    import inspect

    import cloudpickle  # both are slow to import

    inner = inspect.unwrap(getattr(function, "func", function))
    code = getattr(inner, "__code__", None) or getattr(type(inner).__call__, "__code__", None)
    filename = code.co_filename if code else "<function>"
    # By reference, the other process would import the module afresh and miss what has changed since.
    module = sys.modules.get(getattr(inner, "__module__", ""))
    borrowed = code and module and module.__name__ not in cloudpickle.list_registry_pickle_by_value()
    if borrowed:
        cloudpickle.register_pickle_by_value(module)
    try:
        pickled = cloudpickle.dumps(function)
    except Exception as error:
        raise HeuristicError(
            f"{filename}: the function cannot be copied to a process of its own: {error}"
        ) from error
    finally:
        if borrowed:
            cloudpickle.unregister_pickle_by_value(module)
    names = [filename, *(name for name in list(linecache.cache) if not os.path.exists(name))]
    return Source(Path(filename), function=pickled, cells={name: linecache.getlines(name) for name in names})
