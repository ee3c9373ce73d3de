"""What on the board lies behind a change in a group of terms."""

from collections.abc import Sequence

import chess

from uci_engine.evaluation.breakdown import Entry
from uci_engine.review.factors import GRADED_GROUPS, Change, factors, placed
from uci_engine.review.words import side_name


def main_cause(board: chess.Board, other: chess.Board, change: Change) -> str | None:
    """How `other` differs from `board`, if one king, one side's passers or one term makes half the change."""
    if change.group == "threats":
        return None  # at the far end of a line they come and go with each move
    before, after = (_entries(position, change.group) for position in (board, other))
    direction = 1 if change.centipawns > 0 else -1

    def pull(color: chess.Color | None = None, term: str | None = None) -> int:
        return direction * (_total(after, color, term) - _total(before, color, term))

    if change.group in ("king_safety", "passed_pawns"):  # their terms mean little one by one
        color = max(chess.COLORS, key=pull)
        gains = color == (direction > 0)
        if change.group == "king_safety":
            return f"{side_name(color)}'s king is {'safer' if gains else 'less safe'}"
        passers = _find(after, color, "passed")
        if not passers:
            return f"no passed pawn for {side_name(color)}" if _find(before, color, "passed") else None
        if not _find(before, color, "passed"):
            return f"{side_name(color)}'s {placed(passers)}" if gains else None
        verb = "counts" if len(passers.squares) == 1 else "count"
        return f"{side_name(color)}'s {placed(passers)} {verb} for {'more' if gains else 'less'}"

    term = max((entry.term.name for entry in before + after), key=lambda name: pull(term=name))
    if 2 * pull(term=term) < abs(change.centipawns) or term in chess.PIECE_NAMES:
        return None  # the line itself shows which pieces were traded
    color = max(chess.COLORS, key=lambda side: pull(side, term))
    return _term_words(_find(before, color, term), _find(after, color, term), color, color == (direction > 0))


def _term_words(old: Entry | None, new: Entry | None, color: chess.Color, gains: bool) -> str | None:
    side, entry = side_name(color), new or old
    if entry is None:
        return None
    if entry.term.group in GRADED_GROUPS or (old and new and old.centipawns * new.centipawns < 0):
        return f"{side}'s {entry.term.label} is {'better' if gains else 'worse'}"
    if not new:
        return f"no {entry.term.label} for {side}"
    if not old or len(new.squares) > len(old.squares):
        return f"{side}'s {placed(new)}"
    grows = abs(new.centipawns) > abs(old.centipawns)
    return f"{side}'s {entry.term.label} counts for {'more' if grows else 'less'}"


def _entries(board: chess.Board, group: str) -> list[Entry]:
    return [entry for factor in factors(board) if factor.term.group == group for entry in factor.entries]


def _total(entries: Sequence[Entry], color: chess.Color | None, term: str | None) -> int:
    """None stands for any."""
    return sum(
        entry.centipawns
        for entry in entries
        if color in (None, entry.color) and term in (None, entry.term.name)
    )


def _find(entries: Sequence[Entry], color: chess.Color, term: str) -> Entry | None:
    return next((entry for entry in entries if (entry.color, entry.term.name) == (color, term)), None)
