"""The engine's end of the line to `host.py`: asks, waits no longer than allowed, and explains a failure."""

import math
import os
import pickle
import queue
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from uci_engine.errors import InputError
from uci_engine.heuristics import messages
from uci_engine.resources import PACKAGE
from uci_engine.search.searcher import Control, Interrupted

POLL_SECONDS = 0.002
# When the search has to end without it, a call is reported as stuck if it has run for this long,
# and for this many times as long as the call before.
STUCK_SECONDS = 0.1
STUCK_FACTOR = 10
GRACE_SECONDS = 0.005  # for a call to return, once the search must end or the call is overdue
UNWIND_SECONDS = 0.025  # for a stopped search that is in no call to send what it has found
LAST_WORDS_SECONDS = 0.05

# It must import the package from this very place, whatever its search path would find first.
_START = (
    "import sys; sys.path.insert(0, sys.argv[1]); import uci_engine; del sys.path[0]; "
    "from uci_engine.heuristics.host import main; main()"
)


class HeuristicError(InputError):
    """A heuristic could not be loaded or misbehaved. The message gives the file, the line and the cause."""


class HeuristicProcess:
    """One process running one heuristic. After `close` or a fatal fault it is no longer `alive`."""

    def __init__(self, path: Path, on_news: Callable[[object], None]) -> None:
        self._path = path
        self.first_line = 1  # blamed when no other is known
        self._sent = 0
        self._deadlines: tuple[float, float] | None = None
        self._replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._shared_file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._shared_file.write(bytes(messages.SHARED_BYTES))
        self._shared = messages.share(self._shared_file.fileno())
        self._process = subprocess.Popen(
            [sys.executable, "-B", "-P", "-c", _START, PACKAGE.parent],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._shared_file,
            env=_environment(),
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._finalizer = weakref.finalize(self, _end, self._process, self._shared_file)
        # Windows cannot wait on a pipe with a time limit, but it can on a queue.
        arguments = (self._process.stdout, self._replies, on_news)
        threading.Thread(target=_forward, args=arguments, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._finalizer.alive

    def close(self) -> None:
        self._finalizer()

    def send(self, name: str, *arguments: object) -> int:
        """Make a request of `Host` without waiting. If it fails, the next `ask` raises its fault."""
        assert self._process.stdin
        self._sent += 1
        with suppress(OSError, ValueError):  # a dead process shows as the end of its replies
            self._process.stdin.write(pickle.dumps((self._sent, name, arguments)))
            self._process.stdin.flush()
        return self._sent

    def ask(
        self,
        name: str,
        *arguments: object,
        control: Control | None = None,
        on_interim: Callable[[Any], None] = lambda value: None,
    ) -> Any:
        """The answer to a request. Raises `Interrupted` if the control ends the search and none comes."""
        if control:
            self._pass_on(control)
        number = self.send(name, *arguments)
        ended_at = math.inf
        while True:
            if control and self._pass_on(control):
                ended_at = min(ended_at, time.perf_counter())
            try:
                reply = self._replies.get(timeout=POLL_SECONDS)
            except queue.Empty:
                self._watch(ended_at)
                continue
            if reply is None:
                raise self._explain_death()
            replied_to, kind, value = reply
            if kind == messages.FAULT:
                raise self._error(*value)
            if replied_to == number:
                if kind == messages.ANSWER:
                    return value
                on_interim(value)

    def stop_search(self) -> None:
        self._shared.stopped_request = self._sent
        self._shared.stop = 1

    def _pass_on(self, control: Control) -> bool:
        """Keep the other process's control in step with this one, and say whether the search must end."""
        deadlines = (control.soft_deadline, control.hard_deadline)
        if deadlines != self._deadlines:
            self._deadlines, offset = deadlines, time.perf_counter() - control.now()
            self.send("set_deadlines", *(deadline + offset for deadline in deadlines))
        if must_end := control.expired(0):
            self.stop_search()
        return must_end

    def _watch(self, ended_at: float) -> None:
        """Raise if a call is stuck, or if the search ended too long ago to wait any more."""
        now, shared = time.perf_counter(), self._shared
        started, usual = shared.call_started, shared.last_call_seconds
        limit: float = messages.CALL_SECONDS if usual < math.inf else messages.LOAD_SECONDS
        if ended_at <= now:
            limit = min(limit, max(STUCK_SECONDS, STUCK_FACTOR * usual))
        if started and now - started > limit:
            time.sleep(GRACE_SECONDS)  # a stall of the whole machine must not be blamed on the heuristic
            if shared.call_started == started:
                raise self._give_up(f"{limit}" if isinstance(limit, int) else f"{now - started:.1f}")
        if now - ended_at > (GRACE_SECONDS if started else UNWIND_SECONDS):
            raise Interrupted

    def _give_up(self, seconds: str) -> HeuristicError:
        if sys.platform == "win32":
            self.send("confess")
        else:
            self._process.send_signal(signal.SIGALRM)  # it writes its traceback, and ends
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(LAST_WORDS_SECONDS)
        return self._error(self._stopped_at(self._last_words()), f"did not return within {seconds} s")

    def _explain_death(self) -> HeuristicError:
        last_words = self._last_words()
        if crash := re.search(r"^(Fatal|Windows fatal).*", last_words, re.MULTILINE):
            return self._error(self._stopped_at(last_words), f"crashes Python ({crash[0].strip()})")
        return self._error(self._stopped_at(last_words), "ends the process that it runs in")

    def _last_words(self) -> str:
        if not self.alive:
            return ""
        self._process.kill()
        self._shared_file.seek(messages.SHARED_BYTES)
        text = self._shared_file.read().decode(errors="replace")
        self.close()
        return text

    def _stopped_at(self, traceback: str) -> int | None:
        """The innermost line of the user's file in the traceback, which spells the path in ASCII."""
        path = str(self._path).encode("ascii", "backslashreplace").decode()
        found = re.search(rf'File "{re.escape(path)}", line (\d+)', traceback)
        return int(found[1]) if found else None

    def _error(self, line: int | None, cause: str) -> HeuristicError:
        return HeuristicError(f"{self._path}:{line or self.first_line}: {cause}")


def _environment() -> dict[str, str]:
    """With a fixed hash seed, sets keep their order, so that each run compiles to the same code."""
    search_path = os.pathsep.join(map(os.path.abspath, sys.path))
    return {"PYTHONHASHSEED": "0", **os.environ, "PYTHONPATH": search_path}


def _forward(pipe: IO[bytes], replies: "queue.SimpleQueue[Any]", on_news: Callable[[object], None]) -> None:
    with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            reply = pickle.load(pipe)
            if reply[1] == messages.NEWS:
                on_news(reply[2])
            else:
                replies.put(reply)
    replies.put(None)


def _end(process: "subprocess.Popen[bytes]", shared_file: IO[bytes]) -> None:
    assert process.stdin
    process.kill()
    with suppress(OSError):
        process.stdin.close()
    process.wait()
    shared_file.close()
