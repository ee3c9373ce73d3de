"""The Python API with a function as the heuristic, python-chess's limits, and Ctrl-C."""

import _thread
import functools
import linecache
import logging
import threading

import chess
import chess.engine
import pytest

from uci_engine import Engine, InputError, Limits

WEIGHTS = {"pawn": 100}
CELL = """import chess
VALUES = {chess.QUEEN: 900}
def helper(board, color):
    return sum(VALUES.get(p.piece_type, 1) for p in board.piece_map().values() if p.color == color)
def mine(board):
    return helper(board, board.turn) - helper(board, not board.turn)
"""
HANGING_QUEEN = chess.Board("4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1")


def pawns(board, bonus=0):
    return WEIGHTS["pawn"] * len(board.pieces(chess.PAWN, board.turn)) + bonus


def test_a_function_keeps_its_globals_and_its_closure(caplog, monkeypatch):
    caplog.set_level(logging.INFO)
    monkeypatch.setitem(WEIGHTS, "pawn", 10)
    bonus = 3
    for function in (lambda board: pawns(board) + bonus, functools.partial(pawns, bonus=3)):
        with Engine({"Heuristic": function}) as engine:
            assert engine.evaluate(chess.Board()) == 83
            engine.set_option("Heuristic Weights", "pawn=1")
            assert engine.search(chess.Board(), Limits(depth=2)).score.relative.score() == 11
    assert caplog.text.count("plays compiled") == 2


@pytest.mark.parametrize(("has_text", "news"), [(True, "mine plays compiled"), (False, "not kept the text")])
def test_a_function_from_a_notebooks_cell(caplog, monkeypatch, has_text, news):
    caplog.set_level(logging.INFO)
    notebook = {"__name__": "__main__"}
    if has_text:
        monkeypatch.setitem(linecache.cache, "<cell-1>", (0, None, CELL.splitlines(True), "<cell-1>"))
    exec(compile(CELL, "<cell-1>", "exec"), notebook)
    with Engine({"Heuristic": notebook["mine"]}) as engine:
        assert engine.search(HANGING_QUEEN, Limits(depth=3)).move.uci() == "e4d5"
    assert news in caplog.text


def test_a_function_that_cannot_be_used_is_refused_with_the_cause():
    lock = threading.Lock()
    with Engine() as engine:
        with pytest.raises(InputError, match="cannot be copied"):
            engine.set_option("Heuristic", lambda board: lock.locked())
        with pytest.raises(InputError, match=r"test_engine_heuristics\.py:\d+: raises ZeroDivisionError"):
            engine.set_option("Heuristic", lambda board: 1 / 0)
        assert engine.evaluate(HANGING_QUEEN) < -300


def test_a_limit_of_python_chess_is_taken():
    with Engine() as engine:
        assert engine.search(chess.Board(), chess.engine.Limit(depth=3)).depth == 3
        assert engine.search(chess.Board(), chess.engine.Limit(time=0.01)).move
        assert engine.search(chess.Board(), chess.engine.Limit(white_clock=0.2, black_clock=1e6)).move
        with pytest.raises(InputError, match="limits must be"):
            engine.search(chess.Board(), 3)


@pytest.mark.parametrize("options", [{}, {"Heuristic": "material"}])
def test_ctrl_c_ends_an_endless_search_and_leaves_the_engine_usable(options):
    timer = threading.Timer(0.2, _thread.interrupt_main)
    with Engine(options) as engine:
        with pytest.raises(KeyboardInterrupt):
            engine.search(chess.Board(), Limits(), lambda result: result.depth == 1 and timer.start())
        assert engine.search(HANGING_QUEEN, Limits(depth=3)).move.uci() == "e4d5"
