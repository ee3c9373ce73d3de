"""Single decisions of the search, run as plain Python on the kernel's structs."""

import chess
import pytest

from tests.kernel.rig import new_thread
from uci_engine.core.scores import MATE, TABLEBASE_WIN
from uci_engine.kernel.move_encoding import NO_MOVE
from uci_engine.kernel.pruning import null_move_allowed, reverse_futility_prunes, tt_doubts_null_move
from uci_engine.kernel.state import TTEntry, frame_at
from uci_engine.kernel.transposition import EXACT, LOWER, UPPER, bound_decides, probe_tt, store_tt
from uci_engine.native.driver.search_thread import encode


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


@pytest.mark.parametrize(("pawn", "prunes"), [("2p5", False), ("7p", True)])
def test_reverse_futility_needs_a_greater_lead_while_a_piece_is_threatened(pawn, prunes):
    thread = new_thread()
    thread.set_position(chess.Board(f"4k3/8/8/{pawn}/3N4/8/PP6/4K3 w"))
    margins = thread.worker.margins
    thread.root.best_guess = thread.root.static_eval = thread.root.raw_eval = margins.reverse_futility_per_ply
    assert reverse_futility_prunes(thread.worker, thread.root, 1, 0) == prunes
    assert reverse_futility_prunes(thread.worker, thread.root, 1, -margins.reverse_futility_threat)


@pytest.mark.parametrize(("move", "doubted"), [("d4c6", True), ("d4e6", False), ("d4b3", False)])
def test_no_null_move_where_the_tt_move_takes_a_piece(move, doubted):
    thread = new_thread()
    thread.set_position(chess.Board("4k3/8/2b1p3/8/3N4/8/PP6/4K3 w"))
    entry = thread.root.tt_entry
    entry.move, entry.score, entry.bound = encode(chess.Move.from_uci(move)), 100, LOWER
    assert tt_doubts_null_move(thread.root, 0) == doubted
