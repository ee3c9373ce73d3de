"""What the translation of a heuristic gathers: its functions, and what they assume of its numbers."""

from dataclasses import dataclass
from typing import Any

from uci_engine.heuristics.compiler.emitter import RAISES
from uci_engine.heuristics.compiler.kinds import ObjectKind
from uci_engine.heuristics.compiler.snapshot import CodeSnapshot, Slot


@dataclass(frozen=True)
class Limit:
    """A place at which compiled code may defer although Python would not raise."""

    file: str
    line: int
    reason: str
    advice: str


class HeuristicProgram:
    def __init__(self, snapshot: CodeSnapshot) -> None:
        self.snapshot = snapshot
        self.text = ""
        self.outlined: dict[Any, list[str]] = {}  # by function: its definition, and all that it needs
        self.declared: dict[type, ObjectKind] = {}
        self.pinned: set[int] = set()  # slots whose values have gone into the code after all
        self.whole: set[int] = set()  # slots that the code reads as ints
        self._literals: dict[tuple[type, float], int] = {}
        self._limits: dict[Limit, int] = {}

    def slot_index(self, number: Slot | float) -> int:
        """A constant that shares a table with slots is given one too."""
        if isinstance(number, Slot):
            return number.index
        free = len(self.snapshot.numbers) + len(self._literals)
        return self._literals.setdefault((type(number), number), free)

    def status_of(self, limit: Limit) -> int:
        return self._limits.setdefault(limit, RAISES + 1 + len(self._limits))

    def limit_of(self, status: int) -> Limit:
        return list(self._limits)[status - RAISES - 1]

    def numbers_for(self, snapshot: CodeSnapshot) -> list[float] | None:
        """All the slots' values, if the same code serves this snapshot."""
        old, new = self.snapshot.numbers, snapshot.numbers
        fits = (
            snapshot.shape == self.snapshot.shape
            and all(repr(old[index]) == repr(new[index]) for index in self.pinned)
            and all(isinstance(new[index], int) for index in self.whole)
        )
        return [*new, *(number for _, number in self._literals)] if fits else None
