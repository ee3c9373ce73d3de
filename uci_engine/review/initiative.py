"""Two forcing moves in a row, which one line has and the other has not."""

from uci_engine.review.attacks import worth
from uci_engine.review.contrast import SHOWN_PLIES, Contrast, Reason
from uci_engine.review.forcing_moves import capture_apart, forcing_move, men_hit
from uci_engine.review.mistake_kinds import Kind, Lapse


def lost_initiative(lines: Contrast) -> str | None:
    moves = lines.has_own_reply and _two_forcing_moves(lines, 1)
    return f"Allows {moves}." if moves else None


def missed_initiative(lines: Contrast) -> Reason | None:
    """It must start against a piece. An attack on a pawn is too easily met."""
    best = lines.best
    is_put_off = best.moves[0] in lines.played.moves[2:3]
    if is_put_off or lines.stakes.lost or all(worth(best.boards[1], man) == 1 for man in men_hit(best, 0)):
        return None
    moves = _two_forcing_moves(lines, 0)
    return Reason(f"Misses {moves}.", Kind.POSITIONAL, Lapse.MISSED, SHOWN_PLIES) if moves else None


def _two_forcing_moves(lines: Contrast, start: int) -> str | None:
    """As `e5, attacking the knight on f6, and then Qh5+`. One of them must do more than check."""
    line, other = lines.line_from(start), lines.line_from(1 - start)
    first, second = (capture_apart(line, other, ply) or forcing_move(line, ply) for ply in (start, start + 2))
    if not (first and second and (first.effect or second.effect)):
        return None
    return f"{first.words}{',' if first.effect else ''} and then {second.words}"
