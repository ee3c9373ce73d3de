"""The process in which a user's heuristic runs, so that nothing it does can harm the engine.

The search runs here too, so no position crosses a pipe. Requests come pickled on standard input, and replies
leave on standard output. Standard error is a file: it starts with the memory shared with the engine, and
after that takes the traceback of a hang or a crash.
"""

import ctypes
import faulthandler
import math
import os
import pickle
import queue
import signal
import sys
import threading
import time
import warnings
from array import array
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import IO, Any

import chess

from uci_engine.errors import InputError
from uci_engine.heuristics import messages
from uci_engine.heuristics.boards import Fields
from uci_engine.heuristics.forms import Forms
from uci_engine.heuristics.messages import ClassicRecipe, Fault, HeuristicSource, Recipe, Shared
from uci_engine.heuristics.user_code import UserCode
from uci_engine.heuristics.weights import Overrides
from uci_engine.search.searcher import Control, Counters, Line, Searcher

SWITCH_INTERVAL = 0.0005  # seconds for which the compiler's thread can keep the search waiting
ORPHAN_SECONDS = messages.LOAD_SECONDS + 3


class Host:
    """Each public method is a request that the engine can make."""

    def __init__(self, shared: Shared, reply: Callable[[int, str, object], None]) -> None:
        self._shared, self._reply = shared, reply
        self._request = 0
        self._overrides: Overrides = {}
        self._packed = b""
        self._recipe: Recipe | None = None
        self._searcher: Searcher | None = None
        self._control = Control()

    def serve(self, number: int, name: str, arguments: tuple[Any, ...]) -> None:
        self._request = number
        try:
            self._reply(number, messages.ANSWER, getattr(self, name)(*arguments))
        except Fault as fault:
            self._reply(number, messages.FAULT, fault.args)
        except (InputError, OSError) as error:
            self._reply(number, messages.FAULT, (None, f"cannot be played: {error}"))

    def ping(self) -> None:
        """Only to be answered."""

    def load(self, source: HeuristicSource, name: str) -> tuple[int, dict[str, float]]:
        """The line on which the function starts, and its weights."""
        code = UserCode(source, self._shared)
        self._forms = Forms(code, name, lambda news: self._reply(0, messages.NEWS, news))
        return code.first_line, code.weights

    def set_weights(self, overrides: Overrides) -> None:
        self._forms.use_weights(overrides)
        self._overrides = overrides
        self.new_game()  # the table holds the old weights' scores

    def compile(self) -> None:
        self._forms.use_weights(self._overrides)
        self._forms.start_compiling()

    def score(self, fields: Fields) -> float:
        self._forms.use_weights(self._overrides)
        return self._forms.code.score(fields)

    def keep_boards(self, packed: bytes) -> None:
        self._packed = packed

    def scores(self, overrides: Overrides) -> "array[float]":
        self._forms.use_weights({**self._overrides, **overrides})
        return self._forms.scores(self._packed)

    def prepare(self, recipe: Recipe) -> None:
        if recipe == self._recipe:
            return
        if isinstance(recipe, ClassicRecipe):
            self._searcher = recipe.create(recipe.name, self._forms.score, recipe.settings)
        else:
            from uci_engine.heuristics.kernel_search import KernelSearch

            if not isinstance(self._searcher, KernelSearch):
                self._searcher = KernelSearch(self._forms, recipe)
            self._searcher.follow(recipe)
        self._recipe = recipe

    def new_game(self) -> None:
        if self._searcher:
            self._searcher.new_game()

    def begin(self, board: chess.Board, node_limit: int | None, mate_in: int | None) -> None:
        self._forms.use_weights(self._overrides)
        control = self._control
        control.flag = ctypes.c_int64.from_buffer(self._shared, Shared.stop.offset)
        control.flag.value, control.node_limit, control.mate_in = 0, node_limit, mate_in
        if self._shared.stopped_request >= self._request:
            control.stop()
        self._forms.is_searching = True
        self._current().begin(board, control)

    def set_deadlines(self, soft: float, hard: float) -> None:
        """Unlike the others, this request does not wait for its turn."""
        self._control.soft_deadline, self._control.hard_deadline = soft, hard

    def search(self, depth: int, rows: Sequence[tuple[int, int, int | None]]) -> tuple[Line | None, Counters]:
        searcher, moves = self._current(), [chess.Move(*row) for row in rows]

        def report(line: Line) -> None:
            self._reply(self._request, messages.INTERIM, (line, searcher.counters()))

        return searcher.search(depth, moves, report), searcher.counters()

    def end(self) -> None:
        self._forms.is_searching = False
        self._current().end()

    def _current(self) -> Searcher:
        if self._searcher is None:
            raise Fault(None, "has no search to play in")
        return self._searcher


def _listen(requests: IO[bytes], host: Host, waiting: "queue.SimpleQueue[Any]", last_words: int) -> None:
    try:
        while True:
            number, name, arguments = pickle.load(requests)
            if name == "set_deadlines":
                host.set_deadlines(*arguments)
            elif name == "confess":  # where a call hangs, on a system that has no signal to ask by
                faulthandler.dump_traceback(last_words)
                return
            else:
                waiting.put((number, name, arguments))
    finally:
        os._exit(0)  # the engine has gone, and no call or thread of the user's may keep this process alive


class _Alarm:
    """Ends an orphaned process in which C code never lets `_listen` run, as it is then not put off."""

    def __init__(self, last_words: int) -> None:
        self._last_words = last_words
        self._busy = False
        self._lock = threading.Lock()
        threading.Thread(target=self._keep_putting_off, daemon=True).start()

    def set(self, busy: bool | None = None) -> None:
        with self._lock:
            self._busy = self._busy if busy is None else busy
            if sys.platform != "win32":
                signal.alarm(ORPHAN_SECONDS if self._busy else 0)
            elif self._busy:
                faulthandler.dump_traceback_later(ORPHAN_SECONDS, file=self._last_words, exit=True)
            else:
                faulthandler.cancel_dump_traceback_later()

    def _keep_putting_off(self) -> None:
        while True:
            time.sleep(1)
            self.set()


def main() -> None:
    # Keep the three streams for ourselves, out of reach of input(), os.write() and child processes.
    requests, replies, last_words = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"), os.dup(2)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    warnings.simplefilter("ignore")
    sys.setswitchinterval(SWITCH_INTERVAL)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the engine, which then ends this process
    faulthandler.enable(last_words)
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        faulthandler.register(signal.SIGALRM, last_words, chain=True)
    writing = threading.Lock()

    def reply(number: int, kind: str, value: object) -> None:
        with writing, suppress(OSError):
            replies.write(pickle.dumps((number, kind, value)))
            replies.flush()

    shared = messages.share(last_words)
    shared.last_call_seconds = math.inf
    host, alarm = Host(shared, reply), _Alarm(last_words)
    waiting: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, host, waiting, last_words), daemon=True).start()
    try:
        while True:
            request = waiting.get()
            alarm.set(busy=True)
            host.serve(*request)
            alarm.set(busy=False)
    except BaseException as error:
        os.write(last_words, f"Fatal error of the engine's: {error!r}\n".encode())
        os._exit(1)
