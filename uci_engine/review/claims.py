"""What must be so before a reason says that material is won or lost."""

from collections.abc import Iterator

import chess

from uci_engine.review.attacks import at_stake, exchange_gain, is_trapped, with_turn, worth
from uci_engine.review.claim import AFTERMATH, Claim
from uci_engine.review.contrast import GREAT_LOSS, NOTICED_PLIES, Contrast
from uci_engine.review.defences import is_forced
from uci_engine.review.features import is_pawn_ending
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.phases import phase_of
from uci_engine.review.playout import Playout
from uci_engine.review.sight import is_evident
from uci_engine.review.tactics import material_tactics
from uci_engine.review.trades import A_PIECE, balance_by

_A_PAWNS_WORTH = 0.25  # of winning chances, at most


def true_claim(lines: Contrast, lapse: Lapse) -> Claim | None:
    """The first tactic of one line that passes every check, or else an evident one that the move causes."""
    causes = [
        claim for claim in claims_in(lines, lapse) if _is_the_cause(claim) and not _happens_anyway(claim)
    ]
    for claim in causes:
        if _is_net(claim) and _comes_soon(claim) and is_forced(claim):
            return claim
    return next(filter(is_evident, causes), None)


def claims_in(lines: Contrast, lapse: Lapse) -> Iterator[Claim]:
    start = int(lapse is not Lapse.MISSED)
    for counted_from in (1, 0) if start and lines.grabbed else (0,):
        for tactic in material_tactics(lines.line_from(start), start, counted_from):
            assert tactic.trade
            if not tactic.trade.is_mere_imbalance:
                yield Claim(lines, lapse, tactic, tactic.trade, counted_from)


def is_outweighed(lines: Contrast, lapse: Lapse, pawns: int) -> bool:
    """Whether much more material sets the lines apart than the pawns that a reason tells of."""
    lost, forgone = map(max, lines.stakes, lines.greedy_stakes) if pawns < A_PIECE else lines.stakes
    own, other = (forgone, lost) if lapse is Lapse.MISSED else (lost, forgone)
    if pawns >= A_PIECE:  # once a piece is gone, more goes as a matter of course
        own = 0
    # To lose a man is graver than to miss one.
    return own > 2 * pawns + 1 or other > max(pawns if lapse is Lapse.MISSED else 2 * pawns, 1)


def _comes_soon(claim: Claim) -> bool:
    """Whether the gain comes too soon to hang on how the line happens to go on."""
    line, start, prizes = claim.line, claim.start, claim.trade.won
    if claim.tactic.kind is Kind.PASSED_PAWN or prizes[0].piece != chess.PAWN:
        return True
    way = [bool(line.prize(ply)) or line.boards[ply + 1].is_check() for ply in range(start, prizes[0].ply, 2)]
    return len(way) <= 2 and way.count(False) <= 1


def _is_the_cause(claim: Claim) -> bool:
    """Whether the gain sets the lines apart, and is not dwarfed by other material or by the score."""
    lines, gain = claim.lines, claim.trade.balance
    retaken = lines.played.taken_at(lines.move.from_square, 0)
    is_even = min(gain, worth(lines.board, lines.move.from_square)) <= lines.grabbed
    is_late_recapture = is_even and any(man.ply == retaken for man in claim.trade.won)
    is_paid_for = claim.counted_from and (is_late_recapture or 2 * claim.pawns <= gain)
    is_as_much = lines.played.prize(0) >= A_PIECE and lines.played.net_prize(0) >= gain - 1 > 0
    is_matched = claim.is_missed and (is_as_much or lines.grabbed >= gain)
    if is_paid_for or is_matched or (claim.trade.is_only_pawns and gain == 1 and _is_too_little(claim)):
        return False
    return claim.pawns > 0 and not is_outweighed(lines, claim.lapse, gain)


def _is_too_little(claim: Claim) -> bool:
    """Whether a single pawn is too little for the loss. An ending is left to `is_in_proportion`."""
    lines, is_late = claim.lines, claim.trade.end - claim.start > 3
    if phase_of(lines.board) == "ending":
        return False
    if lines.loss >= GREAT_LOSS:
        return is_late or claim.tactic.kind is Kind.COMBINATION
    return is_late and lines.chances_lost > _A_PAWNS_WORTH


def _is_net(claim: Claim) -> bool:
    """Whether the gain is about what is left once the captures are over, and for the next few moves."""
    line, gain, end = claim.line, claim.trade.balance, claim.trade.end
    # What the winner later gives away of its own accord was won all the same.
    gifts = (ply for ply in range(claim.start, len(line.moves), 2) if ply >= end and _is_gift(line, ply))
    trades = claim.trades(Playout(line.boards[0], line.moves[: next(gifts, None)]))
    later = [balance_by(trades, ply) for ply in range(end, end + AFTERMATH + 1, 2)]
    return claim.tactic.queens or (2 * later[0] <= 3 * gain + 1 and 3 * min(later) >= 2 * gain - 1)


def _is_gift(line: Playout, ply: int) -> bool:
    is_sacrifice = line.is_answered(ply) and line.net_prize(ply) < 0
    return is_sacrifice and not at_stake(line.boards[ply], line.moves[ply].from_square)


def _runs_anyway(claim: Claim, other: Playout) -> bool:
    """Whether the passed pawn does as well in the other line. With no piece to stop it, time is no issue."""
    pawn = claim.line.home(claim.tactic.piece or 0, claim.start)
    steps = {ply: move for ply, move in enumerate(other.moves) if other.home(move.from_square, ply) == pawn}
    if any(move.promotion and ply < claim.trade.end for ply, move in steps.items()):
        return True
    if (taken := other.taken_at(pawn, 0)) is not None:
        promotion_gain = other.prize(taken) - 1  # a new queen only ever cost a pawn
        price = promotion_gain - exchange_gain(other.boards[taken], other.moves[taken])
        return not claim.tactic.queens and price >= claim.trade.balance
    is_racing = 1 in steps and any(chess.square_rank(move.to_square) in (1, 6) for move in steps.values())
    is_running = is_racing or any(move.promotion for move in steps.values())
    return is_running and not claim.is_missed and is_pawn_ending(claim.lines.board)


def _happens_anyway(claim: Claim) -> bool:
    """Whether the man that the tactic wins falls in the other line too, or cannot get away in any case."""
    lines, line, kind, gain = claim.lines, claim.line, claim.tactic.kind, claim.trade.balance
    other = lines.line_from(1 - claim.start)
    if kind is Kind.PASSED_PAWN:
        return _runs_anyway(claim, other)
    if not claim.trade.won:
        return False
    if gain == 1 and line.moves[claim.start] in other.moves[claim.start : claim.start + 3 : 2]:
        return True  # a single pawn is too little to blame on a move that both lines have
    ply = claim.trade.won[0].ply
    home, gap = line.victims_home(ply), lines.gap(claim.trade.end + AFTERMATH)
    if ply == 0:  # a capture that is only put off, and at little cost, is not missed
        is_put_off = gain > 1 and 2 * gap < gain and other.drops(home, AFTERMATH - 1)
        return is_put_off or home == other.victim(0)
    if ply == 1 and lines.swaps_the_same_men:
        return True
    is_own_doing = not claim.is_missed and line.moves[ply].to_square == lines.move.to_square
    there = other.taken_at(home, 0) or 0
    is_alike = there == 0 or 2 * other.net_prize(there) > line.net_prize(ply)
    horizon = max(ply + AFTERMATH - 1, NOTICED_PLIES if gain == 1 else 0)
    # In the other line it may go in an even run of captures, which is no loss.
    is_melee = gain > 1 and there > ply and claim.elsewhere <= 0 and other.moves[there] != line.moves[ply]
    is_sold_too = 0 < there < NOTICED_PLIES and -2 * balance_by(lines.best_trades, there + 1) >= gain > 1
    if is_sold_too and not (is_own_doing or claim.is_missed) and at_stake(lines.board, home):
        return True
    if other.drops(home, horizon) and is_alike and not (is_own_doing or is_melee):
        if gain == 1:  # unless the other line gives the pawn in another way, and gets it back
            stake = lines.stakes.forgone if claim.is_missed else lines.stakes.lost
            return other.moves[there] == line.moves[ply] or not stake
        # A named tactic is still the lesson if the other line gets about as much in return.
        is_same = ply == 1 or other.moves[there] == line.moves[ply]
        is_plain = is_same and kind in (Kind.HANGING_PIECE, Kind.TRAPPED_PIECE, Kind.COMBINATION)
        return is_plain or 3 * gap < 2 * gain or 2 * claim.pawns <= gain
    if not claim.is_missed:
        return ply == 1 and line.moves[1] in other.moves[1:4:2] and 2 * claim.elsewhere > gain
    square = other.follow(home, 0, 1)
    is_attacked_alike = square is not None and at_stake(other.boards[1], square) > at_stake(lines.board, home)
    if kind is Kind.COMBINATION and is_attacked_alike:
        return True
    return kind is not Kind.PIN and is_trapped(with_turn(lines.board, not lines.side), home)
