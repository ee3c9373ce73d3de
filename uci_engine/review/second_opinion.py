"""A claim against the rival lines, which have the same first moves but go on with another aim.

One pair of lines is the engine's and the other the materialist's. What only one of them shows is a choice.
"""

import chess

from uci_engine.review.claim import Claim
from uci_engine.review.mistake_kinds import Kind

_LEAST_GAP = 0.35  # pawns
_LATER_PLIES = 4


def is_seconded(claim: Claim) -> bool:
    """Whether play for material gains half as much, and more than it does after the other move."""
    lines, gain = claim.lines, claim.trade.balance
    if not lines.rival or claim.tactic.kind is Kind.HANGING_PIECE or claim.tactic.queens:
        return True
    if gain == 1 and all(man.piece == chess.PAWN for man in claim.trade.won) and not _has_same_prize(claim):
        return False
    # A piece that is given for a pawn on its way may only be given later in the other line.
    least_gap = 2 * gain / 3 if claim.tactic.kind is Kind.PASSED_PAWN or claim.has_promotion else _LEAST_GAP
    greedy_gain = lines.greedy_gain(claim.start) + claim.counted_from * lines.grabbed
    return 2 * greedy_gain >= gain and lines.greedy_gap >= least_gap


def goes_another_way(claim: Claim) -> bool:
    """Whether the rival line wins another man, or does not lead up to a far move that the words name."""
    if not (rival := claim.lines.rival):
        return False
    ply = claim.tactic.ply
    is_far = ply > claim.start + 2 and rival.line_from(claim.start).moves[:ply] != claim.line.moves[:ply]
    return is_far or not _has_same_prize(claim)


def _has_same_prize(claim: Claim) -> bool:
    if not claim.trade.won or not (rival := claim.lines.rival):
        return True
    ply = claim.trade.won[0].ply
    taken = rival.line_from(claim.start).taken_at(claim.line.victims_home(ply), 0)
    return taken is not None and taken <= ply + _LATER_PLIES
