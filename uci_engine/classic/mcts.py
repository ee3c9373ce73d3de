"""Monte Carlo tree search with the UCT rule: select, expand, play out, back up, and again."""

import math
import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic

from uci_engine.classic.game import Choice, Estimate, Move, State
from uci_engine.classic.meter import Meter
from uci_engine.core.scores import MATE, MAX_PLY
from uci_engine.search.searcher import Interrupted

EXPLORATION = math.sqrt(2)
CUTOFF_PLIES = 2  # with a heuristic, a playout stops after this many random moves
ODDS_SCALE = 400  # a heuristic lead of this much counts as odds of ten to one
BYTES_PER_NODE = 250


@dataclass(slots=True, eq=False)
class Node:
    move: Move = None
    visits: int = 0
    points: float = 0  # won in those visits by the player who made `move`: 1 a win, 1/2 a draw
    children: Sequence["Node"] = ()
    size: int = 1  # of the subtree, in nodes


class MCTS(Generic[State]):
    """Keeps its tree between searches, and lets it grow to `megabytes`. A given `rng` repeats a run."""

    def __init__(
        self, rng: random.Random, heuristic: Estimate[State] | None = None, megabytes: float = 16
    ) -> None:
        self._rng = rng
        self._heuristic = heuristic
        self._capacity = megabytes * 2**20 / BYTES_PER_NODE
        self._state: State | None = None
        self.root = Node()

    def search(
        self, state: State, meter: Meter, done: Callable[[], bool], moves: Sequence[Move] | None = None
    ) -> Choice:
        """Run playouts until `done()` or the meter stops them, and choose among `moves` (or all moves)."""
        self.root = self._subtree_for(state) or Node()
        self._state = state
        if not self.root.children:
            self.root.size += self._expand(self.root, state)
        candidates = [child for child in self.root.children if moves is None or child.move in moves]

        # Playouts take long to tell a win on the spot from a move that merely keeps winning.
        for child in candidates:
            after = state.advance(child.move)
            if after.terminal() and after.outcome() < 0:
                meter.nodes += 1
                meter.leaf(1)
                return Choice(MATE - 1, (child.move,))

        with suppress(Interrupted):
            while not done():
                self._iterate(state, candidates, meter)
        return self._most_visited(state, candidates)

    def _iterate(self, state: State, candidates: Sequence[Node], meter: Meter) -> None:
        # Select: follow the tree down to a node that has never been visited.
        path = [self.root]
        children = candidates
        while children:
            meter.enter()
            node = self._select(path[-1], children)
            path.append(node)
            state = state.advance(node.move)
            if node.visits == 0 or state.terminal() or len(path) > MAX_PLY:
                break
            # Expand, while memory lasts.
            if not node.children and self.root.size + len(state.moves()) <= self._capacity:
                added = self._expand(node, state)
                for ancestor in path:
                    ancestor.size += added
            children = node.children

        meter.leaf(len(path) - 1)
        points = self._play_out(state, meter)

        # Back up. The players take turns, so one node's gain is its parent's loss.
        for node in reversed(path):
            points = 1 - points
            node.visits += 1
            node.points += points

    def _select(self, parent: Node, children: Sequence[Node]) -> Node:
        """UCB1: the mean result, plus a bonus that is greatest for the moves tried least."""
        log_visits = math.log(parent.visits or 1)

        def upper_bound(child: Node) -> float:
            if child.visits == 0:
                return math.inf
            return child.points / child.visits + EXPLORATION * math.sqrt(log_visits / child.visits)

        return max(children, key=upper_bound)

    def _expand(self, node: Node, state: State) -> int:
        node.children = children = [Node(move) for move in state.moves()]
        self._rng.shuffle(children)
        return len(children)

    def _play_out(self, state: State, meter: Meter) -> float:
        """Play at random, and return the points won by the player who is to move in `state`."""
        plies = 0
        while not state.terminal() and not (self._heuristic and plies == CUTOFF_PLIES):
            meter.enter()
            state = state.advance(self._rng.choice(state.moves()))
            plies += 1
        if self._heuristic and not state.terminal():
            points = (1 + math.tanh(self._heuristic(state) / ODDS_SCALE * math.log(10) / 2)) / 2
        else:
            points = (1 + state.outcome()) / 2
        return 1 - points if plies % 2 else points

    def _most_visited(self, state: State, children: Sequence[Node]) -> Choice:
        line: list[Node] = []
        while children and not state.terminal():
            node = max(children, key=lambda child: (child.visits, child.points))
            if line and node.visits == 0:
                break
            line.append(node)
            state, children = state.advance(node.move), node.children
        # One imagined draw keeps the odds finite when every playout went the same way.
        mean = (line[0].points + 0.5) / (line[0].visits + 1)
        return Choice(ODDS_SCALE * math.log10(mean / (1 - mean)), tuple(node.move for node in line))

    def _subtree_for(self, wanted: State) -> Node | None:
        """What is known of a position that is up to two plies on from the last one searched."""
        level = [(self.root, self._state)] if self._state is not None else []
        for plies_on in range(3):
            for node, state in level:
                if state == wanted:
                    return node
            if plies_on < 2:
                level = [
                    (child, state.advance(child.move))
                    for node, state in level
                    for child in node.children
                    if child.children
                ]
        return None
