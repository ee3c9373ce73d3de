"""A claim's tactic in words that hold against any defence."""

from dataclasses import replace

import chess

from uci_engine.core.piece_points import PIECE_POINTS
from uci_engine.review.aims import Aim, Force
from uci_engine.review.attacks import exchange_gain
from uci_engine.review.claim import UNNAMED, Claim
from uci_engine.review.defences import could_flee, declines_a_recapture, failed_defence, hangs_on_the_defence
from uci_engine.review.first_blows import by_its_capture, by_its_point
from uci_engine.review.key_moves import point_of
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.second_opinion import goes_another_way, has_same_blow
from uci_engine.review.tactics import Tactic
from uci_engine.review.trades import A_PIECE, A_ROOK
from uci_engine.review.words import counted

_NAMED_ATTACKS = Kind.FORK, Kind.PIN, Kind.SKEWER, Kind.DISCOVERED_ATTACK
_PLAIN_LOSS = 130  # centipawns; below this, a prize that cannot be named is mostly no prize
_SIX_MOVES = 12  # plies


def explained(claim: Claim) -> Tactic | None:
    """What the defender may choose is left out, or None if that is all. The obvious defence is refuted."""
    tactic = _without_shared_pawns(claim)
    if tactic.kind in (Kind.HANGING_PIECE, Kind.EXCHANGE, Kind.PASSED_PAWN):
        return tactic
    if _hides_first_capture(claim):
        return _by_its_first_capture(claim)
    has_other_prize = goes_another_way(claim)
    is_named = tactic.kind not in UNNAMED
    if is_named and tactic.ply == claim.start:
        if _is_left_out(claim, claim.start + 2):
            return None  # the defence is to take as much elsewhere, so the motif wins nothing
        if has_other_prize or (claim.trade.balance == 1 and _is_left_out(claim, claim.start, A_PIECE)):
            return replace(tactic, words=tactic.without_prize)
    is_far = tactic.ply > claim.start + 2 and not claim.line.boards[claim.start + 1].is_check()
    if is_far and (point := _point(claim, Force.DECISIVE)):
        return _by_its_point(claim, point)
    if (has_other_prize or hangs_on_the_defence(claim)) and (point := _point(claim)):
        is_plain = claim.lines.loss >= _PLAIN_LOSS or claim.trade.balance == 1
        return _by_its_point(claim, point) if is_plain else None
    if has_other_prize and is_named and has_same_blow(claim):
        return replace(tactic, words=tactic.without_prize)
    if has_other_prize or (not is_named and declines_a_recapture(claim)):
        return _first_move(claim, by_its_capture(claim.lines, claim.start, claim.counted_from))
    if tactic.kind in UNNAMED and (defence := failed_defence(claim)):
        return replace(tactic, words=f"{tactic.words}, as {defence}")
    is_slight = tactic.kind in UNNAMED and claim.trade.balance < A_PIECE
    return None if is_slight and could_flee(claim) else tactic


def _hides_first_capture(claim: Claim) -> bool:
    """Whether the first move wins a piece, and the words would tell of another."""
    line, start = claim.line, claim.start
    if claim.tactic.kind is Kind.FORK and claim.tactic.ply == start:
        return False
    if claim.tactic.ply > start and _is_left_out(claim, start):
        return True
    is_won = line.prize(start) >= max(A_PIECE, claim.trade.balance) and not line.is_recapture(start)
    is_kept = not line.is_answered(start) and exchange_gain(line.boards[start], line.moves[start]) > 1
    return is_won and is_kept and all(man.ply != start for man in claim.trade.won)


def _by_its_first_capture(claim: Claim) -> Tactic | None:
    if claim.trade.balance <= claim.counted_from * claim.lines.grabbed:
        return None  # it only wins back what the move took
    prize = claim.line.name(claim.line.victim(claim.start) or 0, claim.start, claim.start)
    return _first_move(claim, f"takes {prize} and goes on to win material")


def _point(claim: Claim, least: Force = Force.PRESSING) -> Aim | None:
    point = point_of(claim.lines, claim.start, claim.trade.balance)
    least = Force.DECISIVE if claim.tactic.kind is Kind.TRAPPED_PIECE else least
    return point if point and point.force >= least else None


def _by_its_point(claim: Claim, point: Aim) -> Tactic | None:
    is_only_a_start = claim.line.prize(claim.start) == 1 and claim.pawns >= A_PIECE
    if point.kind is Kind.HANGING_PIECE and not is_only_a_start:
        return _first_move(claim, point.words)
    if claim.trade.words == "a pawn":
        return None  # one pawn, won in no sure way, is too little to tell of
    words = by_its_point(claim.lines, claim.start, point, claim.counted_from)
    return _first_move(claim, words, point.kind)


def _without_shared_pawns(claim: Claim) -> Tactic:
    """Of several pawns, only as many count as set the lines apart."""
    tactic, trade = claim.tactic, claim.trade
    if trade.given or any(man.piece != chess.PAWN for man in trade.won):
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


def _first_move(claim: Claim, words: str | None, kind: Kind = Kind.COMBINATION) -> Tactic | None:
    if not words:
        return None
    named = kind if kind in _NAMED_ATTACKS else Kind.COMBINATION
    return replace(claim.tactic, kind=named, words=f"{claim.line.san(claim.start)}, which {words}")
