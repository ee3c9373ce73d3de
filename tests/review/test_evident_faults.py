"""Faults of the move itself, where no count of material sets the two lines apart."""

import pytest

from tests.review.lines import why
from uci_engine.review.mistake_kinds import Kind, Lapse

OUTPOST = "r5k1/pp3ppp/5n2/5p2/3P4/4PP2/PP4PP/R4BK1 w"
TWO_TARGETS = "r2q2k1/pp2bppp/2p5/8/2B2Q2/8/PP3PPP/R5K1 w"


@pytest.mark.parametrize(
    ("fen", "best", "played", "text"),
    [
        (
            OUTPOST,
            "a3 a6",
            "f4 Ne4 a3 a6",
            "Stops guarding e4, and allows Ne4, which puts the knight on an outpost.",
        ),
        (
            "r2q2k1/pp1n1ppp/8/8/8/5P2/PP2Q1PP/R4BK1 w",
            "a3 a6",
            "f4 Nf6 a3 Ng4",
            "Weakens g4, where Black's knight comes in.",
        ),
        (
            "6k1/pp3ppp/8/4pr2/2Q5/8/PP3PPP/R5K1 w",
            "a3 a6",
            "g4 Rf4 Qe2",
            "Only drives the rook to f4, attacking the queen.",
        ),
        (
            "r5k1/pp1q1ppp/2n5/1B6/8/1Q6/PP3PPP/R5K1 w",
            "Bxc6 Qxc6 a3",
            "a4 Na5 Qc2 Qe7",
            "Fails to trade off the knight on c6, and allows Na5, attacking the queen.",
        ),
    ],
)
def test_the_reply_that_a_move_invites_is_named(fen, best, played, text):
    found = why(fen, (best, 0), (played, -120))
    assert (found.text, found.kind, found.lapse) == (text, Kind.POSITIONAL, Lapse.ALLOWED)


@pytest.mark.parametrize(
    ("fen", "played", "other"),
    [
        (OUTPOST, "f4 Ne4 a3 a6", "f4 Rc8 a3"),
        ("r2q2k1/pp1n1ppp/8/8/8/5P2/PP2Q1PP/R4BK1 w", "f4 Nf6 a3 Ng4", "f4 Rc8 a3"),
        ("6k1/pp3ppp/8/4pr2/2Q5/8/PP3PPP/R5K1 w", "g4 Rf4 Qe2", "g4 Rg5 h3"),
    ],
)
def test_a_reply_is_not_invited_if_another_does_as_well(fen, played, other):
    assert why(fen, ("a3 a6", 0), (played, -120), defence=(other, 120)).text == ""


@pytest.mark.parametrize(
    ("fen", "best", "played"),
    [(OUTPOST, "f4 Ne4", "a3 a6 f4 Ne4"), (TWO_TARGETS, "Qe3 b5 Bb3 Bd6", "h3 b5 Bb3 Bd6 Qe3")],
)
def test_a_reply_that_the_better_line_has_too_is_not_invited(fen, best, played):
    assert why(fen, (best, 0), (played, -120)).text == ""


def test_a_mere_order_of_moves_is_no_reason():
    fen = "r2q2k1/pp3ppp/2p5/3p4/4P3/5P2/PP2Q1PP/R3R1K1 b"
    assert why(fen, ("dxe4 fxe4 Qb6+ Kh1", 20), ("Qb6+ Kh1 a6", -100)).text == ""


def test_a_king_that_gives_up_the_opposition_is_why_an_ending_is_lost():
    found = why("4k3/8/8/8/3KP3/8/8/8 b", ("Kd8 Kd5 Kd7", 0), ("Ke7 Ke5 Kd7", -900))
    assert found.text == "Lets White take the opposition with Ke5; this turns a draw into a loss."


def test_a_pawn_that_the_better_move_holds_up_is_why_an_ending_is_lost():
    fen = "6k1/8/8/8/8/3b4/P5K1/4B3 b"
    found = why(fen, ("Bc4 a3 Kf7", 0), ("Bg6 Kf3 Kf7 Kf4 Ke6 a4 Kd6 a5 Kd5 a6", -500))
    assert found.text == "Lets White's a-pawn run, which Bc4 would hold up; this turns a draw into a loss."
