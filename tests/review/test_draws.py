import chess
import pytest

from tests.review.lines import compared, why
from uci_engine.review.reasons import reason


@pytest.mark.parametrize(
    ("fen", "best", "played", "text"),
    [
        (
            "6k1/5p1p/6p1/q7/8/7P/5PP1/1Q4K1 w",
            ("Qb2 h5", 150),
            ("h4 Qa3 Qb8+ Kg7 Qe5+ Kg8 Qb8+", 0),
            "Allows Qa3, and White must settle for a draw by checks.",
        ),
        (
            "8/8/8/4k3/8/5P2/8/1K3B2 b",
            ("Kf4 Kc2 Kxf3", 0),
            ("Kd5 Kc2", -500),
            "Misses Kf4, which draws by getting rid of White's last pawn.",
        ),
    ],
)
def test_a_draw_is_told_with_how_it_comes_about(fen, best, played, text):
    assert why(fen, best, played).text == text


def test_a_reply_that_follows_the_better_move_too_is_not_blamed_for_the_draw():
    fen, played = "6k1/5p1p/6p1/q7/8/7P/5PP1/1Q4K1 w", ("h4 Qa4 Qb8+ Kg7 Qe5+ Kg8 Qb8+", 0)
    assert why(fen, ("Qb2 h5", 150), played).text.startswith("Allows Qa4")
    assert why(fen, ("Qb2 Qa4 Qf6 Qd1+", 150), played).text == ""


def test_a_line_that_goes_to_and_fro_by_choice_is_no_forced_draw():
    fen = "4r1k1/p4ppp/8/8/8/7P/P4PP1/2R3K1 w"
    assert why(fen, ("g3 a5", 150), ("Rb1 Rf8 Rc1 Re8", 0)).text == ""


@pytest.mark.parametrize(("value", "is_told"), [(-100, False), (-300, True)])
def test_a_draw_is_missed_only_by_a_side_in_danger(value, is_told):
    fen = "6k1/5p1p/6p1/8/q7/7P/5PP1/1Q4K1 w"
    found = why(fen, ("Qb8+ Kg7 Qe5+ Kg8 Qb8+", 0), ("h4 Qa3", value))
    assert (found.text == "Misses Qb8+, which leads to perpetual check.") is is_told


def test_a_repetition_that_the_other_side_need_not_allow_is_not_missed():
    fen = "6k1/5ppp/8/8/8/1r5P/5PP1/R5K1 w"
    best = "Kh2 Rb2 Kg1 Rb3 Kh2 Rb2 Kg1 Rb3"
    assert why(fen, (best, 0), ("g3 g6", -250)).text == ""
    assert why(fen, ("g3 g6", 400), (best, 0)).text == "Allows a draw by repetition."


@pytest.mark.parametrize(("earlier_times", "is_told"), [(2, True), (1, False)])
def test_a_third_repetition_is_named_since_the_board_does_not_show_it(earlier_times, is_told):
    board = chess.Board("7k/8/8/8/8/8/8/1Q2K3 w")
    for move in ("Qb2+ Kg8 Qb1 Kh8 " * earlier_times).split()[:-1]:
        board.push_san(move)
    found = reason(board, compared(board.fen(), ("Kh8", 0), ("Kf8 Qb7", -1500)))
    assert (found.text == "Misses Kh8, which draws by repeating the position a third time.") == is_told


def test_a_missed_repetition_names_the_piece_that_the_move_hangs():
    board = chess.Board("7k/8/8/8/r7/8/8/1Q2K3 w")
    for move in ("Qb2+ Kg8 Qb1 Kh8 " * 2).split()[:-1]:
        board.push_san(move)
    found = reason(board, compared(board.fen(), ("Kh8", 0), ("Rb4 Qxb4 Kf7", -1500)))
    assert found.text.endswith("a third time; it also hangs the rook to Qxb4.")


def test_a_move_that_takes_the_last_pawn_does_not_miss_it():
    found = why("8/8/8/8/5k2/5P2/8/1K3B1R b", ("Kg3 Rh2 Kxh2 Kc2 Kg3 Kd2 Kxf3", 0), ("Kxf3 Kc2", -500))
    assert "last pawn" not in found.text
