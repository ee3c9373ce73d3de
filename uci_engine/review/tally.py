"""What a move costs or fails to win if both sides play for material, where the engine's lines hide it.

The reason carries the materialist's line.
"""

from uci_engine.review.claims import NOTICED_PLIES
from uci_engine.review.contrast import Contrast, Reason
from uci_engine.review.first_blows import by_its_capture, by_its_point
from uci_engine.review.key_moves import is_key_move, point_of
from uci_engine.review.material_reasons import with_drop
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.trades import Trade


def tally_reason(lines: Contrast) -> Reason | None:
    """What the first move does, if both searches go on to win more than a pawn. No one prize is sure."""
    lost, forgone = lines.greedy_stakes
    start = int(lost >= forgone)
    pawns = min(lost, lines.stakes.lost) if start else min(forgone, lines.stakes.forgone)
    if pawns < 2 or lines.value_from(start) == 0 or not (greedy := lines.rival):
        return None
    trade, line = _first_gain(greedy, start), greedy.line_from(start)
    if not trade or _is_shared(lines, start) or not is_key_move(greedy, start):
        return None
    prizes = (line.victims_home(man.ply) for man in (trade.given if start else trade.won)[:1])
    if any(lines.loses_anyway(start, home, NOTICED_PLIES) for home in prizes):
        return Reason("")
    end, point = trade.end, point_of(greedy, start, pawns)
    is_gain = any(pair.line_from(start).net_prize(start) for pair in lines.pairs)
    if point and point.kind is not Kind.HANGING_PIECE:
        words = by_its_point(greedy, start, point)
    elif line.prize(start) and not line.is_recapture(start) and is_gain:
        words = by_its_capture(greedy, start)
    else:
        return None
    if not words:
        return Reason("")
    text = f"{'Allows' if start else 'Misses'} {line.san(start)}, which {words}."
    found = Reason(text, Kind.COMBINATION, Lapse.ALLOWED if start else Lapse.MISSED, end, pawns, line.moves)
    return found if start else with_drop(lines, found)


def _first_gain(lines: Contrast, start: int) -> Trade | None:
    """The first rest at which the side that moves at `start` is ahead, if a reader would get that far."""
    trades, sign = (lines.played_trades, -1) if start else (lines.best_trades, 1)
    gains = (trade for trade in trades if trade.is_at_rest and sign * trade.balance > 0)
    return next((trade for trade in gains if trade.end - start <= NOTICED_PLIES), None)


def _is_shared(lines: Contrast, start: int) -> bool:
    """Whether both lines have the same reply, or both moves take the same man."""
    best, played = lines.best, lines.played
    if start:
        is_taken_anyway = played.prize(1) > 1 and best.drops(played.victims_home(1), 2)
        return is_taken_anyway or played.moves[1:2] == best.moves[1:2]
    return lines.grabbed > 0 and lines.takes_the_same
