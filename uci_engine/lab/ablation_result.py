"""The games of an ablation, ranked, and the verdict on them."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from uci_engine.lab.ablation_parts import WHOLE, Source, without
from uci_engine.lab.runs.tally import FORFEIT_LIMIT, Tally
from uci_engine.lab.stats.elo import UNKNOWN, Estimate
from uci_engine.lab.stats.score import Score
from uci_engine.lab.stats.wording import NO_GAMES, listed


class Loss(NamedTuple):
    """What the whole scored against the engine without one part."""

    part: str
    score: Score
    elo: Estimate
    withheld: bool  # for forfeits, as when a heuristic divides by the weight


@dataclass
class Ablation:
    source: Source
    folder: Path
    tally: Tally

    def ranking(self) -> list[Loss]:
        """The greatest loss first, and those that were not measured last."""
        losses = map(self._loss, self.source.parts)
        return sorted(losses, key=lambda loss: (math.isnan(loss.elo.elo), -loss.score.share))

    def _loss(self, part: str) -> Loss:
        score = self.tally.score(WHOLE, without(part))
        forfeits = sum(without(part) in (game.white, game.black) for game in self.tally.forfeits)
        withheld = forfeits > FORFEIT_LIMIT * score.games
        return Loss(part, score, UNKNOWN if withheld else score.elo, withheld)

    @property
    def outcome(self) -> str:
        played = [loss for loss in self.ranking() if loss.score.games]
        if played and all(loss.withheld for loss in played):
            return "withheld"
        return "decided" if any(loss.elo.is_clear for loss in played) else "open"

    @property
    def verdict(self) -> str:
        if not self.tally.games or self.outcome == "withheld":
            return self.tally.no_verdict or (NO_GAMES if not self.tally.games else "withheld, for forfeits")
        ranking = self.ranking()
        findings = _losses_in_words(ranking)
        if gains := [loss.part for loss in ranking if loss.elo.high < 0]:
            findings.append(f"it plays better without {listed(gains, len(gains), 'or')}")
        if not findings:
            findings = [f"cannot tell yet; no {self.source.kind}'s worth is clear of zero, so raise --games"]
        if withheld := [loss.part for loss in ranking if loss.withheld]:
            findings.append(f"the worth of {listed(withheld)} is withheld, for forfeits")
        return "; ".join(findings)

    @property
    def notes(self) -> list[str]:
        return [*self.source.notes, *self.tally.notes()]

    def as_json(self) -> dict[str, Any]:
        groups = [
            {"group": part, **elo.as_json(), **score.as_json(), "pentanomial": score.pentanomial}
            for part, score, elo, _ in self.ranking()
        ]
        return {
            "verdict": self.verdict,
            "weights": {"file": self.source.name, "sha256": self.source.sha256},
            "groups": groups,
            **self.tally.as_json(),
            "notes": self.notes,
        }


def _losses_in_words(ranking: list[Loss]) -> list[str]:
    """A loss is the largest only if its interval lies above that of every other part."""
    top, *others = ranking
    clear = [loss for loss in ranking if loss.elo.low > 0]
    if not clear:
        return []
    if not others:
        return [_are_clear(clear)]
    if top.elo.low > max(0, *(other.elo.high for other in others)):
        largest = f"{top.part} is the largest loss, worth {top.elo} Elo"
        return [largest, _are_clear(clear[1:])] if clear[1:] else [largest]
    return [f"{_are_clear(clear)}, but these games cannot tell which part matters most"]


def _are_clear(losses: list[Loss]) -> str:
    if len(losses) == 1:
        return f"{losses[0].part} is a clear loss, worth {losses[0].elo} Elo"
    return f"{listed([loss.part for loss in losses], most=len(losses))} are clear losses"
