"""Each case is told where the doubt does not apply, so the doubt alone is what silences it."""

import pytest

from tests.review.lines import why
from uci_engine.core.scores import MATE
from uci_engine.review import material_reasons

FORK = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 b"


@pytest.fixture
def without_doubts(monkeypatch):
    monkeypatch.setattr(material_reasons, "is_doubtful", lambda claim, kind: False)


@pytest.mark.parametrize(
    ("moves", "text"),
    [
        (6, "Allows mate in 6, starting with Nc7+."),
        (7, "Allows the fork Nc7+, winning the rook; mate follows."),
    ],
)
def test_a_fork_yields_to_a_mate_unless_that_is_far_off(moves, text):
    assert why(FORK, ("Rd8 Nc3", -100), ("h6 Nc7+ Ke7 Nxa8 a6 Nb6 g6", 2 * moves - MATE)).text == text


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


def test_a_fork_on_the_third_move_is_not_named(request):
    fen = "r3k3/pp3ppp/8/8/8/8/PP3PPP/1N4K1 w"
    lines = ("Nc3 h6 Nd5 g6 Nc7+ Ke7 Nxa8 a6 Nb6 g5", 150), ("h3 h6", -100)
    assert why(fen, *lines).text == ""
    request.getfixturevalue("without_doubts")
    assert "fork" in why(fen, *lines).text


def test_a_count_that_would_hide_a_new_queen_is_not_given(request):
    fen = "r1Qr2k1/3P1pp1/7p/8/8/8/5PPP/6K1 b"
    lines = ("Raxc8 dxc8=Q Rxc8 g3", 200), ("Rdxc8 dxc8=Q+ Kh7 Qxa8 g6 g3", -700)
    assert "for the queen" not in why(fen, *lines).text
    request.getfixturevalue("without_doubts")
    assert "for the queen" in why(fen, *lines).text


@pytest.mark.parametrize(
    ("best", "is_told"), [("Bc4 Rd1 Rd8 h3", True), ("Bc4 Nc7+ Ke7 Nxa8 Bxf1 h3 Bd3 g3 a6", False)]
)
def test_an_evident_fork_is_not_blamed_if_it_wins_the_same_after_the_better_move(best, is_told):
    fen, forked = "r3k3/pp3ppp/8/3N4/8/1b6/PP3PPP/5RK1 b", "h6 Nc7+ Ke7 Nxa8 a6 h3 g6"
    probed = {"greedy": [(best, 0), (forked, -500)], "evident": [(forked, -500)]}
    assert ("fork" in why(fen, (best, 100), (forked, -500), **probed).text) is is_told
