"""Two forcing moves in a row, which a move allows and the best one does not."""

from uci_engine.review.contrast import Contrast
from uci_engine.review.forcing_moves import capture_apart, forcing_move


def lost_initiative(lines: Contrast) -> str | None:
    """As `Allows e5, attacking the knight on f6, and then Qh5+.` One of the two must do more than check."""
    best, played = lines.best, lines.played
    if not lines.has_own_reply:
        return None
    first, second = (capture_apart(played, best, ply) or forcing_move(played, ply) for ply in (1, 3))
    if not (first and second and (first.effect or second.effect)) or played.moves[3] in best.moves[1:6:2]:
        return None
    return f"Allows {first.words}{',' if first.effect else ''} and then {second.words}."
