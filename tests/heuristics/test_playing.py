"""A heuristic in the compiled search, as a GUI meets it."""

import contextlib
import re
import sys
import time

import chess
import psutil
import pytest

from tests.lab.helpers import invoke
from tests.uci.client import ENGINE, PATIENCE, InProcess, Process, errors, field, scored
from uci_engine import Engine, Limits
from uci_engine.native.cache import wait_for_kernel

# Sound until a white pawn has reached a4. The slip is on line 4.
LATE_SLIP = """import chess, os, time
def evaluate(board):
    if board.pawns & chess.BB_A4 and board.fullmove_number > 300:
        {}
    return 1
"""
SLIPPERY = "position fen 4k3/8/8/8/P7/8/8/4K3 w - - 0 400"
READS_EVERYTHING = """import chess
def evaluate(board):
    {}
    pieces = board.piece_map().items()
    score = sum(p.piece_type * (9 + s % 7) * (1 if p.color == board.turn else -1) for s, p in pieces)
    rights = board.castling_rights.bit_count() + (board.ep_square or 0) + board.chess960
    return score + rights + board.halfmove_clock + board.fullmove_number / 2
"""


@pytest.fixture
def write(tmp_path):
    wait_for_kernel()

    def write(text, name="mine.py"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


@pytest.fixture
def uci(monkeypatch):
    monkeypatch.setenv("UCI_ENGINE_WAIT", "1")
    with contextlib.closing(InProcess()) as client:
        yield client


def test_both_forms_search_the_same_tree(write):
    board = chess.Board.from_chess960_pos(100)
    for move in ("e4", "a6", "e5"):
        board.push_san(move)
    results = []
    for name, line in (("compiled.py", "pass"), ("called.py", "board.fen")):
        with Engine({"Heuristic": write(READS_EVERYTHING.format(line), name)}) as engine:
            results.append(engine.search(board, Limits(depth=6)))
    assert results[0].lines == results[1].lines
    assert results[0].nodes == results[1].nodes
    assert results[0].least_depth >= 1


@pytest.mark.parametrize(
    ("slip", "form", "cause"),
    [
        ("return [1][board.king(True)]", "plays compiled", "raises IndexError"),
        ("while True: pass", "plays compiled", "did not return"),
        ("board.turn = not board.turn", "plays compiled", "changes the board"),
        ("time.sleep(1000)", "mine.py:4: `time.sleep", "did not return"),
        ("os._exit(1)", "called as Python, on one thread", "ends the process"),
    ],
)
def test_a_slip_in_mid_search_is_named_and_a_move_still_comes(uci, write, slip, form, cause):
    before = set(psutil.Process().children())
    path = write(LATE_SLIP.format(slip))
    assert form in uci.ask(f"setoption name Heuristic value {path}", "setoption name Threads value 2")[0]
    heard = uci.search(SLIPPERY, "go movetime 400")
    assert re.search(rf"mine\.py:{2 if 'exit' in slip else 4}: {cause}", errors(heard)[0])
    assert heard[-1].split()[1][:2] in ("a4", "e1")
    heard = uci.search("setoption name Threads value 1", "ucinewgame", "position startpos", "go depth 1")
    assert not errors(heard)
    assert field(scored(heard)[-1], "cp") in ("1", "-1")
    uci.close()
    assert set(psutil.Process().children()) <= before


def test_a_stalemate_is_never_held_against_the_heuristic(write):
    path = write("def evaluate(board):\n    return 100 / board.legal_moves.count()\n")
    with Engine({"Heuristic": path}) as engine:
        # Most moves stalemate, and the pinned bishop hides that from the kernel's quick test.
        assert engine.search(chess.Board("8/8/8/8/8/6K1/5R2/R5bk w - - 0 1"), Limits(depth=2)).move


@pytest.mark.parametrize("switch", ["Quiescence", "Move Ordering", "Transposition Table"])
def test_alpha_beta_plays_with_one_of_its_switches_off(uci, switch):
    uci.ask("setoption name Heuristic value material", f"setoption name {switch} value false")
    assert any(f"without {switch}, so AlphaBeta plays" in line for line in uci.search("go depth 1"))


@pytest.mark.skipif(sys.platform == "win32", reason="it runs the shell script")
def test_a_launcher_plays_the_file_from_any_folder(write, tmp_path):
    path, launcher = write("def evaluate(board):\n    return 37\n", "it's 100% mine.py"), tmp_path / "go.sh"
    for out in (launcher, launcher, tmp_path / "go.bat"):
        assert "plays compiled" in invoke(["launcher", str(path), "--out", str(out)]).stdout
    assert (tmp_path / "go.bat").read_bytes().endswith(b'100%% mine.py"\r\n')
    assert "no launcher" in invoke(["launcher", str(path), "--out", str(write("keep", "notes.sh"))]).stderr
    with contextlib.closing(Process(tmp_path.parent, [launcher])) as engine:
        assert field(scored(engine.search("isready", "go depth 1"))[-1], "cp") == "-37"


def test_a_killed_engine_leaves_no_hung_process(write, tmp_path):
    gate = tmp_path / "entered"
    path = write(LATE_SLIP.format(f"os.mkdir({str(gate)!r}); time.sleep(1000)"))
    with contextlib.closing(Process(tmp_path, [*ENGINE, str(path)])) as engine:
        engine.ask()
        (host,) = psutil.Process(engine.process.pid).children()
        engine.send(SLIPPERY, "go infinite")
        while not gate.exists():
            time.sleep(0.02)
    deadline = time.monotonic() + PATIENCE
    with contextlib.suppress(psutil.NoSuchProcess):
        while host.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.02)


def test_a_batch_file_names_any_file_in_ascii(write, tmp_path):
    path = write("def evaluate(board):\n    return 37\n", "\u00e4\u00f6.py")
    invoke(["launcher", str(path), "--out", str(tmp_path / "go.bat")])
    command = (tmp_path / "go.bat").read_bytes().splitlines()[-1].decode().strip('"').split('" "')
    assert all(word.isascii() for word in command[1:])
    with contextlib.closing(Process(tmp_path, command)) as engine:
        assert field(scored(engine.search("isready", "go depth 1"))[-1], "cp") == "-37"
