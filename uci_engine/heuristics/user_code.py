"""Running the user's Python inside its own process, and naming the line of each slip."""

import ast
import inspect
import io
import linecache
import math
import os
import pickle
import reprlib
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from time import perf_counter
from types import CodeType, FrameType, ModuleType
from typing import Any

import chess

from uci_engine.core.scores import MAX_EVAL
from uci_engine.heuristics.boards import Fields, board_of, fields_of, fill
from uci_engine.heuristics.messages import Fault, HeuristicSource, Shared
from uci_engine.heuristics.weights import WEIGHTS, Overrides, flatten, weight_paths, with_value

_OVERRIDE_HOOK = "__override_weights__"


class PrintTrap(io.BytesIO):
    """Stands in for the output streams, and notes the first thing printed."""

    def __init__(self, path: str) -> None:
        super().__init__()
        self.path = path
        self.fault: Fault | None = None

    def write(self, data: Any) -> int:
        if self.fault is None and data:
            line = _first_line_in(self.path, traceback.walk_stack(sys._getframe()))
            text = reprlib.repr(bytes(data).decode(errors="replace"))
            self.fault = Fault(line, f"prints {text}; a heuristic must not print")
        return len(data)


class UserCode:
    """The loaded heuristic. Its methods raise `Fault`, and one thread may use it at a time."""

    def __init__(self, source: HeuristicSource, shared: Shared) -> None:
        self._source, self.path, self._shared = source, str(source.path), shared
        self._board = chess.Board(None)
        self._trap = PrintTrap(self.path)
        sys.stdout = sys.stderr = io.TextIOWrapper(self._trap, "utf-8", "replace", write_through=True)
        self._changes: Overrides = {}
        self.overrides: Overrides = {}
        self.namespace: dict[str, Any] = {}
        self.function: Callable[[chess.Board], Any]
        self._code = None if source.function else self._parse()
        cells = source.cells or {self.path: io.StringIO(source.text, newline=None).readlines()}
        for name, lines in cells.items():
            linecache.cache[name] = (0, None, lines, name)  # where the compiler reads the text
        self._run()
        self.weights = flatten(self.namespace.get(WEIGHTS))

    @property
    def first_line(self) -> int:
        code = getattr(self.function, "__code__", None)
        return int(code.co_firstlineno) if code and code.co_filename == self.path else 1

    def override(self, overrides: Overrides) -> None:
        """Run the file again as if these numbers stood in it, so that what it derives from them follows."""
        # WEIGHTS may belong to a neighbour, which is not run again and so remembers the last overrides.
        self._changes = {name: self.weights[name] for name in self.overrides} | dict(overrides)
        self._paths = weight_paths(self.namespace.get(WEIGHTS))
        before, self.overrides = self.overrides, overrides
        try:
            self._run()
        except Fault:
            self.override(before)
            raise

    def score(self, fields: Fields) -> float:
        board = fill(self._board, fields)
        shared = self._shared
        started = perf_counter()
        try:
            returned = self._guarded(self.function, board)
            changed = _differs(board, fields)
            value = returned if type(returned) is int else self._guarded(_finite, returned)
            if changed:
                cause = "changes the board; undo each push() with pop(), or work on board.copy()"
                raise Fault(self._retrace(fields)[0], cause)
            if value is None:
                cause = f"returns {reprlib.repr(returned)}, which is not a finite number"
                raise Fault(self._retrace(fields)[1], cause)
        except Fault:
            self._board = chess.Board(None)
            raise
        shared.last_call_seconds = perf_counter() - started
        return max(-MAX_EVAL, min(MAX_EVAL, value))  # so that no estimate passes for a mate

    def _parse(self) -> CodeType:
        try:
            tree = ast.parse(self._source.text, self.path)
            tree.body = [step for statement in tree.body for step in _with_override_hook(statement)]
            return compile(tree, self.path, "exec")
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            cause = getattr(error, "msg", error)
            raise Fault(getattr(error, "lineno", None), f"does not parse: {cause}") from None

    def _run(self) -> None:
        if self._code is None:
            self.function = self._guarded(pickle.loads, self._source.function)
            inner = inspect.unwrap(getattr(self.function, "func", self.function))
            self.namespace = getattr(inner, "__globals__", {})
        else:
            self._run_file(self._code)
        self._apply_changes()

    def _run_file(self, code: CodeType) -> None:
        module = sys.modules["heuristic"] = ModuleType("heuristic")
        module.__file__ = self.path
        sys.argv = [self.path]
        if (folder := os.path.dirname(self.path)) not in sys.path:
            sys.path.append(folder)  # last, so that a neighbour hides no library
        self.namespace = module.__dict__
        self.namespace[_OVERRIDE_HOOK] = self._apply_changes
        self._guarded(exec, code, self.namespace)
        if not callable(getattr(module, "evaluate", None)):
            raise Fault(None, "defines no function evaluate(board)")
        self.function = module.evaluate

    def _apply_changes(self) -> None:
        for name, value in self._changes.items():
            with suppress(LookupError, TypeError):  # the file has not come to this weight yet
                with_value(self.namespace[WEIGHTS], self._paths[name], value)

    def _retrace(self, fields: Fields) -> tuple[int | None, int | None]:
        """Repeat a call line by line: which line changed the board for good, and which one returned?"""
        board = board_of(fields)
        changed_at = last_line = None

        def trace(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal changed_at, last_line
            if frame.f_code.co_filename != self.path:
                return None
            changed_at = (changed_at or last_line) if _differs(board, fields) else None
            last_line = frame.f_lineno
            return trace

        sys.settrace(trace)
        with suppress(Fault):
            self._guarded(self.function, board)
        sys.settrace(None)
        return changed_at, last_line

    def _guarded(self, function: Callable[..., Any], *arguments: object) -> Any:
        self._trap.fault = None
        self._shared.call_started = perf_counter()
        try:
            returned = function(*arguments)
        except BaseException as error:  # sys.exit() too
            line = _first_line_in(self.path, reversed(list(traceback.walk_tb(error.__traceback__))))
            raise Fault(line, _describe(error)) from None
        finally:
            self._shared.call_started = 0
        if self._trap.fault:
            raise self._trap.fault
        return returned


def _with_override_hook(statement: ast.stmt) -> list[ast.stmt]:
    """A top-level statement and, if it may have put numbers into WEIGHTS, a call that overrides them."""
    names = {getattr(node, "id", None) or getattr(node, "name", None) for node in ast.walk(statement)}
    if not names & {WEIGHTS, "*"}:
        return [statement]
    hook = ast.Expr(ast.Call(ast.Name(_OVERRIDE_HOOK, ast.Load()), [], []))
    return [statement, ast.fix_missing_locations(ast.copy_location(hook, statement))]


def _first_line_in(path: str, frames: Iterable[tuple[FrameType, int]]) -> int | None:
    return next((line for frame, line in frames if frame.f_code.co_filename == path), None)


def _differs(board: chess.Board, fields: Fields) -> bool:
    try:
        return bool(board.move_stack) or fields_of(board) != fields
    except (AttributeError, TypeError, ValueError):
        return True


def _finite(returned: Any) -> float | None:
    if isinstance(returned, bool | str | bytes):
        return None
    try:
        value = float(returned)
    except (TypeError, ValueError, OverflowError):
        return None
    return value if math.isfinite(value) else None


def _describe(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return "exits the program"
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return "asks for input, which a heuristic cannot have"
    text = " ".join("".join(traceback.format_exception_only(error)).split())
    return f"raises {text[:300]}"
