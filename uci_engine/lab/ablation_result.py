"""The games of an ablation, ranked, and the verdict on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from uci_engine.lab.runs.tally import Tally
from uci_engine.lab.stats.score import Score

WHOLE = "whole"


@dataclass
class Ablation:
    groups: Sequence[str]
    folder: Path
    tally: Tally

    def ranking(self) -> list[tuple[str, Score]]:
        """Each group with the score of the whole against the one without it, the greatest loss first."""
        scores = [(group, self.tally.score(WHOLE, without(group))) for group in self.groups]
        return sorted(scores, key=lambda entry: -entry[1].share)

    @property
    def verdict(self) -> str:
        if self.tally.no_verdict:
            return self.tally.no_verdict
        (group, score), *others = self.ranking()
        if score.elo.low <= 0:
            return "cannot tell yet; no group's loss is clear of zero, so raise --games"
        if ties := [other for other, other_score in others if other_score.share == score.share]:
            return f"{' and '.join([group, *ties])} tie as the largest loss (Elo {score.elo})"
        return f"{group} is the largest loss (Elo {score.elo})"

    def as_json(self) -> dict[str, Any]:
        groups = [
            {"group": group, **score.elo.as_json(), **score.as_json(), "pentanomial": score.pentanomial}
            for group, score in self.ranking()
        ]
        return {"verdict": self.verdict, "groups": groups, **self.tally.as_json()}


def without(group: str) -> str:
    """The name of the engine that lacks a group."""
    return f"without {group}"
