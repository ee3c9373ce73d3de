"""A match between two engines, of fixed length or until an SPRT decides."""

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from uci_engine.lab.engines.spec import EngineSpec
from uci_engine.lab.runs.conditions import Conditions, RunObserver
from uci_engine.lab.runs.reports import write_results, written_at_end
from uci_engine.lab.runs.runner import Pairing, Run, pairs_for
from uci_engine.lab.runs.tally import Tally
from uci_engine.lab.stats.elo import Estimate, games_to_decide, rounded_margin
from uci_engine.lab.stats.score import Score
from uci_engine.lab.stats.sprt import BOUND, Sprt


@dataclass
class MatchResult:
    """A match so far. Scores and Elo are the first engine's."""

    first: str
    second: str
    folder: Path
    tally: Tally
    sprt: Sprt | None
    llr_path: list[float] = field(default_factory=list)  # after each counted pair
    pairs_taken: int = 0

    @property
    def score(self) -> Score:
        return self.tally.score(self.first, self.second)

    @property
    def elo(self) -> Estimate:
        return self.score.elo

    @property
    def llr(self) -> float:
        return self.llr_path[-1] if self.llr_path else 0.0

    @property
    def decision(self) -> str | None:
        return Sprt.decision(self.llr)

    def catch_up(self, pairs: int) -> None:
        """Count the finished pairs that are next in order, and none after the SPRT has decided."""
        while self.pairs_taken < pairs and not self.decision and self.tally.count(self.pairs_taken):
            self.pairs_taken += 1
            if self.sprt and len(self.llr_path) < len(self.tally.pairs):
                self.llr_path.append(self.sprt.llr(self.score.pentanomial))

    @property
    def status(self) -> str:
        llr = f"  LLR {self.llr:.2f} (±{BOUND:.2f})" if self.sprt else ""
        return f"{self.score}  Elo {self.elo}{llr}" if self.score.games else ""

    @property
    def verdict(self) -> str:
        return self.tally.no_verdict or (
            self._sprt_verdict(self.sprt) if self.sprt else self._plain_verdict()
        )

    def _plain_verdict(self) -> str:
        if not self.score.games:
            return "cannot tell yet; no pair of games has finished"
        elo = self.elo
        if elo.low > 0 or elo.high < 0:
            lead = elo if elo.low > 0 else -elo
            amount = f"at least {math.floor(lead.low)}"
            if not lead.is_lopsided:
                amount = f"{lead.elo:.0f} ± {rounded_margin(lead.margin)}"
            comparison = "stronger" if elo.low > 0 else "weaker"
            return f"{self.first} is {comparison} than {self.second} by {amount} Elo"
        if more := games_to_decide(self.score.pentanomial):
            return f"cannot tell yet; about {more:,} more games would, if the score stays as it is"
        return f"cannot tell yet; the score is level, and any difference is within {elo.margin:.0f} Elo"

    def _sprt_verdict(self, sprt: Sprt) -> str:
        if self.decision is None:
            return f"cannot tell yet; the SPRT is open after {self.tally.games:,} games, so raise --games"
        if self.decision == "H1":
            claim = f"is stronger than {self.second}"
            if sprt.elo0 < 0:
                claim = f"is not weaker than {self.second} by {-sprt.elo0:g} normalised Elo or more"
            return f"the SPRT passed: {self.first} {claim} (Elo {self.elo})"
        claim = f"is weaker than {self.second}"
        if sprt.elo1 > 0:
            claim = f"is not stronger than {self.second} by {sprt.elo1:g} normalised Elo or more"
        return f"the SPRT failed: {self.first} {claim} (Elo {self.elo})"

    def as_json(self) -> dict[str, Any]:
        sprt = None
        if self.sprt:
            decision = None if self.tally.no_verdict else self.decision
            sprt = {"elo0": self.sprt.elo0, "elo1": self.sprt.elo1, "llr": self.llr, "decision": decision}
        return {
            **self.elo.as_json(),
            "verdict": self.verdict,
            **self.score.as_json(),
            "pentanomial": self.score.pentanomial,
            **self.tally.as_json(),
            "sprt": sprt,
        }


def play_match(
    first: EngineSpec,
    second: EngineSpec,
    games: int,
    settings: Conditions | None = None,
    *,
    out: Path | None = None,
    sprt: Sprt | None = None,
    observer: RunObserver | None = None,
) -> MatchResult:
    """Play or resume a match of at most `games` games, and write its folder."""
    observer = observer or RunObserver()
    pairs = pairs_for(games, observer)
    with Run("match", [first, second], settings or Conditions(), out, observer) as run:
        run.start_engines()
        names = [engine.name for engine in run.engines]
        # A smaller number of games never hides any that were played.
        pairs = max(pairs, run.pairs_begun)
        result = MatchResult(names[0], names[1], run.folder.path, Tally(run.records), sprt)
        result.catch_up(pairs)
        plan = (
            Pairing(number, names[0], names[1], number) for number in range(0 if result.decision else pairs)
        )
        with written_at_end(run, lambda: _write(run, result)):
            for _ in run.play(plan):
                result.catch_up(pairs)
                observer.progress(len(run.records), 2 * pairs, result.status)
                if result.decision:
                    break
    return result


def _write(run: Run, result: MatchResult) -> None:
    from uci_engine.lab.runs import charts

    write_results(
        run,
        result.tally,
        result.as_json(),
        title=f"{result.first} against {result.second}",
        subject=result.first,
        result=result,
        bound=BOUND,
        elo_chart=charts.elo_over_games(result.tally.pairs, result.first),
        sprt_chart=charts.sprt_path(result.llr_path) if result.sprt else None,
    )
