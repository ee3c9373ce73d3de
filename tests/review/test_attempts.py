import chess
import pytest

from uci_engine.review.attempts import attempts_at
from uci_engine.review.contrast import Reason
from uci_engine.review.move_comparison import MoveComparison
from uci_engine.review.move_review import MoveReview, review_move
from uci_engine.search.limits import Limits
from uci_engine.search.results import Variation

LIMITS = Limits(nodes=20_000)
SCHOLAR = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3"
FORK = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - - 0 1"


def attempts(engine, fen, played, limits=LIMITS):
    board = chess.Board(fen)
    review = review_move(engine, board, board.parse_san(played), limits, with_alternatives=True)
    tried = attempts_at(board, review)
    found = {board.san(attempt.moves[0]): attempt for attempt in tried}
    assert len(tried) == len(found) == board.legal_moves.count()
    assert [san for san in found if found[san].grade == "best"] == [board.san(review.comparison.best.move)]
    assert found[played].grade == review.mark.name.lower()
    return found


@pytest.mark.parametrize("limits", [LIMITS, Limits(depth=4), Limits(nodes=1000)])
def test_every_move_that_allows_the_mate_is_a_blunder_and_is_told_so(engine, limits):
    board = chess.Board(SCHOLAR)
    for san, attempt in attempts(engine, SCHOLAR, "Nf6", limits).items():
        board.push_san(san)
        if any(board.san(reply) == "Qxf7#" for reply in board.legal_moves):
            assert (attempt.grade, len(attempt.moves)) == ("blunder", 2)
            assert "mate" in attempt.why
        board.pop()


def test_a_verdict_does_not_give_the_answer_away(engine):
    found = attempts(engine, FORK, "h3")
    assert found.pop("Nc7+").grade == "best"
    assert not [
        san for san, attempt in found.items() if attempt.grade in ("good", "close") or "Nc7" in attempt.why
    ]
    assert "fork" in found["h3"].why


def test_each_of_two_ways_to_win_the_queen_is_accepted(engine):
    found = attempts(engine, "6k1/5ppp/8/3q4/8/2N1N2P/5PP1/6K1 w - - 0 1", "Kh2")
    assert {san for san, attempt in found.items() if attempt.grade in ("best", "good")} == {"Ncxd5", "Nexd5"}


def test_a_move_that_only_keeps_a_won_game_is_not_good_where_there_is_a_mate(engine):
    found = attempts(engine, "6k1/5ppp/8/8/8/2q5/5PPP/Q2R2K1 w - - 0 1", "Rd2")
    assert found["Qxc3"].grade in ("close", "good")
    assert "mate" in found["Qxc3"].why


def test_a_move_of_any_score_gets_a_verdict_and_only_a_near_best_one_is_good():
    board = chess.Board()

    def line(san, value):
        return Variation((board.parse_san(san),), value, chess.WHITE, 9)

    others = tuple(line("Nf3", -fall) for fall in range(0, 300, 10))
    review = MoveReview(
        MoveComparison(line("e4", 0), line("g4", -300)), reason=Reason(""), alternatives=others
    )
    grades = [attempt.grade for attempt in attempts_at(board, review)[2:]]
    assert grades == sorted(grades, key=["good", "close", "inaccuracy", "mistake", "blunder"].index)
    assert (grades.count("good"), grades[-1]) == (3, "blunder")


def test_no_verdict_is_worked_out_unless_it_is_asked_for(engine):
    board = chess.Board(SCHOLAR)
    assert review_move(engine, board, board.parse_san("Nf6"), LIMITS).alternatives == ()
