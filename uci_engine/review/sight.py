"""What a reader who looks two moves ahead can see of a claim."""

from uci_engine.core.piece_points import PIECE_POINTS
from uci_engine.review.claim import Claim
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.trades import A_PIECE, A_ROOK

_MOST_OF_IT, _TWO_THIRDS = 0.55, 0.65  # of the gain
_SEEN_ON_THE_BOARD = Kind.HANGING_PIECE, Kind.TRAPPED_PIECE, Kind.PASSED_PAWN


def is_hidden(claim: Claim) -> bool:
    """Whether the moves that the words name seem to win much less. Then a deeper cause goes unnamed."""
    tactic = claim.tactic
    if tactic.kind in _SEEN_ON_THE_BOARD or claim.evident_gain is None:
        return False
    is_short = claim.evident_gain < _MOST_OF_IT * claim.trade.balance
    return is_short and not (tactic.kind is Kind.COMBINATION and claim.threatens_mate)  # its words say so


def is_evident(claim: Claim) -> bool:
    """Whether a piece or more falls in plain sight, and sets the lines apart in both searches.

    Most of the finer checks are then skipped. Beyond a rook, it matters little how much comes back.
    """
    lines, gain = claim.lines, min(claim.trade.balance, A_ROOK)
    if gain < A_PIECE or not claim.is_forcing or claim.evident_gain is None:
        return False
    is_won = min(claim.evident_gain, claim.greedy_gain, claim.pawns) >= _TWO_THIRDS * gain
    return is_won and min(lines.greedy_gap, lines.loss / 100) >= _MOST_OF_IT * gain


def is_understated(claim: Claim) -> bool:
    """Whether twice as much is in sight as the line takes, so that its count would mislead."""
    taken = sum(PIECE_POINTS[man.piece] for man in claim.trade.won)
    return taken > 1 and (claim.evident_gain or 0) > 2 * taken
