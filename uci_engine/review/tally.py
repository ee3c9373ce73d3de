"""Material that sets the lines apart however they go on, where no one prize is sure."""

from uci_engine.review.claims import NOTICED_PLIES
from uci_engine.review.contrast import Contrast, Reason
from uci_engine.review.key_moves import is_key_move, point_of
from uci_engine.review.material_reasons import with_drop
from uci_engine.review.mistake_kinds import Kind, Lapse

_LEAST_PAWNS = 2  # one pawn comes and goes with the choice of line


def tally_reason(lines: Contrast) -> Reason | None:
    """What the first move does, if both searches go on to win material. It has the materialist's line."""
    lost, forgone = lines.greedy_stakes
    start = int(lost >= forgone)
    pawns = min(lost, lines.stakes.lost) if start else min(forgone, lines.stakes.forgone)
    if pawns < _LEAST_PAWNS or lines.value_from(start) == 0 or not (greedy := lines.rival):
        return None
    end = _first_gain(greedy, start)
    if end is None or _is_shared(lines, start) or not is_key_move(greedy, start):
        return None
    line, point = greedy.line_from(start), point_of(greedy, start, pawns)
    if point and point.kind is not Kind.HANGING_PIECE:
        words = f"{point.words} and goes on to win material"
    elif line.prize(start) and not line.is_recapture(start):
        words = "wins material"
    else:
        return None
    text = f"{'Allows' if start else 'Misses'} {line.san(start)}, which {words}."
    found = Reason(text, Kind.COMBINATION, Lapse.ALLOWED if start else Lapse.MISSED, end, pawns, line.moves)
    return found if start else with_drop(lines, found)


def _first_gain(lines: Contrast, start: int) -> int | None:
    """The ply by which the side that moves at `start` is ahead, if a reader would get that far."""
    trades, sign = (lines.played_trades, -1) if start else (lines.best_trades, 1)
    ends = (trade.end for trade in trades if trade.is_at_rest and sign * trade.balance > 0)
    return next((end for end in ends if end - start <= NOTICED_PLIES), None)


def _is_shared(lines: Contrast, start: int) -> bool:
    """Whether both lines have the same reply, or both moves take the same man."""
    best, played = lines.best, lines.played
    if start:
        return played.moves[1:2] == best.moves[1:2]
    return lines.grabbed > 0 and played.victim(0) == best.victim(0)
