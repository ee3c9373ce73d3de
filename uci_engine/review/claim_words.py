"""A claim's tactic in words that hold against any defence."""

from dataclasses import replace

import chess

from uci_engine.core.piece_points import PIECE_POINTS
from uci_engine.review.aims import Force
from uci_engine.review.claim import UNNAMED, Claim
from uci_engine.review.defences import failed_defence, hangs_on_the_defence
from uci_engine.review.key_moves import point_of
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.second_opinion import goes_another_way
from uci_engine.review.tactics import Tactic

_NAMED_ATTACKS = Kind.FORK, Kind.PIN, Kind.SKEWER, Kind.DISCOVERED_ATTACK


def explained(claim: Claim) -> Tactic:
    """What the defender may choose is left out. What is wrong with the obvious defence is added."""
    tactic = claim.tactic
    if tactic.kind in (Kind.HANGING_PIECE, Kind.PASSED_PAWN):
        return tactic
    if _starts_with_the_queen(claim):
        queen = claim.line.name(claim.line.victim(claim.start) or 0, claim.start, claim.start)
        return _first_move(claim, f"takes {queen} and ends up ahead")
    has_other_prize = goes_another_way(claim)
    if has_other_prize and tactic.kind not in UNNAMED and tactic.ply == claim.start:
        return replace(tactic, words=tactic.without_prize)
    is_loose = has_other_prize or hangs_on_the_defence(claim)
    point = point_of(claim.lines, claim.start, claim.trade.balance) if is_loose else None
    if point and (point.force is Force.DECISIVE or tactic.kind is not Kind.TRAPPED_PIECE):
        prize = "a pawn" if claim.trade.words == "a pawn" else "material"
        outcome = "" if point.kind is Kind.HANGING_PIECE else f" and goes on to win {prize}"
        return _first_move(claim, point.words + outcome, point.kind)
    if has_other_prize and claim.line.is_free(claim.start):
        return _first_move(claim, "wins material")
    if tactic.kind in UNNAMED and (defence := failed_defence(claim)):
        return replace(tactic, words=f"{tactic.words}, as {defence}")
    return tactic


def _starts_with_the_queen(claim: Claim) -> bool:
    """Whether the queen is taken at once and only won back later, so that the count would not mention her."""
    line, start = claim.line, claim.start
    is_taken = line.prize(start) == PIECE_POINTS[chess.QUEEN] > line.prize(start - 1)
    is_counted = any(man.piece == chess.QUEEN for man in claim.trade.won)
    return is_taken and claim.tactic.ply > start and not (line.is_answered(start) or is_counted)


def _first_move(claim: Claim, words: str, kind: Kind = Kind.COMBINATION) -> Tactic:
    named = kind if kind in _NAMED_ATTACKS else Kind.COMBINATION
    return replace(claim.tactic, kind=named, words=f"{claim.line.san(claim.start)}, which {words}")
