"""A gain told by its first move alone, where the defence decides which man falls."""

from uci_engine.review.aims import Aim
from uci_engine.review.attacks import exchange_gain, flights_of, worth
from uci_engine.review.contrast import Contrast
from uci_engine.review.failed_defences import declined_recaptures, refuted
from uci_engine.review.key_moves import MAIN_SHARE, is_key_move


def by_its_point(lines: Contrast, start: int, point: Aim, counted_from: int = 0) -> str | None:
    """The words after "which". A lone attack explains nothing, unless they say why the man cannot flee."""
    line, square = lines.line_from(start), point.lone_target
    if square is None:
        return f"{point.words} and goes on to win material"
    if not is_key_move(lines, start, MAIN_SHARE):
        return None
    after = line.boards[start + 1]
    if worth(after, square) == 1:
        return f"{point.words} and goes on to win material" if line.falls(square, start + 1, 2) else None
    if not (escapes := list(flights_of(after, square))):
        return None if after.is_check() else f"{point.words} and leaves it no safe square"
    defence = refuted(lines, line, start + 1, escapes, counted_from)
    return defence and f"{point.words} and wins material, as {defence}"


def by_its_capture(lines: Contrast, start: int, counted_from: int = 0) -> str | None:
    """The words after "which", for a capture that looks like a trade or a sacrifice."""
    line = lines.line_from(start)
    if exchange_gain(line.boards[start], line.moves[start]) > 1:
        return None  # no recapture would make up for it
    defence = refuted(lines, line, start + 1, declined_recaptures(line, start + 1), counted_from)
    return defence and f"wins material, as {defence}"
