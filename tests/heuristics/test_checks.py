import re

import chess
import pytest

from tests.study.commands import run
from uci_engine.evaluation.terms import GROUPS
from uci_engine.heuristics.loading import BUILT_IN, load_heuristic
from uci_engine.study.misjudgements import Gaps, Survey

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
    output = run("check-heuristic", *BUILT_IN, "--positions", 0)
    assert output.count("calls a second") == len(BUILT_IN)
    assert output.endswith("No slips found.\n")


def test_one_missing_file_does_not_hide_the_others():
    output = run("check-heuristic", "nowhere.py", "material", "--positions", 0, status=1)
    assert "nowhere.py: no such file" in output
    assert "a queen is worth 900" in output


def test_it_shows_what_a_heuristic_lacks(tmp_path):
    (tmp_path / "mine.py").write_text(
        SOURCE.replace("[1, 3, 3, 5, 9]", "[1, 9, 1, 2, 9]").format("return mover")
    )
    output = run("check-heuristic", tmp_path / "mine.py", "--positions", 2)
    assert re.search(r"gap:\n +\d+%  Piece values", output)
    cases = re.findall(
        r"to move: (.*)\n(?:.*\n){9} +The heuristic +(\S+)\n +Deep search +(\S+).*\n.* by ", output
    )
    assert len(cases) == 2
    with load_heuristic(tmp_path / "mine.py") as heuristic:
        for fen, own, deep in cases:
            board = chess.Board(fen)
            assert float(own) == heuristic(board) / (100 if board.turn else -100)
            assert float(own) != float(deep)


def test_the_first_lesson_is_the_group_that_was_taken_out(monkeypatch):
    monkeypatch.setattr("uci_engine.study.misjudgements.SAMPLE_EVERY", 16)
    survey = Survey()

    class Lacking:
        def scores(self, boards):
            for_white = survey.terms.sum(axis=1) - survey.groups[:, GROUPS.index("passed_pawns")]
            return [score if board.turn else -score for score, board in zip(for_white, boards, strict=True)]

    assert Gaps(survey, Lacking()).lessons()[0].group == "passed_pawns"
