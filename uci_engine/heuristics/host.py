"""The process in which a user's heuristic runs, so that nothing it does can harm the engine.

It is started as a script. The first line of input is the file's path and text as JSON, and each further line
is a board. Each gets one line back: a number after `VALUE`, or a line number and a cause after `FAULT`.
A call that hangs or crashes ends the process, and `faulthandler` sends the traceback in place of a reply.
"""

import faulthandler
import io
import json
import math
import os
import reprlib
import signal
import sys
import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType, ModuleType
from typing import Any

import chess

VALUE = b"="
FAULT = b"!"
LOAD_SECONDS = 5  # for running the file, and again for its first call, which may have things to prepare
CALL_SECONDS = 2


def encode(board: chess.Board) -> bytes:
    fields = (
        *(board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings),
        *(*board.occupied_co, board.promoted, board.castling_rights, board.ep_square or 0),
        *(board.turn, board.chess960, board.halfmove_clock, board.fullmove_number),
    )
    return b"%d " * len(fields) % fields + b"\n"


def decode(request: bytes) -> chess.Board:
    board = chess.Board(None)
    fields = [int(field) for field in request.split()]
    board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = fields[:6]
    black, white, board.promoted, board.castling_rights, ep_square = fields[6:11]
    turn, chess960, board.halfmove_clock, board.fullmove_number = fields[11:]
    board.occupied_co, board.occupied = [black, white], black | white
    board.ep_square, board.turn, board.chess960 = ep_square or None, bool(turn), bool(chess960)
    return board


class Fault(Exception):
    """The line of the user's file that is to blame, if known, and the cause."""


class PrintTrap(io.BytesIO):
    """Stands in for the output streams, and notes the first thing printed."""

    def __init__(self, path: str) -> None:
        super().__init__()
        self._path = path
        self.fault: Fault | None = None

    def write(self, data: Any) -> int:
        if self.fault is None and data:
            line = _first_line_in(self._path, traceback.walk_stack(sys._getframe()))
            text = reprlib.repr(bytes(data).decode(errors="replace"))
            self.fault = Fault(line, f"prints {text}; a heuristic must not print")
        return len(data)


class UserFile:
    def __init__(self, path: str, source: str, replies: int) -> None:
        self._path = path
        self._source = source
        self._replies = replies
        self._seconds = LOAD_SECONDS
        self._trap = PrintTrap(path)
        sys.stdout = sys.stderr = io.TextIOWrapper(self._trap, "utf-8", "replace", write_through=True)

    def load(self) -> int:
        """Run the file, and return the line on which `evaluate` starts."""
        module = sys.modules["heuristic"] = ModuleType("heuristic")
        module.__file__ = self._path
        sys.argv = [self._path]
        sys.path.append(os.path.dirname(self._path))  # last, so that a neighbour hides no library
        try:
            code = compile(self._source, self._path, "exec")
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            cause = getattr(error, "msg", error)
            raise Fault(getattr(error, "lineno", None), f"does not parse: {cause}") from None
        with self._guard():
            exec(code, module.__dict__)
        if not callable(getattr(module, "evaluate", None)):
            raise Fault(None, "defines no function evaluate(board)")
        self._evaluate: Callable[[chess.Board], Any] = module.evaluate
        own_code = getattr(self._evaluate, "__code__", None)
        return int(own_code.co_firstlineno) if own_code and own_code.co_filename == self._path else 1

    def evaluate(self, request: bytes) -> float:
        board = decode(request)
        with self._guard():
            returned = self._evaluate(board)
            changed = _differs(board, request)
            value = _finite(returned)
        self._seconds = CALL_SECONDS
        if changed:
            cause = "changes the board; undo each push() with pop(), or work on board.copy()"
            raise Fault(self._retrace(request)[0], cause)
        if value is None:
            cause = f"returns {reprlib.repr(returned)}, which is not a finite number"
            raise Fault(self._retrace(request)[1], cause)
        return value

    def _retrace(self, request: bytes) -> tuple[int | None, int | None]:
        """Repeat a call line by line: which line changed the board for good, and which one returned?"""
        board = decode(request)
        changed_at = last_line = None

        def trace(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal changed_at, last_line
            if frame.f_code.co_filename != self._path:
                return None
            changed_at = (changed_at or last_line) if _differs(board, request) else None
            last_line = frame.f_lineno
            return trace

        with suppress(Fault), self._guard():
            sys.settrace(trace)
            try:
                self._evaluate(board)
            finally:
                sys.settrace(None)
        return changed_at, last_line

    @contextmanager
    def _guard(self) -> Iterator[None]:
        self._trap.fault = None
        self._set_alarm(self._seconds)
        try:
            yield
        except BaseException as error:  # sys.exit() too
            line = _first_line_in(self._path, reversed(list(traceback.walk_tb(error.__traceback__))))
            raise Fault(line, _describe(error)) from None
        finally:
            self._set_alarm(0)
        if self._trap.fault:
            raise self._trap.fault

    def _set_alarm(self, seconds: int) -> None:
        """Both kinds work while C code holds the interpreter, and after the engine itself has been killed."""
        if sys.platform != "win32":
            signal.alarm(seconds)
        elif seconds:
            faulthandler.dump_traceback_later(seconds, file=self._replies, exit=True)
        else:
            faulthandler.cancel_dump_traceback_later()


def _first_line_in(path: str, frames: Iterable[tuple[FrameType, int]]) -> int | None:
    return next((line for frame, line in frames if frame.f_code.co_filename == path), None)


def _differs(board: chess.Board, request: bytes) -> bool:
    return bool(board.move_stack) or encode(board) != request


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


def main() -> None:
    # Keep the pipes for ourselves, out of reach of input(), os.write() and child processes.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the engine, which then ends this process
    faulthandler.enable(replies)
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        faulthandler.register(signal.SIGALRM, replies, chain=True)

    def answer(function: Callable[..., float], *arguments: bytes) -> None:
        try:
            replies.write(VALUE + b"%r\n" % function(*arguments))
        except Fault as fault:
            replies.write(FAULT + json.dumps(fault.args).encode() + b"\n")

    path, source = json.loads(requests.readline())
    user_file = UserFile(path, source, replies.fileno())
    answer(user_file.load)
    for request in requests:
        answer(user_file.evaluate, request)
    os._exit(0)  # threads that the user's file started must not keep the process alive


if __name__ == "__main__":
    main()
