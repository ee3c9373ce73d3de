"""The functions that the kernel calls by address: a user's heuristic, and the tablebases."""

import ctypes

import chess
import pytest

from tests import boards
from tests.kernel.rig import deepen, new_searcher, new_thread
from uci_engine.core.scores import MATE_BOUND, MAX_EVAL
from uci_engine.evaluation.evaluator import Evaluator
from uci_engine.evaluation.weights import default_weights
from uci_engine.kernel import tablebase_probe
from uci_engine.native.cache import wait_for_kernel
from uci_engine.native.driver.compiled_evaluator import CompiledEvaluator

Hook = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_int64)


def address_of(hook):
    return ctypes.cast(hook, ctypes.c_void_p).value


def test_a_heuristic_is_the_whole_evaluation():
    indifferent, searcher = Hook(lambda worker, ply: 0), new_searcher()
    searcher.set_heuristic(address_of(indifferent))
    queen_up = chess.Board("4k3/8/8/8/8/8/8/Q3K3 w - - 0 1")
    assert deepen(searcher, queen_up, 4)[-1].score == 0
    searcher.set_heuristic(0)
    assert deepen(searcher, queen_up, 4)[-1].score > 500


@pytest.mark.parametrize("answer", [tablebase_probe.LOSS, 0, -1])
def test_the_tablebases_overrule_the_evaluation_and_are_asked_once(answer):
    hook, thread = Hook(lambda worker, ply: answer), new_thread()
    thread.worker.tablebase, thread.worker.tablebase_pieces = address_of(hook), 4
    board = chess.Board("4k3/8/8/3r3r/8/8/8/3QK3 w - - 0 1")
    thread.set_position(board)
    thread.set_root_moves([chess.Move.from_uci("d1h5")])
    for depth in (8, 9):
        score = thread.search(depth, None, lambda line: None).score
        assert MAX_EVAL < score < MATE_BOUND if answer == tablebase_probe.LOSS else score == 0
    assert thread.worker.tbhits == 1


def test_the_compiled_evaluator_agrees_with_the_plain_one():
    compiled, plain = CompiledEvaluator(wait_for_kernel(), default_weights()), Evaluator(default_weights())
    for board in boards.varied(100):
        assert compiled(board) == plain(board), board.fen()
