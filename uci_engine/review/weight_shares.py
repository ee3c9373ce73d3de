"""A heuristic's score of a position, shared out among its `WEIGHTS`. Centipawns are from White's view."""

from dataclasses import dataclass
from typing import Any

import chess

from uci_engine.heuristics.loading import Heuristic, HeuristicError
from uci_engine.review.words import pawns

REST = "(the rest)"
BEND = 2  # centipawns that rounding may account for


@dataclass(frozen=True)
class Share:
    """What the score would lose if a weight were zero."""

    name: str
    value: float | None  # None for a list, and for the rest
    centipawns: int
    times: float | None = None  # how much more of it White has, where the score is linear in it
    entries: tuple["Share", ...] = ()  # those of a list that count here

    @property
    def working(self) -> str:
        """As in `3 x 14`."""
        if self.value is None:
            return ""
        count = f"{self.times:+.4g}" if self.times else "0"
        return f"{self.value:g}" + (", not linear" if self.times is None else f" x {count}")

    def as_json(self) -> dict[str, Any]:
        """With the keys of a term of the engine's own evaluation."""
        return {
            "name": self.name,
            "group": self.name.partition("[")[0],
            "color": None,
            "squares": [],
            "centipawns": self.centipawns,
            "text": f"{self.name}, {pawns(self.centipawns)}",
            "value": self.value,
            "times": self.times,
        }


def weight_shares(heuristic: Heuristic, board: chess.Board) -> list[Share]:
    """One for each key of `WEIGHTS`, the weightiest first, and then any rest. They add up to the score."""

    def score(changes: dict[str, float]) -> float:
        return float(heuristic.scores([board], changes)[0]) * (1 if board.turn == chess.WHITE else -1)

    total = score({})

    def share_of(name: str, value: float) -> Share:
        step = value or 1
        try:
            gain = score({name: value + step}) - total
        except HeuristicError:
            return Share(name, value, 0)
        try:
            loss = total - score({name: value - step})
        except HeuristicError:  # a divisor, say
            return Share(name, value, round(gain) if value else 0)
        times = round(gain / step, 6) + 0.0 if abs(gain - loss) <= BEND else None
        return Share(name, value, round(loss) if value else 0, times)

    by_key: dict[str, list[Share]] = {}
    for name, value in heuristic.weights.items():
        by_key.setdefault(name.partition("[")[0], []).append(share_of(name, value))
    shares = [parts[0] if parts[0].name == key else _of_list(key, parts) for key, parts in by_key.items()]
    shares.sort(key=lambda share: -abs(share.centipawns))
    rest = round(total) - sum(share.centipawns for share in shares)
    return [*shares, Share(REST, None, rest)] if rest else shares


def _of_list(key: str, parts: list[Share]) -> Share:
    counted = sorted((part for part in parts if part.centipawns), key=lambda part: -abs(part.centipawns))
    return Share(key, None, sum(part.centipawns for part in counted), entries=tuple(counted))
