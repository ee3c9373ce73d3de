import re

import pytest

from tests.study.commands import run
from uci_engine.heuristics.loading import BUILT_IN

SOURCE = """import chess, random
def evaluate(board):
    def count(color):
        return sum(value * len(board.pieces(piece, color)) for piece, value in enumerate([1, 3, 3, 5, 9], 1))
    white = 100 * (count(chess.WHITE) - count(chess.BLACK))
    mover = white if board.turn else -white
    {}
"""
PAWN_RANKS = "sum(chess.square_rank(s) for s in board.pieces(chess.PAWN, board.turn))"  # not turned for Black


@pytest.fixture(autouse=True)
def fewer_positions(monkeypatch):
    monkeypatch.setattr("uci_engine.heuristics.checks.SAMPLE_EVERY", 31)


@pytest.mark.parametrize(
    ("body", "slips"),
    [
        ("return white", {"view": "White's view"}),
        ("return -white", {"view": "Black's view"}),
        ("return -mover", {"view": "just moved"}),
        (f"return mover + {PAWN_RANKS}", {"colours": "unequally"}),
        ("return mover + 10 * board.turn", {"colours": "unequally"}),
        ("return mover + random.randrange(50)", {"colours": "cannot be compared"}),
        ("return mover / 100", {"scale": "too small to be centipawns; multiply the score by about 100"}),
        ("return mover * 20", {"scale": "too large"}),
        ("return white / 10000", {"view": "White's view", "scale": "too small"}),
        ("return 0", {"view": "nothing", "scale": "too small"}),
        ("board.push(chess.Move.null()); return mover", {"behaviour": "mine.py:7: changes the board"}),
        ("return None if board.is_check() else mover", {"behaviour": "mine.py:7: returns None.*position"}),
        ("return (", {"behaviour": "mine.py:7: does not parse"}),
    ],
)
def test_each_slip_is_caught_and_no_other_is_claimed(tmp_path, body, slips):
    (tmp_path / "mine.py").write_text(SOURCE.format(body))
    found = dict(re.findall(r"SLIP +(\w+) +(.*)", run("check-heuristic", tmp_path / "mine.py", status=1)))
    assert found.keys() == slips.keys()
    assert all(re.search(slips[topic], text) for topic, text in found.items())


def test_the_examples_pass_and_are_timed():
    output = run("check-heuristic", *BUILT_IN)
    assert output.count("calls a second") == len(BUILT_IN)
    assert output.endswith("No slips found.\n")


def test_one_missing_file_does_not_hide_the_others():
    output = run("check-heuristic", "nowhere.py", "material", status=1)
    assert "nowhere.py: no such file" in output
    assert "a queen is worth 900" in output
