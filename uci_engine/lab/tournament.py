"""A round robin or a gauntlet, with a crosstable and ratings."""

import itertools
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from uci_engine.errors import InputError
from uci_engine.formats.files import write_atomically
from uci_engine.lab.engines.spec import EngineSpec
from uci_engine.lab.runs.conditions import Conditions, RunObserver
from uci_engine.lab.runs.folder import TABLE
from uci_engine.lab.runs.reports import write_results, written_at_end
from uci_engine.lab.runs.runner import Pairing, Run, pairs_for
from uci_engine.lab.tournament_result import FAILURE_SHARE, TournamentResult

_FORFEITS_TOLERATED = 4  # before an entry is withdrawn, however short the tournament


def play_tournament(
    engines: Sequence[EngineSpec],
    games: int,
    settings: Conditions | None = None,
    *,
    gauntlet: bool = False,
    out: Path | None = None,
    observer: RunObserver | None = None,
    unusable: Mapping[str, str] | None = None,
) -> TournamentResult:
    """Play or resume `games` games for each pairing. In a gauntlet only the first engine meets the others.

    `unusable` has the entries that never became engines, with the reasons, to be listed with the rest.
    """
    observer, unusable = observer or RunObserver(), unusable or {}
    if len(engines) < 2:
        raise InputError("; ".join(["a tournament needs at least two engines", *unusable.values()]))
    rounds = pairs_for(games, observer)
    with Run("tournament", engines, settings or Conditions(), out, observer, {"gauntlet": gauntlet}) as run:
        names = [engine.name for engine in run.engines]
        unusable = {f"{name}/" if name in names else name: cause for name, cause in unusable.items()}
        for cause in [*unusable.values(), *run.start_engines(skip_failures=True).values()]:
            observer.warn(f"an entry is skipped, as {cause}")
        schedule = _Schedule(run, names, rounds, gauntlet)
        if not schedule.pairings:
            raise InputError("no games can be played: too few of the engines start")

        def result() -> TournamentResult:
            return TournamentResult(
                run.folder.path, run.records, run.identities, {**unusable, **run.failures}
            )

        with written_at_end(run, lambda: _write(run, result())):
            total = schedule.total_games()
            for game in run.play(filter(schedule.is_open, schedule.pairings)):
                if game.forfeited:
                    schedule.note_forfeit(game.loser)
                    total = schedule.total_games()
                done = len(run.records)
                observer.progress(done, max(done, total), f"{game.white} {game.result} {game.black}")
        return result()


class _Schedule:
    """The pairings, round by round. An entry is withdrawn once it is sure to fail."""

    def __init__(self, run: Run, names: Sequence[str], rounds: int, gauntlet: bool) -> None:
        self._run = run
        # Pairs are numbered with the skipped entries in place, so that the numbers hold on resuming.
        meetings = [both for both in itertools.combinations(names, 2) if not gauntlet or both[0] == names[0]]
        self.pairings = [
            Pairing(round_number * len(meetings) + place, *both, opening=round_number)
            for round_number in range(rounds)
            for place, both in enumerate(meetings)
            if not run.failures.keys() & both
        ]
        self._pairs = Counter(name for pairing in self.pairings for name in (pairing.first, pairing.second))
        self._forfeits = Counter(game.loser for game in run.records.values() if game.forfeited)
        self._withdrawn = set(filter(self._has_failed, names))

    def is_open(self, pairing: Pairing) -> bool:
        both = (pairing.first, pairing.second)
        return self._withdrawn.isdisjoint(both) and self._run.failures.keys().isdisjoint(both)

    def total_games(self) -> int:
        games = ((pairing.number, leg) for pairing in filter(self.is_open, self.pairings) for leg in (0, 1))
        return len(self._run.records.keys() | games)

    def note_forfeit(self, name: str) -> None:
        self._forfeits[name] += 1
        if name not in self._withdrawn and self._has_failed(name):
            self._withdrawn.add(name)
            self._run.observer.warn(f"{name} is withdrawn after {self._forfeits[name]:,} forfeits")

    def _has_failed(self, name: str) -> bool:
        return self._forfeits[name] > max(_FORFEITS_TOLERATED, FAILURE_SHARE * 2 * self._pairs[name])


def _write(run: Run, result: TournamentResult) -> None:
    from uci_engine.lab.runs import charts

    # Spreadsheets read a CSV file as UTF-8 only after a byte-order mark, which ASCII has no need of.
    table = result.as_csv()
    write_atomically(run.folder.path / TABLE, table if table.isascii() else "\ufeff" + table)
    write_results(
        run,
        result.tally,
        result.as_json(),
        title="Tournament",
        subject=None,
        outcome="decided" if result.is_decided else "open",
        result=result,
        rating_charts=[chart for group in result.ratings.by_group() if (chart := charts.rating_bars(group))],
    )
