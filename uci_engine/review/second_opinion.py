"""A claim against the rival lines, which have the same first moves but go on with another aim.

One pair of lines is the engine's and the other the materialist's. What only one of them shows is a choice.
"""

from uci_engine.review.claim import Claim
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.trades import balance_by

_TRACE, _LEAST_GAP, _WHOLE_PAWN = 0.25, 0.35, 0.95  # pawns
_LATER_PLIES = 4


def is_seconded(claim: Claim) -> bool:
    """Whether play for material gains half as much, and more than it does after the other move."""
    lines, gain = claim.lines, claim.trade.balance
    if not lines.rival or claim.tactic.queens:
        return True
    if claim.tactic.kind is Kind.HANGING_PIECE:
        return gain > 1 or min(claim.greedy_gain, lines.greedy_gap) >= _TRACE
    if gain == 1 and claim.trade.is_only_pawns and not _has_same_prize(claim):
        return False
    # A piece that is given for a pawn on its way may only be given later in the other line.
    least_gap = 2 * gain / 3 if claim.tactic.kind is Kind.PASSED_PAWN or claim.has_promotion else _LEAST_GAP
    least_gain = _WHOLE_PAWN if gain == 1 and claim.tactic.kind is Kind.COMBINATION else gain / 2
    return claim.greedy_gain >= least_gain and lines.greedy_gap >= least_gap


def goes_another_way(claim: Claim) -> bool:
    """Whether the rival line wins another man or much less, or lacks a far move that the words name."""
    if not (rival := claim.lines.rival):
        return False
    other, ply, trade = rival.line_from(claim.start), claim.tactic.ply, claim.trade
    if ply > claim.start + 2 and not has_same_blow(claim):
        return True
    most = max(balance_by(claim.trades(other), trade.end + later) for later in (0, 2, _LATER_PLIES))
    is_less = trade.balance > 1 and 3 * most < 2 * trade.balance
    return is_less or not _has_same_prize(claim)


def has_same_blow(claim: Claim) -> bool:
    """Whether the last move that the words name is in the rival line too, by the same way if it is far."""
    if not (rival := claim.lines.rival):
        return True
    moves, others, ply = claim.line.moves, rival.line_from(claim.start).moves, claim.tactic.ply
    if ply > claim.start + 2:
        return others[:ply] == moves[:ply]
    return moves[ply] in others[claim.start : ply + 3 : 2]


def _has_same_prize(claim: Claim) -> bool:
    if not claim.trade.won or not (rival := claim.lines.rival):
        return True
    ply = claim.trade.won[0].ply
    taken = rival.line_from(claim.start).taken_at(claim.line.victims_home(ply), 0)
    return taken is not None and taken <= ply + _LATER_PLIES
