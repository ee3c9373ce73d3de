import pytest

from tests.review.lines import why
from uci_engine.review.mistake_kinds import Lapse

ROOKS = "4r1k1/p4ppp/8/8/8/7P/P4PP1/2R3K1 w"
LOSES_A2 = "Rb1 Re4 Kf1 Ra4 g3 Rxa2 Kg2 g6"


@pytest.mark.parametrize(
    ("fen", "best", "played", "text"),
    [
        (
            ROOKS,
            ("Rc2 g6 Kf1 Kg7", 0),
            (LOSES_A2, -120),
            "Allows Re4 and later Rxa2, winning a pawn.",
        ),
        (
            ROOKS,
            ("Rc5 g6 Ra5 Kg7 Rxa7 h5", 120),
            ("Kf1 g6 g3 Kg7", 0),
            "Misses Rc5 and later Rxa7, winning a pawn.",
        ),
        (
            "r5k1/5ppp/8/8/8/P6P/5PP1/R5K1 w",
            ("a4 g6 g3 Kg7", 0),
            ("Rb1 g6 Kf1 Kg7 g3 Rxa3 Kg2 h5", -120),
            "Loses a pawn a little later, to Rxa3.",
        ),
        (
            "r5k1/5ppp/8/8/8/P6P/5PP1/1R4K1 w",
            ("Ra1 g6 g3 Kg7", 0),
            ("a4 h6 Kf1 Kh7 g3 g6 h4 Rxa4 Kg2 h5 Kh2 Kg7", -120),
            "Allows h6, which in the end wins a pawn.",
        ),
        (
            "8/p4pp1/5k2/4r3/8/3N3P/P4PP1/1R4K1 w",
            ("Rb5 g6 Rxe5 a6 h4", 1000),
            ("Nxe5 Kxe5 h4", 600),
            "Gives a knight for the rook on e5, which Rb5 and then Rxe5 would win more cheaply.",
        ),
        (
            "3r2k1/1b3ppp/8/8/2q5/7P/1Q3PP1/2B1R1K1 w",
            ("Qxb7 h6 Kh2", 300),
            ("Kh2 h6 Qxb7 Qd5", 220),
            "Delays Qxb7, which takes the bishop on b7.",
        ),
    ],
)
def test_material_that_only_one_line_loses_is_named_without_a_tactic(fen, best, played, text):
    assert why(fen, best, played).text == text


def test_the_line_is_shown_as_far_as_the_capture_and_a_far_pawn_raises_no_mark():
    found = why(ROOKS, ("Rc2 g6 Kf1 Kg7", 0), (LOSES_A2, -120))
    assert (found.lapse, found.plies, found.pawns) == (Lapse.ALLOWED, 6, 0)


def test_a_pawn_that_the_better_line_loses_too_is_not_blamed():
    best = "Rd1 Re4 Kf1 Ra4 g3 Rxa2 Rd7 g6 Rxa7 Rb2"
    assert "a2" not in why(ROOKS, (best, 0), (LOSES_A2, -120)).text


def test_a_pawn_is_not_blamed_if_the_scores_show_compensation():
    assert "a2" not in why(ROOKS, ("Rc2 g6 Kf1 Kg7", 0), (LOSES_A2, -20)).text


def test_a_piece_that_both_moves_lose_is_not_called_an_ignored_threat():
    fen = "r5k1/1p3pp1/7p/n5B1/8/8/1P3PPP/R3R1K1 w"
    found = why(fen, ("b4 hxg5 bxa5 g6", 500), ("h3 hxg5 g3 g6", 200))
    assert found.text == "The bishop on g5 is lost either way, but b4 gets a knight in return."


def test_a_piece_is_not_just_lost_either_way_if_the_move_drops_another():
    fen = "r5k1/1p3pp1/2n4p/6B1/8/8/1P3PPP/2R2BK1 w"
    found = why(fen, ("h4 hxg5 hxg5 g6 g3 Kg7", 0), ("Ba6 hxg5 g3 Rxa6 Kg2 g6", -600))
    assert "either way" not in found.text
