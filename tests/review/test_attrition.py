import pytest

from tests.review.lines import why


@pytest.mark.parametrize(
    ("fen", "best", "played", "text"),
    [
        (
            "8/p4pp1/5k2/4r3/8/3N3P/P4PP1/1R4K1 w",
            ("Rb5 g6 Rxe5 a6 h4", 1000),
            ("Nxe5 Kxe5 h4", 600),
            "Gives a knight for the rook on e5, which Rb5 and then Rxe5 would win more cheaply.",
        ),
    ],
)
def test_material_that_only_one_line_loses_is_named_without_a_tactic(fen, best, played, text):
    assert why(fen, best, played).text == text


def test_a_piece_that_both_moves_lose_is_not_called_an_ignored_threat():
    fen = "r5k1/1p3pp1/7p/n5B1/8/8/1P3PPP/R3R1K1 w"
    found = why(fen, ("b4 hxg5 bxa5 g6", 500), ("h3 hxg5 g3 g6", 200))
    assert found.text == "The bishop on g5 falls in both lines, but b4 gets a knight in return."


def test_a_piece_may_fall_on_another_square_in_the_other_line():
    fen = "6k1/pp3ppp/3q4/3n4/4p3/1Q3N2/PP3PPP/3R2K1 w"
    best, played = "Rxd5 exf3 h3 Qc6 a3 a6", "Ne5 Qxe5 h3 h6 a3 a6"
    found = why(fen, (best, 300), (played, -100), greedy=[(best, 0), (played, -300)])
    assert found.text == "The knight on f3 falls in both lines, but Rxd5 gets a knight in return."


def test_a_piece_is_not_just_lost_either_way_if_the_move_drops_another():
    fen = "r5k1/1p3pp1/2n4p/6B1/8/8/1P3PPP/2R2BK1 w"
    found = why(fen, ("h4 hxg5 hxg5 g6 g3 Kg7", 0), ("Ba6 hxg5 g3 Rxa6 Kg2 g6", -600))
    assert "either way" not in found.text


def test_a_piece_that_both_lines_take_is_not_missed():
    fen = "3r2k1/1b3ppp/8/8/2q5/7P/1Q3PP1/2B1R1K1 w"
    assert why(fen, ("Qxb7 h6 Kh2", 300), ("Kh2 h6 Qxb7 Qd5", 220)).text == ""


def test_a_capture_that_is_put_off_at_a_cost_is_delayed():
    fen = "r5k1/1b3pp1/7p/8/8/2N4P/1R3PP1/6K1 w"
    found = why(fen, ("Rxb7 g6 Kh2 Kg7", 400), ("g3 Ra3 Rxb7 Rxc3 Kg2 g6", 100))
    assert found.text == "Delays Rxb7, which takes the bishop on b7."
