"""Faults that a coach sees in the move itself, with no further search. The most telling come first."""

from collections.abc import Callable

from uci_engine.review.contrast import GREAT_LOSS, SHOWN_PLIES, SMALL_LOSS, Contrast, Reason
from uci_engine.review.endings import running_pawn
from uci_engine.review.invitations import helpful_chase, unguarded_square, weakened_square
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.needless_trades import drawn_by_trade, needless_trade, spared_attacker

_Finder = Callable[[Contrast], str | None]

_SHARP: tuple[_Finder, ...] = unguarded_square, helpful_chase
_LOST_TIME: tuple[_Finder, ...] = drawn_by_trade, spared_attacker


def evident_fault(lines: Contrast) -> Reason | None:
    """A quiet fault is never blamed for a great loss, nor for material."""
    if any(lines.stakes) or lines.loss >= GREAT_LOSS:
        return _first_found(lines, _SHARP)
    quiet = (weakened_square, needless_trade) if lines.loss <= SMALL_LOSS else (weakened_square,)
    return _first_found(lines, (*_SHARP, *quiet))


def lost_time(lines: Contrast) -> Reason | None:
    """The other side gets to make the threats, or has none left to meet."""
    return _first_found(lines, _LOST_TIME)


def ending_fault(lines: Contrast) -> Reason | None:
    """For a move that changes the result."""
    return _first_found(lines, (running_pawn, *_SHARP, *_LOST_TIME), Kind.ENDING)


def _first_found(
    lines: Contrast, finders: tuple[_Finder, ...], kind: Kind = Kind.POSITIONAL
) -> Reason | None:
    text = next(filter(None, (find(lines) for find in finders)), None)
    return Reason(text, kind, plies=SHOWN_PLIES) if text else None
