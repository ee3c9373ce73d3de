"""Ending a game early, once both sides' scores agree on its result."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Adjudication:
    """A win or a draw needs so many plies in a row at or beyond its score, in centipawns."""

    win_score: int = 600
    win_plies: int = 8
    draw_score: int = 10
    draw_plies: int = 16
    draw_from_ply: int = 80

    def white_points(self, scores: Sequence[int | None], ply: int) -> float | None:
        """The result, or None to play on. `scores` has one for each move so far, from White's view."""
        if last := _last(scores, self.win_plies):
            if min(last) >= self.win_score:
                return 1.0
            if max(last) <= -self.win_score:
                return 0.0
        if ply >= self.draw_from_ply and (last := _last(scores, self.draw_plies)):
            return 0.5 if max(map(abs, last)) <= self.draw_score else None
        return None


def _last(scores: Sequence[int | None], plies: int) -> list[int]:
    """The scores of the last plies; none unless each of them has one."""
    known = [score for score in scores[-plies:] if score is not None]
    return known if len(known) == plies else []
