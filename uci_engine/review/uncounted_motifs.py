"""A named tactic that wins material in both searches, though no count of it passes the checks.

Its name tells the reader where to look. A move with no such name teaches little without the count.
"""

from dataclasses import replace

from uci_engine.review.attacks import exchange_gain
from uci_engine.review.claim import NAMED_BLOWS, Claim
from uci_engine.review.claims import claims_in
from uci_engine.review.contrast import Contrast, Reason
from uci_engine.review.material_reasons import allowed_reason, despite_capture
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.second_opinion import has_same_blow
from uci_engine.review.trades import A_PIECE, THE_EXCHANGE

_NEARLY_THE_EXCHANGE = 1.75  # pawns, in the count of the materialist
_FOUR_MOVES = 8  # plies


def uncounted_motif(lines: Contrast) -> Reason | None:
    is_missed = lines.stakes.forgone > lines.stakes.lost
    claim = next(claims_in(lines, Lapse.MISSED if is_missed else Lapse.ALLOWED), None)
    if not (claim and _is_plain_motif(claim) and _wins_in_both_searches(claim)):
        return None
    tactic = replace(claim.tactic, words=claim.tactic.without_prize)
    if is_missed:
        found = Reason(f"Misses {tactic.words}.", tactic.kind, Lapse.MISSED, tactic.end)
    else:
        found = allowed_reason(lines, tactic)
    text = despite_capture(lines, found.text) if lines.grabbed >= A_PIECE else found.text
    return replace(found, text=text, pawns=THE_EXCHANGE)


def _is_plain_motif(claim: Claim) -> bool:
    """A blow that takes a piece wins by that capture, and a forker that is safe to take forks nothing."""
    tactic = claim.tactic
    if tactic.kind not in (*NAMED_BLOWS, Kind.TRAPPED_PIECE) or not claim.is_forcing:
        return False
    if claim.line.prize(tactic.ply) >= A_PIECE or claim.trade.end - claim.start > _FOUR_MOVES:
        return False
    is_sacrifice = exchange_gain(claim.line.boards[tactic.ply], claim.line.moves[tactic.ply]) < 0
    return has_same_blow(claim) and not (is_sacrifice and tactic.kind is Kind.FORK)


def _wins_in_both_searches(claim: Claim) -> bool:
    lines, gain = claim.lines, claim.lines.greedy_gain(claim.start)
    is_kept = min(claim.trade.balance, max(lines.stakes)) >= THE_EXCHANGE
    is_greater = gain > lines.greedy_gain(1 - claim.start)
    return is_kept and is_greater and min(gain, lines.greedy_gap) >= _NEARLY_THE_EXCHANGE
