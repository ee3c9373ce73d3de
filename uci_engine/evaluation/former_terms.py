"""Terms of weights format 1 that have since been renamed, or folded into the tables that they overlapped."""

from collections.abc import Callable
from dataclasses import dataclass

from uci_engine.evaluation.terms import TERMS, Term

Values = dict[tuple[str, str], list[int]]  # by a term's name and phase

RENAMED = {"majority": "connected_unopposed"}


@dataclass(frozen=True)
class Folded:
    shape: tuple[int, ...]
    group: str
    shipped: dict[str, list[int]]  # by phase, in the last release that had it
    # For each table that took it in: its share of a cell, given its own values and the cell's row and column.
    tables: dict[str, Callable[[list[int], int, int], int]]


def _per_step(index: int) -> Callable[[list[int], int, int], int]:
    return lambda values, ranks, files: values[index] * max(ranks, files)


FOLDED = {
    "far_from_king": Folded(
        (2,),
        "pieces",
        {"mg": [-5, -2], "eg": [-3, 0]},
        {"knight_defence": _per_step(0), "bishop_defence": _per_step(1)},
    ),
    "queen_distance": Folded((), "pieces", {"mg": [-7], "eg": [-1]}, {"queen_attack": _per_step(0)}),
    "king_and_pawn": Folded(
        (2, 8),
        "king_safety",
        {
            "mg": [5, -2, -8, -10, -10, -16, -17, -12, 19, 16, 11, 12, 9, 4, -1, 5],
            "eg": [24, 28, 24, 25, 22, 15, 15, 17, -23, -20, -17, -20, -23, -25, -25, -23],
        },
        {
            "pawn_defence": lambda values, ranks, files: values[files],
            "pawn_attack": lambda values, ranks, files: -values[8 + files],
        },
    ),
}

_BY_NAME = {term.name: term for term in TERMS}


def successors(name: str) -> list[str]:
    """The terms that stand today for one of this name."""
    return list(FOLDED[name].tables) if name in FOLDED else [RENAMED.get(name, name)]


def former_terms() -> dict[str, Term]:
    """Enough of a declaration of each to read its values."""
    folded = {name: Term(name, old.group, "", "", old.shape, 0, "sum", 0) for name, old in FOLDED.items()}
    return folded | {old: _BY_NAME[new] for old, new in RENAMED.items()}


def migrate(given: Values, shipped: Values) -> Values:
    """A format 1 file's values in today's terms."""
    values = {(RENAMED.get(name, name), phase): numbers for (name, phase), numbers in given.items()}
    for name, folded in FOLDED.items():
        for phase, default in folded.shipped.items():
            own = values.pop((name, phase), default)
            for table, share in folded.tables.items():
                # A table that the file leaves out already holds the shipped share.
                is_given = (table, phase) in given
                added = own if is_given else [new - old for new, old in zip(own, default, strict=True)]
                cells = enumerate((given if is_given else shipped)[table, phase])
                values[table, phase] = [value + share(added, *divmod(cell, 8)) for cell, value in cells]
    return values
