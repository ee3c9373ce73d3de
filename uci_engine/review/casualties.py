"""A man that falls in one line alone, too late for a tactic to be the cause."""

import chess

from uci_engine.review.contrast import A_PAWNS_WORTH, GREAT_LOSS, LEAST_LOSS_PER_PAWN, Contrast, Reason
from uci_engine.review.key_moves import is_key_move
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.words import piece_words

_LAST_PLY, _LASTING_PLIES = 9, 4


def with_casualty(lines: Contrast, idea: Reason) -> Reason:
    """An idea, with the pawn that its line goes on to win."""
    start = int(idea.lapse is not Lapse.MISSED)
    ply = _pawn_taken(lines, start)
    if ply is None or ply == start or idea.kind is Kind.HANGING_PIECE:
        return idea
    pawn = piece_words(lines.board, lines.line_from(start).victims_home(ply))
    found = idea.extended("it then falls" if idea.text.endswith(f"{pawn}.") else f"{pawn} then falls")
    return found.shown_to(ply + 1)


def casualty_reason(lines: Contrast) -> Reason | None:
    """Only for a miss. The reply's line takes a late pawn too often by choice."""
    if lines.chances_lost > A_PAWNS_WORTH or lines.loss >= GREAT_LOSS:
        return None
    if (ply := _pawn_taken(lines, 0)) and is_key_move(lines, 0):
        pawn = piece_words(lines.board, lines.best.victims_home(ply))
        text = f"Misses {lines.best.san(0)}, after which {pawn} falls."
        return Reason(text, Kind.WEAK_POINT, Lapse.MISSED, ply + 1)
    return None


def _pawn_taken(lines: Contrast, start: int) -> int | None:
    """The ply at which the side that moves at `start` wins a pawn where it stands, for good and by force."""
    line, other = lines.line_from(start), lines.line_from(1 - start)
    if lines.loss < LEAST_LOSS_PER_PAWN or max(lines.stakes) > 2:
        return None
    for ply in range(start, min(len(line.moves), _LAST_PLY + 1), 2):
        if line.prize(ply) != 1 or (home := line.victims_home(ply)) != line.victim(ply):
            continue
        is_apart = line.drops(home, ply + 1) and other.taken_at(home, 0) is None
        is_lasting = min(lines.gap(ply + 1), lines.gap(ply + 1 + _LASTING_PLIES)) > 0
        if is_apart and is_lasting:
            return ply if _falls_by_force(lines, start, home) else None
    return None


def _falls_by_force(lines: Contrast, start: int, home: chess.Square) -> bool:
    """Whether the materialist's lines are a pawn apart too, and by the same pawn."""
    if not lines.rival or not any(lines.greedy_stakes):
        return False
    line, other = lines.rival.line_from(start), lines.rival.line_from(1 - start)
    return line.drops(home, len(line.moves)) and not other.drops(home, _LAST_PLY)
