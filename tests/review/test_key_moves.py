"""A move is named only if it makes the difference, and by what it really threatens."""

import chess

from tests.review.lines import GivenProbes, compared, why
from uci_engine.core.scores import MATE
from uci_engine.review.contrast import Contrast
from uci_engine.review.key_moves import point_of
from uci_engine.review.playout import Playout
from uci_engine.review.probes import Probes
from uci_engine.search.limits import Limits

PIN = "3q2k1/pp3ppp/5n2/8/8/8/PP1B1PPP/2Q3K1 w"
BACK_RANK = "3r2k1/pp3ppp/8/8/8/7P/PP2QPP1/2R3K1 w"


def point(fen, best, follow_up):
    lines = compared(fen, (best, 200), ("a3 a6", -50))
    return point_of(Contrast(chess.Board(fen), lines, GivenProbes(fen, follow_up=follow_up)), 0, 3).words


def test_a_better_move_is_not_praised_if_any_other_does_as_well():
    lines = ("Bg5 a6", 0), ("a3 a6", -90)
    assert "pins" in why(PIN, *lines, defence=("h3 a6", -70)).text
    assert why(PIN, *lines, defence=("Kf1 a6", -5)).text == ""


def test_another_order_of_the_same_moves_is_no_other_idea():
    assert "pins" in why(PIN, ("Bg5 a6", 0), ("a3 a6", -90), defence=("Kf1 a6 Bg5", -5)).text


def test_a_quiet_move_is_told_by_its_threat():
    assert point(BACK_RANK, "Re1 h6", ("Re1", "Qe8+ Rxe8 Rxe8#", MATE - 3)) == "threatens mate by Qe8+"


def test_a_threat_to_trap_a_piece_names_it():
    fen = "r5k1/ppp2ppp/1b6/8/2P5/8/PP3PPP/3R2K1 w"
    assert point(fen, "b4 a6", ("b4", "c5 Kf8 cxb6 axb6 h3", 200)) == "threatens to trap the bishop with c5"


def test_the_search_finds_what_a_move_threatens(engine):
    board = chess.Board(BACK_RANK)
    line = Playout(board, compared(BACK_RANK, ("Re1 h6", 0), ("a3 a6", 0)).best.pv)
    threat = Probes(engine, board, 900, Limits(nodes=20_000)).threat_after(line, 0, 900)
    assert threat.text == "White threatens a back-rank mate in 2, starting with Qe8+."
