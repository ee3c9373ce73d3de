"""What must be so before a reason says that material is won or lost."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from uci_engine.review.attacks import at_stake, is_trapped, with_turn
from uci_engine.review.contrast import LEAST_LOSS_PER_PAWN, Contrast
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.playout import Playout
from uci_engine.review.tactics import Tactic, material_tactics, slow_gains
from uci_engine.review.trades import A_PIECE, Trade, balance_by, trades_along

_AFTERMATH = 6  # plies
_NOTICED_PLIES = 9  # within which a reader sees that the other line loses the same pawn
_A_PAWNS_WORTH = 0.25  # of winning chances, at most
_AS_GOOD, _BLIND = 40, 150  # centipawns below and above a line's score, for a short search of another defence


@dataclass(frozen=True)
class Claim:
    """That the move is bad because it allows this tactic, or misses it."""

    lines: Contrast
    lapse: Lapse
    tactic: Tactic
    trade: Trade
    counted_from: int  # 1 if the count leaves out what the move itself takes

    @property
    def is_missed(self) -> bool:
        return self.lapse is Lapse.MISSED

    @property
    def line(self) -> Playout:
        return self.lines.best if self.is_missed else self.lines.played

    @property
    def start(self) -> int:
        return 0 if self.is_missed else 1

    @cached_property
    def elsewhere(self) -> int:
        """What the winner of the tactic has in the other line, by the same ply."""
        if self.is_missed:
            return balance_by(self.lines.played_trades, self.trade.end)
        return -balance_by(self.lines.best_trades, self.trade.end)

    @cached_property
    def pawns(self) -> int:
        """The gain beyond what the other line has of it, if the lines' ends and scores bear that out."""
        lines, gain = self.lines, self.trade.balance
        gaps = lines.gap(self.trade.end), lines.gap(self.trade.end + _AFTERMATH)
        is_plain = self.tactic.kind is Kind.HANGING_PIECE or gain >= A_PIECE
        pawns = min(gain - max(self.elsewhere, 0), max(gaps))
        is_lasting = (max(gaps) if is_plain else min(gaps)) > 0
        return pawns if is_lasting and lines.loss >= LEAST_LOSS_PER_PAWN * min(pawns, *gaps) else 0

    def trades(self, line: Playout) -> list[Trade]:
        """Along this line or a branch of it, counted as the tactic is."""
        return trades_along(line, line.boards[self.start].turn, self.counted_from)


def true_claim(lines: Contrast, lapse: Lapse) -> Claim | None:
    """The first tactic of one line that passes every check."""
    return next(filter(_is_forced, claims_of_line(lines, lapse)), None)


def claims_of_line(lines: Contrast, lapse: Lapse) -> Iterator[Claim]:
    """Those that the two lines bear out, though another defence might not."""
    line, start = (lines.best, 0) if lapse is Lapse.MISSED else (lines.played, 1)
    countings = (1, 0) if start and lines.grabbed else (0,)
    # A slow gain is too often optional to be told unchecked.
    finders = (material_tactics, slow_gains) if lines.probes else (material_tactics,)
    for find, counted_from in product(finders, countings):
        for tactic in find(line, start, counted_from):
            assert tactic.trade
            claim = Claim(lines, lapse, tactic, tactic.trade, counted_from)
            if _is_the_cause(claim) and _is_net(claim) and not _happens_anyway(claim):
                yield claim


def is_outweighed(lines: Contrast, lapse: Lapse, pawns: int) -> bool:
    """Whether much more material sets the lines apart than the pawns that a reason tells of."""
    lost, forgone = lines.stakes
    own, other = (forgone, lost) if lapse is Lapse.MISSED else (lost, forgone)
    if pawns >= A_PIECE:  # once a piece is gone, more goes as a matter of course
        own = 0
    # To lose a man is graver than to miss one.
    return own > 2 * pawns + 1 or other > max(pawns if lapse is Lapse.MISSED else 2 * pawns, 1)


def _is_the_cause(claim: Claim) -> bool:
    """Whether the gain sets the lines apart, and is not dwarfed by other material or by the score."""
    lines, gain = claim.lines, claim.trade.balance
    retaken = lines.played.taken_at(lines.move.from_square, 0)
    is_late_recapture = gain <= lines.grabbed and any(man.ply == retaken for man in claim.trade.won)
    is_paid_for = claim.counted_from and (is_late_recapture or 2 * claim.pawns <= gain)
    is_late_pawn = gain == 1 and claim.trade.end - claim.start > 3
    if is_paid_for or (is_late_pawn and lines.chances_lost > _A_PAWNS_WORTH):
        return False
    return claim.pawns > 0 and not is_outweighed(lines, claim.lapse, gain)


def _is_net(claim: Claim) -> bool:
    """Whether the gain is about what is left once the captures are over, and for the next few moves."""
    line, gain, end = claim.line, claim.trade.balance, claim.trade.end
    # What the winner later gives away of its own accord was won all the same.
    gifts = (ply for ply in range(claim.start, len(line.moves), 2) if ply >= end and _is_gift(line, ply))
    trades = claim.trades(Playout(line.boards[0], line.moves[: next(gifts, None)]))
    later = [balance_by(trades, ply) for ply in range(end, end + _AFTERMATH + 1, 2)]
    return claim.tactic.queens or (2 * later[0] <= 3 * gain + 1 and 3 * min(later) >= 2 * gain - 1)


def _is_gift(line: Playout, ply: int) -> bool:
    is_sacrifice = line.is_answered(ply) and line.net_prize(ply) < 0
    return is_sacrifice and not at_stake(line.boards[ply], line.moves[ply].from_square)


def _is_forced(claim: Claim) -> bool:
    """Whether, at each turn before the last capture, every defence that is as good loses about as much."""
    lines, line, trade = claim.lines, claim.line, claim.trade
    value = -lines.best_value if claim.is_missed else lines.played_value
    last = claim.start if claim.tactic.queens else trade.end - 1
    for ply in range(claim.start + 1, last, 2):
        other = lines.probes and lines.probes.other_defence(line, ply)
        if not other or other.value < value - _AS_GOOD:
            continue
        if trade.balance > 1 and other.value > value + _BLIND:
            continue  # the long search has refuted it
        branch = claim.trades(Playout(line.boards[0], line.moves[:ply] + other.pv))
        if 2 * max(one.balance for one in branch if one.is_at_rest and one.end > ply) < trade.balance:
            return False
    return True


def _happens_anyway(claim: Claim) -> bool:
    """Whether the man that the tactic wins falls in the other line too, or cannot get away in any case."""
    lines, line, kind, gain = claim.lines, claim.line, claim.tactic.kind, claim.trade.balance
    if not claim.trade.won or kind is Kind.PASSED_PAWN:
        return False
    other, ply = lines.played if claim.is_missed else lines.best, claim.trade.won[0].ply
    home, gap = line.victims_home(ply), lines.gap(claim.trade.end + _AFTERMATH)
    if ply == 0:  # a capture that is only put off, and at little cost, is not missed
        is_put_off = gain > 1 and 2 * gap < gain and other.drops(home, _AFTERMATH - 1)
        return is_put_off or home == other.victim(0)
    is_own_doing = not claim.is_missed and line.moves[ply].to_square == lines.move.to_square
    there = other.taken_at(home, 0) or 0
    is_alike = there == 0 or 2 * other.net_prize(there) > line.net_prize(ply)
    horizon = max(ply + _AFTERMATH - 1, _NOTICED_PLIES if gain == 1 else 0)
    # In the other line it may go in an even run of captures, which is no loss.
    is_melee = gain > 1 and there > ply and claim.elsewhere <= 0 and other.moves[there] != line.moves[ply]
    if other.drops(home, horizon) and is_alike and not (is_own_doing or is_melee):
        if gain == 1:  # unless the other line gives the pawn in another way, and gets it back
            stake = lines.stakes.forgone if claim.is_missed else lines.stakes.lost
            return other.moves[there] == line.moves[ply] or not stake
        # A named tactic is still the lesson if the other line gets about as much in return.
        is_same = ply == 1 or other.moves[there] == line.moves[ply]
        is_plain = is_same and kind in (Kind.HANGING_PIECE, Kind.COMBINATION, Kind.WEAK_POINT)
        return is_plain or 3 * gap < 2 * gain or 2 * claim.pawns <= gain
    if not claim.is_missed:
        return ply == 1 and line.moves[1] in other.moves[1:4:2] and 2 * claim.elsewhere > gain
    return kind is not Kind.PIN and is_trapped(with_turn(lines.board, not lines.side), home)
