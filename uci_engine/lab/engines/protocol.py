"""python-chess's UCI protocol, made lean for games of a few milliseconds a move.

The library's own `play` parses every info line and rebuilds the position for every move. A referee needs
only the last score and the best move, so this keeps those as text.
"""

import asyncio
import re
import time
from typing import IO, Any

import chess.engine

from uci_engine.formats.decoding import decode

_MAX_LINE = 1 << 20  # bytes; an engine that never ends its line must not fill the memory
_LAST_WORDS_GRACE = 0.2  # seconds
_OTHER_LINE = re.compile(r" multipv (?!1\b)")
_COMPLAINT = re.compile(r"(?:info string )?error\b:? *(.*)|(no such option.*)", re.IGNORECASE)
FAULT_PREFIX = "info string error: "
PLAYS_COMPILED, PLAYS_AS_PYTHON = " plays compiled", " is called as Python"


class LeanProtocol(chess.engine.UciProtocol):
    def __init__(self) -> None:
        super().__init__()
        self.scored_line = ""
        self.received_at = 0.0
        self.fault = ""  # the first error reported in Karsinta's form
        self.complaint = ""  # the first error reported in any form
        self.last_stderr = ""
        self.heuristic_status = ""  # what Karsinta last said of the form that its heuristic plays in
        self.stderr_log: IO[bytes] | None = None
        self._unfinished = {1: b"", 2: b""}

    def pipe_data_received(self, fd: int, data: Any) -> None:
        *lines, rest = (self._unfinished[fd] + data).split(b"\n")
        self._unfinished[fd] = rest[-_MAX_LINE:]
        if fd == 1:
            self.received_at = time.perf_counter()
        elif self.stderr_log:
            self.stderr_log.write(data)
        for raw in lines:
            line = decode(raw).strip()
            if fd == 2:
                self.last_stderr = line or self.last_stderr
            elif line.startswith("info") and not line.startswith("info string"):
                if " score " in line and not _OTHER_LINE.search(line):
                    self.scored_line = line
            else:
                self._note_errors(line)
                if PLAYS_COMPILED in line or PLAYS_AS_PYTHON in line:
                    self.heuristic_status = line.removeprefix("info string ")
                self._line_received(line)

    def _note_errors(self, line: str) -> None:
        if not self.fault and line.startswith(FAULT_PREFIX):
            self.fault = line.removeprefix(FAULT_PREFIX)
        if not self.complaint and (found := _COMPLAINT.match(line)):
            self.complaint = found[1] or found[2] or line

    def process_exited(self) -> None:
        # A child of the engine may hold the pipes open, and the exit would then go unnoticed.
        assert self.transport is not None
        self.loop.call_later(_LAST_WORDS_GRACE, self.transport.close)

    async def exchange(self, request: str, answer: str) -> tuple[str, float]:
        """Send lines and await the one that starts with `answer`. Returns its rest, and the seconds taken."""
        return await self.communicate(lambda _: _Exchange(self, request, answer))


class _Exchange(chess.engine.BaseCommand[tuple[str, float]]):
    def __init__(self, engine: LeanProtocol, request: str, answer: str) -> None:
        super().__init__(engine)
        self._protocol, self._request, self._answer = engine, request, answer

    def start(self) -> None:
        self._sent_at = time.perf_counter()
        self._protocol.send_line(self._request)

    def line_received(self, line: str) -> None:
        if line.startswith(self._answer) and not self.result.done():
            seconds = self._protocol.received_at - self._sent_at
            self.result.set_result((line.removeprefix(self._answer).strip(), seconds))
            self.set_finished()


def quiet_loop() -> asyncio.AbstractEventLoop:
    """An event loop that can run child processes, whatever policy a host program has set."""
    loop: asyncio.AbstractEventLoop = getattr(asyncio, "ProactorEventLoop", asyncio.SelectorEventLoop)()
    # Faults reach the caller as exceptions; the loop would only log the abandoned commands again.
    loop.set_exception_handler(lambda *_: None)
    return loop
