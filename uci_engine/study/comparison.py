"""Comparing searches: over the positions of one game, and then in a round robin at equal time."""

import itertools
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple

from uci_engine.classic.game import State
from uci_engine.lab.stats.score import Score
from uci_engine.study.arenas import Arena
from uci_engine.study.thinkers import Clock, Thinker, Thought

MAX_PLIES = 200  # a game that lasts longer is a draw


class Contender(NamedTuple):
    name: str
    search: str
    weights: str


def contenders_for(searches: Sequence[str], weights: Sequence[str]) -> list[Contender]:
    """Each search with each set of weights. MCTS with random playouts has no use for more than one."""
    searches, weights = list(dict.fromkeys(searches)), list(dict.fromkeys(weights))
    named = weights != ["standard"]
    return [
        Contender(f"{search} ({chosen})" if named and search != "MCTS" else search, search, chosen)
        for search in searches
        for chosen in (weights[:1] if search == "MCTS" else weights)
    ]


@dataclass
class SearchComparison(Generic[State]):
    """`analyse` and `play` fill in the results, which make sense wherever they are stopped."""

    arena: Arena[State]
    contenders: Sequence[Contender]
    seconds: float  # for a move
    first_move_extra: float = 0  # more seconds, for each player's first move
    pairs: int = 2  # of games between each two contenders
    seed: int = 0
    now: Clock = time.perf_counter
    thoughts: dict[str, list[Thought]] = field(default_factory=dict)  # on the positions of the sample game
    scores: dict[tuple[str, str], Score] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.positions = self.arena.sample()
        self._heuristics = {weights: self.arena.heuristic(weights) for _, _, weights in self.contenders}

    def allowance(self, ply: int) -> float:
        return self.seconds + (self.first_move_extra if ply < 2 else 0)

    def analyse(self) -> Iterator[None]:
        """Show each contender the sample game, as both its players. Yields after each position."""
        for contender in self.contenders:
            players = [self._thinker(contender, f"sample {side}") for side in range(2)]
            for ply, state in enumerate(self.positions):
                thought = players[ply % 2].think(state, self.allowance(ply))
                self.thoughts.setdefault(contender.name, []).append(thought)
                yield

    @property
    def games_planned(self) -> int:
        return self.pairs * len(self.contenders) * (len(self.contenders) - 1)

    @property
    def games_counted(self) -> int:
        return sum(score.games for score in self.scores.values()) // 2

    @property
    def shortfall(self) -> str | None:
        """How far it came, if it was stopped before its end."""
        seen, positions = sum(map(len, self.thoughts.values())), len(self.contenders) * len(self.positions)
        if seen < positions:
            return f"stopped after {seen:,} of {positions:,} positions, before any game"
        if self.games_counted < self.games_planned:
            return f"stopped after {self.games_counted:,} of {self.games_planned:,} games"
        return None

    def play(self) -> Iterator[None]:
        """Play the round robin, each opening with both colours. Yields after each game."""
        for number in range(self.pairs):
            for one, other in itertools.combinations(self.contenders, 2):
                moving_first = self._game(one, other, number)
                yield
                moving_second = 1 - self._game(other, one, number)
                self.scores.setdefault((one.name, other.name), Score()).add_pair(moving_first, moving_second)
                self.scores.setdefault((other.name, one.name), Score()).add_pair(
                    1 - moving_first, 1 - moving_second
                )
                yield

    def _game(self, first: Contender, second: Contender, number: int) -> float:
        """The points of the contender who moves first."""
        players = [self._thinker(contender, f"{number} {first} {second}") for contender in (first, second)]
        state = self.arena.opening(number)
        for ply in range(MAX_PLIES):
            state = self.arena.play(state, players[ply % 2].think(state, self.allowance(ply)).move)
            if state.terminal():
                # The outcome is that of the player who did not make the last move.
                return (1 + state.outcome()) / 2 if ply % 2 else (1 - state.outcome()) / 2
        return 0.5

    def _thinker(self, contender: Contender, occasion: str) -> Thinker[State]:
        seed = f"{self.seed} {contender.name} {occasion}"
        return Thinker(contender.search, self._heuristics[contender.weights], self.now, seed)
