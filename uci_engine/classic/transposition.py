"""The transposition table: what earlier searches found out about a position."""

from typing import NamedTuple

import chess

from uci_engine.classic.rules import Evaluate, Key
from uci_engine.core.scores import MATE_BOUND
from uci_engine.search.searcher import Bound

BYTES_PER_ENTRY = 1000  # an entry and an estimate, with their keys and slots, as Python objects


class TableEntry(NamedTuple):
    key: Key
    depth: int
    score: float
    bound: Bound
    move: chess.Move | None


class TranspositionTable:
    """A fixed number of slots. Of two positions that share a slot, the later one stays."""

    def __init__(self, megabytes: int) -> None:
        self._capacity = max(1, megabytes * 2**20 // BYTES_PER_ENTRY)
        self._slots: dict[int, TableEntry] = {}
        self._estimates: dict[int, tuple[Key, float]] = {}

    def get(self, key: Key, ply: int) -> TableEntry | None:
        entry = self._slots.get(hash(key) % self._capacity)
        if entry is None or entry.key != key:
            return None
        return _shift_mate(entry, -ply)

    def put(self, entry: TableEntry, ply: int) -> None:
        self._slots[hash(entry.key) % self._capacity] = _shift_mate(entry, ply)

    def estimate(self, key: Key, board: chess.Board, evaluate: Evaluate) -> float:
        """The heuristic may be the slowest part of a search, so its answers are remembered too."""
        slot = hash(key) % self._capacity
        known = self._estimates.get(slot)
        if known is None or known[0] != key:
            known = self._estimates[slot] = key, evaluate(board)
        return known[1]

    def clear(self) -> None:
        self._slots.clear()
        self._estimates.clear()

    def per_mille_full(self) -> int:
        return 1000 * len(self._slots) // self._capacity


def _shift_mate(entry: TableEntry, plies: int) -> TableEntry:
    """The search counts a mate from its root, the table from the position, which may recur at any ply."""
    if abs(entry.score) < MATE_BOUND:
        return entry
    return entry._replace(score=entry.score + (plies if entry.score > 0 else -plies))
