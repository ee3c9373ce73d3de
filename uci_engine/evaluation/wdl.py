"""Chances of a win, a draw and a loss for a score, as fitted to the engine's own games."""

import math
from typing import NamedTuple

import chess

from uci_engine.core.scores import MATE_BOUND


class WdlModel(NamedTuple):
    """A win is a logistic curve in the score. Its midpoint and width move with the pieces on the board."""

    midpoint_empty: float
    midpoint_full: float
    width_empty: float
    width_full: float

    def midpoint(self, fullness: float) -> float:
        return self.midpoint_empty + (self.midpoint_full - self.midpoint_empty) * fullness

    def width(self, fullness: float) -> float:
        return self.width_empty + (self.width_full - self.width_empty) * fullness


MODEL = WdlModel(midpoint_empty=191.6, midpoint_full=57.4, width_empty=44.0, width_full=92.5)


def wdl(score: int, board: chess.Board) -> tuple[int, int, int]:
    """Wins, draws and losses in a thousand games, for the side to move."""
    if abs(score) >= MATE_BOUND:
        return (1000, 0, 0) if score > 0 else (0, 0, 1000)
    if board.is_insufficient_material():
        return 0, 1000, 0
    fullness = min(board.occupied.bit_count() / 32, 1)

    def wins(lead: int) -> int:
        return round(500 + 500 * math.tanh((lead - MODEL.midpoint(fullness)) / (2 * MODEL.width(fullness))))

    return wins(score), 1000 - wins(score) - wins(-score), wins(-score)
