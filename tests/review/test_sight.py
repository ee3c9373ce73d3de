"""A reason tells what a reader can see, and a gain in plain sight is always told."""

import pytest

from tests.review.lines import why
from uci_engine.core.scores import MATE

FORK = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 b"
FORKED = "h6 Nc7+ Ke7 Nxa8 a6 Nb6 g6"


@pytest.mark.parametrize(
    ("seen", "text"),
    [
        (-500, "Allows the fork Nc7+, winning the rook."),
        (-100, ""),
        (-1100, "Allows the fork Nc7+, winning material."),
    ],
    ids=["as much", "far less", "far more"],
)
def test_a_tactic_wins_what_two_more_moves_show(seen, text):
    assert why(FORK, ("Rd8 Nc3", 100), (FORKED, -400), evident=[(FORKED, seen)]).text == text


def test_a_price_that_is_paid_out_of_sight_is_still_counted():
    played = "h6 Nc7+ Kd7 Nxa8 Kc8 g3 Kb8 Kg2 Kxa8 Kf3 Kb8"
    found = why(FORK, ("Rd8 Nc3", 700), (played, -140), evident=[(played, -500)])
    assert found.text == "Allows the fork Nc7+, winning a rook for a knight."


@pytest.mark.parametrize(("seen", "is_told"), [(-500, True), (-300, False)])
def test_an_evident_fork_is_told_although_the_better_line_has_its_like(seen, is_told):
    best = "Rb8 Kf1 g6 Nc7+ Kd7 Na6 Kd6 Nxb8 a5"
    probed = {"greedy": [("Rb8 Kf1 g6", 0), (FORKED, -500)], "evident": [(FORKED, seen)]}
    assert ("fork" in why(FORK, (best, 0), (FORKED, -500), **probed).text) is is_told


def test_a_queen_that_hangs_is_told_although_much_comes_back():
    fen, played = "4kb1r/pp3ppp/8/2Q1p3/5B2/8/PPP2PPP/6K1 w", "Bxe5 Bxc5 Bxg7 Rg8 Be5 a6"
    greedy = [("Qe3 f6", 0), (played, -350)]
    assert "queen" not in why(fen, ("Qe3 f6", 500), (played, -200), greedy=greedy).text
    found = why(fen, ("Qe3 f6", 500), (played, -200), greedy=greedy, evident=[(played, -500)])
    assert "the queen on c5" in found.text


def test_a_second_move_is_named_only_after_a_check_or_a_trade():
    fen = "r3k3/pp3ppp/8/8/8/2N5/PP3PPP/6K1 w"
    assert why(fen, ("Nd5 g6 Nc7+ Ke7 Nxa8 a6 Nb6 g5", 150), ("h3 h6", -100)).text == ""


def test_a_mate_too_long_to_follow_has_its_threat_told():
    found = why("5rk1/pp3ppp/8/8/8/5N2/PPQ2PPP/6K1 b", ("h6 g3", -500), ("a6 Ng5", 14 - MATE))
    assert found.text == "Allows mate in 7, starting with Ng5, which threatens mate on h7."


def test_a_mate_does_not_rest_on_a_pin_that_the_loser_chooses():
    found = why("3rr2k/6p1/7p/4R3/5Q2/8/q7/4KB2 b", ("Rxe5+ Qe3 Qd2#", MATE - 3), ("Qa1+ Kf2", 500))
    assert found.text == "Misses mate in 2, starting with Rxe5+."


def test_a_trade_that_lets_a_pawn_queen_leaves_no_pawn_ending():
    fen, played = "6k1/2p2ppp/3P4/8/8/4r1P1/P5KP/3R4 b", "Re8 dxc7 Kf8 Rd8 Ke7 Rxe8+ Kxe8 c8=Q+ Ke7"
    assert why(fen, ("cxd6 Rxd6", 300), (played, -1500)).text == "Turns a win into a loss."


@pytest.mark.parametrize(("lost", "is_told"), [(0, True), (-600, False)])
def test_a_missed_piece_is_not_blamed_where_the_move_loses_more(lost, is_told):
    fen, best, played = "3r2k1/5pp1/7p/n7/8/7P/3Q1PP1/4R1K1 w", "Qxa5 Rd7 g3", "Qe2 Nc6 g3"
    found = why(fen, (best, 900), (played, -100), greedy=[(best, 300), (played, lost)])
    assert ("Misses Qxa5" in found.text) is is_told


@pytest.mark.parametrize(("lost_anyway", "is_told"), [(0, True), (-200, False)])
def test_a_loose_piece_is_not_blamed_if_the_better_move_loses_most_of_it(lost_anyway, is_told):
    fen, best, played = "6k1/p4pp1/7p/4n3/8/7P/1B3PP1/3R2K1 b", "Nc6 Rd7", "a6 Bxe5 g6"
    found = why(fen, (best, 100), (played, -300), greedy=[(best, lost_anyway), (played, -300)])
    assert ("knight" in found.text) is is_told


def test_a_piece_in_plain_sight_is_not_blamed_if_it_falls_in_the_better_line_too():
    fen, best, played = "6k1/p4pp1/7p/4n3/8/7P/1B3PP1/3R2K1 b", "a5 Bxe5 g6", "a6 Bxe5 g6"
    probed = {"greedy": [("a5 Rd7", 0), (played, -300)], "evident": [(played, -300)]}
    assert "knight" not in why(fen, (best, 100), (played, -300), **probed).text


def test_a_lost_queen_is_told_whatever_the_move_misses():
    fen, best, played = "5bk1/r4ppp/8/8/8/Q6P/5PP1/6K1 w", "Qxa7 g6 g3", "g3 Bxa3 h4 h6"
    found = why(fen, (best, 2500), (played, -1500), greedy=[(best, 1200), (played, -900)])
    assert "the queen on a3" in found.text
