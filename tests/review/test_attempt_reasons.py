import chess
import pytest

from tests.review.lines import compared, line
from uci_engine.core.scores import MATE
from uci_engine.review.attempts import attempts_at
from uci_engine.review.contrast import Reason
from uci_engine.review.move_review import MoveReview


def verdict(fen, best, best_value, tried, value):
    """The grade, the words and the line that is shown, for these two lines."""
    board = chess.Board(fen)
    played = compared(fen, (best, best_value), (tried, -2000))
    review = MoveReview(played, reason=Reason("Loses.", pawns=9), alternatives=(line(fen, tried, value),))
    attempt = attempts_at(board, review)[2]
    return attempt.grade, attempt.why, " ".join(board.san_and_push(move) for move in attempt.moves)


@pytest.mark.parametrize(
    "refutation",
    [
        "cxd5 Kf1 Kf8",
        "cxd5 a4 Ra8 Kf1 Rxa4",  # a pawn that the short search throws in is no part of it
        "Re8 Kf1 cxd5 Kg1 Kf8",
    ],
)
def test_a_piece_that_hangs_is_told_and_shown_by_its_capture_alone(refutation):
    fen = "2r3k1/5ppp/2p5/8/8/2N4P/PR3PP1/6K1 w - - 0 1"
    assert verdict(fen, "Ne4 Kf8", 200, f"Nd5 {refutation}", -200) == (
        "blunder",
        "Loses the knight on d5, which hangs to cxd5.",
        "Nd5 cxd5",
    )


def test_a_fork_in_reply_is_named():
    fen = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 b - - 0 1"
    _, why, _ = verdict(fen, "Kd7 Kf1", 200, "h6 Nc7+ Kd7 Nxa8 Kc6 Kf1 b6", -200)
    assert why == "Allows the fork Nc7+, winning the rook."


def test_a_capture_that_forks_is_told_as_the_fork():
    fen = "4k3/pp3ppp/3b4/1N6/2q5/7P/P4PP1/R5K1 b - - 0 1"
    _, why, _ = verdict(fen, "Qxb5 a3", 900, "h6 Nxd6+ Kd7 Nxc4 Kc6 a3 a6", -900)
    assert why == "Allows the fork Nxd6+, winning the queen and a bishop."


def test_a_gain_that_needs_a_poor_defence_is_not_told():
    fen = "r3k3/pp3ppp/8/8/8/2N5/PP3PPP/6K1 b - - 0 1"
    _, why, _ = verdict(fen, "Kd7 Kf1", 200, "h6 Nd5 g6 Nc7+ Kd7 Nxa8 Kc6 Kf1 b6", -200)
    assert why == "The score after it is +2.00; after the best move, -2.00."


def test_a_recapture_that_the_short_search_leaves_out_wins_no_pawn():
    fen = "3r2k1/ppp2ppp/2n5/4p3/3P4/8/PPP2PPP/2B1R1K1 b - - 0 1"
    _, why, _ = verdict(fen, "exd4 Kf1", 100, "f6 dxe5 Kf8 Kf1 Ke8", -100)
    assert why.startswith("It misses something stronger")


def test_stalemate_is_named():
    assert verdict("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "Qg2 Kh7", 900, "Qg6", 0)[1] == "Allows stalemate."


def test_a_small_loss_is_an_inaccuracy_though_there_is_no_reason():
    assert verdict(chess.STARTING_FEN, "e4", 30, "a4", -40)[0] == "inaccuracy"


def test_a_loss_in_a_won_game_is_not_called_harmless():
    grade, why, _ = verdict("6k1/8/8/8/8/8/PPP5/1KQR4 w - - 0 1", "Rg1+", 1900, "a3", 1400)
    assert (grade, why) == ("close", "White stays far ahead either way, but there is a stronger move.")


def test_a_missed_mate_is_not_buried_under_a_gain_that_needs_a_poor_defence():
    fen = "r3k3/pp3ppp/8/8/4r3/N7/PP3PPP/6K1 b - - 0 1"
    _, why, _ = verdict(fen, "Re1#", MATE - 1, "h6 Nb5 g6 Nc7+ Kd7 Nxa8 Kc6 Kf1 b6", 100)
    assert why == "It misses something stronger. Hint: back-rank mate."


@pytest.mark.parametrize(("value", "is_blamed"), [(-120, True), (-300, False)])
def test_a_pawn_is_blamed_only_for_about_its_worth(value, is_blamed):
    fen = "r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 0 1"
    _, why, _ = verdict(fen, "d3 Bc5", 20, "h3 Nxe4 O-O Be7 a3 O-O", value)
    assert ("pawn on e4" in why) == is_blamed


def test_a_dropped_pawn_does_not_hide_the_capture_that_wins_an_ending():
    fen = "8/8/2p5/3P4/3k4/8/K7/8 b - - 0 1"
    _, why, _ = verdict(fen, "cxd5 Ka3 Kd3 Kb4 d4", 1900, "Ke5 dxc6 Ke6 Kb3 Kd6 Kc4 Kxc6", 0)
    assert why == "It misses something stronger. Hint: hanging piece."
