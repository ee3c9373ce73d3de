"""Rating an engine against Stockfish at limited strength, and below that against our own levels."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from uci_engine.errors import InputError
from uci_engine.lab.engines.move_limits import DEFAULT_LIMITS, MoveLimits
from uci_engine.lab.engines.programs import find_program
from uci_engine.lab.engines.spec import OWN_NAME, EngineSpec
from uci_engine.lab.games.tasks import Identity
from uci_engine.lab.runs.conditions import Conditions, RunObserver
from uci_engine.lab.runs.reports import write_results, written_at_end
from uci_engine.lab.runs.runner import Pairing, Run, pairs_for
from uci_engine.lab.runs.tally import Tally
from uci_engine.lab.stats.elo import UNKNOWN, Estimate
from uci_engine.lab.stats.ladder import LadderFit, fit_ladder, next_level
from uci_engine.lab.stats.score import Score
from uci_engine.lab.stats.wording import NO_GAMES
from uci_engine.options import MIN_ELO

STEP = 50  # between the levels that are played
_STOCKFISH = "Stockfish levels"  # the name of the program, as one of the run's engines
_CHART_POINTS = 60


@dataclass(frozen=True)
class Ladder:
    """The opponents by level, lowest first."""

    opponents: dict[int, EngineSpec]
    stockfish: str  # its `id name`
    stockfish_lowest: int
    limits: MoveLimits

    @property
    def levels(self) -> list[int]:
        return list(self.opponents)


@dataclass
class RateResult:
    name: str
    folder: Path
    ladder: Ladder
    tally: Tally
    counted: set[int] = field(default_factory=set)

    def count(self, pair: int) -> None:
        if pair not in self.counted and self.tally.count(pair):
            self.counted.add(pair)

    @property
    def scores(self) -> dict[int, Score]:
        """By level, for those that were played."""
        scores = {
            level: self.tally.score(self.name, spec.name) for level, spec in self.ladder.opponents.items()
        }
        return {level: score for level, score in scores.items() if score.games}

    @property
    def fit(self) -> LadderFit:
        """None is made when the verdict is withheld, since it would measure the forfeits."""
        if self.tally.no_verdict:
            return LadderFit(UNKNOWN, [])
        return fit_ladder(self.ladder.levels, self.scores)

    @property
    def rating(self) -> str:
        """The rating in words, with no number beyond the ends of the ladder."""
        return "withheld" if self.tally.no_verdict else self.fit.estimate.text(signed=False)

    @property
    def verdict(self) -> str:
        if self.tally.no_verdict or not self.scores:
            return self.tally.no_verdict or NO_GAMES
        estimate, levels = self.fit.estimate, self.ladder.levels
        scale = f"on the scale of {self.ladder.stockfish} at {self.ladder.limits}"
        remark = ""
        if not estimate.is_lopsided:
            remark = f" (95%: {estimate.low:.0f} to {estimate.high:.0f})"
        elif estimate.elo == math.inf and estimate.low >= levels[-1]:
            remark = ", the highest level,"
        elif estimate.elo == -math.inf and estimate.high <= levels[0]:
            remark = ", the lowest level,"
        return f"{self.name} is rated {self.rating}{remark} {scale}"

    @property
    def notes(self) -> list[str]:
        notes = self.tally.notes()
        if any(level < self.ladder.stockfish_lowest for level in self.fit.levels):
            notes.append(
                f"Stockfish stops at {self.ladder.stockfish_lowest}, so the levels below that are Karsinta's "
                "own (UCI_Elo), which extend its scale and are less certain"
            )
        notes.append(
            f"the scale belongs to {self.ladder.stockfish} and to this clock, and is no human rating. At a "
            "fast clock the levels are much stronger than their labels and unevenly spaced, so the fit rests "
            "on the levels nearest 50%, and its interval allows for the steps between them"
        )
        return notes

    def as_json(self) -> dict[str, Any]:
        fit = self.fit
        return {
            **fit.estimate.as_json(),
            "verdict": self.verdict,
            **{key: sum(score.as_json()[key] for score in self.scores.values()) for key in Score().as_json()},
            "scale": {
                "stockfish": self.ladder.stockfish,
                "limits": str(self.ladder.limits),
                "lowest": self.ladder.levels[0],
                "stockfish_lowest": self.ladder.stockfish_lowest,
                "highest": self.ladder.levels[-1],
            },
            "levels": [
                {"level": level, "opponent": self.ladder.opponents[level].name, "in_fit": level in fit.levels}
                | score.as_json()
                for level, score in self.scores.items()
            ],
            **self.tally.as_json(),
            "notes": self.notes,
        }


def rate_engine(
    engine: EngineSpec,
    games: int,
    settings: Conditions | None = None,
    *,
    stockfish: str | None = None,
    out: Path | None = None,
    observer: RunObserver | None = None,
) -> RateResult:
    """Play or resume a rating run. The levels always play on a clock: depth or nodes would change them."""
    settings, observer = settings or Conditions(), observer or RunObserver()
    pairs = pairs_for(games, observer)
    clock = MoveLimits(settings.limits.tc, settings.limits.st) or DEFAULT_LIMITS
    if stockfish is None and not settings.scheduler and not find_program("stockfish"):
        raise InputError(
            "rating needs Stockfish, which is not on PATH or in /usr/games. Install it with `apt install "
            "stockfish`, `brew install stockfish` or from https://stockfishchess.org/download, and if need "
            "be give its path with --stockfish"
        )
    reference = EngineSpec(_STOCKFISH, stockfish or "stockfish", limits=clock)
    with Run("rating", [engine, reference], settings, out, observer) as run:
        run.start_engines()
        rated, reference = run.engines
        ladder = _ladder(reference, run.identities[reference.name], rated.name)
        for opponent in ladder.opponents.values():
            run.add_engine(opponent)
        result = RateResult(rated.name, run.folder.path, ladder, Tally(run.records))
        for number in range(run.pairs_begun):
            result.count(number)
        pairs = max(pairs, run.pairs_begun)
        with written_at_end(run, lambda: write_rating(run, result)):
            for game in run.play(_plan(run, result, pairs)):
                result.count(game.pair)
                status = f"{game.white} {game.result} {game.black}  rating {result.rating}"
                observer.progress(len(run.records), 2 * pairs, status)
    return result


def _ladder(stockfish: EngineSpec, identity: Identity, taken_name: str) -> Ladder:
    option = identity.options.get("uci_elo")
    if not option or option.min is None or option.max is None or "uci_limitstrength" not in identity.options:
        raise InputError(f"{identity.path} has no UCI_Elo levels to rate against; install a newer Stockfish")
    multiples = range(option.min + STEP - option.min % STEP, option.max, STEP)
    opponents = {}
    for level in (*range(MIN_ELO, option.min, STEP), option.min, *multiples, option.max):
        program = stockfish if level >= option.min else EngineSpec(limits=stockfish.limits)
        name = f"{'Stockfish' if program is stockfish else OWN_NAME} {level}"
        opponents[level] = replace(
            program,
            name=f"{name} (level)" if name == taken_name else name,
            options={"UCI_LimitStrength": "true", "UCI_Elo": str(level)},
        )
    return Ladder(opponents, identity.id_name or "Stockfish", option.min, stockfish.limits)


def _plan(run: Run, result: RateResult, pairs: int) -> Iterator[Pairing]:
    ladder = result.ladder
    for number in range(pairs):
        if begun := run.records.get((number, 0)) or run.records.get((number, 1)):
            opponent = begun.black if begun.white == result.name else begun.white
        else:
            opponent = ladder.opponents[next_level(ladder.levels, result.scores, number)].name
        yield Pairing(number, result.name, opponent, number)


def _rating_over_games(result: RateResult) -> dict[int, Estimate]:
    replay = RateResult(result.name, result.folder, result.ladder, Tally(result.tally.records))
    path = {}
    stride = max(1, len(result.counted) // _CHART_POINTS)
    for place, number in enumerate(sorted(result.counted), 1):
        replay.count(number)
        if place % stride == 0 or place == len(result.counted):
            path[replay.tally.games] = fit_ladder(replay.ladder.levels, replay.scores).estimate
    return path


def write_rating(run: Run, result: RateResult) -> None:
    from uci_engine.lab.runs import charts

    fit = result.fit
    write_results(
        run,
        result.tally,
        result.as_json(),
        title=f"The rating of {result.name}",
        subject=result.name,
        outcome="withheld" if result.tally.no_verdict else "decided" if fit.levels else "open",
        result=result,
        fit=fit,
        rating_chart=charts.estimate_over_games(_rating_over_games(result), "Rating") if fit.levels else None,
        level_chart=charts.scores_by_level(result.scores, fit) if fit.levels else None,
    )
