"""A round robin or a gauntlet, with a crosstable and ratings."""

import csv
import io
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from uci_engine.errors import InputError
from uci_engine.formats.files import write_atomically
from uci_engine.lab.engines.spec import EngineSpec
from uci_engine.lab.runs.conditions import Conditions, RunObserver
from uci_engine.lab.runs.folder import TABLE
from uci_engine.lab.runs.reports import write_results, written_at_end
from uci_engine.lab.runs.runner import Pairing, Run, pairs_for
from uci_engine.lab.runs.tally import Tally
from uci_engine.lab.stats.ratings import RatingList, fit_ratings


@dataclass(frozen=True)
class TournamentResult:
    folder: Path
    tally: Tally
    ratings: RatingList
    skipped: dict[str, str]  # why each of these entries could not start

    @property
    def notes(self) -> list[str]:
        skipped = [f"an entry is skipped, as {cause}" for cause in self.skipped.values()]
        return [*skipped, *self.tally.notes(), *self.ratings.notes]

    @property
    def verdict(self) -> str:
        if self.tally.no_verdict or not self.ratings.players:
            return self.tally.no_verdict or "cannot tell yet; no pair of games has finished"
        first, second = self.ratings.players[:2]
        lead = f"{first.name} leads with {first.points:g} of {first.games:,} points"
        clear = (
            first.estimate.low > second.estimate.high or self.tally.score(first.name, second.name).elo.low > 0
        )
        return lead if clear else f"{lead}, but these games cannot tell it from {second.name}"

    def cell(self, name: str, opponent: str) -> str:
        score = self.tally.score(name, opponent)
        return f"{score.points:g}/{score.games}" if score.games else ""

    def as_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "ratings": [player.as_json() for player in self.ratings.players],
            "scores": [
                {"name": name, "opponent": opponent, **score.as_json()}
                for (name, opponent), score in self.tally.scores.items()
            ],
            "skipped": self.skipped,
            **self.tally.as_json(),
            "notes": self.notes,
        }

    def as_csv(self) -> str:
        """One row for each player. The last columns are its points against each of the others."""
        names = [player.name for player in self.ratings.players]
        columns = ("elo", "elo_low", "elo_high", "group", "games", "points")
        output = io.StringIO()
        writer = csv.writer(output)
        writer.writerow(["name", *columns, *(f"against {name}" for name in names)])
        for player in self.ratings.players:
            scores = (self.tally.score(player.name, opponent) for opponent in names)
            against = (score.points if score.games else None for score in scores)
            writer.writerow([_never_a_formula(player.name), *map(player.as_json().get, columns), *against])
        return output.getvalue()


def _never_a_formula(text: str) -> str:
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def play_tournament(
    engines: Sequence[EngineSpec],
    games: int,
    settings: Conditions | None = None,
    *,
    gauntlet: bool = False,
    out: Path | None = None,
    observer: RunObserver | None = None,
) -> TournamentResult:
    """Play or resume `games` games for each pairing. In a gauntlet only the first engine meets the others."""
    if len(engines) < 2:
        raise InputError("a tournament needs at least two engines")
    observer = observer or RunObserver()
    rounds = pairs_for(games, observer)
    with Run("tournament", engines, settings or Conditions(), out, observer, {"gauntlet": gauntlet}) as run:
        names = [engine.name for engine in run.engines]
        skipped = run.start_engines(skip_failures=True)
        for cause in skipped.values():
            observer.warn(f"an entry is skipped, as {cause}")
        # Pairs are numbered with the skipped entries in place, so that the numbers hold on resuming.
        meetings = [both for both in itertools.combinations(names, 2) if not gauntlet or both[0] == names[0]]
        playable = [(place, both) for place, both in enumerate(meetings) if not skipped.keys() & both]
        if not playable:
            raise InputError("no games can be played: too few of the engines start")
        plan = (
            Pairing(round_number * len(meetings) + place, *both, opening=round_number)
            for round_number in range(rounds)
            for place, both in playable
        )
        with written_at_end(run, lambda: _write(run, _result(run, skipped))):
            for game in run.play(plan):
                total = max(len(run.records), 2 * rounds * len(playable))
                observer.progress(len(run.records), total, f"{game.white} {game.result} {game.black}")
        return _result(run, skipped)


def _result(run: Run, skipped: dict[str, str]) -> TournamentResult:
    tally = Tally(run.records)
    for number in range(run.pairs_begun):
        tally.count(number)
    ratings = fit_ratings({both: score for both, score in tally.scores.items() if both[0] < both[1]})
    return TournamentResult(run.folder.path, tally, ratings, skipped)


def _write(run: Run, result: TournamentResult) -> None:
    from uci_engine.lab.runs import charts

    # Spreadsheets read a CSV file as UTF-8 only after a byte-order mark, which ASCII has no need of.
    table = result.as_csv()
    write_atomically(run.folder.path / TABLE, table if table.isascii() else "\ufeff" + table)
    groups = itertools.groupby(result.ratings.players, lambda player: player.group)
    write_results(
        run,
        result.tally,
        result.as_json(),
        title="Tournament",
        subject=None,
        result=result,
        rating_charts=[chart for _, group in groups if (chart := charts.rating_bars(list(group)))],
    )
