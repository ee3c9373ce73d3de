"""A claim's tactic in words that hold against any defence."""

from dataclasses import replace

from uci_engine.core.piece_points import PIECE_POINTS
from uci_engine.review.attacks import exchange_gain, worth
from uci_engine.review.claim import Claim
from uci_engine.review.defences import could_flee, declines_a_recapture, failed_defence, hangs_on_the_defence
from uci_engine.review.failed_defences import is_spared
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.playout import Playout
from uci_engine.review.second_opinion import goes_another_way, has_same_blow
from uci_engine.review.sight import is_evident, is_understated
from uci_engine.review.tactics import SHORT_PLIES, Tactic
from uci_engine.review.trades import A_PIECE, A_ROOK
from uci_engine.review.words import counted

_SIX_MOVES = 12  # plies


def explained(claim: Claim) -> Tactic | None:
    """What the defender may choose is left out, or None if that is all. The obvious defence is refuted."""
    tactic = _without_shared_pawns(claim)
    if tactic.kind in (Kind.HANGING_PIECE, Kind.EXCHANGE, Kind.PASSED_PAWN):
        return tactic
    is_sure = is_evident(claim)
    if _hides_first_capture(claim) or (hangs_on_the_defence(claim) and not is_sure):
        return None
    has_other_prize = goes_another_way(claim)
    if tactic.kind is Kind.COMBINATION:
        return None if has_other_prize and not is_sure else _against_the_defence(claim, tactic)
    if tactic.ply == claim.start:
        omits_a_prize = _is_left_out(claim, claim.start + 2)
        if omits_a_prize and not is_sure:
            return None  # the defence is to take as much elsewhere, so the motif wins nothing
        is_other_count = omits_a_prize or has_other_prize or _counts_what_the_move_takes(claim)
        if is_other_count or _is_hard_to_count(claim) or is_understated(claim):
            return replace(tactic, words=tactic.without_prize)
    if has_other_prize:
        return replace(tactic, words=tactic.without_prize) if has_same_blow(claim) else None
    return tactic


def _against_the_defence(claim: Claim, tactic: Tactic) -> Tactic | None:
    """A combination has no name to explain it, so the obvious defence must not be left open."""
    if declines_a_recapture(claim):
        return None
    prize_can_flee = could_flee(claim) and not claim.threatens_mate
    if defence := failed_defence(claim):
        words = tactic.without_prize if prize_can_flee else tactic.words
        return replace(tactic, words=f"{words}, as {defence}")
    return None if prize_can_flee or _takes_a_guarded_piece(claim) else tactic


def _takes_a_guarded_piece(claim: Claim) -> bool:
    """Whether the line leaves a recapture of the last named move untried, which undoes most of the gain."""
    line, ply = claim.line, claim.tactic.ply
    if line.prize(ply) < A_PIECE or ply + 1 >= len(line.moves) or line.is_answered(ply):
        return False
    return 2 * (line.prize(ply) - exchange_gain(line.boards[ply], line.moves[ply])) > claim.trade.balance


def _is_hard_to_count(claim: Claim) -> bool:
    """Whether a reader would count otherwise.

    Several men fall over many moves, the count stops short of a recapture, or a piece cancels out and leaves
    pawns.
    """
    line, trade = claim.line, claim.trade
    is_long = trade.end - claim.start > SHORT_PLIES and len(trade.won) + len(trade.given) > 2
    is_unpaid = any(_is_left_en_prise(claim, man.ply) for man in trade.won if man.ply > claim.start)
    if len(trade.won) > 1 and trade.is_only_pawns:
        is_cancelled = any(line.prize(ply) > 1 for ply in range(claim.start, trade.end, 2))
    else:
        is_cancelled = trade.balance == 1 and _is_left_out(claim, claim.start, A_PIECE)
    return is_long or is_unpaid or is_cancelled


def _counts_what_the_move_takes(claim: Claim) -> bool:
    """Whether a missed tactic's count holds the very piece that the move wins too."""
    lines, square = claim.lines, claim.lines.played.victim(0)
    if not claim.is_missed or square is None or lines.grabbed < A_PIECE:
        return False
    return lines.best.taken_at(square, 0) in range(1, claim.trade.end)


def _is_left_en_prise(claim: Claim, ply: int) -> bool:
    """Whether the man that captures at this ply is never taken back, or is a piece that is taken too late."""
    line = claim.line
    if worth(line.boards[ply], line.moves[ply].from_square) > 1:
        line = Playout(line.boards[0], line.moves[: claim.trade.end + 1])
    return is_spared(line, ply)


def _hides_first_capture(claim: Claim) -> bool:
    """Whether the first move wins a piece, and the words would tell of another."""
    line, start = claim.line, claim.start
    if claim.tactic.kind is Kind.FORK and claim.tactic.ply == start:
        return False
    if claim.tactic.ply > start and _is_left_out(claim, start):
        return True
    is_counted = any(man.ply == start for man in claim.trade.won)
    if claim.tactic.ply > start and line.net_prize(start) > A_PIECE and not is_counted:
        return True
    is_won = line.prize(start) >= max(A_PIECE, claim.trade.balance) and not line.is_recapture(start)
    is_kept = not line.is_answered(start) and exchange_gain(line.boards[start], line.moves[start]) > 1
    return is_won and is_kept and not is_counted


def _without_shared_pawns(claim: Claim) -> Tactic:
    """Of several pawns, only as many count as set the lines apart."""
    tactic, trade = claim.tactic, claim.trade
    if trade.given or not trade.is_only_pawns:
        return tactic
    other = claim.lines.line_from(1 - claim.start)
    apart = sum(not other.drops(claim.line.victims_home(man.ply), _SIX_MOVES) for man in trade.won)
    return replace(tactic, words=tactic.words.replace(trade.words, counted(max(apart, 1), "pawn")))


def _is_left_out(claim: Claim, ply: int, least: int = A_ROOK) -> bool:
    """Whether this ply wins a man worth `least` or more, whom the count omits since its like goes too."""
    line, prize = claim.line, claim.line.prize(ply)
    if prize < least or ply >= claim.trade.end:
        return False
    is_counted = any(PIECE_POINTS[man.piece] == prize for man in claim.trade.won)
    is_traded = line.is_answered(ply) or (line.is_recapture(ply) and prize <= line.prize(ply - 1))
    return not (is_traded or is_counted)
