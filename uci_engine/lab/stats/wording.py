"""Phrases that the verdicts and notes share."""

from collections.abc import Sequence

NO_GAMES = "cannot tell yet; no pair of games has finished"


def listed(names: Sequence[str], most: int = 10, last_word: str = "and") -> str:
    """As in `a, b and c`, or `a, b and 12 more`."""
    shown = [*names[:most], f"{len(names) - most:,} more"] if len(names) > most else list(names)
    return f" {last_word} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
