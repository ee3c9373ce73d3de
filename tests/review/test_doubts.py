"""A reason that is true of the move's line, but not why the move is bad, is left unsaid."""

import pytest

from tests.review.lines import why

LOOSE_PAWN = "r5k1/pp3ppp/5n2/8/4P3/7P/PP3PP1/R4BK1 w"
FREE_PAWN = "rq3rk1/pp3ppp/8/4p3/8/5N2/PP2QPPP/R4RK1 w"
MISSED = "Misses Nxe5, which takes the pawn on e5."
DROPPED = "Drops the pawn on e4, which hangs to Nxe4."


def test_a_piece_is_not_blamed_if_one_of_two_must_fall():
    fen = "6k1/1r3ppp/8/2p1p3/1N3N2/7P/5PP1/R5K1 w"
    assert why(fen, ("Nfd3 cxb4 Nxe5 h6 Rb1", -100), ("Nc2 exf4 h4 h6 g3", -330)).text == ""


@pytest.mark.parametrize(("value", "text"), [(120, ""), (0, DROPPED)])
def test_a_pawn_is_blamed_only_if_the_reply_needs_it(value, text):
    found = why(LOOSE_PAWN, ("f3 h6", 0), ("a3 Nxe4 b4 h6", -120), defence=("a3 Rd8 f3 h6", value))
    assert found.text == text


@pytest.mark.parametrize(("value", "text"), [(0, ""), (-200, DROPPED)])
def test_a_pawn_is_blamed_only_if_taking_it_fails_after_the_better_move(value, text):
    found = why(LOOSE_PAWN, ("Re1 h6 f3", 0), ("a3 Nxe4 b4 h6", -120), defence=("Re1 Nxe4 b4 h6", value))
    assert found.text == text


@pytest.mark.parametrize(
    ("value", "text"), [(-10, ""), (-150, "Allows b5, which drives the bishop on c4 back to b3.")]
)
def test_an_idea_is_blamed_only_if_the_better_move_spoils_it(value, text):
    fen = "r2q2k1/pp3ppp/2p5/8/2B5/8/PP3PPP/R3Q1K1 w"
    assert why(fen, ("Qe3 a6", 0), ("h3 b5 Bb3 h6", -120), defence=("Qe3 b5 Bb3", value)).text == text


@pytest.mark.parametrize(
    ("best", "text"),
    [
        ("Nxe5 Re8 Nd3 Re2 a3 Rxb2", ""),
        ("a3 a6", "Puts the knight on the edge of the board, where it does little."),
    ],
)
def test_a_positional_fault_is_not_blamed_beside_a_capture_that_was_missed(best, text):
    assert why("r5k1/pp3ppp/8/4p3/8/5N2/PP3PPP/R5K1 w", (best, 0), ("Nh4 a6", -100)).text == text


def test_a_pawn_that_hangs_after_the_better_move_too_is_not_blamed():
    assert why(LOOSE_PAWN, ("b3 h6 f3", 0), ("a3 Nxe4 b4 h6", -120)).text == ""


def test_a_pawn_that_both_searches_lose_after_the_better_move_is_not_blamed():
    best, played = "Re1 Re8 a3 h6 b4 a6 g3 Kf8 h4 Nxe4 Bg2", "a3 Nxe4 b4 h6"
    assert why(LOOSE_PAWN, (best, 0), (played, -120)).text == DROPPED
    assert why(LOOSE_PAWN, (best, 0), (played, -120), greedy=[(best, -100), (played, -100)]).text == ""


@pytest.mark.parametrize(("value", "text"), [(-300, ""), (-20, MISSED)])
def test_a_missed_pawn_does_not_account_for_a_great_loss(value, text):
    assert why(FREE_PAWN, ("Nxe5 h6 a3 a6", 100), ("a3 f6 b3 h6", value)).text == text


@pytest.mark.parametrize(("value", "text"), [(-20, ""), (-120, MISSED)])
def test_a_pawn_is_not_missed_if_it_can_as_well_be_taken_next(value, text):
    found = why(FREE_PAWN, ("Nxe5 h6 a3 a6", 100), ("a3 h6 b3 f6", -20), defence=("a3 h6 Nxe5 Re8", value))
    assert found.text == text
