"""The Python API."""

import re
import threading

import chess
import chess.engine
import chess.variant
import pytest

from tests.needs import ROOT
from uci_engine import Engine, InputError, Limits

E4 = chess.Move.from_uci("e2e4")


@pytest.fixture(params=["Compiled", "AlphaBeta"])
def engine(request):
    with Engine({"Search": request.param}) as engine:
        yield engine


def test_a_search_reports_each_iteration_and_leaves_the_board(engine):
    board, seen = chess.Board(), []
    board.push(E4)
    result = engine.search(board, Limits(depth=3), seen.append)
    assert [iteration.depth for iteration in seen] == [1, 2, 3]
    assert result.pv == seen[-1].pv
    assert (result.move, result.ponder) == result.pv[:2]
    assert result.score.black() == chess.engine.Cp(result.lines[0].value)
    assert board.variation_san(result.pv).startswith("1...")
    assert board.move_stack == [E4]


def test_mates_and_finished_games(engine):
    board = chess.Board("6k1/8/6K1/8/8/8/8/R7 w - - 0 1")
    result = engine.search(board, Limits(depth=2))
    assert (result.score.white(), result.ponder) == (chess.engine.Mate(1), None)
    board.push(result.move)
    result = engine.search(board, Limits(depth=2))
    assert (result.move, result.pv, result.score.black()) == (None, (), chess.engine.Mate(0))


def test_a_new_game_repeats_a_search_by_nodes(engine):
    first = engine.search(chess.Board(), Limits(nodes=1500))
    engine.new_game()
    second = engine.search(chess.Board(), Limits(nodes=1500))
    assert (first.lines, first.nodes) == (second.lines, second.nodes)


def test_stop_from_another_thread_and_not_for_a_later_search(engine):
    stopper = threading.Timer(0, engine.stop)
    result = engine.search(chess.Board(), Limits(), lambda result: result.depth == 1 and stopper.start())
    assert result.move
    engine.stop()
    assert engine.search(chess.Board(), Limits(depth=2)).depth == 2


def test_no_thread_is_started_without_a_deadline(engine, monkeypatch):
    monkeypatch.setattr("uci_engine.play.interruptible._BRIEF_SECONDS", 60)  # however busy the machine is
    monkeypatch.setattr(threading.Thread, "start", pytest.fail)
    assert engine.search(chess.Board(), Limits(nodes=300)).move


def test_the_engine_refuses_changes_during_a_search_and_survives_a_raising_callback(engine):
    with pytest.raises(RuntimeError, match="searching"):
        engine.search(chess.Board(), Limits(depth=3), lambda result: engine.set_option("Hash", 1))
    assert engine.search(chess.Board(), Limits(depth=1)).move


def test_close_is_refused_within_a_search_but_ends_one_from_another_thread(engine):
    with pytest.raises(RuntimeError, match="searching"):
        engine.search(chess.Board(), Limits(depth=3), lambda result: engine.close())
    closer = threading.Thread(target=engine.close)
    assert engine.search(chess.Board(), Limits(), lambda result: result.depth == 1 and closer.start()).move
    closer.join()


def test_root_moves(engine):
    assert engine.search(chess.Board(), Limits(depth=2, root_moves=[E4])).move == E4
    limits = Limits(depth=2, root_moves=chess.Board().generate_legal_moves(chess.BB_A2))
    assert [engine.search(chess.Board(), limits).move.from_square for _ in range(2)] == [chess.A2] * 2
    with pytest.raises(InputError, match="e2e4"):
        engine.search(chess.Board().mirror(), Limits(depth=1, root_moves=[E4]))


def test_rights_that_cannot_exist_never_reach_the_search(engine):
    board = chess.Board("4k3/8/8/4P3/8/8/8/4K3 w KQkq d6 0 1")
    engine.set_option("MultiPV", 256)
    assert len(engine.search(board, Limits(depth=1)).lines) == 6


@pytest.mark.parametrize("board", [chess.Board(None), chess.variant.AtomicBoard()])
def test_a_meaningless_board_is_refused(engine, board):
    with pytest.raises(InputError):
        engine.search(board, Limits(depth=1))


@pytest.mark.parametrize(
    "limit",
    [
        {"depth": 0},
        {"nodes": 1.5},
        {"movetime": float("nan")},
        {"white_time": "1"},
        {"root_moves": ["e2e4"]},
        {"root_moves": E4},
    ],
)
def test_bad_limits_are_refused(limit):
    with pytest.raises(InputError, match=next(iter(limit))):
        Limits(**limit)


def test_a_failing_heuristic_raises(tmp_path):
    (tmp_path / "mine.py").write_text("def evaluate(board):\n    return 1 / board.turn\n")
    with Engine({"Heuristic": tmp_path / "mine.py"}) as engine, pytest.raises(InputError, match=r"mine\.py"):
        engine.search(chess.Board(), Limits(depth=1))


def test_the_examples_in_the_manual_run(capsys):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "api.md").read_text(), re.DOTALL)
    exec("\n".join(examples), {})
    assert "PovScore" in capsys.readouterr().out
