import random

import chess
import pytest

from tests.review.lines import line
from uci_engine.core.piece_points import PIECE_POINTS
from uci_engine.review.playout import Playout
from uci_engine.review.trades import extra_men, trades_along


@pytest.mark.parametrize(
    ("fen", "moves", "words"),
    [
        ("1q1r2k1/8/8/8/8/8/3R4/4K2R w - -", "Rd1 Rxd1+ Kxd1 Qb1+ Ke2 Qxh1", "the rook"),
        ("3rk3/8/8/3p4/8/8/8/3RK3 w - -", "Rxd5 Rxd5", "a rook for a pawn"),
        ("3rk3/8/8/3n4/8/1B6/8/3QK3 w - -", "Bxd5 Rxd5 Qd4 Rxd4", "the queen"),
        ("3rk3/8/5n2/3B4/8/2N5/8/4K3 b - -", "Nxd5 Nxd5 Rxd5", "a piece"),
        ("4k3/8/8/8/1p6/8/P7/4K3 w - -", "a4 bxa3", "a pawn"),
        ("1r2k3/P7/8/8/8/8/8/4K3 w - -", "a8=Q Rxa8", "a pawn"),
    ],
)
def test_material_is_counted_as_players_do(fen, moves, words):
    assert trades_along(Playout(chess.Board(fen), line(fen, moves, 0).pv), chess.BLACK)[-1].words == words


def test_a_bishop_matches_a_knight():
    board = chess.Board("1nb1k3/ppp5/8/8/8/8/PP6/R3KB2 w - -")
    assert extra_men(board, chess.WHITE) == "a rook"
    assert extra_men(board, chess.BLACK) in ("a knight and a pawn", "a bishop and a pawn")


def test_every_man_is_followed_and_the_men_taken_add_up():
    rng = random.Random(1)
    for _ in range(30):
        start = chess.Board.from_chess960_pos(rng.randrange(960))
        end = start.copy()
        while end.ply() < 60 and (moves := [move for move in end.legal_moves if not move.promotion]):
            special = [move for move in moves if end.is_castling(move)] or list(filter(end.is_capture, moves))
            end.push(rng.choice(special or moves))
        playout = Playout(start, end.move_stack)
        for square, piece in end.piece_map().items():
            assert start.piece_at(playout.home(square, end.ply())) == piece
        trade = trades_along(playout, chess.WHITE)[-1]
        won, given = (sum(PIECE_POINTS[man.piece] for man in men) for men in (trade.won, trade.given))
        assert won - given == trade.balance


def test_castling_moves_the_rook_too():
    fen = "4k3/8/8/8/8/8/8/4K2R w K -"
    assert Playout(chess.Board(fen), line(fen, "O-O", 0).pv).follow(chess.H1, 0, 1) == chess.F1


def test_two_rooks_for_the_queen_are_no_gain():
    fen = "r2r2k1/5pp1/7p/8/8/3Q4/8/3R2K1 w"
    trades = trades_along(Playout(chess.Board(fen), line(fen, "Qxd8+ Rxd8 Rxd8+ Kh7", 0).pv), chess.WHITE)
    assert (trades[-1].balance, trades[-1].is_mere_imbalance) == (1, True)
