"""A tournament's table: who is rated, who failed, how fast each one searched, and who leads."""

import csv
import io
import statistics
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from uci_engine.lab.games.record import GameRecord
from uci_engine.lab.games.tasks import Identity
from uci_engine.lab.runs.tally import Tally
from uci_engine.lab.stats.ratings import fit_ratings
from uci_engine.lab.stats.standings import leader_verdict, rivals

FAILURE_SHARE = 0.1  # of its games; an entry that forfeits more is not rated


@dataclass
class Entry:
    """What the games say of one entry, whether they count or not."""

    name: str
    compiled: bool | None = None  # None if it has no heuristic
    why_python: str = ""
    cannot_start: str | None = None
    games: int = 0
    forfeits: list[GameRecord] = field(default_factory=list)
    speeds: list[int] = field(default_factory=list)  # nodes a second, in each game

    @property
    def failed(self) -> bool:
        return bool(self.cannot_start) or len(self.forfeits) > FAILURE_SHARE * self.games

    @property
    def speed(self) -> int | None:
        return round(statistics.median(self.speeds)) if self.speeds else None

    @property
    def form(self) -> str:
        return {True: "compiled", False: "Python", None: ""}[self.compiled]

    @property
    def faults(self) -> list[str]:
        """One line for each kind, with an example."""
        faults = [self.cannot_start.removeprefix(f"{self.name} ")] if self.cannot_start else []
        for ending, count in Counter(game.ending for game in self.forfeits).most_common():
            game = next(game for game in self.forfeits if game.ending == ending)
            faults.append(
                f"forfeited {count:,} of its {self.games:,} games ({ending}); "
                f"in game {game.pair + 1}.{game.leg + 1}, {game.reason}"
            )
        return faults

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "failed": self.failed,
            "faults": self.faults,
            "games_played": self.games,
            "forfeited": len(self.forfeits),
            "nodes_per_second": self.speed,
            "compiled": self.compiled,
        }


class TournamentResult:
    """A pair of games with a forfeit counts for nobody, and neither does any game of a failed entry.

    Its other games would flatter it: they are those in which its fault did not show.
    """

    def __init__(
        self,
        folder: Path,
        records: Mapping[tuple[int, int], GameRecord],
        identities: Mapping[str, Identity],
        skipped: Mapping[str, str],
    ) -> None:
        self.folder = folder
        self.skipped = dict(skipped)  # why each of these cannot start
        self.entries = {
            name: Entry(name, each.compiled, each.why_python) for name, each in identities.items()
        }
        for name, cause in skipped.items():
            self._entry(name).cannot_start = cause
        for _, game in sorted(records.items()):
            self._note(game)
        self.failed = [entry for _, entry in sorted(self.entries.items()) if entry.failed]
        spoilt = {
            game.pair
            for game in records.values()
            if game.forfeited or self.entries[game.white].failed or self.entries[game.black].failed
        }
        self.tally = Tally(records)
        for number in sorted({pair for pair, _ in records} - spoilt):
            self.tally.count(number)
        self.ratings = fit_ratings(
            {both: score for both, score in self.tally.scores.items() if both[0] < both[1]}
        )

    def _entry(self, name: str) -> Entry:
        return self.entries.setdefault(name, Entry(name))

    def _note(self, game: GameRecord) -> None:
        for name, speed in zip((game.white, game.black), game.speeds, strict=True):
            self._entry(name).games += 1
            self._entry(name).speeds += [speed] if speed else []
        if game.forfeited:
            self._entry(game.loser).forfeits.append(game)

    @property
    def in_order(self) -> list[Entry]:
        """The rated entries, best first; then those with no game that counts, and those that failed."""
        rated = [self.entries[player.name] for player in self.ratings.players]
        rest = [entry for entry in self.entries.values() if entry not in rated]
        return rated + sorted(rest, key=lambda entry: (entry.failed, entry.name))

    @property
    def fault_notes(self) -> list[str]:
        notes = []
        for entry in self.in_order:
            faults = "; and ".join(entry.faults)
            if entry.failed:
                notes.append(f"{entry.name} failed and is not rated: it {faults}")
            elif faults:
                notes.append(f"{entry.name} {faults}. Those pairs of games count for nobody")
        return notes

    @property
    def count_notes(self) -> list[str]:
        return [*self.tally.notes(), *self.ratings.notes]

    @property
    def notes(self) -> list[str]:
        return [*self.fault_notes, *self.count_notes]

    @property
    def is_decided(self) -> bool:
        return bool(self.ratings.players) and not rivals(self.ratings, self.tally.scores)

    @property
    def verdict(self) -> str:
        verdict = leader_verdict(self.ratings, self.tally.scores)
        if not self.failed:
            return verdict
        if not self.ratings.players:
            verdict = "nobody is rated, as no pair of games counts"
        return f"{verdict}; {len(self.failed):,} of the {len(self.entries):,} entries failed"

    def cell(self, name: str, opponent: str) -> str:
        score = self.tally.score(name, opponent)
        return f"{score.points:g}/{score.games}" if score.games else ""

    def as_json(self) -> dict[str, Any]:
        entries = self.in_order
        return {
            "verdict": self.verdict,
            "ratings": [player.as_json() for player in self.ratings.players],
            "scores": [
                {"name": name, "opponent": opponent, **score.as_json()}
                for (name, opponent), score in self.tally.scores.items()
            ],
            "entries": [entry.as_json() for entry in entries],
            "skipped": self.skipped,
            **self.tally.as_json(),
            "forfeited": sum(len(entry.forfeits) for entry in entries),
            "forfeits": {
                entry.name: Counter(game.ending for game in entry.forfeits)
                for entry in entries
                if entry.forfeits
            },
            "notes": self.notes,
        }

    def as_csv(self) -> str:
        """One row for each entry: its rating, its points against each rated one, its speed and its faults."""
        players = {player.name: player.as_json() for player in self.ratings.players}
        columns = ("elo", "elo_low", "elo_high", "group", "games", "points")
        output = io.StringIO()
        writer = csv.writer(output)
        opponents = (f"against {name}" for name in players)
        writer.writerow(["name", *columns, *opponents, "nodes_per_second", "form", "faults"])
        for entry in self.in_order:
            rating = map(players.get(entry.name, {}).get, columns)
            scores = (self.tally.score(entry.name, opponent) for opponent in players)
            against = (score.points if score.games else None for score in scores)
            health = (entry.speed, entry.form, "; ".join(entry.faults))
            writer.writerow([_never_a_formula(entry.name), *rating, *against, *health])
        return output.getvalue()


def _never_a_formula(text: str) -> str:
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
