"""What a move does, as `explain` says it of the best move."""

import chess
import pytest

from tests.review.lines import fen_after, line
from uci_engine.review.move_aims import aims_of
from uci_engine.review.playout import Playout


@pytest.mark.parametrize(
    ("fen", "moves", "words"),
    [
        ("6k1/1p2n1pp/p4p2/8/8/7P/PP3PP1/2R3K1 w", "Rc7 Nf5 h4", "brings the rook to the seventh rank"),
        ("r5k1/pp3ppp/3p4/4p3/4P3/2N5/PP3PPP/R5K1 w", "Nd5 a6", "puts the knight on an outpost"),
        ("8/p4k2/6p1/7p/3K3P/6P1/P7/8 w", "Kd5 Ke7", "brings the king into Black's half"),
        ("r5k1/5pp1/1P5p/8/8/7P/1R3PP1/6K1 w", "b7 Rb8", "brings the b-pawn one step from queening"),
        ("6k1/6pp/8/8/P7/8/6KP/8 w", "a5 Kf8", "sets the passed a-pawn running"),
        ("1r4k1/5pp1/7p/R7/8/8/6P1/5K2 b", "Rb1+ Kf2 Rb2+ Kf3 Rb3+ Kf4", "starts a series of checks"),
        ("3r2k1/pp1q1pp1/7p/8/8/2R4P/PP2QPP1/6K1 b", "Qd1+ Qxd1 Rxd1+ Kh2", "forces a trade of queens"),
        ("r5k1/pp3ppp/8/4p3/3n4/4B3/PP3PPP/R5K1 w", "Bxd4 exd4 Kf1", "trades off the strong knight on d4"),
        ("3r2k1/pp1r1pp1/7p/8/8/5B1P/PP3PP1/2RR2K1 w", "Rxd7 Rxd7 a3", "trades pieces while ahead"),
        ("r3k2r/pp1n1ppp/8/1B2q3/8/7P/PP3PP1/2Q2RK1 w", "Bxd7+ Kxd7 a3", "draws the king out to d7"),
        ("r3k3/pp3ppp/8/8/8/2N5/PP3PPP/6K1 w", "Nb5 Kd7", "threatens the fork Nc7+"),
        ("r2q2k1/pp3p1p/6p1/8/7P/8/PP2QPP1/6KR w", "h5 a6", "strikes at the pawns in front of the king"),
        (fen_after("d4 Nh6"), "Bxh6 gxh6", "doubles Black's pawns"),
        (fen_after("e4 e5 Nc3 Nf6 Bb5"), "c6 Be2 d5", "drives the bishop on b5 back to e2"),
        (fen_after("e4 e5 Bc4 Nc6"), "Qh5 g6", "threatens mate on f7"),
        (
            fen_after("e4 e5 Nf3 Nc6 Bc4 Bc5 Nc3 a6 a3 Na5"),
            "Bxf7+ Kxf7 Nxe5+ Ke6 Ng6",
            "draws the king out with a sacrifice",
        ),
    ],
)
def test_the_most_forceful_aim_comes_first(fen, moves, words):
    assert aims_of(Playout(chess.Board(fen), line(fen, moves, 0).pv))[0].words == words
