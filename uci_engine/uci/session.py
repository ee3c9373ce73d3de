"""A UCI conversation. `stop`, `ponderhit`, `isready` and `quit` act at once; the rest keep their order."""

import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable
from functools import partial

from uci_engine.errors import InputError, quoted
from uci_engine.play import bench
from uci_engine.search.deepening import MAX_DEPTH
from uci_engine.search.searcher import Control
from uci_engine.search.steering import Steering
from uci_engine.uci import parsing
from uci_engine.uci.commands import Commands
from uci_engine.uci.inbox import Command, Inbox
from uci_engine.uci.streams import MAX_LINE, Output, claim_standard_streams, read_lines

_SWITCH_INTERVAL = 0.001  # seconds; how long a search in Python can keep the reading thread waiting
_QUIT_GRACE = 1.0  # seconds that `quit` leaves a perft or a bench, so that a short piped one completes


class Session:
    def __init__(self, output: Output, heuristic: str | None = None) -> None:
        self._output = output
        self._inbox = Inbox()
        self._commands = commands = Commands(output, heuristic)
        self._in_turn: dict[str, Callable[[str], None]] = {
            "uci": commands.uci,
            "margins": commands.margins,
            "debug": commands.debug,
            "setoption": commands.setoption,
            "register": commands.register,
            "ucinewgame": commands.ucinewgame,
            "position": commands.position,
            "d": commands.d,
            "eval": commands.eval,
            "help": commands.help,
        }
        self._names = {*self._in_turn, "go", "bench", "isready", "stop", "ponderhit", "quit"}

    def run(self, chunks: Iterable[bytes], on_stuck: Callable[[], None] = lambda: None) -> None:
        """Serve until `quit` or the end of input. `on_stuck` is called if a command outlasts `quit`."""
        threading.Thread(target=self._listen, args=(chunks, on_stuck), name="input", daemon=True).start()
        self._inbox.work(self._carry_out)
        self._commands.close()

    def _listen(self, chunks: Iterable[bytes], on_stuck: Callable[[], None]) -> None:
        try:
            told_to_quit = not all(self._receive(line, whole) for line, whole in read_lines(chunks))
        finally:
            self._end_endless_searches()
            self._inbox.close()
        if told_to_quit:
            time.sleep(_QUIT_GRACE)
            for job in self._inbox.jobs():
                job.stop()
            running = self._inbox.running
            time.sleep(_QUIT_GRACE / 2)
            if running and running is self._inbox.running:
                on_stuck()

    def _receive(self, line: str, whole: bool) -> bool:
        """Act on a line or queue it. False after `quit`."""
        name, text = parsing.split_command(line, self._names) or ("", "")
        if name in ("stop", "ponderhit", "quit"):
            self._output.heard(line)
            for job in self._inbox.jobs() if name == "stop" else self._inbox.searches():
                if name == "ponderhit" and isinstance(job, Steering):
                    job.ponderhit()
                else:
                    job.stop()
            return name != "quit"
        if line.strip() or not whole:
            try:
                command = self._command(line, name, text) if whole else self._overlong(line, name)
            except InputError as error:
                command = Command(line, partial(self._output.error, str(error)))
            if command.job:
                self._end_endless_searches()  # or the new job would never get its turn
            self._inbox.put(command, self._carry_out)
        return True

    def _command(self, line: str, name: str, text: str) -> Command:
        if name in self._in_turn:
            return Command(line, partial(self._in_turn[name], text))
        if name == "isready":
            return Command(line, self._isready, urgent=True)
        if name == "bench":
            depth = parsing.read_depth(text, "bench", MAX_DEPTH) if text else bench.DEFAULT_DEPTH
            run = bench.Bench(depth)
            return Command(line, partial(self._commands.bench, run), run)
        if name == "go" and "perft" in text.lower().split():
            depth, control = parsing.read_depth(text, "perft", parsing.MAX_PERFT_DEPTH), Control()
            return Command(line, partial(self._commands.perft, depth, control), control)
        if name == "go":
            return self._go_command(line, parsing.read_go(text))
        raise InputError(f"unknown command {quoted(line.strip())}; type help for a list")

    def _overlong(self, start: str, name: str) -> Command:
        fault = f"a line is longer than {MAX_LINE} bytes: {quoted(start[:40])}..."
        if name == "position":
            return Command(start, partial(self._commands.refuse_position, fault))
        if name == "go":
            go = parsing.read_go("depth 1")
            go.faults.append(fault)
            return self._go_command(start, go)
        raise InputError(fault)

    def _go_command(self, line: str, go: parsing.Go) -> Command:
        steering = Steering(go.limits)

        def search() -> None:
            # The clock has run since the line came, unless it had to queue behind another search.
            steering.started = max(steering.started, self._inbox.last_job_ended)
            self._commands.go(go, steering)

        return Command(line, search, steering)

    def _isready(self) -> None:
        running = self._inbox.running
        if not (running and running.job):
            self._commands.prepare()
        self._output.send("readyok")

    def _end_endless_searches(self) -> None:
        for search in self._inbox.searches():
            search.stop_if_endless()

    def _carry_out(self, command: Command) -> None:
        self._output.heard(command.line)
        self._commands.guarded(command.action)


def serve(heuristic: str | None = None) -> None:
    """Speak UCI on standard input and output, and end the process when the client is done.

    `heuristic`, an absolute path or a built-in name, becomes the default of the option `Heuristic`.
    """
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # compiled code would not notice a KeyboardInterrupt
    sys.setswitchinterval(_SWITCH_INTERVAL)
    chunks, write = claim_standard_streams()
    session = Session(Output(write), heuristic)
    gc.freeze()  # the collector need never walk what start-up has made
    # An orderly shutdown would wait for the thread that is reading, or pull the kernel from under another.
    leave = partial(os._exit, 0)
    session.run(chunks, on_stuck=leave)
    leave()
