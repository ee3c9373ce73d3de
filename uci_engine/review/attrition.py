"""Material that one line has and the other has not, where no named tactic accounts for it."""

from collections.abc import Iterator
from typing import NamedTuple

import chess

from uci_engine.review.attacks import mate_threat
from uci_engine.review.blame import allows, misses
from uci_engine.review.contrast import LEAST_LOSS_PER_PAWN, NOTICED_PLIES, Contrast, Reason
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.playout import Playout
from uci_engine.review.trades import A_PIECE, Trade, balance_by, is_given_back, trade_by, trades_along
from uci_engine.review.words import counted, piece_words, side_name

_LAST_PLY, _LAST_PLY_OF_A_PAWN = 9, 7  # of a capture that the reader can be asked to see
_LASTING_PLIES = 4


class _Spoils(NamedTuple):
    """What the side that moves at `start` wins in this line alone."""

    line: Playout
    start: int
    trade: Trade

    @property
    def ply(self) -> int:
        return self.trade.won[0].ply

    @property
    def square(self) -> chess.Square:
        """Where the chief man won stands before the ply `start`."""
        return self.line.follow(self.line.victim(self.ply) or 0, self.ply, self.start) or 0

    @property
    def words(self) -> str:
        if len(self.trade.won) > 1 or self.trade.given:
            return self.trade.words
        board, square = self.line.boards[self.start], self.square
        if board.piece_type_at(square) == chess.PAWN and square != self.line.victim(self.ply):
            return "a pawn"
        return self.line.name(self.line.victim(self.ply) or 0, self.ply, self.start)

    @property
    def moves(self) -> str:
        """The first move, and the quiet one that brings up the piece which captures, or else the capture."""
        line, start = self.line, self.start
        arrivals = (
            ply
            for ply in range(self.ply - 2, start, -2)
            if line.moves[ply].to_square == line.moves[self.ply].from_square and line.victim(ply) is None
        )
        return line.sequence(start, next(arrivals, self.ply))

    @property
    def is_offered(self) -> bool:
        """Whether the loser gives it up by a move of its own, to ward off something worse."""
        return (
            self.ply > self.start and self.line.is_answered(self.ply - 1) and not self.line.prize(self.start)
        )


def attrition_reason(lines: Contrast) -> Reason | None:
    """More than a pawn goes before a pawn, and otherwise what comes first."""
    if plain := _lost_either_way(lines) or _hasty_capture(lines):
        return plain
    found = (*_spoils(lines, lines.played, lines.best, 1), *_spoils(lines, lines.best, lines.played, 0))

    def rank(one: _Spoils) -> tuple[bool, bool, int]:
        return one.is_offered and one.start == 0, one.trade.balance == 1, one.ply

    if (spoils := min(found, key=rank, default=None)) is None:
        return None
    pawns = spoils.trade.balance if spoils.trade.balance > 1 else 0  # a far pawn earns no mark by itself
    if spoils.start:
        return Reason(_lost(lines, spoils), Kind.WEAK_POINT, Lapse.ALLOWED, spoils.trade.end, pawns)
    return Reason(_won(lines, spoils), Kind.WEAK_POINT, Lapse.MISSED, spoils.trade.end, pawns)


def _lasting_gap(lines: Contrast, ply: int) -> int:
    """The pawns that the best line is ahead from this ply on, if the scores bear that out."""
    gap = min(lines.gap(ply), lines.gap(ply + _LASTING_PLIES))
    return gap if gap > 0 and lines.loss >= LEAST_LOSS_PER_PAWN * gap else 0


def _lost_either_way(lines: Contrast) -> Reason | None:
    """The reply wins a piece that the best move loses too, but for a better price."""
    best, played = lines.best, lines.played
    if played.prize(1) < A_PIECE or played.victim(0) is not None:
        return None
    home = played.victims_home(1)
    ply = best.taken_at(home, 0) or 0
    is_lost_alike = best.drops(home, 2 + _LASTING_PLIES) and best.moves[ply] == played.moves[1]
    if not (played.drops(home, 2) and is_lost_alike):
        return None
    price = trade_by(trades_along(best, lines.side, unnamed={home}), ply + 1)
    if not price.won or not (gap := _lasting_gap(lines, price.end)):
        return None
    piece, gain = piece_words(lines.board, home).capitalize(), price.words.replace("the ", "a ", 1)
    text = f"{piece} is lost either way, but {best.san(0)} gets {gain} in return."
    return Reason(text, Kind.HANGING_PIECE, Lapse.MISSED, price.end, gap)


def _hasty_capture(lines: Contrast) -> Reason | None:
    """The move pays for a piece that the best line soon wins for less."""
    best, square = lines.best, lines.played.victim(0)
    if square is None or not lines.is_trade or lines.played.prize(0) < A_PIECE:
        return None
    ply = best.taken_at(square, 0)
    if not ply or not best.drops(square, _LAST_PLY) or (gap := _lasting_gap(lines, ply + 1)) < 2:
        return None
    piece, paid = piece_words(lines.board, square), counted(1, chess.piece_name(lines.piece or chess.PAWN))
    text = f"Gives {paid} for {piece}, which {best.sequence(0, ply)} would win more cheaply."
    return Reason(text, Kind.EXCHANGE, Lapse.MISSED, ply + 1, gap)


def _spoils(lines: Contrast, line: Playout, other: Playout, start: int) -> Iterator[_Spoils]:
    """Each exchange that wins a man which the other line keeps, and after which the lines stay apart."""
    for first in range(len(line.moves[: _LAST_PLY + 1])):
        if line.victim(first) is None or line.is_recapture(first):
            continue
        trades = trades_along(line, line.boards[start].turn, first)
        trade = trades[0]
        if trade.balance <= 0 or not trade.won or _lasting_gap(lines, trade.end) < max(trade.balance - 1, 1):
            continue
        if trade.balance > 1 and is_given_back(trade, trades):
            continue
        ply = trade.won[0].ply
        is_seen = ply <= (_LAST_PLY if trade.balance > 1 else _LAST_PLY_OF_A_PAWN)
        is_shared = other.drops(
            line.victims_home(ply), max(trade.end + _LASTING_PLIES, NOTICED_PLIES) if ply else 1
        )
        if (
            is_seen
            and not (is_shared or _is_sacrifice(line, start, trade))
            and _paid(line, other, ply) < trade.balance
        ):
            yield _Spoils(line, start, trade)


def _is_sacrifice(line: Playout, start: int, trade: Trade) -> bool:
    """Whether the loser gives it up by choice: a pawn at any time, or more long after the first move."""
    ply = trade.won[0].ply
    if ply <= start or not line.is_answered(ply - 1):
        return False
    return ply > start + _LASTING_PLIES if trade.balance > 1 else not line.prize(ply - 1)


def _paid(line: Playout, other: Playout, ply: int) -> int:
    """What the loser has taken for nothing by this ply, in this line alone or with the man that it loses."""
    raider, paid = line.victims_home(ply), 0
    for one in filter(line.is_free, range(ply - 1, -1, -2)):
        is_raid = line.home(line.moves[one].from_square, one) == raider
        if is_raid or other.taken_at(line.victims_home(one), 0) is None:
            paid += line.prize(one)
    return paid


def _lost(lines: Contrast, spoils: _Spoils) -> str:
    move, square, played, loser = lines.move, spoils.square, lines.played, side_name(lines.side)
    if spoils.ply == 1:
        verb = "takes back and wins" if lines.is_trade else "wins"
        return allows(lines, f"{played.san(1)}, which {verb} {spoils.words}")
    if mate := mate_threat(played.boards[2]):
        threat = f"threatening mate on {chess.square_name(mate.to_square)}"
        return allows(lines, f"{played.san(1)}, {threat}, and {loser} loses {spoils.words}")
    if spoils.is_offered:
        return allows(lines, f"{played.san(1)}, after which {loser} has to give up {spoils.words}")
    if len(spoils.trade.won) == 1 and not spoils.trade.given and square == played.victim(spoils.ply):
        if square == move.to_square:
            return f"Puts {spoils.words}, where it later falls to {played.san(spoils.ply)}."
        if square in lines.board.attacks(move.from_square) - played.boards[1].attacks(move.to_square):
            return (
                f"Leaves {spoils.words} short of a defender, and it later falls to {played.san(spoils.ply)}."
            )
    return allows(lines, f"{spoils.moves}, and {loser} loses {spoils.words}")


def _won(lines: Contrast, spoils: _Spoils) -> str:
    best = lines.best.san(0)
    if spoils.is_offered:
        return f"Misses {best}, after which {side_name(not lines.side)} has to give up {spoils.words}."
    if spoils.ply == 0:
        return misses(lines, f"{best}, which wins {spoils.words}")
    if balance_by(lines.best_trades, spoils.trade.end) <= 0:
        return f"Misses {spoils.moves}, taking {spoils.words}."
    return f"Misses {spoils.moves}, winning {spoils.words}."
