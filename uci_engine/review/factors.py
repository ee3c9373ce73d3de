"""The evaluation's trace, gathered by term for a reader."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import chess

from uci_engine.evaluation.breakdown import Entry, breakdown
from uci_engine.evaluation.terms import GROUPS, Term
from uci_engine.evaluation.weights import default_weights
from uci_engine.review.words import listed, pawns, side_name

GRADED_GROUPS = ("squares", "mobility")  # every piece has these, so only better or worse means anything

_MAX_SQUARES_IN_WORDS = 4
_COUNTABLE = re.compile(r"(\S+ )?(passed )?(pawn|knight|bishop|rook|queen|piece|outpost)")
_GROUP_LABELS = {
    "squares": "piece placement",
    "pawns": "pawn structure",
    "pieces": "piece activity",
    "scaling": "drawishness",
    "mating": "mating a lone king",
}


class Change(NamedTuple):
    group: str
    label: str
    centipawns: int  # from White's view


@dataclass(frozen=True)
class Factor:
    """One term with at most one entry for each side. Centipawns are from White's view."""

    term: Term
    entries: tuple[Entry, ...]

    @property
    def centipawns(self) -> int:
        return sum(entry.centipawns for entry in self.entries)

    @property
    def surplus(self) -> int:
        """How many more of this piece White has; 0 for a term that is not a piece."""
        if self.term.name not in chess.PIECE_NAMES:
            return 0
        return sum(len(entry.squares) * (1 if entry.color else -1) for entry in self.entries)

    def entry_of(self, color: chess.Color | None) -> Entry | None:
        return next((entry for entry in self.entries if entry.color == color), None)

    def words(self) -> str:
        """As in `White: passed pawn on d6, +0.62`. The figure is net of the other side's."""
        main, *others = sorted(self.entries, key=lambda entry: -entry.centipawns * self.centipawns)
        if main.color is None:
            return f"Both sides: {entry_words(main)}"
        if extra := abs(self.surplus):
            pieces = f"{extra} extra {self.term.label}s" if extra > 1 else f"extra {self.term.label}"
            return f"{side_name(main.color)}: {pieces}, {pawns(self.centipawns)}"
        if not others:
            return f"{side_name(main.color)}: {entry_words(main)}"
        if self.term.group in GRADED_GROUPS:
            return f"{side_name(self.centipawns > 0)}: better {self.term.label}, {pawns(self.centipawns)}"
        return f"{side_name(main.color)}: {placed(main)}, {pawns(self.centipawns)} on balance"


@dataclass(frozen=True)
class Group:
    """Related terms, such as those of king safety."""

    name: str
    factors: list[Factor]

    @property
    def label(self) -> str:
        return group_label(self.name)

    @property
    def centipawns(self) -> int:
        return sum(factor.centipawns for factor in self.factors)

    def words(self) -> str:
        """The sum with a leading example: `Passed pawns +1.42 (White: passed pawn on d6, +0.62)`."""
        pulls = [(factor.centipawns * self.centipawns, factor) for factor in self.factors]
        strongest = max(pull for pull, _ in pulls)
        # A group declares its plain terms before their refinements.
        leading = [factor for pull, factor in pulls if 2 * pull >= strongest]
        example = min(leading, key=lambda factor: factor.term.offset)
        examples = [factor for factor in self.factors if factor.surplus] or [example]
        return (
            f"{self.label.capitalize()} {pawns(self.centipawns)} ({'; '.join(map(Factor.words, examples))})"
        )


def evaluation(board: chess.Board) -> int:
    """The position as it stands, from White's view."""
    return sum(entry.centipawns for entry in breakdown(board, default_weights()))


def factors(board: chess.Board) -> list[Factor]:
    """The weightiest first. They add up to the evaluation exactly."""
    by_term: dict[str, dict[chess.Color | None, list[Entry]]] = {}
    for entry in breakdown(board, default_weights()):
        by_term.setdefault(entry.term.name, {}).setdefault(entry.color, []).append(entry)
    found = []
    for by_color in by_term.values():
        merged = [_merged(entries) for entries in by_color.values()]
        if counted := tuple(entry for entry in merged if entry.centipawns):
            found.append(Factor(counted[0].term, counted))
    return sorted(found, key=lambda factor: -abs(factor.centipawns))


def entry_words(entry: Entry) -> str:
    """As in `passed pawn on d6, +0.62`."""
    return f"{placed(entry)}, {pawns(entry.centipawns)}"


def placed(entry: Entry) -> str:
    """As in `isolated pawns on a2 and c2`."""
    label, count = entry.term.label, len(entry.squares)
    if count > 1 and _COUNTABLE.fullmatch(label):
        label += "s"
    return label + (f" on {listed(square_names(entry))}" if 0 < count <= _MAX_SQUARES_IN_WORDS else "")


def square_names(entry: Entry) -> list[str]:
    return sorted(chess.square_name(square) for square in entry.squares)


def grouped(found: Sequence[Factor]) -> list[Group]:
    groups = (Group(name, [factor for factor in found if factor.term.group == name]) for name in GROUPS)
    return [group for group in groups if group.factors]


def group_label(name: str) -> str:
    return _GROUP_LABELS.get(name, name.replace("_", " "))


def differences(board: chess.Board, other: chess.Board) -> list[Change]:
    """How each group of terms changes from `board` to `other`; the largest change first."""
    changes = dict.fromkeys(GROUPS, 0)
    for position, sign in ((board, -1), (other, 1)):
        for entry in breakdown(position, default_weights()):
            changes[entry.term.group] += sign * entry.centipawns
    found = (
        Change(name, group_label(name), centipawns) for name, centipawns in changes.items() if centipawns
    )
    return sorted(found, key=lambda change: -abs(change.centipawns))


def _merged(entries: Sequence[Entry]) -> Entry:
    squares = tuple(sorted({square for entry in entries for square in entry.squares}))
    return Entry(entries[0].term, entries[0].color, squares, sum(entry.centipawns for entry in entries))
