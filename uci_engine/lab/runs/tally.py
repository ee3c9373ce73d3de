"""Counting the games of a run: whole pairs only, repeats once, forfeits apart."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from uci_engine.lab.games.record import GameRecord
from uci_engine.lab.stats.score import Score

FORFEIT_LIMIT = 0.02  # the share of games beyond which a run gives no verdict

Pair = tuple[GameRecord, GameRecord]


class Tally:
    """Takes pairs in the order they were issued, so that quick games cannot bias what it holds."""

    def __init__(self, records: Mapping[tuple[int, int], GameRecord]) -> None:
        self.records = records
        self._seen: set[tuple[str, str, str]] = set()
        self.pairs: list[Pair] = []
        self.scores: dict[tuple[str, str], Score] = {}
        self.repeated = 0  # games left out, because their pair repeats a game
        self.forfeits: list[GameRecord] = []

    def count(self, number: int) -> bool:
        """Take in a pair. False if it is not finished."""
        first, second = self.records.get((number, 0)), self.records.get((number, 1))
        if first is None or second is None:
            return False
        games = {(game.white, game.black, game.fingerprint) for game in (first, second)}
        if games & self._seen:
            self.repeated += 2
            return True
        self._seen |= games
        self.pairs.append((first, second))
        self.forfeits += [game for game in (first, second) if game.forfeited]
        for name, opponent in ((first.white, first.black), (first.black, first.white)):
            self.scores.setdefault((name, opponent), Score()).add_pair(
                first.points(name), second.points(name)
            )
        return True

    def score(self, name: str, opponent: str) -> Score:
        return self.scores.get((name, opponent), Score())

    @property
    def games(self) -> int:
        return 2 * len(self.pairs)

    @property
    def no_verdict(self) -> str | None:
        """Why these games support no verdict, if they do not."""
        if len(self.forfeits) <= FORFEIT_LIMIT * self.games:
            return None
        return f"withheld, as {len(self.forfeits):,} of {self.games:,} games were forfeited, which is over 2%"

    def notes(self) -> list[str]:
        """What a reader of the result should know about these games."""
        notes = []
        counts = Counter((game.loser, game.ending) for game in self.forfeits)
        for (name, ending), count in counts.most_common():
            example = next(game for game in self.forfeits if (game.loser, game.ending) == (name, ending))
            notes.append(
                f"{name} forfeited {count:,} of its games ({ending}); "
                f"in game {example.pair + 1}.{example.leg + 1}, {example.reason}"
            )
        if self.repeated:
            notes.append(f"{self.repeated:,} games are not counted, because their pairs repeat earlier games")
        if len(self.pairs) > 1 and all(
            first.fingerprint == second.fingerprint for first, second in self.pairs
        ):
            notes.append(
                "both games of every pair had the same moves: the engines play alike at these limits"
            )
        return notes

    def as_json(self) -> dict[str, Any]:
        forfeits: dict[str, Counter[str]] = {}
        for game in self.forfeits:
            forfeits.setdefault(game.loser, Counter())[game.ending] += 1
        return {
            "games": self.games,
            "games_played": len(self.records),
            "repeated": self.repeated,
            "forfeited": len(self.forfeits),
            "forfeits": forfeits,
            "endings": Counter(game.ending for pair in self.pairs for game in pair),
            "notes": self.notes(),
        }
