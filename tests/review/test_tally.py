"""Material that the engine wins only late is told from the materialist's line."""

import chess

from tests.review.lines import GivenProbes, compared, line, why
from uci_engine.review import move_review
from uci_engine.search.limits import Limits

KNIGHT = "6k1/5ppp/1b6/3n4/8/7P/4PPP1/1R4K1 w"
LEAVES_IT, TAKES_IT_LATE = ("Kh2 Bc5", -200), "e4 h6 g3 g6 Kg2 Kg7 exd5 Bc5"
GREEDY, FLIGHT = [("e4 Nf6 Rxb6 h6", 300), ("Kh2 Bc5", 0)], ("e4 Nf6 Rxb6 h6", -250)


def told(best, played=LEAVES_IT, greedy=GREEDY, defence=FLIGHT):
    return why(KNIGHT, best, played, greedy=greedy, defence=defence)


def test_a_late_gain_is_told_by_its_first_move_and_with_the_materialists_line():
    found = told((TAKES_IT_LATE, 200))
    assert found.text == "Misses e4, which attacks the knight on d5 and wins material, as Nf6 fails to Rxb6."
    assert found.line == line(KNIGHT, *GREEDY[0]).pv


def test_an_attack_is_no_reason_if_the_piece_can_flee():
    assert told((TAKES_IT_LATE, 200), defence=("e4 Nf6 e5 Nd7", 150)).text == ""


def test_a_gain_that_only_the_materialist_has_is_not_told():
    assert "win" not in told(("e4 h6 g3 g6", 200)).text


def test_a_gain_that_the_scores_do_not_bear_out_is_not_told():
    assert "win" not in told((TAKES_IT_LATE, -120)).text


def test_a_line_that_only_draws_wins_no_material():
    assert "win" not in told((TAKES_IT_LATE, 0), (LEAVES_IT[0], -400)).text


def test_a_gain_beyond_the_first_few_moves_is_not_told():
    greedy = [("e4 h6 g3 g6 Kg2 Kg7 h4 h5 Kf3 Kf6 exd5 Bc5", 300), ("Kh2 Bc5", 0)]
    assert "win" not in told((TAKES_IT_LATE, 200), greedy=greedy).text


def test_a_piece_that_the_materialist_wins_after_either_move_is_not_told():
    greedy = [GREEDY[0], ("Kh2 h6 Rxb6 g6", 100)]
    assert told((TAKES_IT_LATE, 200), greedy=greedy).text == ""


def test_the_review_shows_and_stores_the_line_that_the_reason_tells_of(engine, monkeypatch):
    probes = GivenProbes(KNIGHT, greedy=GREEDY, defence=FLIGHT)
    monkeypatch.setattr(move_review, "Probes", lambda *given: probes)
    monkeypatch.setattr(move_review, "with_quiet_ends", lambda engine, board, comparison: comparison)
    comparison = compared(KNIGHT, (TAKES_IT_LATE, 200), LEAVES_IT)
    review = move_review.with_reason(engine, chess.Board(KNIGHT), comparison, Limits(nodes=1000))
    assert review.better_line == line(KNIGHT, *GREEDY[0]).pv
    assert review.comparison.best.value == 200
    assert move_review.MoveReview.from_json(review.as_json()) == review
