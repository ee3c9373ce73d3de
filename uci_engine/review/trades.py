"""What changes hands along a line of play, counted as players count it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import chess

from uci_engine.core.piece_points import PIECE_POINTS
from uci_engine.review.playout import Playout
from uci_engine.review.words import counted, listed

A_PIECE, A_ROOK = PIECE_POINTS[chess.KNIGHT], PIECE_POINTS[chess.ROOK]
THE_EXCHANGE = A_ROOK - A_PIECE

_SEEN_PLIES = 9  # of a tactic; what happens later, the reader cannot be expected to see
LASTING_PLIES = 3
_NAMED_MEN = 3


class Taken(NamedTuple):
    piece: chess.PieceType
    ply: int


@dataclass(frozen=True)
class Trade:
    """What one side has won and given before the ply `end`, once equal men cancel. Heaviest first."""

    end: int
    won: tuple[Taken, ...]
    given: tuple[Taken, ...]
    balance: int  # in pawns, with promotions
    is_at_rest: bool
    has_either_minor: bool = False  # a knight and a bishop were taken, and one of them only in exchange

    @property
    def words(self) -> str:
        """As in `the rook`, `a pawn` or `the queen for a rook and a pawn`."""
        won, given = _names(self.won), _names(self.given)
        if self.is_repaid or len(self.won) + len(self.given) > _NAMED_MEN:
            return "material"
        if self.has_either_minor and [_points(man) for man in self.won] == [A_PIECE]:
            return f"a piece{self.price}"
        if len(self.won) == 1 and self.won[0].piece != chess.PAWN and not given:
            return f"the {chess.piece_name(self.won[0].piece)}"
        return listed(won) + self.price if won else "material"

    @property
    def is_mere_imbalance(self) -> bool:
        """As the queen against a rook and a knight or two rooks, which players count as about level."""
        pieces = [man.piece for man in self.given if man.piece != chess.PAWN]
        return self.balance == 1 and (len(pieces) > 1 or chess.QUEEN in pieces)

    @property
    def is_only_pawns(self) -> bool:
        return all(man.piece == chess.PAWN for man in self.won)

    @property
    def price(self) -> str:
        """As in ` for a knight`, or empty."""
        return f" for {listed(_names(self.given))}" if self.given and not self.is_repaid else ""

    @property
    def is_repaid(self) -> bool:
        """Whether a new queen makes up for what was given."""
        return sum(map(_points, self.won)) < sum(map(_points, self.given)) and self.balance > 0


def trades_along(line: Playout, side: chess.Color, start: int = 0) -> list[Trade]:
    """The trade since `start` each time the captures on one square are over, and at the line's end."""
    taken: dict[chess.Color, list[Taken]] = {chess.WHITE: [], chess.BLACK: []}
    trades, lead = [], material_lead(line.boards[start], side)
    for ply in range(start, len(line.moves)):
        before, after = line.boards[ply], line.boards[ply + 1]
        if (square := line.victim(ply)) is not None:
            # A piece that was promoted within the line only ever cost a pawn.
            piece = line.boards[0].piece_type_at(line.home(square, ply))
            taken[before.turn].append(Taken(piece or chess.PAWN, ply))
        following = line.moves[ply + 1] if ply + 1 < len(line.moves) else None
        if following is None or following.to_square != line.moves[ply].to_square:
            is_at_rest = following is None or not (
                is_forcing(after, following) or _is_in_between(line, ply + 1)
            )
            won, given = _unmatched(taken[side], taken[not side])
            has_either = {chess.KNIGHT, chess.BISHOP} <= {man.piece for man in taken[side]}
            trades.append(
                Trade(ply + 1, won, given, material_lead(after, side) - lead, is_at_rest, has_either)
            )
    return trades


def _is_in_between(line: Playout, ply: int) -> bool:
    """Whether this ply is a check that only puts off a capture which was there already."""
    if ply + 2 >= len(line.moves) or line.victim(ply + 2) is None or not line.boards[ply + 1].is_check():
        return False
    return line.boards[ply].is_capture(line.moves[ply + 2]) and line.boards[ply].is_legal(line.moves[ply + 2])


def gains(trades: Sequence[Trade], start: int) -> list[Trade]:
    """The lasting gains within a few moves, but for small ones on the way to a much greater."""
    found = [trade for trade in trades if trade.end - start <= _SEEN_PLIES and _lasts(trade, trades)]
    return [
        trade
        for index, trade in enumerate(found)
        if trade.won and trade.balance >= min(max(later.balance for later in found[index:]) / 2, A_PIECE)
    ]


def trade_by(trades: Sequence[Trade], ply: int) -> Trade:
    """The trade at the first rest from this ply on, or at the line's end."""
    return next((trade for trade in trades if trade.is_at_rest and trade.end >= ply), trades[-1])


def balance_by(trades: Sequence[Trade], ply: int) -> int:
    return trade_by(trades, ply).balance


def _lasts(trade: Trade, trades: Sequence[Trade]) -> bool:
    if trade.balance <= 0 or balance_by(trades, trade.end) < trade.balance:
        return False
    rests = [later for later in trades if later.is_at_rest and later.end >= trade.end]
    soon = [later.balance for later in rests if later.end <= trade.end + LASTING_PLIES]
    later = [later.balance for later in rests if later.end <= trade.end + 2 * LASTING_PLIES]
    return 2 * min(soon, default=trade.balance) >= trade.balance and min(later, default=1) > 0


def is_given_back(trade: Trade, trades: Sequence[Trade]) -> bool:
    """Whether most of a gain is gone once the captures that start in the next few plies are over."""
    return 2 * balance_by(trades, trade.end + LASTING_PLIES) < trade.balance


def is_forcing(board: chess.Board, move: chess.Move) -> bool:
    """Whether the position is not at rest before this move."""
    return board.is_check() or board.is_capture(move) or bool(move.promotion)


def until_rest(board: chess.Board, moves: Sequence[chess.Move], plies: int) -> tuple[chess.Move, ...]:
    """A line's first plies, and the checks and captures that are then pending, if they are few."""
    line = Playout(board, moves[: plies + LASTING_PLIES + 1])
    rests = (
        ply for ply in range(plies, len(line.moves)) if not is_forcing(line.boards[ply], line.moves[ply])
    )
    return line.moves[: next(rests, len(line.moves))]


def material_lead(board: chess.Board, color: chess.Color) -> int:
    """In pawns."""
    return sum(PIECE_POINTS[piece] * extra for piece, extra in _surplus(board, color).items())


def extra_men(board: chess.Board, color: chess.Color) -> str:
    """What one side has that the other has not, as `a rook and a pawn`. A bishop matches a knight."""
    surplus = _surplus(board, color)
    own, others = (
        [Taken(piece, 0) for piece, extra in surplus.items() for _ in range(sign * extra)] for sign in (1, -1)
    )
    return listed(_names(_unmatched(own, others)[0])).replace("the queen", "a queen")


def _surplus(board: chess.Board, color: chess.Color) -> dict[chess.PieceType, int]:
    return {
        piece: board.pieces_mask(piece, color).bit_count() - board.pieces_mask(piece, not color).bit_count()
        for piece in chess.PIECE_TYPES
    }


def _unmatched(won: Sequence[Taken], given: Sequence[Taken]) -> tuple[tuple[Taken, ...], tuple[Taken, ...]]:
    # A capture cancels with its recapture first, so that the man left is the one that went for nothing.
    pairs = [(one, other) for one in won for other in given if _points(one) == _points(other)]
    left_won, left_given = list(won), list(given)
    for one, other in sorted(pairs, key=lambda pair: abs(pair[0].ply - pair[1].ply)):
        if one in left_won and other in left_given:
            left_won.remove(one)
            left_given.remove(other)
    return _heaviest_first(left_won), _heaviest_first(left_given)


def _points(taken: Taken) -> int:
    return PIECE_POINTS[taken.piece]


def _heaviest_first(men: Sequence[Taken]) -> tuple[Taken, ...]:
    return tuple(sorted(men, key=lambda taken: (-_points(taken), taken.ply)))


def _names(men: Sequence[Taken]) -> list[str]:
    counts = Counter(taken.piece for taken in men)
    return [
        "the queen" if (piece, count) == (chess.QUEEN, 1) else counted(count, chess.piece_name(piece))
        for piece, count in counts.items()
    ]
