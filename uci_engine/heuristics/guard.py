"""The engine's end of the line to `host.py`: asks, waits no longer than allowed, and explains a failure."""

import json
import math
import os
import queue
import re
import signal
import subprocess
import sys
import threading
import time
import weakref
from contextlib import suppress
from pathlib import Path
from typing import IO

from uci_engine.errors import InputError
from uci_engine.heuristics import host
from uci_engine.search.searcher import Control, Interrupted

POLL_SECONDS = 0.002
# When the search has to end without it, a call is reported as stuck if it has run for this long,
# and for this many times as long as the call before.
STUCK_SECONDS = 0.1
STUCK_FACTOR = 10
PATIENCE_SECONDS = 30  # for a worker that neither answers nor is ended by its own alarm
GRACE_SECONDS = 0.005
LAST_WORDS_SECONDS = 0.05


class HeuristicError(InputError):
    """A heuristic could not be loaded or misbehaved. The message gives the file, the line and the cause."""


class HeuristicProcess:
    """One process running one file. After `close` or a fatal fault it is no longer `alive`."""

    def __init__(self, path: Path, source: str) -> None:
        self._path = path
        self._evaluate_line: int | None = None  # known once the file has been run
        self._last_call_seconds = math.inf  # until the first call, which may be slow, is over
        self._traceback: list[str] = []
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._process = subprocess.Popen(
            [sys.executable, "-B", "-P", host.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._finalizer = weakref.finalize(self, _end, self._process)
        # Windows cannot wait on a pipe with a time limit, but it can on a queue.
        threading.Thread(target=_forward, args=(self._process.stdout, self._replies), daemon=True).start()
        self._asked_at: float | None = None
        self._send(json.dumps([str(path), source]).encode() + b"\n")

    @property
    def alive(self) -> bool:
        return self._finalizer.alive

    def close(self) -> None:
        self._finalizer()

    def ask(self, request: bytes, control: Control | None) -> float:
        """The heuristic's value. Raises `Interrupted` if the control ends the search first."""
        if self._evaluate_line is None:
            try:
                self._evaluate_line = int(self._receive(control))
            except HeuristicError:
                self.close()
                raise
        elif self._asked_at is not None:
            self._receive(control)  # the answer that an interrupted search did not wait for
        started = time.perf_counter()
        self._send(request)
        value = self._receive(control)
        self._last_call_seconds = time.perf_counter() - started
        return value

    def _send(self, request: bytes) -> None:
        assert self._process.stdin
        self._asked_at = time.perf_counter()
        with suppress(OSError):  # a dead worker shows as the end of its replies
            self._process.stdin.write(request)
            self._process.stdin.flush()

    def _receive(self, control: Control | None) -> float:
        assert self._asked_at is not None
        last_chance = False  # a stall of the whole machine must not be blamed on the heuristic
        while True:
            try:
                reply = self._replies.get(timeout=GRACE_SECONDS if last_chance else POLL_SECONDS)
            except queue.Empty:
                waited = time.perf_counter() - self._asked_at
                must_end = control is not None and control.expired(0)
                if last_chance:
                    raise self._give_up(waited) from None
                stuck = waited > max(STUCK_SECONDS, STUCK_FACTOR * self._last_call_seconds)
                last_chance = (must_end and stuck) or waited > PATIENCE_SECONDS
                if must_end and not last_chance:
                    raise Interrupted from None
                continue
            if reply.startswith(host.VALUE):
                self._asked_at = None
                return float(reply[1:])
            if reply.startswith(host.FAULT):
                self._asked_at = None
                raise self._error(*json.loads(reply[1:]))
            if not reply:
                raise self._explain_death()
            self._traceback.append(reply.decode(errors="replace"))

    def _give_up(self, waited: float) -> HeuristicError:
        if sys.platform != "win32":
            self._process.send_signal(signal.SIGALRM)  # it answers with its traceback
            with suppress(queue.Empty):
                while not self._stopped_at() and (reply := self._replies.get(timeout=LAST_WORDS_SECONDS)):
                    self._traceback.append(reply.decode(errors="replace"))
        self.close()
        return self._error(self._stopped_at(), f"did not return within {waited:.1f} s")

    def _explain_death(self) -> HeuristicError:
        self.close()
        if not self._traceback:
            return self._error(None, "ends the process that it runs in")
        if self._traceback[0].startswith(("Fatal", "Windows fatal")):
            return self._error(self._stopped_at(), f"crashes Python ({self._traceback[0].strip()})")
        limit = host.CALL_SECONDS if self._last_call_seconds < math.inf else host.LOAD_SECONDS
        return self._error(self._stopped_at(), f"did not return within {limit} s")

    def _stopped_at(self) -> int | None:
        """The innermost line of the user's file in the traceback, which spells the path in ASCII."""
        path = str(self._path).encode("ascii", "backslashreplace").decode()
        found = re.search(rf'File "{re.escape(path)}", line (\d+)', "".join(self._traceback))
        return int(found[1]) if found else None

    def _error(self, line: int | None, cause: str) -> HeuristicError:
        return HeuristicError(f"{self._path}:{line or self._evaluate_line or 1}: {cause}")


def _forward(pipe: IO[bytes], replies: "queue.SimpleQueue[bytes]") -> None:
    with pipe:
        for line in pipe:
            replies.put(line)
    replies.put(b"")


def _end(process: "subprocess.Popen[bytes]") -> None:
    assert process.stdin
    process.kill()
    with suppress(OSError):
        process.stdin.close()
    process.wait()
