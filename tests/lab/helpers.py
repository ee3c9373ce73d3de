"""Small real runs: toy engines, and openings from which a game is soon over."""

import json
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import chess
import psutil
from click.testing import CliRunner

from tests import needs
from uci_engine.cli.group import commands
from uci_engine.formats.pgn import read_games

TOY = Path(__file__).with_name("toy_engine.py")


def toy(name, *words):
    return " ".join([f"name={name}", f"cmd={TOY}", *words])


def short_openings(folder, count=12):
    """Different positions, each ten plies from the fifty-move rule."""
    squares = ["R7", "1R6", "2R5", "3R4", "5R2", "6R1"]
    fens = [f"7k/8/8/8/8/8/{rank}/{king} w - - 90 60" for king in ("K7", "1K6", "4K3") for rank in squares]
    path = folder / "openings.epd"
    path.write_text("\n".join(fens[:count]) + "\n")
    return path


def mates(folder):
    """Twenty positions in which White mates at once or draws."""
    path = folder / "mates.epd"
    with path.open("w") as file:
        for square in chess.SquareSet(
            chess.BB_ALL >> 32 & ~(chess.BB_FILE_F | chess.BB_FILE_G | chess.BB_FILE_H)
        ):
            board = chess.Board("7k/8/6K1/8/8/8/8/8 w - - 99 80")
            board.set_piece_at(square, chess.Piece.from_symbol("R"))
            print(board.fen(), file=file)
    return path


def arguments(folder, command, *words, openings=12):
    flags = ["--concurrency", "1", "--out", folder / "run", "--openings", short_openings(folder, openings)]
    timed = any(word in ("--tc", "--st", "--nodes") for word in words)
    return [str(word) for word in (command, *flags, *([] if timed else ["--depth", "1"]), *words)]


def invoke(words):
    return CliRunner().invoke(commands, [str(word) for word in words], catch_exceptions=False)


def run(folder, command, *words, **settings):
    return invoke(arguments(folder, command, *words, **settings))


def start(words, **popen):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-m", "uci_engine", *words], cwd=needs.ROOT, **pipes, **popen)


def result_of(folder):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    return json.loads((folder / "run" / "result.json").read_text(), parse_constant=refuse)


def games_of(folder):
    warnings = []
    games = list(read_games(folder / "run" / "games.pgn", warnings.append))
    assert not warnings
    return games


def games_stored(folder):
    path = folder / "run" / "games.pgn"
    return path.read_text().count("[Event ") if path.exists() else 0


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)


def is_running(process):
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def assert_read_by_pgn_extract(path, games):
    done = subprocess.run([needs.program("pgn-extract"), "--quiet", "-s", path], capture_output=True)
    assert done.stderr == b""
    assert done.stdout.count(b"[Event ") == games
