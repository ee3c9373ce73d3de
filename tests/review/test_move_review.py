import json

import chess
import pytest

from tests.review.lines import compared, fen_after
from uci_engine.core.scores import MATE
from uci_engine.review import explanation, move_review
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.move_comparison import Mark
from uci_engine.review.move_review import MoveReview, review_move
from uci_engine.review.reasons import reason
from uci_engine.search.limits import Limits

LIMITS = Limits(nodes=20_000)


def reviewed(engine, fen, move, **more):
    board = chess.Board(fen)
    return review_move(engine, board, board.parse_san(move), LIMITS, **more)


@pytest.mark.parametrize(
    ("best", "played", "mark"),
    [
        (0, -40, None),
        (0, -70, Mark.INACCURACY),
        (0, -130, Mark.MISTAKE),
        (0, -300, Mark.BLUNDER),
        (1200, 900, None),
        (MATE - 1, MATE - 21, None),
        (MATE - 9, 500, None),
        (MATE - 1, 0, Mark.BLUNDER),
        (20 - MATE, 2 - MATE, None),
        (-650, 2 - MATE, Mark.BLUNDER),
        (-1500, 2 - MATE, Mark.MISTAKE),
        (-1500, 20 - MATE, None),
    ],
)
def test_marks_follow_the_winning_chances(best, played, mark):
    assert MoveReview(compared(chess.STARTING_FEN, ("e4", best), ("d4", played))).mark is mark


@pytest.mark.parametrize(
    ("moves", "played", "mark"),
    [
        ("e4 e5 Nc3 Nf6", ("Qh5 Nxh5", -2500), Mark.BLUNDER),
        ("e4 e5 Nc3 Nf6", ("Ba6 bxa6", -1700), Mark.MISTAKE),
        ("f3 e5", ("h3 Qh4+", 20 - MATE), Mark.MISTAKE),
    ],
)
def test_the_mark_fits_the_words_even_in_a_lost_game(moves, played, mark):
    fen = fen_after(moves)
    comparison = compared(fen, ("d3", -650), played)
    assert comparison.mark is Mark.INACCURACY
    assert MoveReview(comparison, reason=reason(chess.Board(fen), comparison)).mark is mark


@pytest.mark.parametrize(
    ("fen", "move", "lapse"),
    [
        ("2r3k1/pp4pp/8/3N4/8/8/PP4PP/5K2 b", "a6", Lapse.IGNORED),
        ("r5k1/pp4pp/8/3N4/8/8/PP4PP/5K2 b", "Rc8", Lapse.ALLOWED),
    ],
)
def test_a_fork_that_was_threatened_is_told_from_one_that_the_move_brings_on(engine, fen, move, lapse):
    review = reviewed(engine, fen, move)
    assert review.remark.startswith("Blunder. Allows the fork Ne7+, winning ")
    assert (review.kind, review.reason.lapse) == (Kind.FORK, lapse)
    assert ("threat" in review.remark) == (lapse is Lapse.IGNORED)
    assert review.refutation[0].uci() == "d5e7"
    assert max(len(review.refutation), len(review.better_line)) <= 10


@pytest.mark.parametrize(
    ("moves", "value", "remark"),
    [
        ("h3 a6", -70, None),
        ("h3 a6", -100, None),
        ("h3 a6", -130, "Mistake."),
        ("Nh3 a6", -100, "Inaccuracy. Puts the knight on the edge of the board, where it does little."),
        ("Nh3 a6", -70, None),
        ("b4 Bxb4 Bb2", -70, None),
        ("b4 Bxb4 Bb2", -100, "Inaccuracy. Drops the pawn on b4, which hangs to Bxb4."),
    ],
)
def test_a_slight_loss_is_marked_only_if_the_move_gives_something_up(moves, value, remark):
    fen = fen_after("e4 e5")
    comparison = compared(fen, ("Nf3 a6", 0), (moves, value))
    assert MoveReview(comparison, reason=reason(chess.Board(fen), comparison)).remark == remark


@pytest.mark.parametrize(
    ("best", "played", "mark"),
    [(100, 0, None), (130, 0, Mark.MISTAKE), (900, 500, None), (900, 350, Mark.BLUNDER)],
)
def test_a_missed_capture_is_marked_only_if_it_matters(best, played, mark):
    fen, capture = ("e4 e5 Nf3 a6", "Nxe5 d6 Nf3") if best < 300 else ("e4 e5 Nf3 Ba3", "Nxa3 d6 h3")
    comparison = compared(fen_after(fen), (capture, best), ("h3 d6" if best < 300 else "h3 Bd6", played))
    review = MoveReview(comparison, reason=reason(chess.Board(fen_after(fen)), comparison))
    assert (review.reason.lapse, review.mark) == (Lapse.MISSED, mark)


@pytest.mark.parametrize(("moves", "remark"), [(3, "Misses mate in 3, starting with Qd7."), (4, None)])
def test_a_winner_hears_only_of_a_quick_mate(moves, remark):
    fen = "7k/p7/8/8/8/8/8/3Q2K1 w"
    comparison = compared(fen, ("Qd7", MATE + 1 - 2 * moves), ("Kg2 a5", 1500))
    assert MoveReview(comparison, reason=reason(chess.Board(fen), comparison)).remark == remark


def test_a_marked_move_that_misses_a_mate_is_told_of_the_queen_that_it_hangs():
    fen = "r5k1/5ppp/8/8/8/8/1B1Q1PPP/3RR1K1 w"
    comparison = compared(fen, ("Qd8+ Rxd8 Rxd8#", MATE - 3), ("Qh6 gxh6 h3 h5", 350))
    remark = MoveReview(comparison, reason=reason(chess.Board(fen), comparison)).remark
    assert remark == "Blunder. Loses the queen on h6, which hangs to gxh6; it also misses mate in 2."


def test_a_piece_lost_to_a_pinned_guard_is_marked_even_in_a_lost_game():
    fen = "5rk1/6pp/8/8/8/5N1P/q5P1/7K w"
    comparison = compared(fen, ("Nh2 h6", -700), ("Kh2 Rxf3 h4 h6", -3000))
    review = MoveReview(comparison, reason=reason(chess.Board(fen), comparison))
    assert (review.kind, review.mark) == (Kind.PIN, Mark.MISTAKE)


def test_a_lost_piece_is_no_inaccuracy_although_the_best_line_loses_a_pawn():
    fen = fen_after("e4 e5 Nf3 Nc6 a3 Nf6")
    comparison = compared(fen, ("h3 Nxe4 d3", -320), ("Ba6 bxa6 d3", -500))
    review = MoveReview(comparison, reason=reason(chess.Board(fen), comparison))
    assert review.remark == "Mistake. Loses the bishop on a6, which hangs to bxa6."


def test_a_blunder_whose_line_shows_no_cause_is_searched_for_longer(engine, monkeypatch):
    fen = "6k1/5ppp/2P5/1P6/8/7P/2r2PP1/6K1 b"
    best = "Kf8 Kh2 Ke7 Kg3", -100
    putting_off, plain = ("Rb2 Kh2 Rc2 Kg1", -400), ("Rb2 c7 Rc2 b6 Kf8 b7 Rxc7 b8=Q+ Ke7 Qxc7+", -900)

    def compare(engine, board, move, limits):
        return compared(fen, best, plain if limits.nodes > LIMITS.nodes else putting_off)

    monkeypatch.setattr(move_review, "compare", compare)
    assert reason(chess.Board(fen), compared(fen, best, putting_off)).text == ""
    assert reviewed(engine, fen, "Rb2").kind is Kind.PASSED_PAWN
    monkeypatch.setattr(explanation, "compare", compare)
    explained = explanation.explain(engine, chess.Board(fen), LIMITS, chess.Move.from_uci("c2b2"))
    assert explained.review.kind is Kind.PASSED_PAWN


def test_a_known_move_has_no_mark_unless_it_allows_mate(engine):
    assert reviewed(engine, fen_after("e4 e5"), "Ba6", in_book=True).remark is None
    assert reviewed(engine, fen_after("f3 e5"), "g4", in_book=True).mark is Mark.BLUNDER


@pytest.mark.parametrize("move", ["Qh5", "Nf3"])
def test_a_review_is_stored_and_read_back(engine, move):
    review = reviewed(engine, fen_after("e4 e5 Nc3 Nf6"), move)
    assert MoveReview.from_json(json.loads(json.dumps(review.as_json()))) == review


@pytest.mark.parametrize(
    ("best", "played", "mark"),
    [
        (-350, ("h3 a6", -600), None),
        (600, ("h3 a6", 350), None),
        (-270, ("h3 a6", -450), None),
        (-220, ("h3 a6", -400), Mark.MISTAKE),
        (-350, ("b4 Bxb4 Bb2", -600), None),
        (-350, ("Ba6 bxa6 d3", -600), Mark.MISTAKE),
        (-500, ("Ba6 bxa6 d3", -700), None),
        (-650, ("Ba6 bxa6 d3", -1300), None),
        (-650, ("Ba6 bxa6 d3", -1700), Mark.MISTAKE),
        (1100, ("Ba6 bxa6 d3", 550), None),
        (900, ("Ba6 bxa6 d3", 550), None),
        (900, ("Ba6 bxa6 d3", 430), Mark.MISTAKE),
        (-350, ("h3 a6", -1200), Mark.BLUNDER),
        (400, ("h3 a6", 220), Mark.MISTAKE),
    ],
)
def test_a_quiet_slip_in_a_decided_game_is_not_marked(best, played, mark):
    fen = fen_after("e4 e5")
    comparison = compared(fen, ("a3 a6", best), played)
    assert MoveReview(comparison, reason=reason(chess.Board(fen), comparison)).mark is mark


@pytest.mark.parametrize(
    ("best", "played", "mark"), [(-650, -1100, None), (-450, -950, None), (-350, -700, Mark.BLUNDER)]
)
def test_a_fork_in_a_lost_game_is_marked_while_there_is_hope(best, played, mark):
    fen = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 b"
    comparison = compared(fen, ("Rd8 Nc3", best), ("h6 Nc7+ Ke7 Nxa8 a6 Nb6 g6", played))
    assert MoveReview(comparison, reason=reason(chess.Board(fen), comparison)).mark is mark


@pytest.mark.parametrize(("best", "played", "mark"), [(-350, -600, Mark.MISTAKE), (-500, -890, None)])
def test_a_slip_of_the_king_in_a_lost_ending_is_marked_while_there_is_hope(best, played, mark):
    fen = "8/6p1/7p/P7/4k3/6P1/6KP/8 b"
    comparison = compared(fen, ("Kd5 a6 Kc6", best), ("Kf5 a6 Ke6 a7", played))
    assert MoveReview(comparison, reason=reason(chess.Board(fen), comparison)).mark is mark


@pytest.mark.parametrize(("value", "searches"), [(-130, 1), (-200, 2)])
def test_only_a_blunder_is_searched_anew_and_its_other_moves_no_longer(engine, monkeypatch, value, searches):
    fen, asked = fen_after("e4 e5"), []
    monkeypatch.setattr(move_review, "compare", lambda *given: compared(fen, ("a3 a6", 0), ("h3 a6", value)))
    monkeypatch.setattr(move_review, "alternative_lines", lambda *given: asked.append(given[-1]) or ())
    reviewed(engine, fen, "h3", with_alternatives=True)
    assert asked == [LIMITS] * searches


@pytest.mark.parametrize(
    ("played", "value", "mark"),
    [
        ("Qf3 Bxf3 gxf3 h6", -950, None),
        ("Qf3 Bxf3 gxf3 h6", -1300, Mark.BLUNDER),
        ("Qd7 Bxd7 h3", -950, Mark.BLUNDER),
    ],
)
def test_a_piece_that_is_sold_in_a_lost_game_must_cost_more_than_one_that_hangs(played, value, mark):
    fen = "r1r3k1/pp3ppp/2b2q2/8/8/8/P4PPP/3Q1RK1 w"
    comparison = compared(fen, ("a3 a6", -450), (played, value))
    assert MoveReview(comparison, reason=reason(chess.Board(fen), comparison)).mark is mark


@pytest.mark.parametrize(("best", "mark"), [(-1500, Mark.MISTAKE), (-2000, None)])
def test_a_quick_mate_is_marked_while_there_is_any_hope(best, mark):
    fen = fen_after("f3 e5")
    comparison = compared(fen, ("d3 d5", best), ("g4 Qh4#", 2 - MATE))
    assert MoveReview(comparison, reason=reason(chess.Board(fen), comparison)).mark is mark
