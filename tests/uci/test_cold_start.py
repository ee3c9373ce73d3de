"""The promises of a cold start, with real engine processes and their real compiling children.

Only Numba's part is stood in for: it waits until the test lets it go, then returns the warm cache's code.
"""

import os
import sys
import time

import pytest

from tests.uci.client import ENGINE, PATIENCE, errors, field
from uci_engine.native import cache_files
from uci_engine.native.cache import wait_for_kernel
from uci_engine.native.loader import fingerprint

STAND_IN = """
import os, pathlib, sys, time, types

def compile_kernel(flavour):
    folder = pathlib.Path(__file__).parent
    (folder / f"compile-{os.getpid()}").write_text(sys.modules["uci_engine"].__file__)
    while not (folder / "go").exists():
        time.sleep(0.02)
    return (folder / "code").read_bytes()

sys.modules["uci_engine.native.compiler.build"] = types.SimpleNamespace(compile_kernel=compile_kernel)
"""


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class ColdMachine:
    def __init__(self, folder, launch):
        wait_for_kernel()
        self._launch = launch
        self.name = f"kernel-play-{fingerprint()}.bin"
        self.cache, self.compiler, self.temporary = folder / "cache", folder / "compiler", folder / "tmp"
        self.compiler.mkdir()
        self.temporary.mkdir()
        (self.compiler / "sitecustomize.py").write_text(STAND_IN)
        (self.compiler / "code").write_bytes(cache_files.find_entry(self.name))

    def launch(self, *arguments, command=ENGINE):
        folders = {"UCI_ENGINE_CACHE": self.cache, "PYTHONPATH": self.compiler, "TMPDIR": self.temporary}
        return self._launch((*command, *arguments), **{name: str(path) for name, path in folders.items()})

    def let_compile(self):
        (self.compiler / "go").touch()

    def compiles(self):
        return list(self.compiler.glob("compile-*"))

    def is_warm(self):
        return cache_files.read_entry(self.cache / self.name) is not None


@pytest.fixture
def cold(tmp_path, launch):
    machine = ColdMachine(tmp_path, launch)
    yield machine
    machine.let_compile()


def test_alpha_beta_plays_meanwhile_and_the_kernel_takes_over_in_mid_analysis(cold):
    engine = cold.launch()
    heard = engine.search("uci", "setoption name Hash value 8", "go wtime 200 btime 200")
    assert any("AlphaBeta" in line for line in heard)
    assert not errors(heard)
    engine.send("go infinite")
    engine.until("info depth 2")
    cold.let_compile()
    heard = engine.until("info string .*takes over") + engine.until("info depth 10 ")
    assert not any(line.startswith("bestmove") for line in heard)
    assert int(field(engine.search("stop")[-2], "depth")) >= 10


def test_a_level_plays_while_the_kernel_compiles(cold):
    engine = cold.launch()
    assert engine.move("setoption name Skill Level value 0", "go wtime 100000 btime 100000") != "0000"
    assert engine.move("setoption name Skill Level value 19", "go wtime 500 btime 500") != "0000"
    assert not cold.is_warm()


def test_the_compile_outlives_the_engine_and_holds_none_of_its_streams(cold):
    engine = cold.launch()
    engine.send("uci", "quit")
    assert engine.finish() == (0, "")
    assert not cold.is_warm()
    cold.let_compile()
    eventually(cold.is_warm)
    assert not any("AlphaBeta" in line for line in cold.launch().search("go depth 1"))


def test_engines_that_start_together_compile_once(cold):
    engines = [cold.launch() for _ in range(3)]
    for engine in engines:
        engine.search("go depth 1")
        engine.send("go infinite")
    cold.let_compile()
    for engine in engines:
        engine.until("info string .*takes over")
        engine.search("stop")
    assert len(cold.compiles()) == 1


def test_what_must_repeat_waits_for_the_kernel(cold):
    script = (
        "import chess; from uci_engine import *; "
        "print('nodes', Engine().search(chess.Board(), Limits(depth=4)).nodes)"
    )
    starts = [
        lambda: cold.launch("bench", "--depth", "2"),
        lambda: cold.launch(command=(sys.executable, "-c", script)),
    ]
    waiting = [start() for start in starts]
    eventually(cold.compiles)
    cold.let_compile()
    for start, first in zip(starts, waiting, strict=True):
        assert first.until("nodes|Nodes searched")[-1] == start().until("nodes|Nodes searched")[-1]


def test_warmup_heals_a_damaged_cache(cold):
    cold.let_compile()
    assert cold.launch("warmup").finish()[0] == 0
    entry = cold.cache / cold.name
    entry.write_bytes(entry.read_bytes()[:-100])
    assert cold.launch("warmup").finish()[0] == 0
    assert cold.is_warm()
    assert len(cold.compiles()) == 2


def test_an_unwritable_cache_falls_back_to_a_private_folder(cold):
    cold.cache.write_text("a file, where not even root can make a folder")
    cold.let_compile()
    for _ in range(2):
        assert cold.launch("warmup").finish()[0] == 0
    (entry,) = cold.temporary.glob("*/*.bin")
    assert len(cold.compiles()) == 1
    assert os.name == "nt" or entry.parent.stat().st_mode & 0o077 == 0


def test_a_failed_compile_is_named_once_and_alpha_beta_plays_on(cold):
    (cold.compiler / "code").unlink()
    cold.let_compile()
    engine, heard = cold.launch(), []
    eventually(lambda: heard.extend(errors(engine.search("go depth 1"))) or heard)
    assert "did not compile: FileNotFoundError" in heard[0]
    assert not errors(engine.search("go depth 2"))
    assert len(cold.compiles()) == 1
    status, message = cold.launch("warmup").finish()
    assert status == 1
    assert "did not compile" in message
    assert "Traceback" not in message


def test_the_child_compiles_this_copy_whatever_the_folder_holds(cold, tmp_path):
    (tmp_path / "uci_engine").mkdir()
    (tmp_path / "uci_engine" / "__init__.py").write_text("raise SystemExit('an impostor')")
    (tmp_path / "filelock.py").write_text("raise SystemExit('an impostor')")
    cold.let_compile()
    assert cold.launch("warmup", command=(sys.executable, "-P", "-m", "uci_engine")).finish()[0] == 0
    assert not cold.compiles()[0].read_text().startswith(str(tmp_path))
