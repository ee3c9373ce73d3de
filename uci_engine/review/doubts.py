"""Gains that both searches bear out, and that are still too often not why a move is bad."""

import chess

from uci_engine.core.scores import MATE_BOUND
from uci_engine.review.attacks import at_stake, is_trapped
from uci_engine.review.claim import AFTERMATH, Claim
from uci_engine.review.contrast import Contrast
from uci_engine.review.mistake_kinds import Kind

_FIVE_MOVES = 10  # plies


def is_doubtful(claim: Claim, kind: Kind) -> bool:
    """`kind` is that of the words, which may tell a long line as a man that simply hangs."""
    lines = claim.lines
    if kind is Kind.PASSED_PAWN:
        return False
    if not claim.is_missed and _is_beyond_saving(claim):
        return True
    if kind in (Kind.HANGING_PIECE, Kind.EXCHANGE):
        return False
    if lines.value_from(claim.start) >= MATE_BOUND:
        return True  # the mate is the news
    if claim.has_promotion:
        return True  # the count would hide the new queen
    if claim.pawns == 1 and (claim.is_missed or kind is Kind.COMBINATION):
        return True  # a move that wins one pawn in a roundabout way mostly has a deeper point
    return _is_shared(claim) or _is_slow(claim) or (lines.is_one_sided and not _is_clean(claim))


def is_lost_anyway(lines: Contrast, square: chess.Square) -> bool:
    """A piece that was safe until it moved is not, whatever becomes of it in the best line."""
    home = lines.played.home(square, 1)
    if home == lines.move.from_square and not at_stake(lines.board, home):
        return False
    is_dropped = any(pair.best.drops(home, AFTERMATH) for pair in lines.pairs)
    return is_dropped or lines.best.loses(home, before=2)


def _is_beyond_saving(claim: Claim) -> bool:
    """Whether the prize had no way out, or the better move leaves it where it can be taken.

    The search may find that it pays to let it stand there. To a reader, it is then lost in any case.
    """
    lines, prize = claim.lines, claim.trade.won[0]
    home, after = claim.line.victims_home(prize.ply), lines.best.boards[1]
    if prize.piece != chess.PAWN and is_trapped(lines.board, home):
        return True
    if lines.best.follow(home, 0, 1) == home and not after.is_check() and at_stake(after, home):
        return True
    return prize.ply == 1 and is_lost_anyway(lines, claim.line.victim(1) or 0)


def _is_shared(claim: Claim) -> bool:
    """Whether the reply follows the better move too. A named blow may be harmless there: its prize stays."""
    lines, home = claim.lines, claim.line.victims_home(claim.trade.won[0].ply)
    if claim.is_missed or not lines.shares_reply:
        return False
    return claim.tactic.kind is Kind.COMBINATION or lines.best.taken_at(home, 0) in range(_FIVE_MOVES)


def _is_slow(claim: Claim) -> bool:
    """After a quiet move the defender has a wide choice, so that move must itself be a named blow."""
    line, start, tactic = claim.line, claim.start, claim.tactic
    if line.prize(start) or line.boards[start + 1].is_check():
        return tactic.ply > start + 2
    return tactic.ply > start or tactic.kind is Kind.COMBINATION


def _is_clean(claim: Claim) -> bool:
    """Whether one named blow wins a piece or more for nothing.

    Once a game is decided, men fall in every line, and a longer count is as much the loser's choice.
    """
    tactic, trade = claim.tactic, claim.trade
    is_one_blow = tactic.kind is not Kind.COMBINATION and tactic.ply == claim.start
    is_free = not trade.given and not claim.lines.played.prize(0)
    return is_one_blow and is_free and claim.pawns > 1
