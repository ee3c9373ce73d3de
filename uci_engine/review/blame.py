"""How a sentence opens. A move does not miss what it only puts off."""

from uci_engine.review.contrast import Contrast
from uci_engine.review.trades import trades_along

_LATE_CAPTURES = 2, 4  # plies


def misses(lines: Contrast, words: str) -> str:
    """`words` start with the best move, and tell of that move alone."""
    best, played = lines.best, lines.played
    victim = best.victim(0)
    cost = trades_along(played, not lines.side)[0]
    is_taken_back = played.mover_taken_at(cost.end - 1) == cost.end + 2
    is_given_up = cost.balance > 1 and not is_taken_back
    if victim is not None and played.taken_at(victim, 0) in _LATE_CAPTURES and is_given_up:
        return f"Gives up {cost.words} instead of playing {best.san(0)} at once."
    ply = _LATE_CAPTURES[0] if victim is None else played.taken_at(victim, 0) or 0
    if ply in _LATE_CAPTURES and ply < len(played.moves) and played.san(ply) == best.san(0):
        is_forcing = played.prize(1) or played.boards[2].is_check()
        is_punished = is_forcing and played.moves[1:2] != best.moves[1:2]
        return f"Delays {words}" + (f", and allows {played.san(1)} first." if is_punished else ".")
    return f"Misses {words}."
