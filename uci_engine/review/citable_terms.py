"""The terms that a player knows by name, and so the only ones that a sentence cites.

The others are corrections that the tuner balances against each other. Alone, they mean nothing.
"""

from uci_engine.evaluation.breakdown import TermValue

GRADED_GROUPS = ("squares", "mobility")  # every piece has these, so only better or worse means anything

ASSETS = frozenset({
    "bishop_pair", "supported", "passed", "candidate", "unstoppable", "outpost", "long_diagonal",
    "rook_open_file", "rook_half_open_file", "rook_on_seventh", "double_threat", "mating_force",
})  # fmt: skip
WEAKNESSES = frozenset({
    "isolated", "backward", "doubled", "passed_blocked", "hemmed_bishop", "pinned",
})  # fmt: skip


def is_feature(entry: TermValue) -> bool:
    """Whether the entry is a known asset that helps its owner here, or a known weakness that hurts."""
    helps = (entry.centipawns > 0) == entry.color
    return entry.term.name in (ASSETS if helps else WEAKNESSES)
