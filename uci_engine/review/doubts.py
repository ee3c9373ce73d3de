"""Signs that a claim may mislead, though it passes every check. No one sign does, but they add up."""

from uci_engine.review.claim import UNNAMED, Claim
from uci_engine.review.move_comparison import Mark
from uci_engine.review.second_opinion import goes_another_way

_TOO_MANY_FOR_A_PAWN, _TOO_MANY = 4, 5  # a pawn is more often a side issue
_PLAIN_PLIES, _SEEN_PLIES = 3, 12


def is_doubtful(claim: Claim) -> bool:
    if not claim.trade.won:
        return False
    signs = sum((*_hard_to_force(claim), *_in_the_other_line(claim), *_odd_scores(claim)))
    return signs >= (_TOO_MANY if claim.trade.balance > 1 else _TOO_MANY_FOR_A_PAWN)


def _hard_to_force(claim: Claim) -> tuple[bool, ...]:
    line, trade = claim.line, claim.trade
    way = range(claim.start, trade.won[0].ply, 2)
    return (
        claim.tactic.kind in UNNAMED,
        trade.end - claim.start > _PLAIN_PLIES,
        any(not (line.prize(ply) or line.boards[ply + 1].is_check()) for ply in way),
        len(trade.won) > 1 or len(trade.given) > 1,
        goes_another_way(claim),
    )


def _in_the_other_line(claim: Claim) -> tuple[bool, ...]:
    lines, start = claim.lines, claim.start
    home = claim.line.victims_home(claim.trade.won[0].ply)
    others = [pair.line_from(1 - start) for pair in (lines, lines.rival or lines)]
    return (
        claim.line.moves[start] in others[0].moves[2 - start : 7 : 2],
        not claim.is_missed and claim.line.moves[1:2] == others[0].moves[1:2],
        any(other.drops(home, _SEEN_PLIES) for other in others),
        all(other.taken_at(home, 0) in range(_SEEN_PLIES) for other in others),
        min(lines.stakes) > 0,
    )


def _odd_scores(claim: Claim) -> tuple[bool, ...]:
    lines, gain = claim.lines, claim.trade.balance
    return (
        lines.chances_lost < Mark.MISTAKE.least_loss,
        lines.is_decided,
        lines.value_from(claim.start) == 0,  # a draw, in which material counts for nothing
        bool(claim.counted_from) and lines.grabbed >= gain,
        lines.gap(_SEEN_PLIES) > 2 * gain,
        bool(lines.rival) and 3 * lines.greedy_gap < 2 * gain,
    )
