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
from uci_engine.lab.stats.elo import UNKNOWN, Estimate, games_to_decide
from uci_engine.lab.stats.score import Score
from uci_engine.lab.stats.sprt import BOUND, Sprt
from uci_engine.lab.stats.wording import NO_GAMES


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
        """Unknown when the verdict is withheld, since it would measure the forfeits."""
        return UNKNOWN if self.tally.no_verdict else self.score.elo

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
        return f"{self.score}  Elo {self.score.elo}{llr}" if self.score.games else ""

    @property
    def outcome(self) -> str:
        """The verdict in a word: withheld, open, passed or failed; with no SPRT, decided for the last two."""
        if self.tally.no_verdict:
            return "withheld"
        if self.sprt:
            return {"H1": "passed", "H0": "failed", None: "open"}[self.decision]
        return "decided" if self.elo.is_clear else "open"

    @property
    def verdict(self) -> str:
        if self.tally.no_verdict or not self.score.games:
            return self.tally.no_verdict or NO_GAMES
        if not self.sprt:
            return self._difference() if self.elo.is_clear else self._no_difference_yet()
        return self._sprt_decided(self.sprt) if self.decision else self._sprt_open(self.sprt)

    def _difference(self) -> str:
        comparison, lead = ("stronger", self.elo) if self.elo.low > 0 else ("weaker", -self.elo)
        value, interval = lead.parts(signed=False)
        if math.isinf(lead.high):
            amount = f"at least {math.floor(lead.low)} Elo"
        else:
            amount = f"{value} Elo {interval}" if lead.is_lopsided else f"{value} {interval} Elo"
        return f"{self.first} is {comparison} than {self.second} by {amount}"

    def _no_difference_yet(self) -> str:
        if more := games_to_decide(self.score.pentanomial):
            return f"cannot tell yet; about {more:,} more games would, if the score stays as it is"
        reach = math.ceil(max(self.elo.high, -self.elo.low))
        return f"cannot tell yet; the score is level, and any difference is within {reach} Elo"

    def _sprt_open(self, sprt: Sprt) -> str:
        more = sprt.games_to_go(self.llr, len(self.llr_path))
        opened = f"the SPRT is open after {self.tally.games:,} games"
        short = f"its LLR of {_short_of_bound(self.llr)} has not reached ±{BOUND:.2f}"
        rest = f"about {more:,} more games should decide it, if the score stays as it is"
        if not self.elo.is_clear:
            return f"cannot tell yet; {opened}, as {short}; {rest}"
        question = f"whether the lead is nearer {sprt.elo0:g} or {sprt.elo1:g}"
        return (
            f"{opened}: so far {self._difference()}, but the test asks {question}, "
            f"on which one game says little, so {short}; {rest}"
        )

    def _sprt_decided(self, sprt: Sprt) -> str:
        # A very short test may decide before the interval is clear of zero; it then claims no more.
        if self.decision == "H1":
            claim = f"has a lead over {self.second} nearer {sprt.elo1:g} than {sprt.elo0:g} normalised Elo"
            if sprt.elo0 < 0:
                claim = f"is not weaker than {self.second} by {-sprt.elo0:g} normalised Elo or more"
            elif self.elo.low > 0:
                claim = f"is stronger than {self.second}"
        else:
            claim = f"has a lead over {self.second} nearer {sprt.elo0:g} than {sprt.elo1:g} normalised Elo"
            if sprt.elo1 > 0:
                claim = f"is not stronger than {self.second} by {sprt.elo1:g} normalised Elo or more"
            elif self.elo.high < 0:
                claim = f"is weaker than {self.second}"
        return f"the SPRT {self.outcome}: {self.first} {claim}; its Elo is {self.elo}"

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


def _short_of_bound(llr: float) -> str:
    """To two decimals, but never rounded up to the bound."""
    return f"{math.copysign(min(abs(llr), BOUND - 0.01), llr):.2f}"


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
        with written_at_end(run, lambda: write_match(run, result)):
            for _ in run.play(plan):
                result.catch_up(pairs)
                observer.progress(len(run.records), 2 * pairs, result.status)
                if result.decision:
                    break
    return result


def write_match(run: Run, result: MatchResult) -> None:
    from uci_engine.lab.runs import charts

    measured = result.score.games and not result.tally.no_verdict
    write_results(
        run,
        result.tally,
        result.as_json(),
        title=f"{result.first} against {result.second}",
        subject=result.first,
        outcome=result.outcome,
        result=result,
        bound=BOUND,
        elo_chart=charts.elo_over_games(result.tally.pairs, result.first) if measured else None,
        sprt_chart=charts.sprt_path(result.llr_path) if measured and result.sprt else None,
    )
