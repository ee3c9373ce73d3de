import re
import sys
import time

import chess
import psutil
import pytest

from tests.classic.helpers import random_board, think
from uci_engine.core.scores import MAX_EVAL
from uci_engine.heuristics.boards import board_of, fields_of
from uci_engine.heuristics.loading import BUILT_IN, HeuristicError, load_heuristic
from uci_engine.play.classic_catalog import NAMES, ClassicSettings
from uci_engine.play.heuristic_backend import host_searcher
from uci_engine.search.searcher import Control

LATER = chess.Board("4k3/8/8/8/8/8/4P3/4K3 w - - 0 30")
# Behaves in the starting position, so that it loads. The slip is on line 5.
TEMPLATE = """import chess, os, sys, time
def evaluate(board):
    if board.fullmove_number == 1:
        return 7
    {}
    return 0
"""


@pytest.fixture
def write(tmp_path):
    def write(source, encoding="utf-8"):
        path = tmp_path / "oma äö.py"
        path.write_text(source, encoding)
        return path

    return write


def searcher_for(heuristic, name="AlphaBeta"):
    return host_searcher(name, heuristic, ClassicSettings(mcts_playout="Heuristic"))


def ending_soon():
    control = Control()
    control.hard_deadline = time.perf_counter() + 0.05
    return control


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ("1 / 0", "raises ZeroDivisionError"),
        ("board.push_san('Qh5')", "IllegalMoveError"),
        ("raise KeyboardInterrupt('two\\nlines')", "raises KeyboardInterrupt: two lines"),
        ("evaluate(board)", "raises RecursionError"),
        ("sys.exit(3)", "exits the program"),
        ("input()", "asks for input"),
        ("print('bestmove a1a1')", "prints 'bestmove a1a1'"),
        ("sys.stderr.write('psst')", "prints 'psst'"),
        ("return", "returns None"),
        ("return '12'", "returns '12'"),
        ("return True", "returns True"),
        ("return float('nan')", "returns nan"),
        ("return -float('inf')", "returns -inf"),
        ("board.push(next(iter(board.legal_moves)))", "changes the board"),
        ("board.turn = not board.turn", "changes the board"),
        ("board.remove_piece_at(chess.E2)", "changes the board"),
    ],
)
def test_a_slip_is_named_with_its_file_and_line_and_harms_nothing(write, capfd, slip, cause):
    path, board = write(TEMPLATE.format(slip)), LATER.copy()
    with load_heuristic(path) as heuristic:
        with pytest.raises(HeuristicError, match=rf"^{re.escape(str(path))}:\d: .*{cause}") as caught:
            heuristic(board)
        assert heuristic(chess.Board()) == 7
    assert ":5:" in str(caught.value) or "Recursion" in cause
    assert board == LATER
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("import chess\ndef evaluate(board)\n    return 0\n", ":2: does not parse"),
        ("\nimport no_such_library\n", ":2: raises ModuleNotFoundError"),
        ("", ":1: defines no function evaluate"),
        ("\n\nraise SystemExit\n", ":3: exits the program"),
        ("print('loading')\ndef evaluate(board): return 0\n", ":1: prints"),
        ("\ndef evaluate(): return 0\n", ":2: raises TypeError"),
        ("import os\ndef evaluate(board): os._exit(0)\n", ":2: ends the process"),
        ("import time\ntime.sleep(1000)\n", ":2: did not return within 5 s"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_and_leaves_no_process(write, source, message):
    before = set(psutil.Process().children())
    with pytest.raises(HeuristicError, match=f"oma äö.py{message}"):
        load_heuristic(write(source))
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize("name", ["nowhere.py", ".", "nul\0.py", "x" * 5000], ids=range(4))
def test_a_missing_file_is_named_beside_the_built_in_names(name):
    with pytest.raises(HeuristicError, match=r"no such file.*material"):
        load_heuristic(name)


def test_a_call_that_never_returns_is_ended_without_any_limit_on_the_search(write):
    with load_heuristic(write(TEMPLATE.format("time.sleep(1000)"))) as heuristic:
        with pytest.raises(HeuristicError, match=":5: did not return within 2 s"):
            think(searcher_for(heuristic), LATER, 1)
        assert heuristic(chess.Board()) == 7


@pytest.mark.skipif(sys.platform == "win32", reason="Windows learns the line only at the two-second limit")
@pytest.mark.parametrize("hang", ["while True: pass", "time.sleep(1000)", "sum(range(10**15))"])
def test_a_stop_does_not_wait_for_a_hung_call_and_the_hang_is_still_reported(write, monkeypatch, hang):
    monkeypatch.setattr("uci_engine.heuristics.guard.LAST_WORDS_SECONDS", 30)
    stuck = pytest.raises(HeuristicError, match=r":5: did not return within [01]\.\d s")
    with load_heuristic(write(TEMPLATE.format(hang))) as heuristic, stuck:
        while True:
            assert think(searcher_for(heuristic), LATER, 1, ending_soon()) is None


@pytest.mark.parametrize("name", NAMES)
def test_every_search_takes_a_heuristic_and_passes_on_its_failure(write, name):
    with load_heuristic(write(TEMPLATE.format("1 / 0"))) as heuristic:
        searcher = searcher_for(heuristic, name)
        with pytest.raises(HeuristicError, match=":5: "):
            think(searcher, LATER, 2)


def test_the_late_answer_to_an_interrupted_call_is_not_taken_for_the_next(write, tmp_path, monkeypatch):
    monkeypatch.setattr("uci_engine.heuristics.guard.STUCK_SECONDS", 30)
    gate = tmp_path / "gate"
    slow = f"while not os.path.exists({str(gate)!r}): time.sleep(0.01)"
    with load_heuristic(write(TEMPLATE.format(slow))) as heuristic:
        assert think(searcher_for(heuristic), LATER, 1, ending_soon()) is None
        gate.touch()
        assert heuristic(chess.Board()) == 7


def test_ordinary_python_is_allowed(write, tmp_path, capfd):
    (tmp_path / "neighbour.py").write_text("HUGE = 10**9\n")
    (tmp_path / "random.py").write_text("raise ImportError('hides the library')\n")
    source = """from __future__ import annotations
import dataclasses, fractions, os, random, warnings
import neighbour

@dataclasses.dataclass
class Count:
    moves: int = 0

def evaluate(board):
    warnings.warn("harmless")
    os.write(1, b"=5\\n")
    for move in list(board.legal_moves):
        board.push(move)
        board.pop()
    return fractions.Fraction(1, 4) if board.fullmove_number == 1 else neighbour.HUGE

if __name__ == "__main__":
    print("a test of my own")
"""
    with load_heuristic(write(source)) as heuristic:
        assert (heuristic(chess.Board()), heuristic(LATER)) == (0.25, MAX_EVAL)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_the_file_may_be_saved_in_any_common_encoding(write, encoding):
    with load_heuristic(write("def evaluate(board):\n    return len('ää')\n", encoding)) as heuristic:
        assert heuristic(LATER) == 2


def test_another_copy_of_the_package_on_the_search_path_is_not_run(tmp_path, monkeypatch):
    (tmp_path / "uci_engine").mkdir()
    (tmp_path / "uci_engine" / "__init__.py").write_text("raise ImportError")
    monkeypatch.syspath_prepend(tmp_path)
    with load_heuristic("material") as heuristic:
        assert heuristic(LATER) == 100


def test_the_board_arrives_whole():
    boards = [random_board(seed, 9 * seed) for seed in range(12)]
    boards += [chess.Board.from_chess960_pos(5), chess.Board("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 9")]
    for board in boards:
        copy = board_of(fields_of(board))
        assert (copy.fen(), list(copy.legal_moves)) == (board.fen(), list(board.legal_moves))


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_built_in_makes_a_pawn_about_a_hundred(name):
    board = chess.Board()
    board.remove_piece_at(chess.B7)
    with load_heuristic(name.upper()) as heuristic:
        assert heuristic(chess.Board()) == 0
        assert 80 <= heuristic(board) <= 120
