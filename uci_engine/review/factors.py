"""The evaluation's trace, gathered by term for a reader."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import chess

from uci_engine.evaluation.breakdown import TermValue, breakdown
from uci_engine.evaluation.terms import GROUPS, Term
from uci_engine.evaluation.weights import default_weights
from uci_engine.review.words import listed, pawns

_MAX_SQUARES_IN_WORDS = 4
_COUNTABLE = re.compile(r"(\S+ )?(passed )?(pawn|knight|bishop|rook|queen|piece|outpost)")
_GROUP_LABELS = {
    "squares": "piece placement",
    "pawns": "pawn structure",
    "pieces": "piece activity",
    "scaling": "winnability",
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
    entries: tuple[TermValue, ...]

    @property
    def centipawns(self) -> int:
        return sum(entry.centipawns for entry in self.entries)

    @property
    def surplus(self) -> int:
        """How many more of this piece White has; 0 for a term that is not a piece."""
        if self.term.name not in chess.PIECE_NAMES:
            return 0
        return sum(len(entry.squares) * (1 if entry.color else -1) for entry in self.entries)

    def entry_of(self, color: chess.Color | None) -> TermValue | None:
        return next((entry for entry in self.entries if entry.color == color), None)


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


def evaluation(board: chess.Board) -> int:
    """The position as it stands, from White's view."""
    return sum(entry.centipawns for entry in breakdown(board, default_weights()))


def factors(board: chess.Board) -> list[Factor]:
    """The weightiest first. They add up to the evaluation exactly."""
    by_term: dict[str, dict[chess.Color | None, list[TermValue]]] = {}
    for entry in breakdown(board, default_weights()):
        by_term.setdefault(entry.term.name, {}).setdefault(entry.color, []).append(entry)
    found = []
    for by_color in by_term.values():
        merged = [_merged(entries) for entries in by_color.values()]
        if counted := tuple(entry for entry in merged if entry.centipawns):
            found.append(Factor(counted[0].term, counted))
    return sorted(found, key=lambda factor: -abs(factor.centipawns))


def entry_words(entry: TermValue) -> str:
    """As in `passed pawn on d6, +0.62`."""
    return f"{placed(entry)}, {pawns(entry.centipawns)}"


def placed(entry: TermValue) -> str:
    """As in `isolated pawns on a2 and c2`."""
    label, count = entry.term.label, len(entry.squares)
    if count > 1 and _COUNTABLE.fullmatch(label):
        label += "s"
    piece, on, place = label.partition(" on ")  # as in `rook on an open file`
    if on and 0 < count <= _MAX_SQUARES_IN_WORDS and piece in chess.PIECE_NAMES:
        return f"{listed(square_names(entry))} {piece}{'s' * (count > 1)} on {place}"
    return label + (f" on {listed(square_names(entry))}" if 0 < count <= _MAX_SQUARES_IN_WORDS else "")


def square_names(entry: TermValue) -> list[str]:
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


def _merged(entries: Sequence[TermValue]) -> TermValue:
    squares = tuple(sorted({square for entry in entries for square in entry.squares}))
    term = entries[0].term
    if term.effect == "scale":  # one entry stands for all the scaling terms, which can also enlarge a lead
        term = replace(term, label="kind of ending", description="How readily such an ending is won.")
    return TermValue(term, entries[0].color, squares, sum(entry.centipawns for entry in entries))
