"""Whether a claim names a greater gain than sets the two lines apart.

The gain is real, but the other move suffers much the same, or much of it comes back. So the cause lies
elsewhere, and no lesser claim is likelier to be it.
"""

import chess

from uci_engine.review.claim import AFTERMATH, Claim
from uci_engine.review.failed_defences import is_spared
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.sight import is_evident

_MOST_OF_IT, _NEARLY_ALL, _MORE_THAN_IT = 0.6, 0.8, 1.1  # of the gain


def is_overstated(claim: Claim) -> bool:
    """A motif that strikes at once is worth knowing of, whatever else goes on."""
    lines, tactic, gain = claim.lines, claim.tactic, claim.trade.balance
    if not lines.rival or not claim.trade.won or tactic.queens or claim.strikes_at_once:
        return False
    hangs = tactic.kind is Kind.HANGING_PIECE
    if _falls_either_way(claim) or _has_its_like(claim) or (hangs and _names_the_wrong_price(claim)):
        return True
    is_too_much = lines.loss / 100 < _MOST_OF_IT * gain or (hangs and _is_regained(claim))
    return is_too_much and not is_evident(claim)


def _has_its_like(claim: Claim) -> bool:
    """Whether as much falls in the other line, though it is another man."""
    lines, gain = claim.lines, claim.trade.balance
    return -lines.greedy_gain(1 - claim.start) >= gain > 1 and lines.greedy_gap < _NEARLY_ALL * gain


def _is_regained(claim: Claim) -> bool:
    """Whether the materialist gets much of it back, and the scores do not show that this costs as much."""
    lines, gain = claim.lines, claim.trade.balance
    is_borne_out = gain > 1 and lines.loss / 100 >= _MORE_THAN_IT * gain
    return min(claim.greedy_gain, lines.greedy_gap) < _MOST_OF_IT * gain and not is_borne_out


def _falls_either_way(claim: Claim) -> bool:
    """Whether the prize also falls after the other move, in the engine's line or the materialist's."""
    lines, prize = claim.lines, claim.trade.won[0]
    home = claim.line.victims_home(prize.ply)
    if prize.piece == chess.PAWN and _is_taken_alike(claim, home):
        return True
    is_the_whole_gap = prize.piece != chess.PAWN and lines.greedy_gap >= _NEARLY_ALL * claim.trade.balance
    before = 2 if is_the_whole_gap and claim.tactic.kind is not Kind.TRAPPED_PIECE else prize.ply + AFTERMATH
    return lines.loses_anyway(claim.start, home, before)


def _is_taken_alike(claim: Claim, home: chess.Square) -> bool:
    """Whether the same move takes this pawn in the other line, if only in a trade."""
    other, ply = claim.lines.line_from(1 - claim.start), claim.trade.won[0].ply
    there = other.taken_at(home, 0)
    return there is not None and there < ply + AFTERMATH and other.moves[there] == claim.line.moves[ply]


def _names_the_wrong_price(claim: Claim) -> bool:
    """Whether the loser takes something else in return, and never makes the recapture that a reader would."""
    is_priced = any(man.ply > claim.start for man in claim.trade.given)
    return is_priced and is_spared(claim.line, claim.start)
