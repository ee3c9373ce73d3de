import chess
import pytest

from uci_engine.core.scores import MATE
from uci_engine.review.accuracy import game_accuracy, move_accuracy
from uci_engine.review.move_comparison import winning_chances


def test_the_published_curves():
    assert 100 * winning_chances(300) == pytest.approx(75.11, abs=0.01)
    assert [round(move_accuracy(lost), 1) for lost in (-5, 0, 10, 50, 100)] == [100, 100, 63.6, 8.5, 0]


def test_a_game_is_halfway_between_the_weighted_and_the_harmonic_mean():
    # White's moves score 100 and 31.4, with weights of 0.5 and 12: means of 34.1 and 47.8.
    values = [0, 0, 0, -300, -300]
    assert game_accuracy(values, chess.WHITE, chess.WHITE) == pytest.approx(40.97, abs=0.05)
    assert game_accuracy(values, chess.WHITE, chess.BLACK) == pytest.approx(100, abs=0.01)
    assert game_accuracy([-value for value in values], chess.BLACK, chess.BLACK) == pytest.approx(
        40.97, abs=0.05
    )


def test_a_mate_counts_as_ten_pawns():
    assert game_accuracy([MATE - 3, 1000], chess.WHITE, chess.WHITE) == pytest.approx(100, abs=0.01)
