"""Compiled code gives what Python and python-chess give, or else leaves the position to them."""

import functools
import math
import runpy
from pathlib import Path

import chess
import pytest

from tests.boards import after, played, scattered
from uci_engine.heuristics.boards import board_of, fields_of, pack_boards
from uci_engine.heuristics.compiler.compiled import CompiledHeuristic
from uci_engine.heuristics.compiler.machine_code import build_code
from uci_engine.heuristics.compiler.snapshot import CodeSnapshot
from uci_engine.heuristics.compiler.translator import translate

SAMPLES = {path.stem: runpy.run_path(str(path)) for path in Path(__file__).with_name("samples").glob("*.py")}
RARE = [
    after("f2f3 e7e5 g2g4 d8h4"),
    chess.Board("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"),
    chess.Board("8/8/8/KPp4r/8/8/8/7k w - c6 0 1"),  # en passant would bare the king
    chess.Board("8/8/8/2k5/3Pp3/8/8/4K3 b - d3 0 1"),  # en passant takes the checker
    chess.Board("r3k2r/1P6/8/8/8/5n2/6p1/R3K2R w KQkq - 0 1"),
    chess.Board("r3k2r/8/8/8/8/8/1p6/R3K2R w KQkq - 0 1"),
    chess.Board("4k3/8/8/8/8/8/8/rRK4R w HB - 0 1", chess960=True),  # the rook shields the king's target
    chess.Board("1r4kr/6p1/8/8/8/8/8/R4KR1 w GAhb - 0 1", chess960=True),
]


def cases(sample):
    return [name for name in SAMPLES[sample] if name.startswith("case_")]


@functools.cache
def boards():
    return [*RARE, *played(160), *scattered(25, 5), *scattered(25, 30)]


@functools.cache
def compiled(sample):
    """One program for the whole file, in which the move number chooses the case."""
    functions = [SAMPLES[sample][name] for name in cases(sample)]
    weights = functions[0].__globals__.get("WEIGHTS")
    program = translate(CodeSnapshot(lambda board: functions[board.fullmove_number - 1](board), weights))
    return CompiledHeuristic(program, build_code(program))


def both_forms(sample, name):
    """Each position, with its compiled score and its score in Python; None if it defers or goes wrong."""
    number = cases(sample).index(name) + 1
    rows = [(*fields_of(board)[:-1], number) for board in boards()]
    scores = compiled(sample).scores(pack_boards(map(board_of, rows)), lambda index, status: math.nan)
    for row, score in zip(rows, scores, strict=True):
        board = board_of(row)
        try:
            expected = SAMPLES[sample][name](board)
        except Exception:
            expected = None
        is_sound = type(expected) in (int, float) and math.isfinite(expected) and fields_of(board) == row
        yield board_of(row).fen(), None if math.isnan(score) else score, expected if is_sound else None


@pytest.mark.parametrize(
    ("sample", "name"), [(sample, name) for sample in ("board_calls", "language") for name in cases(sample)]
)
def test_the_subset_agrees_with_python(sample, name):
    results = list(both_forms(sample, name))
    for fen, score, expected in results:
        assert score == pytest.approx(expected, abs=1e-9), fen
        assert expected is not None
    assert len({expected for _, _, expected in results}) > 1


@pytest.mark.parametrize("name", cases("slips"))
def test_whatever_goes_wrong_is_left_to_python(name):
    results = list(both_forms("slips", name))
    for fen, score, expected in results:
        assert score is None or score == pytest.approx(expected), fen
    assert {score is None for _, score, _ in results} == {True, False}
