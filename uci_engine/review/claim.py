"""That a move is bad for a tactic which one of the two lines holds."""

from dataclasses import dataclass
from functools import cached_property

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
    def has_promotion(self) -> bool:
        return any(move.promotion for move in self.line.moves[: self.trade.end])

    @property
    def greedy_gain(self) -> float:
        """What the materialist gains in this line, counted as the tactic is."""
        return self.lines.greedy_gain(self.start) + self.counted_from * self.lines.grabbed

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
