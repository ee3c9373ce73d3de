"""Gains that both searches bear out, but that a sentence would tell falsely or out of the reader's sight."""

from uci_engine.core.scores import MATE_BOUND, moves_to_mate
from uci_engine.review.claim import Claim
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.sight import is_evident

_FIVE_MOVES = 10  # plies
_FAR_MATE = 6  # moves


def is_doubtful(claim: Claim, kind: Kind) -> bool:
    """`kind` is that of the words, which may tell a long line as a man that simply hangs."""
    if claim.tactic.queens and claim.lines.value_from(claim.start) < 0:
        return True  # the side that queens still stands worse, so the pawn decides nothing
    if kind in (Kind.HANGING_PIECE, Kind.EXCHANGE, Kind.PASSED_PAWN):
        return False
    if claim.lines.value_from(claim.start) >= MATE_BOUND and not _precedes_a_far_mate(claim):
        return True  # the mate is the news
    if claim.has_promotion:
        return True  # the count would hide the new queen
    return not claim.is_forcing or (_is_shared(claim) and not is_evident(claim))


def _precedes_a_far_mate(claim: Claim) -> bool:
    """Whether a named tactic strikes at once, and the mate is too long to follow."""
    moves = moves_to_mate(claim.lines.value_from(claim.start)) or 0
    return moves > _FAR_MATE and claim.strikes_at_once


def _is_shared(claim: Claim) -> bool:
    """Whether the reply follows the better move too. A named blow may be harmless there: its prize stays."""
    lines, home = claim.lines, claim.line.victims_home(claim.trade.won[0].ply)
    if claim.is_missed or not lines.shares_reply:
        return False
    return claim.tactic.kind is Kind.COMBINATION or lines.best.taken_at(home, 0) in range(_FIVE_MOVES)
