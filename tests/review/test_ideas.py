"""What a reason says of the reply or the better move, where no material is sure to change hands."""

import pytest

from tests.review.lines import fen_after, why


@pytest.mark.parametrize(
    ("fen", "best", "played"),
    [
        ("r5k1/pp3ppp/2n5/2p1p3/4P3/3P1Q2/PP3PPP/6K1 w", "Qd1 a6", "h3 Nd4 Qg3"),
        ("r3k3/pp3ppp/8/8/8/2N5/PP3PPP/6K1 w", "Nb5 Kd7", "a3 a6"),
        (fen_after("e4 e5 Bc4 Nc6"), "Qh5 g6", "a3 Nf6"),
        ("4r1k1/p4ppp/8/8/8/7P/P4PP1/2R3K1 w", "Kf1 g6 g3 Kg7", "Rb1 Rc8 g3 Rc2 a4 g6"),
    ],
    ids=["an outpost", "a threat to fork", "a threat of mate", "a plan"],
)
def test_a_quiet_aim_or_a_threat_that_is_parried_is_no_reason(fen, best, played):
    assert why(fen, (best, 0), (played, -90)).text == ""


def test_the_other_way_to_take_is_told_by_what_else_it_does():
    fen = "3q2k1/pp3ppp/5n2/6p1/7P/8/PP1B1PP1/2Q3K1 w"
    found = why(fen, ("Bxg5 a6", 100), ("hxg5 Nd5", 0))
    assert found.text == "Takes the wrong way: Bxg5 also pins the knight on f6 to the queen."


def test_a_queen_that_offers_a_trade_forks_nothing():
    fen = "6k1/7p/5q2/8/8/4b2P/6P1/3Q3K w"
    assert "fork" not in why(fen, ("Qf3 Qe7 g3", 0), ("Kh2 h6", -150)).text


def test_a_check_that_is_uncovered_is_named_though_the_pawn_that_moves_is_attacked():
    fen = "8/7p/8/8/1k6/1rpK3P/8/2R5 b"
    found = why(fen, ("c2+ Kd2 Ra3", 1000), ("Ra3 Kd4", 0))
    assert found.text == "Misses c2+, which uncovers a check; this turns a win into a draw."


def test_a_king_that_is_let_in_is_why_an_ending_is_lost():
    fen = "8/8/1p6/p1p5/P1P2k2/1P1K4/8/8 w"
    found = why(fen, ("Ke2 Ke4", 0), ("Kc2 Ke3 Kc3", -2000))
    assert found.text == (
        "Allows Ke3, which brings the king deeper into White's half; this turns a draw into a loss."
    )


def test_a_pawn_ending_is_not_traded_down_to():
    fen = "8/p7/2k3p1/5p1p/8/3K2PP/P7/8 w"
    assert "pawn ending" not in why(fen, ("a4 a5", -100), ("g4 hxg4 hxg4 a5", -500)).text
