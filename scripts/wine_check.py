#!/usr/bin/env python3
"""Check the engine on Windows Python under Wine, which is how Arena would start it.

It installs this checkout into a Windows Python and drives the installed uci-engine.exe through pipes: the
engine must move when cold, reach the kernel while its input stays open, and then play a game. A heuristic
must then play compiled from its launcher, and have its slips named.
Needs wine and micromamba, and python-chess in the Python that runs it.
"""

import argparse
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import chess

ROOT = Path(__file__).resolve().parent.parent
PYTHON_VERSION = "3.11"
COMPILE_PATIENCE = 900.0
GAME_CLOCK, INCREMENT = 5.0, 0.05
# pip judges `sys_platform` markers by the system it runs on, so it would not fetch these.
WINDOWS_ONLY = ("colorama",)
# It needs whatever compiled code may have to link: C's mathematics, 128-bit shifts, floats' remainders.
HEURISTIC = """import math, chess
WEIGHTS = {"piece": [0, 100, 300, 300, 500, 900, 0], "move": 2.5}
def evaluate(board):
    while board.fullmove_number == 300: pass
    worth = lambda p: WEIGHTS["piece"][p.piece_type] * (1 if p.color == board.turn else -1)
    pieces = sorted(map(worth, board.piece_map().values()))
    ahead = chess.popcount(board.pawns << board.king(True) % 9 & chess.BB_ALL) % 1.5
    score = sum(pieces) + WEIGHTS["move"] * math.log(1 + board.legal_moves.count()) ** 1.5 + ahead
    return round(score, 1) + 1 // (board.fullmove_number - 400)
"""
SLIPS = {400: "mine.py:9: raises ZeroDivisionError", 300: "mine.py:3: did not return"}  # by move number


class Engine:
    def __init__(self, command: list[str]) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, text=True, errors="replace"
        )
        self._lines: queue.Queue[str] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def until(self, text: str, patience: float = 30.0) -> list[str]:
        deadline = time.monotonic() + patience
        heard: list[str] = []
        while not heard or text not in heard[-1]:
            try:
                heard.append(self._lines.get(timeout=max(0, deadline - time.monotonic())))
            except queue.Empty:
                sys.exit(f"FAILED: no {text!r} in {patience:.0f} s, after {heard[-5:]}")
            if heard[-1].startswith(("info string error", "Traceback")) and text not in heard[-1]:
                sys.exit(f"FAILED: {heard[-1]}")
        return heard

    def _listen(self) -> None:
        for line in self.process.stdout or ():
            self._lines.put(line.strip())


def run(*command: str | Path) -> None:
    """Windows Python needs all three streams to be pipes."""
    done = subprocess.run(command, input=b"", capture_output=True)
    if done.returncode:
        sys.exit(
            f"FAILED: {' '.join(map(str, command))}\n{(done.stdout + done.stderr).decode(errors='replace')}"
        )


def install(folder: Path) -> Path:
    """Install the checkout into a Windows Python in `folder`, and return the path of uci-engine.exe."""
    python, wheels = folder / "python" / "python.exe", folder / "wheels"
    pip = (sys.executable, "-m", "pip")
    if not python.exists():
        create = ("micromamba", "create", "-y", "-c", "conda-forge", "--platform", "win-64")
        run(*create, "-p", python.parent, f"python={PYTHON_VERSION}")
        run("winecfg", "-v", "win10")
        run("wine", python, "-m", "ensurepip")
    run(*pip, "wheel", "--no-deps", "--wheel-dir", wheels, ROOT)
    wheel = max(wheels.glob("karsinta-*.whl"), key=os.path.getmtime)
    run(*pip, "wheel", "--no-deps", "--wheel-dir", wheels, "chess")  # it may be published as source only
    for_windows = ("--platform", "win_amd64", "--python-version", PYTHON_VERSION, "--only-binary", ":all:")
    run(*pip, "download", *for_windows, "--find-links", wheels, "--dest", wheels, wheel, *WINDOWS_ONLY)
    pip_install = ("wine", python, "-m", "pip", "install", "--no-index", "--find-links", f"Z:{wheels}")
    run(*pip_install, "--no-compile", f"Z:{wheel}")
    run(*pip_install, "--force-reinstall", "--no-deps", f"Z:{wheel}")  # the version number may be the same
    return python.parent / "Scripts" / "uci-engine.exe"


def start(program: Path) -> Engine:
    started = time.monotonic()
    engine = Engine(["wine", str(program)])
    engine.send("uci")
    engine.until("uciok")
    engine.send("isready")
    engine.until("readyok")
    print(f"readyok after {time.monotonic() - started:.1f} s", flush=True)
    return engine


def check_cold_start(engine: Engine) -> None:
    started = time.monotonic()
    engine.send("go wtime 2000 btime 2000")
    heard = engine.until("bestmove", patience=2.0)
    if not any("AlphaBeta" in line for line in heard):
        sys.exit("FAILED: the start was not cold")
    print(f"cold: {heard[-1]} after {time.monotonic() - started:.2f} s", flush=True)
    engine.send("go infinite")
    engine.until("takes over", COMPILE_PATIENCE)
    print(f"the kernel took over after {time.monotonic() - started:.0f} s", flush=True)
    print(engine.until("info depth 14 ")[-1], flush=True)
    engine.send("stop")
    engine.until("bestmove")


def play_game(engine: Engine) -> None:
    engine.send("setoption name Move Overhead value 50")  # pipes into Wine are slow
    board, clocks = chess.Board(), dict.fromkeys(chess.COLORS, GAME_CLOCK)
    while not board.is_game_over(claim_draw=True):
        white, black, bonus = (round(1000 * t) for t in (clocks[chess.WHITE], clocks[chess.BLACK], INCREMENT))
        started = time.monotonic()
        engine.send(f"position startpos moves {' '.join(map(str, board.move_stack))}")
        engine.send(f"go wtime {white} btime {black} winc {bonus} binc {bonus}")
        heard = engine.until("bestmove")
        clocks[board.turn] -= time.monotonic() - started
        if clocks[board.turn] < 0 or any("AlphaBeta" in line for line in heard):
            sys.exit(f"FAILED: out of time, or without the kernel, at ply {board.ply()}")
        clocks[board.turn] += INCREMENT
        board.push_uci(heard[-1].split()[1])
    print(f"game: {board.result(claim_draw=True)} after {board.ply()} plies", flush=True)


def check_heuristic(program: Path, folder: Path) -> None:
    source, launcher = folder / "oma äö" / "mine.py", folder / "mine.bat"
    source.parent.mkdir(exist_ok=True)
    source.write_text(HEURISTIC)
    run("wine", program, "launcher", f"Z:{source}", "--out", f"Z:{launcher}")
    engine = Engine(["wine", "cmd", "/c", f"Z:{launcher}".replace("/", "\\")])
    for line in ("uci", "setoption name Threads value 2", "isready"):
        engine.send(line)
    status = engine.until("info string mine.py", patience=120)[-1]
    if "plays compiled" not in status:
        sys.exit(f"FAILED: {status}")
    engine.send("go depth 12")
    print(f"heuristic: {engine.until('info depth 12 ')[-1]}", flush=True)
    engine.until("bestmove")
    for move_number, error in SLIPS.items():
        engine.send(f"position fen 4k3/8/8/8/P7/8/8/4K3 w - - 0 {move_number}")
        engine.send("go movetime 1000")
        print(engine.until(error)[-1], flush=True)
        engine.until("bestmove", patience=2.0)
    leave(engine)


def leave(engine: Engine) -> None:
    engine.send("quit")
    if status := engine.process.wait(10):
        sys.exit(f"FAILED: exit status {status}")


def check(folder: Path) -> None:
    os.environ.pop("PYTHONPATH", None)
    os.environ |= {
        "WINEPREFIX": str(folder / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",  # NumPy aborts on Wine's own C runtime
        "UCI_ENGINE_CACHE": f"Z:{folder / 'cache'}",
    }
    shutil.rmtree(folder / "cache", ignore_errors=True)
    try:
        program = install(folder)
        for stage in (check_cold_start, play_game):  # the game has a warm start of its own
            engine = start(program)
            stage(engine)
            leave(engine)
        check_heuristic(program, folder)
    finally:
        subprocess.run(["wineserver", "--kill"])  # only the programs of our own prefix
    print("Passed.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="keep the set-up in FOLDER, for next time"
    )
    arguments = parser.parse_args()
    for program in ("wine", "micromamba"):
        if not shutil.which(program):
            sys.exit(f"This check needs {program}.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep / "karsinta-wine" if arguments.keep else Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        check(folder.resolve())


if __name__ == "__main__":
    main()
