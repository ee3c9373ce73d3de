"""What is refused and why, what is cached, and what a new weight costs."""

import runpy

import chess
import pytest

from uci_engine.heuristics.boards import pack_boards
from uci_engine.heuristics.compiler import pipeline, verification
from uci_engine.heuristics.compiler.refusal import Refusal
from uci_engine.heuristics.compiler.snapshot import CodeSnapshot
from uci_engine.heuristics.loading import BUILT_IN, heuristic_path

HEAD = """import chess, random, numpy as np
CACHE, ARRAY, BYTES, calls = {}, np.zeros(64), np.zeros(64, np.int8), 0
def deeper(n): return deeper(n - 1) if n else 0
def evaluate(board):
    global calls
    king = board.king(True)
    """
WEIGHTED = """import chess
WEIGHTS = {{"pawn": {}, "files": [1, 2]}}
DOUBLE = 2 * WEIGHTS["pawn"]
def evaluate(board):
    pawns = len(board.pieces(chess.PAWN, True))
    return pawns * WEIGHTS["pawn"] + round(DOUBLE) + WEIGHTS["files"][board.turn]
"""


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("UCI_ENGINE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(verification, "POSITIONS", 150)


@pytest.fixture
def load(tmp_path):
    def load(text):
        path = tmp_path / f"mine{len(list(tmp_path.iterdir()))}.py"
        path.write_text(text)
        function = runpy.run_path(str(path))["evaluate"]
        return CodeSnapshot(function, function.__globals__.get("WEIGHTS")), function

    return load


def at_the_start(compiled):
    return compiled.scores(pack_boards([chess.Board()]), None)[0]


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_built_in_heuristics_compile(load, name):
    assert at_the_start(pipeline.compile_heuristic(*load(heuristic_path(name).read_text()))) == 0


@pytest.mark.parametrize(
    ("slip", "line", "reason", "advice"),
    [
        ("return len(board.fen())", 7, "`board.fen()` is outside", "piece_map()"),
        ("return len(str(board))", 7, "`str(board)` is outside", "piece_map()"),
        ("return random.random()", 7, "`random.random()`", "noise"),
        ("return (ARRAY * 2)[king]", 7, "`ARRAY * 2`", "plain lists"),
        ("return ARRAY.sum()", 7, "`ARRAY.sum", "plain lists"),
        ("return BYTES[king]", 7, "`BYTES[king]`", "int64"),
        ("return len(ARRAY[board.turn])", 7, "other than an int", "int(index)"),
        ("return len(str(king - 64))", 7, "text of a negative", "numbers"),
        ("CACHE[king] = 1", 7, "outlasts the call", "from the board alone"),
        ("calls += 1", 7, "global variable calls", "local variable"),
        ("if king == 9: print(king)", 7, "`print(king)`", "__main__"),
        ("return deeper(king)", 3, "deeper() calls itself", "loop"),
        ("moves = iter(range(king)); return sum(moves) + sum(moves)", 7, "more than once", "list"),
        ("with open('log') as log: pass", 7, "`with open", "top level"),
        ("return (king + 9) ** 40 % 7", 7, "outgrow 64 bits", "floats"),
        ("while king >= 0: pass", 7, "runs for very long", "ends"),
    ],
)
def test_a_refusal_gives_the_line_the_reason_and_advice(load, slip, line, reason, advice):
    with pytest.raises(Refusal) as caught:
        pipeline.compile_heuristic(*load(HEAD + slip))
    assert caught.value.line == line
    assert reason in caught.value.reason
    assert advice in caught.value.advice


def test_code_that_differs_from_python_is_neither_used_nor_kept(load, tmp_path):
    with pytest.raises(Refusal, match=r"would score \d+ rather than"):
        pipeline.compile_heuristic(*load(HEAD + "return next(iter({63, king}))"))
    assert not list((tmp_path / "cache").glob("*heuristic*"))


def test_an_edited_weight_or_comment_needs_no_compile(load, monkeypatch):
    assert at_the_start(pipeline.compile_heuristic(*load(WEIGHTED.format(100)))) == 1002
    monkeypatch.setattr(pipeline, "build_code", None)
    assert at_the_start(pipeline.compile_heuristic(*load("# tuned\n" + WEIGHTED.format(90)))) == 902


def test_code_is_not_reused_for_numbers_that_it_took_to_be_whole(load):
    snapshot, function = load(WEIGHTED.format(100))
    compiled = pipeline.compile_heuristic(snapshot, function)
    weights = function.__globals__["WEIGHTS"]
    weights["files"][1] = 0.25
    assert at_the_start(compiled.with_numbers_of(CodeSnapshot(function, weights))) == 1000.25
    function.__globals__["DOUBLE"] = 0.25
    assert compiled.with_numbers_of(CodeSnapshot(function, weights)) is None
