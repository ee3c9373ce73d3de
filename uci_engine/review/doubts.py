"""Gains that both searches bear out, but that a sentence would tell falsely or out of the reader's sight."""

from uci_engine.core.scores import MATE_BOUND, moves_to_mate
from uci_engine.review.claim import Claim
from uci_engine.review.contrast import AHEAD
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.sight import is_evident
from uci_engine.review.trades import A_PIECE

_FOUR_MOVES, _FIVE_MOVES = 8, 10  # plies
_FAR_MATE = 6  # moves


def is_doubtful(claim: Claim, kind: Kind) -> bool:
    """`kind` is that of the words, which may tell a long line as a man that simply hangs."""
    if claim.tactic.queens and claim.lines.value_from(claim.start) < 0:
        return True  # the side that queens still stands worse, so the pawn decides nothing
    if _is_won_either_way(claim):
        return True
    if kind is Kind.PASSED_PAWN:
        return _is_a_long_run(claim)
    if kind in (Kind.HANGING_PIECE, Kind.EXCHANGE):
        # The captures cost more than they win, and only a later promotion makes a gain of them.
        return claim.trade.is_repaid and not claim.line.moves[claim.start].promotion
    if claim.lines.value_from(claim.start) >= MATE_BOUND and not _precedes_a_far_mate(claim):
        return True  # the mate is the news
    if claim.has_promotion:
        return True  # the count would hide the new queen
    return not claim.is_forcing or _wins_alike(claim) or (_is_shared(claim) and not is_evident(claim))


def _wins_alike(claim: Claim) -> bool:
    """Whether the better line has the same reply, which goes on to take the same man in the same way."""
    ply, played, best = claim.trade.won[0].ply, claim.lines.played, claim.lines.best
    replies = slice(1, ply + 1, 2)
    if claim.is_missed or best.moves[replies] != played.moves[replies]:
        return False
    return best.prize(ply) == played.prize(ply) and best.net_prize(ply) >= played.net_prize(ply)


def _is_won_either_way(claim: Claim) -> bool:
    """Whether the words would tell of a missed piece, though the move wins one too and only pays a pawn."""
    is_matched = claim.is_missed and claim.pawns <= 1 and claim.elsewhere > 1
    is_ahead = claim.lines.played_value >= AHEAD
    return is_matched and is_ahead and claim.trade.balance >= A_PIECE and not claim.lines.grabbed


def _is_a_long_run(claim: Claim) -> bool:
    """Over so many moves the defender has other ways, unless the pawn queens and its side stands better."""
    is_decisive = claim.tactic.queens and claim.lines.value_from(claim.start) > 0
    return claim.trade.end > _FOUR_MOVES and not is_decisive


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
