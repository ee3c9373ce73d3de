"""Minimax and alpha-beta as textbooks print them: MAX-VALUE and MIN-VALUE, calling each other.

MAX moves at the root, and every value is from MAX's side. `uci-engine tree` draws what these functions do.
"""

import math
from dataclasses import dataclass, field
from typing import Generic

from uci_engine.classic.game import Estimate, State, leaf_value
from uci_engine.classic.meter import Meter


class Observer:
    """Is told each step of a search. This one ignores them."""

    def enter(self, alpha: float = -math.inf, beta: float = math.inf) -> None:
        """The search goes down to the next child of the current node."""

    def update(self, value: float, alpha: float = -math.inf, beta: float = math.inf) -> None:
        """The search is back from a child, and the current node has this value so far."""

    def leaf(self, value: float) -> None:
        """The current node is a leaf."""


@dataclass
class _Search(Generic[State]):
    heuristic: Estimate[State]
    depth: int
    meter: Meter = field(default_factory=Meter)
    observer: Observer = field(default_factory=Observer)

    def cutoff_test(self, state: State, ply: int) -> bool:
        self.meter.enter()
        return ply == self.depth or state.terminal()

    def evaluate(self, state: State, ply: int) -> float:
        for_mover = leaf_value(state, self.heuristic, ply, self.meter)
        for_max = -for_mover if ply % 2 else for_mover
        self.observer.leaf(for_max)
        return for_max


class TextbookMinimax(_Search[State]):
    def max_value(self, state: State, ply: int = 0) -> float:
        self.observer.enter()
        if self.cutoff_test(state, ply):
            return self.evaluate(state, ply)
        value = -math.inf
        for move in state.moves():
            value = max(value, self.min_value(state.advance(move), ply + 1))
            self.observer.update(value)
        return value

    def min_value(self, state: State, ply: int) -> float:
        self.observer.enter()
        if self.cutoff_test(state, ply):
            return self.evaluate(state, ply)
        value = math.inf
        for move in state.moves():
            value = min(value, self.max_value(state.advance(move), ply + 1))
            self.observer.update(value)
        return value


class TextbookAlphaBeta(_Search[State]):
    """`alpha` is the most that MAX is sure of so far on the way here, and `beta` the least that MIN is."""

    def max_value(
        self, state: State, ply: int = 0, alpha: float = -math.inf, beta: float = math.inf
    ) -> float:
        self.observer.enter(alpha, beta)
        if self.cutoff_test(state, ply):
            return self.evaluate(state, ply)
        value = -math.inf
        for move in state.moves():
            value = max(value, self.min_value(state.advance(move), ply + 1, alpha, beta))
            alpha = max(alpha, value)
            self.observer.update(value, alpha, beta)
            if value >= beta:
                return value  # MIN will not let the game come here
        return value

    def min_value(self, state: State, ply: int, alpha: float, beta: float) -> float:
        self.observer.enter(alpha, beta)
        if self.cutoff_test(state, ply):
            return self.evaluate(state, ply)
        value = math.inf
        for move in state.moves():
            value = min(value, self.max_value(state.advance(move), ply + 1, alpha, beta))
            beta = min(beta, value)
            self.observer.update(value, alpha, beta)
            if value <= alpha:
                return value  # MAX will not let the game come here
        return value
