import re

import pytest

from tests.needs import ROOT
from tests.study.commands import run
from uci_engine.heuristics.loading import load_heuristic

DATA = ROOT / "tests" / "samples" / "datagen-v1"
SPOILT = """import chess\r
# Café rules\r
WEIGHTS = {"pawn": 100, "pieces": [900,  40, 60, -50], "spare": 2.5}\r
VALUES = [WEIGHTS["pawn"], *WEIGHTS["pieces"]]\r
def evaluate(board):\r
    score = 0\r
    for kind in range(1, 6):\r
        lead = len(board.pieces(kind, board.turn)) - len(board.pieces(kind, not board.turn))\r
        score += VALUES[kind - 1] * lead\r
    return score\r
"""
QUICK = ("--games", 160, "--positions", 2000, "--concurrency", 1)


def tune(folder, source, *arguments, status=0):
    (folder / "mine.py").write_bytes(source.encode("cp1252"))
    return run(
        "tune", "--weights", folder / "mine.py", "--out", folder / "tuned.py", *arguments, status=status
    )


@pytest.mark.parametrize(("returned", "form"), [("score", "compiled"), ("eval(repr(score))", "as Python")])
def test_spoilt_weights_are_mended_and_nothing_else_changes(tmp_path, returned, form):
    source = SPOILT.replace("return score", f"return {returned}")
    output = tune(tmp_path, source, *QUICK)
    assert form in output and "cannot pin down spare" in output
    tuned = (tmp_path / "tuned.py").read_bytes().decode("cp1252")
    assert re.sub(r"-?\d+", "", tuned) == re.sub(r"-?\d+", "", source)
    with load_heuristic(tmp_path / "tuned.py") as heuristic:
        pawn, knight, bishop, rook, queen, spare = heuristic.weights.values()
    assert (pawn, spare) == (100, 2.5)
    assert 150 < min(knight, bishop) <= max(knight, bishop) < rook < queen < 2000


def test_the_mended_heuristic_wins_the_match(tmp_path):
    tune(tmp_path, SPOILT, *QUICK)
    limits = ("--nodes", 300, "--games", 8, "--concurrency", 1, "--out", tmp_path / "match")
    output = run("match", tmp_path / "tuned.py", tmp_path / "mine.py", *limits)
    wins, losses = map(
        int, re.search(r"\+(\d+) =\d+ -(\d+)", output.split("tuned against mine")[-1]).groups()
    )
    assert wins > losses


def test_given_data_and_frozen_weights(tmp_path):
    assert "60 positions of 20 games" in tune(
        tmp_path, SPOILT, DATA, "--freeze", "pieces", "--concurrency", 1
    )
    assert b"[900,  40, 60, -50]" in (tmp_path / "tuned.py").read_bytes()


@pytest.mark.parametrize(
    ("source", "arguments", "cause"),
    [
        ("def evaluate(board): return 0", (), "has no weights to fit"),
        (SPOILT, ("--fit", "pwan"), "did you mean pawn"),
        (SPOILT, ("--out", "mine.py"), "this is an input"),
        (SPOILT, ("--out", "mine.py/tuned.py"), "cannot be written"),
        (SPOILT, ("--out", "tuned.toml"), "goes to a .py file"),
        (SPOILT + "WEIGHTS.update(pawn=90)", (), "pawn cannot be changed in the file"),
        (SPOILT.replace("board.turn", "chess.WHITE"), (), "scores for one colour"),
    ],
)
def test_a_fit_that_cannot_succeed_is_refused_with_its_cause(tmp_path, monkeypatch, source, arguments, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in tune(tmp_path, source, DATA, *arguments, status=1)
    assert [path.name for path in tmp_path.iterdir()] == ["mine.py"]
    assert (tmp_path / "mine.py").read_bytes() == source.encode("cp1252")
