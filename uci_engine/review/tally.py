"""What a move costs or fails to win if both sides play for material, where the engine's lines hide it."""

from dataclasses import replace

from uci_engine.review.claim import UNNAMED, Claim
from uci_engine.review.claims import NOTICED_PLIES, claims_in, is_in_sight
from uci_engine.review.contrast import Contrast, Reason
from uci_engine.review.key_moves import is_key_move, point_of
from uci_engine.review.material_reasons import claim_reason, with_drop
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.second_opinion import is_seconded
from uci_engine.review.tactics import material_tactics, slow_gains

_PAWN_PLIES = 5  # a pawn that falls later is no tactic's prize


def tally_reason(lines: Contrast, least: int) -> Reason | None:
    """For a stake of at least these pawns. The reason carries the materialist's line."""
    lost, forgone = lines.greedy_stakes
    pawns, lapse = max(lost, forgone), Lapse.MISSED if forgone > lost else Lapse.ALLOWED
    if pawns < least or not (greedy := lines.rival):
        return None
    if pawns == 1 and not (lines.stakes.forgone if lapse is Lapse.MISSED else lines.stakes.lost):
        return None  # the engine has a better use for that pawn
    for find in (material_tactics, slow_gains):
        for claim in claims_in(greedy, lapse, find):
            if _fits(claim, pawns) and not _is_lost_anyway(claim, lines) and is_seconded(claim):
                found = claim_reason(claim)
                return replace(found, line=claim.line.moves, pawns=min(found.pawns, pawns))
    return _unnamed_gain(lines, greedy, lapse, pawns)


def _fits(claim: Claim, pawns: int) -> bool:
    """Whether the claim's few moves account for the stake."""
    trade, gain = claim.trade, claim.trade.balance
    if not trade.won or claim.has_promotion:
        return False
    return 2 * pawns <= 3 * gain <= 5 * pawns and claim.lines.greedy_gap < 2 * gain and is_in_sight(claim)


def _is_lost_anyway(claim: Claim, lines: Contrast) -> bool:
    home = claim.line.victims_home(claim.trade.won[0].ply)
    if claim.is_missed and home == lines.played.victim(0):
        return True
    others = (pair.line_from(1 - claim.start) for pair in (lines, claim.lines))
    is_plain = claim.trade.balance == 1 or claim.tactic.kind in UNNAMED
    return is_plain and any(other.drops(home, NOTICED_PLIES) for other in others)


def _unnamed_gain(lines: Contrast, greedy: Contrast, lapse: Lapse, pawns: int) -> Reason | None:
    """What the first move does, where the prize is too far off to be named."""
    start = int(lapse is Lapse.ALLOWED)
    line, trades = greedy.line_from(start), greedy.played_trades if start else greedy.best_trades
    sign = -1 if start else 1
    end = next((trade.end for trade in trades if trade.is_at_rest and sign * trade.balance > 0), None)
    if end is None or end - start > (NOTICED_PLIES if pawns > 1 else _PAWN_PLIES):
        return None
    if _is_shared_capture(lines, start) or not is_key_move(greedy, start):
        return None
    point = point_of(greedy, start, pawns)
    if point and point.kind is not Kind.HANGING_PIECE:
        prize = " and wins material" if pawns > 1 else "" if point.is_for_a_pawn else " and wins a pawn"
        words = point.words + prize
    elif pawns > 1 and line.prize(start) and not line.is_recapture(start):
        words = "wins material"
    else:
        return None
    text = f"{'Allows' if start else 'Misses'} {line.san(start)}, which {words}."
    found = Reason(text, Kind.COMBINATION, lapse, end, pawns if pawns > 1 else 0, line.moves)
    return found if start else with_drop(lines, found)


def _is_shared_capture(lines: Contrast, start: int) -> bool:
    """Whether the best move or the reply takes what its counterpart in the other line takes too."""
    best, played = lines.best, lines.played
    if start:
        return played.prize(1) > 0 and played.moves[1:2] == best.moves[1:2]
    return lines.grabbed > 0 and played.victim(0) == best.victim(0)
