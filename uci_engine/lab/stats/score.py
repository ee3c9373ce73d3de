"""Wins, draws and losses, by game and by pair."""

from dataclasses import dataclass, field

from uci_engine.lab.stats.elo import Estimate, estimate


@dataclass
class Score:
    """One engine's results against another."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    pentanomial: list[int] = field(default_factory=lambda: [0] * 5)

    def add_game(self, points: float) -> None:
        self.wins += points == 1
        self.draws += points == 0.5
        self.losses += points == 0

    def add_pair(self, first: float, second: float) -> None:
        self.add_game(first)
        self.add_game(second)
        self.pentanomial[round(2 * (first + second))] += 1

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def share(self) -> float:
        return self.points / self.games if self.games else 0.5

    @property
    def elo(self) -> Estimate:
        return estimate(self.pentanomial)

    def __str__(self) -> str:
        return f"+{self.wins} ={self.draws} -{self.losses}"

    def as_json(self) -> dict[str, int]:
        return {"games": self.games, "wins": self.wins, "draws": self.draws, "losses": self.losses}
