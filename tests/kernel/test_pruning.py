"""Single decisions of the search, run as plain Python on the kernel's structs."""

import chess
import pytest

from tests.kernel.rig import new_thread
from uci_engine.core.scores import MATE, TABLEBASE_WIN
from uci_engine.kernel.move_encoding import NO_MOVE
from uci_engine.kernel.pruning import null_move_allowed
from uci_engine.kernel.state import TTEntry, frame_at
from uci_engine.kernel.transposition import EXACT, LOWER, UPPER, bound_decides, probe_tt, store_tt


@pytest.mark.parametrize("win", [MATE, TABLEBASE_WIN])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_win_found_at_one_ply_is_as_far_from_its_position_at_another(win, sign):
    thread = new_thread()
    thread.set_position(chess.Board())
    store_tt(thread.worker, thread.root, 6, 4, NO_MOVE, sign * (win - 9), EXACT)
    probe_tt(thread.worker, thread.root, 2)
    assert thread.root.tt_entry.score == sign * (win - 5)


@pytest.mark.parametrize(
    ("fen", "allowed"), [("4k3/8/8/8/8/8/PP6/N3K3 w", True), ("n3k3/8/8/8/8/8/PP6/4K3 w", False)]
)
def test_no_null_move_with_only_pawns_left(fen, allowed):
    thread = new_thread()
    thread.set_position(chess.Board(fen))
    thread.root.static_eval = thread.root.best_guess = 1000
    frame_at(thread.worker, -1).move = 1
    assert null_move_allowed(thread.worker, 0, 8, 0) == allowed


@pytest.mark.parametrize(("bound", "decides"), [(LOWER, [True, False]), (UPPER, [False, True])])
def test_a_bound_decides_only_on_its_own_side(bound, decides):
    entry = TTEntry()
    entry.score, entry.bound = 50, bound
    assert [bound_decides(entry, beta) for beta in (50, 51)] == decides
