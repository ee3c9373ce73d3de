"""Minimax with no depth limit. Each node divides its time among its children, for as deep as it lasts."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Generic

from uci_engine.classic.game import Choice, Estimate, State, leaf_value
from uci_engine.classic.meter import Meter
from uci_engine.core.scores import MAX_PLY
from uci_engine.search.searcher import Interrupted


class TimedMinimax(ABC, Generic[State]):
    """`now` may count anything that the search uses up: seconds, processor time or nodes."""

    def __init__(self, heuristic: Estimate[State], now: Callable[[], float], meter: Meter) -> None:
        self._heuristic = heuristic
        self._now = now
        self._meter = meter

    @abstractmethod
    def deadlines(self, deadline: float, children: int) -> Iterator[float]:
        """The deadline of each child, drawn at the moment when that child's turn comes."""

    def search(self, root: State, deadline: float) -> Choice:
        """The root's children are always looked at, however little time there is."""
        self._started = self._now()
        self._estimates = 0
        self._estimate(root)  # only to learn how long a leaf takes
        return self._value(root, deadline, 0)

    def _value(self, state: State, deadline: float, ply: int) -> Choice:
        self._meter.enter()
        if state.terminal() or ply == MAX_PLY or (ply > 0 and self._time_is_up(state, deadline)):
            return Choice(leaf_value(state, self._estimate, ply, self._meter))

        best = Choice(-math.inf)
        moves = state.moves()
        for move, child_deadline in zip(moves, self.deadlines(deadline, len(moves)), strict=True):
            try:
                reply = self._value(state.advance(move), child_deadline, ply + 1)
            except Interrupted:
                if ply == 0 and best.line:
                    break  # stopped from outside: play the best of the moves seen
                raise
            if -reply.value > best.value:
                best = Choice(-reply.value, (move, *reply.line))
        return best

    def _time_is_up(self, state: State, deadline: float) -> bool:
        """Whether too little is left to look at each child once. To start on them would overrun."""
        now = self._now()
        time_per_leaf = (now - self._started) / self._estimates
        return now >= deadline or now + time_per_leaf * len(state.moves()) > deadline

    def _estimate(self, state: State) -> float:
        self._estimates += 1
        return self._heuristic(state)


class TimeSliced(TimedMinimax[State]):
    """Equal slices, with their deadlines fixed on entry. What a child leaves of its slice is lost."""

    def deadlines(self, deadline: float, children: int) -> Iterator[float]:
        entered = self._now()
        time_slice = (deadline - entered) / children
        for child in range(1, children + 1):
            yield min(entered + child * time_slice, self._now() + time_slice)


class TimeShared(TimedMinimax[State]):
    """The time still left, divided by the children still left. What one child saves, the later ones spend."""

    def deadlines(self, deadline: float, children: int) -> Iterator[float]:
        for children_left in range(children, 0, -1):
            now = self._now()
            yield now + (deadline - now) / children_left
