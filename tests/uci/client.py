"""Talking UCI to the engine, in this process or in a real one."""

import os
import queue
import re
import subprocess
import sys
import threading

import pytest

from tests.needs import ROOT
from uci_engine.uci.session import Session
from uci_engine.uci.streams import Output

PATIENCE = 60  # seconds; only a hang takes this long
ENGINE = (sys.executable, "-m", "uci_engine")
ERROR = "info string error: "


class Client:
    def __init__(self):
        self.lines = queue.Queue()

    def send(self, *lines):
        """All in one write."""
        self.write("".join(line + "\n" for line in lines).encode())

    def until(self, pattern):
        """The lines that come, up to and including the first that matches."""
        heard = []
        while not heard or not re.match(pattern, heard[-1]):
            try:
                line = self.lines.get(timeout=PATIENCE)
            except queue.Empty:
                line = None
            if line is None:
                pytest.fail(f"never heard {pattern!r}, only {heard[-5:]}")
            assert "internal fault" not in line
            heard.append(line)
        return heard

    def ask(self, *lines):
        """Whatever is said up to the answer to an `isready` that follows the lines."""
        self.send(*lines, "isready")
        return self.until("readyok")[:-1]

    def search(self, *lines):
        self.send(*lines)
        return self.until("bestmove")

    def move(self, *lines):
        return self.search(*lines)[-1].split()[1]

    def stays_silent(self, seconds=0.15):
        """Whether no `bestmove` comes for a while."""
        threading.Event().wait(seconds)
        return not any(line.startswith("bestmove") for line in self.ask())

    def rest(self):
        """What is said until the engine ends."""
        return list(iter(lambda: self.lines.get(timeout=PATIENCE), None))


class InProcess(Client):
    def __init__(self):
        super().__init__()
        self._chunks = queue.Queue()
        self.write = self._chunks.put
        session = Session(Output(self._hear))
        self._thread = threading.Thread(target=self._serve, args=(session,), daemon=True)
        self._thread.start()

    def close_input(self):
        self._chunks.put(None)

    def close(self):
        self.send("stop")
        self.close_input()
        self._thread.join(PATIENCE)

    def _serve(self, session):
        session.run(iter(self._chunks.get, None))
        self.lines.put(None)

    def _hear(self, data):
        for line in data.decode().splitlines():
            self.lines.put(line)


class Process(Client):
    def __init__(self, folder, command=ENGINE, **variables):
        super().__init__()
        search_path = [variables.pop("PYTHONPATH", ""), str(ROOT), os.environ.get("PYTHONPATH", "")]
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, search_path)), **variables}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen(command, cwd=folder, env=environment, **pipes)
        threading.Thread(target=self._listen, daemon=True).start()

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def close_input(self):
        self.process.stdin.close()

    def finish(self):
        """The exit status and standard error, which also shows that no child holds the streams open."""
        self.rest()
        return self.process.wait(PATIENCE), self.process.stderr.read().decode()

    def close(self):
        self.process.kill()
        self.process.wait()

    def _listen(self):
        for line in self.process.stdout:
            self.lines.put(line.decode().rstrip("\r\n"))
        self.lines.put(None)


def errors(lines):
    return [line.removeprefix(ERROR) for line in lines if line.startswith(ERROR)]


def scored(lines):
    return [line for line in lines if line.startswith("info depth")]


def field(line, name):
    words = line.split()
    return words[words.index(name) + 1]


def pv(line):
    return line.partition(" pv ")[2].split()
