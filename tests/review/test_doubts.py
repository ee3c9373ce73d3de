"""Each case is told where the doubt does not apply, so the doubt alone is what silences it."""

import pytest

from tests.review.lines import fen_after, why
from uci_engine.core.scores import MATE

FORK = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 b"
LOOSE_KNIGHT = "6k1/p4pp1/7p/4n3/8/7P/1B3PP1/3R2K1 b"
HANGS = "Loses the knight on e5, which hangs to Bxe5."


@pytest.mark.parametrize(("best", "text"), [("Nc6 Rd7", HANGS), ("Kh7 Rd7 Nc4", "")])
def test_a_piece_is_not_blamed_if_the_better_move_leaves_it_where_it_can_be_taken(best, text):
    assert why(LOOSE_KNIGHT, (best, -100), ("a6 Bxe5 g6", -500)).text == text


@pytest.mark.parametrize(
    ("fen", "is_told"),
    [("r5k1/N2b1ppp/8/8/8/8/5PPP/6K1 w", False), ("r5k1/N4ppp/8/2b5/8/8/5PPP/6K1 w", True)],
    ids=["trapped", "free"],
)
def test_a_piece_that_had_no_way_out_is_not_blamed(fen, is_told):
    found = why(fen, ("Nc6 h6 Ne7+ Kf8", -200), ("h3 Rxa7 g3", -600))
    assert ("knight on a7" in found.text) is is_told


@pytest.mark.parametrize(
    ("best_value", "played", "text"),
    [
        (0, "h6 Nc7+ Kd7 Nxa8 Kc8 Kf1 Kb8 Ke2 Kxa8", "Allows the fork Nc7+, winning a rook for a knight."),
        (-300, "h6 Nc7+ Kd7 Nxa8 Kc8 Kf1 Kb8 Ke2 Kxa8", ""),
        (-300, "h6 Nc7+ Ke7 Nxa8 a6 Nb6 g6", "Allows the fork Nc7+, winning the rook."),
    ],
    ids=["an open game", "a lost one", "a lost one, and the rook goes for nothing"],
)
def test_in_a_one_sided_game_only_a_clean_blow_is_named(best_value, played, text):
    assert why(FORK, ("Rd8 Nc3", best_value), (played, best_value - 500)).text == text


def test_a_fork_on_the_way_to_mate_yields_to_the_mate():
    found = why(FORK, ("Rd8 Nc3", -100), ("h6 Nc7+ Ke7 Nxa8 a6 Nb6 g6", 14 - MATE))
    assert found.text == "Allows mate in 7, starting with Nc7+."


def test_a_missed_capture_is_not_said_to_lead_to_the_mate_that_the_move_allows():
    fen = "6k1/5pp1/7p/3n4/8/1B5P/q4PP1/4R1K1 w"
    found = why(fen, ("Bxa2 Nc3 Bb3", 500), ("g3 Qd2 Kg2", 14 - MATE))
    assert found.text == "Misses Bxa2, which takes the queen on a2; it also allows mate."


@pytest.mark.parametrize(
    ("best", "is_told"),
    [("Rb8 Kf1 g6 Nc7+ Ke7", True), ("Rb8 Kf1 g6 Nc7+ Kd7 Na6 Kd6 Nxb8 a5", False)],
    ids=["it is harmless there", "the same rook falls"],
)
def test_a_fork_that_the_better_line_has_too(best, is_told, request):
    lines = (best, 0), ("h6 Nc7+ Ke7 Nxa8 a6 Nb6 g6", -500)
    assert ("fork" in why(FORK, *lines).text) is is_told
    request.getfixturevalue("without_doubts")
    assert "fork" in why(FORK, *lines).text


@pytest.mark.parametrize(
    ("fen", "best", "played"),
    [
        ("6k1/5pp1/7p/8/n7/7P/5PP1/1R4K1 w", "Rb4 g6 Rxa4 Kg7", "g3 Nc5"),
        ("r3k3/pp3ppp/8/8/8/2N5/PP3PPP/6K1 w", "Nd5 h6 Nc7+ Ke7 Nxa8 a6 Nb6 g6", "h3 h6"),
        ("6k1/pp3ppp/q1n5/4p3/8/P4N1P/1P3PP1/3Q2K1 w", "Nxe5 h6 Nf3 Kh8", "b3 f6"),
        (fen_after("f4 e5 b3 exf4 Bb2"), "Qh4+ g3 fxg3 Nf3 g2+ Nxh4 gxh1=Q Nf3 d5", "a6 Nf3"),
    ],
    ids=["a lone attack", "a fork after a quiet move", "one pawn", "a count with a promotion"],
)
def test_a_roundabout_gain_is_not_named(fen, best, played, request):
    lines = (best, 150), (played, -100)
    assert why(fen, *lines).text == ""
    request.getfixturevalue("without_doubts")
    assert "winning" in why(fen, *lines).text
