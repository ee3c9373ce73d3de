"""What on the board lies behind a change in a group of terms."""

from collections.abc import Sequence

import chess

from uci_engine.evaluation.breakdown import TermValue
from uci_engine.review.citable_terms import ASSETS, GRADED_GROUPS, is_feature
from uci_engine.review.factors import Change, factors, placed
from uci_engine.review.words import counted, listed, side_name


def main_cause(board: chess.Board, other: chess.Board, change: Change) -> str | None:
    """How `other` differs from `board`, if one king, one side's passers or one term makes half the change."""
    if change.group == "material" and (pieces := _piece_difference(board, other, change.centipawns < 0)):
        return pieces
    before, after = (_entries(position, change.group) for position in (board, other))
    direction = 1 if change.centipawns > 0 else -1

    def pull(color: chess.Color | None = None, term: str | None = None) -> int:
        return direction * (_total(after, color, term) - _total(before, color, term))

    if change.group in ("king_safety", "passed_pawns"):  # their terms mean little one by one
        color = max(chess.COLORS, key=pull)
        gains = color == (direction > 0)
        if change.group == "king_safety":
            in_danger = bool(other.pieces(chess.QUEEN, not color))
            better, worse = ("safer", "less safe") if in_danger else ("better placed", "worse placed")
            return f"{side_name(color)}'s king is {better if gains else worse}"
        had_passers, passers = _find(before, color, "passed"), _find(after, color, "passed")
        if not passers:
            return f"no passed pawn for {side_name(color)}" if had_passers and not gains else None
        if not had_passers:
            return f"{side_name(color)}'s {placed(passers)}" if gains else None
        verb = "counts" if len(passers.squares) == 1 else "count"
        return f"{side_name(color)}'s {placed(passers)} {verb} for {'more' if gains else 'less'}"

    term = max((entry.term.name for entry in before + after), key=lambda name: pull(term=name))
    if 2 * pull(term=term) < abs(change.centipawns):
        return None
    color = max(chess.COLORS, key=lambda side: pull(side, term))
    return _term_words(_find(before, color, term), _find(after, color, term), color, color == (direction > 0))


def _piece_difference(board: chess.Board, other: chess.Board, loser: chess.Color) -> str | None:
    def lead(position: chess.Board, piece: chess.PieceType) -> int:
        return len(position.pieces(piece, loser)) - len(position.pieces(piece, not loser))

    gains = {piece: lead(other, piece) - lead(board, piece) for piece in reversed(chess.PIECE_TYPES)}

    def named(sign: int) -> str:
        return listed(
            [counted(abs(n), chess.piece_name(piece)) for piece, n in gains.items() if sign * n > 0]
        )

    lost, won = named(-1), named(1)
    if not lost:
        return None
    # The difference may come from captures in the other line alone.
    price = f" for {won}" if won else ""
    return f"{side_name(loser)} is down {lost}{price}, compared with the best line"


def _term_words(old: TermValue | None, new: TermValue | None, color: chess.Color, gains: bool) -> str | None:
    side, entries = side_name(color), [entry for entry in (old, new) if entry]
    if not entries:
        return None
    term = entries[0].term
    if term.group in GRADED_GROUPS:
        return f"{side}'s {term.label} is {'better' if gains else 'worse'}"
    if not all(map(is_feature, entries)):
        return None
    grows = gains == (term.name in ASSETS)  # else the count does not explain the change
    if not new:
        return f"no {term.label} for {side}"
    more = len(new.squares) - (len(old.squares) if old else 0)
    if grows:
        return f"{side}'s {placed(new)}" if more > 0 or not old else None
    return f"one {term.label} fewer for {side}" if more == -1 else None


def _entries(board: chess.Board, group: str) -> list[TermValue]:
    return [entry for factor in factors(board) if factor.term.group == group for entry in factor.entries]


def _total(entries: Sequence[TermValue], color: chess.Color | None, term: str | None) -> int:
    """None stands for any."""
    return sum(
        entry.centipawns
        for entry in entries
        if color in (None, entry.color) and term in (None, entry.term.name)
    )


def _find(entries: Sequence[TermValue], color: chess.Color, term: str) -> TermValue | None:
    return next((entry for entry in entries if (entry.color, entry.term.name) == (color, term)), None)
