"""A move's line beside the best line, and the reason that is drawn from them."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median_high, median_low
from typing import NamedTuple, Self

import chess

from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.move_comparison import MoveComparison, winning_chances
from uci_engine.review.playout import Playout
from uci_engine.review.probes import Probes
from uci_engine.review.trades import balance_by, trades_along
from uci_engine.search.results import Variation

SHOWN_PLIES = 4  # of a line that holds no tactic
NOTICED_PLIES = 9  # within which a reader sees that another line loses the same man
NEGLIGIBLE = 15  # centipawns
LEAST_LOSS_PER_PAWN = 30  # centipawns; below this, the material has compensation and is not the cause
SMALL_LOSS = 130  # centipawns; the most that a pawn's shape or a fair trade accounts for
GREAT_LOSS = 400  # centipawns; more than a pawn accounts for, unless it decides an ending
AHEAD = 200  # centipawns; from this lead on, one pawn more or less is seldom the point
NEARLY_A_PAWN = 0.7  # in the count of the materialist

_FOLLOWED_PLIES = 16  # beyond these, a line is mostly the search's guess
_THREE_MOVES = 6  # plies
_AS_GOOD, _NOISE = 30, 0.05  # centipawns, and a share of the score
_COUNTED_PLIES = 4, 6, 8, 10, 12
_MORE_THAN_ALL_MEN = 150  # pawns; only a mate is worth that


@dataclass(frozen=True)
class Reason:
    text: str  # one sentence, or empty
    kind: Kind = Kind.UNCLEAR
    lapse: Lapse = Lapse.ALLOWED
    plies: int = 0  # how much of its line shows it: of the best line if missed, else of the move's own
    pawns: int = 0  # the material at stake
    line: tuple[chess.Move, ...] = ()  # one that shows it, where the engine's own does not

    @property
    def is_proven(self) -> bool:
        """Whether a mate, a draw or a count of material shows it. Else it is the likeliest cause."""
        return self.pawns > 0 or self.kind in (Kind.MATE, Kind.BACK_RANK_MATE, Kind.DRAW)

    @property
    def is_extended(self) -> bool:
        """Whether a second clause tells what follows, or what else the move costs."""
        return ";" in self.text

    def extended(self, clause: str) -> Self:
        """There is room for one such clause, so it replaces an earlier one."""
        return replace(self, text=f"{self.text[:-1].partition(';')[0]}; {clause}.") if self.text else self


class Stakes(NamedTuple):
    """The pawns by which a move's line stays behind the best one."""

    lost: int
    forgone: int  # what it fails to win


class Contrast:
    """Values and trades are from the view of the side that moves."""

    def __init__(self, board: chess.Board, comparison: MoveComparison, probes: Probes | None = None) -> None:
        self._comparison, self.probes = comparison, probes
        self.board, self.side, self.move = board, board.turn, comparison.played.pv[0]
        self.piece = board.piece_type_at(self.move.from_square)
        self.best_value, self.played_value = comparison.best.value, comparison.played.value
        self.is_decided = comparison.is_decided
        self.loss = self.best_value - self.played_value
        self.chances_lost = winning_chances(self.best_value) - winning_chances(self.played_value)
        self.best = Playout(board, comparison.best.pv[:_FOLLOWED_PLIES])
        self.played = Playout(board, comparison.played.pv[:_FOLLOWED_PLIES])
        self.best_trades = trades_along(self.best, self.side)
        self.played_trades = trades_along(self.played, self.side)

    def with_line(self, start: int, moves: tuple[chess.Move, ...]) -> "Contrast":
        """With these moves for the best line (0) or for the move's own (1)."""
        best, played = self._comparison.best, self._comparison.played
        pair = (best, replace(played, pv=moves)) if start else (replace(best, pv=moves), played)
        return Contrast(self.board, MoveComparison(*pair), self.probes)

    @property
    def is_trade(self) -> bool:
        """Whether the move captures, and the reply takes back."""
        return self.played.victim(0) is not None and self.played.is_answered(0)

    @property
    def takes_the_same(self) -> bool:
        """Whether the move and the best one capture the same man."""
        return self.best.victim(0) is not None and self.best.victim(0) == self.played.victim(0)

    @property
    def swaps_the_same_men(self) -> bool:
        """Whether the best move gives the piece that the reply wins, and for the very man that takes it."""
        best, played = self.best, self.played
        if not (played.prize(1) and played.is_answered(1) and best.net_prize(0) < 0):
            return False
        men = played.victims_home(1), played.moves[1].from_square
        return men == (best.moves[0].from_square, best.victim(0))

    @property
    def shares_reply(self) -> bool:
        """Whether the best line soon has the move's reply too, and that is no recapture."""
        played = self.played
        is_soon = any(reply in self.best.moves[1:_THREE_MOVES:2] for reply in played.moves[1:2])
        return is_soon and not played.is_answered(0)

    @property
    def faces_a_queen(self) -> bool:
        """Whether the other side still has one, three moves into the move's line."""
        return bool(self.rest(self.played, _THREE_MOVES + 1).pieces(chess.QUEEN, not self.side))

    def names_reply(self, text: str) -> bool:
        return len(self.played.moves) > 1 and self.played.san(1) in re.split(r"[ ,.]", text)

    @property
    def grabbed(self) -> int:
        """The worth of what the move takes, unless the reply takes back."""
        return 0 if self.is_trade else self.played.prize(0)

    @cached_property
    def stakes(self) -> Stakes:
        """Counted at several plies, so that neither a passing nor a far capture decides."""
        best = median_low(balance_by(self.best_trades, ply) for ply in _COUNTED_PLIES)
        played = median_high(balance_by(self.played_trades, ply) for ply in _COUNTED_PLIES)
        return self._shared_out(best, played)

    @cached_property
    def rival(self) -> "Contrast | None":
        """The materialist's lines after the best move and after the reply. Their rival is the engine's."""
        if not self._greedy_lines:
            return None
        best, played = self._greedy_lines
        scored = replace(best, value=self.best_value), replace(played, value=self.played_value)
        rival = Contrast(self.board, MoveComparison(*scored), self.probes)
        rival.rival = self
        return rival

    @property
    def pairs(self) -> tuple["Contrast", ...]:
        """These lines, and their rivals if there are any."""
        return (self, self.rival) if self.rival else (self,)

    @cached_property
    def _greedy_lines(self) -> tuple[Variation, Variation] | None:
        best = self.probes and self.probes.greedy_line(self.best.moves[:1])
        played = self.probes and best and self.probes.greedy_line(self.played.moves[:2])
        return (best, played) if best and played else None

    def greedy_gain(self, start: int) -> float:
        """The pawns that the side to move at this ply gains in the materialist's line."""
        gain = self._greedy_lines[start].value / 100 if self._greedy_lines else 0
        return -gain if start else gain

    @property
    def greedy_gap(self) -> float:
        return self.greedy_gain(0) + self.greedy_gain(1)

    @property
    def greedy_stakes(self) -> Stakes:
        """The stakes if both sides play for material."""
        if not NEARLY_A_PAWN <= self.greedy_gap < _MORE_THAN_ALL_MEN:
            return Stakes(0, 0)
        return self._shared_out(round(self.greedy_gain(0)), -round(self.greedy_gain(1)))

    def _shared_out(self, best: int, played: int) -> Stakes:
        if best <= played or self.loss < LEAST_LOSS_PER_PAWN * (best - played):
            return Stakes(0, 0)
        shared = min(max(self.grabbed, played), best)
        return Stakes(shared - played, best - shared)

    def line_from(self, start: int) -> Playout:
        """The line that the side to move at this ply is glad of: 0 for the best move, 1 for the reply."""
        return self.played if start else self.best

    def loses_anyway(self, start: int, home: chess.Square, before: int) -> bool:
        """Whether the man from this square falls in the other line too, the engine's or the materialist's."""
        return any(pair.line_from(1 - start).loses(home, before) for pair in self.pairs)

    def value_from(self, start: int) -> int:
        """That line's value, for that side."""
        return -self.played_value if start else self.best_value

    def equal_defence(self, start: int, ply: int) -> Variation | None:
        """Another move at this ply of that line, which a short search finds about as good a defence."""
        value = -self.value_from(start)
        other = self.probes and self.probes.other_defence(self.line_from(start), ply)
        return other if other and other.value >= value - _AS_GOOD - _NOISE * abs(value) else None

    def rest(self, line: Playout, ply: int) -> chess.Board:
        """The position in one of the two lines once the exchange or the check at this ply is over."""
        trades = self.best_trades if line is self.best else self.played_trades
        boards = (line.boards[trade.end] for trade in trades if trade.end >= ply)
        return next((board for board in boards if not board.is_check()), line.boards[-1])

    def gap(self, ply: int) -> int:
        """How many pawns more the best line has, at the first rest from this ply on."""
        return balance_by(self.best_trades, ply) - balance_by(self.played_trades, ply)
