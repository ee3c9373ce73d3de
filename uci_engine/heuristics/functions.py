"""Copying a function of the calling program, such as a notebook's, for the heuristic's process."""

import inspect
import io
import linecache
import marshal
import sys
from collections.abc import Callable
from pathlib import Path
from types import CodeType
from typing import Any

import cloudpickle

from uci_engine.heuristics.guard import HeuristicError
from uci_engine.heuristics.messages import HeuristicSource


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """cloudpickle drops the file names, which errors need, and so does the compiler to find the text."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.filenames: set[str] = set()

    def reducer_override(self, value: object) -> Any:
        if not isinstance(value, CodeType):
            return super().reducer_override(value)
        self.filenames.add(value.co_filename)
        return marshal.loads, (marshal.dumps(value),)


def function_source(function: Callable[..., float]) -> HeuristicSource:
    """The function, with the closures and globals that it uses as they are now."""
    inner = inspect.unwrap(getattr(function, "func", function))
    code = getattr(inner, "__code__", None) or getattr(type(inner).__call__, "__code__", None)
    filename = code.co_filename if code else "<function>"
    # By reference, the other process would import the module afresh and miss what has changed since.
    module = sys.modules.get(getattr(inner, "__module__", ""))
    registers = code and module and module.__name__ not in cloudpickle.list_registry_pickle_by_value()
    if registers:
        cloudpickle.register_pickle_by_value(module)
    pickler = _Pickler(pickled := io.BytesIO())
    try:
        pickler.dump(function)
    except Exception as error:
        cause = f"the function cannot be copied to a process of its own: {error}"
        raise HeuristicError(f"{filename}: {cause}") from error
    finally:
        if registers:
            cloudpickle.unregister_pickle_by_value(module)
    texts = {name: linecache.getlines(name) for name in pickler.filenames}
    return HeuristicSource(Path(filename), function=pickled.getvalue(), cells=texts)
