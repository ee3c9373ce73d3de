import pytest

from tests.review import lines
from uci_engine.review.mistake_kinds import Lapse

ROOKS = "4r1k1/p4ppp/8/8/8/7P/P4PP1/2R3K1 w"
GUARDS_A2, LOSES_A2 = ("Rc2 g6 Kf1 Kg7", 0), ("Rb1 Re2 Rd1 g6 g3 Kg7 Kg2 Rxa2 h4 h5", -120)


def why(fen, best, played):
    """The materialist plays as the engine does, and gains as much as the score."""
    return lines.why(fen, best, played, greedy=[best, played])


@pytest.mark.parametrize(
    ("best", "played", "text"),
    [
        (
            ("Rc5 g6 Ra5 Kg7 Rxa7 h5", 120),
            ("Kf1 g6 g3 Kg7", 0),
            "Misses Rc5, after which the pawn on a7 falls.",
        ),
        (
            GUARDS_A2,
            LOSES_A2,
            "Allows Re2, which brings the rook to the second rank; the pawn on a2 then falls.",
        ),
    ],
)
def test_a_pawn_that_falls_late_is_named(best, played, text):
    assert why(ROOKS, best, played).text == text


def test_the_line_is_shown_as_far_as_the_capture_and_a_far_pawn_raises_no_mark():
    found = why(ROOKS, GUARDS_A2, LOSES_A2)
    assert (found.lapse, found.plies, found.pawns) == (Lapse.ALLOWED, 8, 0)


def test_a_pawn_that_the_better_line_loses_too_is_not_blamed():
    assert "a2" not in why(ROOKS, ("Rd1 Re4 Kf1 Ra4 g3 Rxa2 Rd7 g6 Rxa7 Rb2", 0), LOSES_A2).text


def test_a_pawn_is_not_blamed_if_the_scores_show_compensation():
    assert "a2" not in why(ROOKS, GUARDS_A2, (LOSES_A2[0], -20)).text


def test_a_pawn_that_the_line_pushes_to_its_end_is_not_blamed():
    assert "pawn" not in why(ROOKS, GUARDS_A2, ("Rb1 Re2 a4 Ra2 a5 Rxa5 g3 g6 Kg2 Kg7", -120)).text


def test_a_pawn_that_the_materialist_keeps_is_not_blamed():
    greedy = [GUARDS_A2, ("Rb1 Re2 a4 g6", -10)]
    assert "pawn" not in lines.why(ROOKS, GUARDS_A2, LOSES_A2, greedy=greedy).text
