"""That a move is bad for a tactic which one of the two lines holds."""

from dataclasses import dataclass
from functools import cached_property

from uci_engine.review.attacks import mating_threat
from uci_engine.review.contrast import LEAST_LOSS_PER_PAWN, Contrast
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.playout import Playout
from uci_engine.review.tactics import Tactic
from uci_engine.review.trades import A_PIECE, Trade, balance_by, trades_along

NAMED_BLOWS = Kind.FORK, Kind.PIN, Kind.SKEWER, Kind.DISCOVERED_ATTACK, Kind.REMOVED_DEFENDER
AFTERMATH = 6  # plies after a gain, in which it must last


@dataclass(frozen=True)
class Claim:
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
        return self.lines.line_from(self.start)

    @property
    def start(self) -> int:
        return 0 if self.is_missed else 1

    @property
    def named_plies(self) -> int:
        """Up to and with the last move that the words name."""
        return max(self.tactic.ply, self.start) + 1

    @property
    def is_forcing(self) -> bool:
        """Whether the words name one move, or a second one after a check or a trade."""
        line, start, later = self.line, self.start, self.tactic.ply - self.start
        is_trade = bool(line.prize(start)) and line.is_answered(start)
        return later <= 0 or (later == 2 and (is_trade or line.boards[start + 1].is_check()))

    @property
    def strikes_at_once(self) -> bool:
        """Whether the very first move is a tactic with a name."""
        return self.tactic.kind in NAMED_BLOWS and self.tactic.ply == self.start

    @property
    def threatens_mate(self) -> bool:
        """Whether the last move that the words name does, in one move or in two."""
        return bool(mating_threat(self.line.boards[self.named_plies]))

    @property
    def has_promotion(self) -> bool:
        return any(move.promotion for move in self.line.moves[: self.trade.end])

    @property
    def greedy_gain(self) -> float:
        """What the materialist gains in this line, counted as the tactic is."""
        return self.lines.greedy_gain(self.start) + self.counted_from * self.lines.grabbed

    @cached_property
    def evident_gain(self) -> float | None:
        """What a reader sees it win, two moves on from the last move that the words name."""
        found = self.lines.probes and self.lines.probes.evident_line(self.line.moves[: self.named_plies])
        if not found:
            return None
        return (-found.value if self.start else found.value) / 100 + self.counted_from * self.lines.grabbed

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
        gaps = lines.gap(self.trade.end), lines.gap(self.trade.end + AFTERMATH)
        is_plain = self.tactic.kind is Kind.HANGING_PIECE or gain >= A_PIECE
        pawns = min(gain - max(self.elsewhere, 0), max(gaps))
        is_lasting = (max(gaps) if is_plain else min(gaps)) > 0
        return pawns if is_lasting and lines.loss >= LEAST_LOSS_PER_PAWN * min(pawns, *gaps) else 0

    def trades(self, line: Playout) -> list[Trade]:
        """Along this line or a branch of it, counted as the tactic is."""
        return trades_along(line, line.boards[self.start].turn, self.counted_from)
