"""Accuracy by the formula that Lichess publishes at lichess.org/page/accuracy."""

import math
import statistics
from collections.abc import Sequence
from itertools import pairwise

import chess

from uci_engine.review.move_comparison import winning_chances

_GREATEST_SCORE = 1000  # centipawns; a mate counts as this much
_WINDOW_PLIES = 2, 8
_WEIGHTS = 0.5, 12.0


def game_accuracy(values: Sequence[int], first: chess.Color, color: chess.Color) -> float:
    """Halfway between the weighted mean and the harmonic mean of one side's moves.

    `values` are White's scores at the start and after each move, and `first` is the side that starts.
    """
    chances = [_win_percent(value if color == chess.WHITE else -value) for value in values]
    own = slice(int(first != color), None, 2)
    accuracies = [move_accuracy(before - after) for before, after in pairwise(chances)][own]
    harmonic = statistics.harmonic_mean([max(accuracy, 1) for accuracy in accuracies])
    return (statistics.fmean(accuracies, _volatilities(chances)[own]) + harmonic) / 2


def move_accuracy(win_percent_lost: float) -> float:
    return min(max(103.1668 * math.exp(-0.04354 * win_percent_lost) - 3.1669, 0), 100)


def _win_percent(value: int) -> float:
    return 100 * winning_chances(min(max(value, -_GREATEST_SCORE), _GREATEST_SCORE))


def _volatilities(chances: Sequence[float]) -> list[float]:
    """A weight for each move: how far the chances have swung lately."""
    size = min(max((len(chances) - 1) // 10, _WINDOW_PLIES[0]), _WINDOW_PLIES[1])
    starts = (max(after - size + 1, 0) for after in range(1, len(chances)))
    spreads = (statistics.pstdev(chances[start : start + size]) for start in starts)
    return [min(max(spread, _WEIGHTS[0]), _WEIGHTS[1]) for spread in spreads]
