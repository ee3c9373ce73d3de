"""What changes hands along a line of play."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import chess

from uci_engine.core.piece_points import PIECE_POINTS
from uci_engine.review.words import counted, listed


class Taken(NamedTuple):
    piece: chess.PieceType
    square: chess.Square
    ply: int


@dataclass(frozen=True)
class Trade:
    """The net change for the side that makes the first of `moves`, once like pieces cancel."""

    moves: tuple[chess.Move, ...]
    lost: tuple[Taken, ...]
    won: tuple[Taken, ...]
    promotions: int  # own less the opponent's, of those that stay on the board
    balance: int  # in pawns

    def loss_words(self) -> str:
        """As in `loses the queen on h5 for a knight`."""
        return _words("loses", self.lost, self.won, "allows a promotion", -self.promotions)

    def gain_words(self) -> str:
        return _words("wins", self.won, self.lost, "promotes a pawn", self.promotions)


def trades_along(board: chess.Board, moves: Sequence[chess.Move]) -> list[Trade]:
    """The trade so far at each pause in the captures, and at the line's end."""
    mover, board = board.turn, board.copy(stack=False)
    start = _balance(board, mover)
    taken: dict[chess.Color, list[Taken]] = {chess.WHITE: [], chess.BLACK: []}
    board.promoted = chess.BB_EMPTY
    trades = []
    for index, move in enumerate(moves):
        if board.is_en_passant(move):
            square = chess.square(chess.square_file(move.to_square), chess.square_rank(move.from_square))
            taken[not board.turn].append(Taken(chess.PAWN, square, index))
        elif board.is_capture(move) and (victim := board.piece_type_at(move.to_square)):
            # A piece that was promoted within the line only ever cost a pawn.
            was_pawn = board.promoted & chess.BB_SQUARES[move.to_square]
            taken[not board.turn].append(Taken(chess.PAWN if was_pawn else victim, move.to_square, index))
        board.push(move)
        if index + 1 == len(moves) or not is_forcing(board, moves[index + 1]):
            own, others = (
                (board.promoted & board.occupied_co[side]).bit_count() for side in (mover, not mover)
            )
            lost, won = _unmatched(taken[mover], taken[not mover])
            trades.append(
                Trade(tuple(moves[: index + 1]), lost, won, own - others, _balance(board, mover) - start)
            )
    return trades


def decisive_trade(trades: Sequence[Trade]) -> Trade:
    """The earliest point at which half of the line's final gain or loss has happened and is never undone."""
    final = trades[-1]
    if not final.balance:
        return final
    sign = 1 if final.balance > 0 else -1
    decisive = final
    for trade in reversed(trades):
        if 2 * sign * trade.balance < abs(final.balance):
            break
        if sign * trade.balance <= abs(final.balance) + 1:
            decisive = trade
    return decisive


def is_forcing(board: chess.Board, move: chess.Move) -> bool:
    """Whether the position is not at rest before this move."""
    return board.is_check() or board.is_capture(move) or bool(move.promotion)


def _balance(board: chess.Board, color: chess.Color) -> int:
    return sum(
        worth * (len(board.pieces(piece, color)) - len(board.pieces(piece, not color)))
        for piece, worth in enumerate(PIECE_POINTS)
        if worth
    )


def _unmatched(lost: Sequence[Taken], won: Sequence[Taken]) -> tuple[tuple[Taken, ...], tuple[Taken, ...]]:
    """The pieces of each side that were not traded for their like, heaviest first."""

    def remoteness(pair: tuple[Taken, Taken]) -> tuple[int, bool, int]:
        own, other = pair
        return abs(own.ply - other.ply), own.square != other.square, -own.ply

    # A capture cancels with its recapture, so that the square named is where a piece went for nothing.
    traded: set[Taken] = set()
    for own, other in sorted(product(lost, won), key=remoteness):
        if own.piece == other.piece and traded.isdisjoint((own, other)):
            traded |= {own, other}

    def left(pieces: Sequence[Taken]) -> tuple[Taken, ...]:
        return tuple(sorted(set(pieces) - traded, key=lambda taken: (-taken.piece, taken.ply)))

    return left(lost), left(won)


def _names(pieces: Sequence[Taken]) -> list[str]:
    counts = Counter(taken.piece for taken in pieces)
    return [counted(count, chess.piece_name(piece)) for piece, count in counts.items()]


def _words(
    verb: str, pieces: Sequence[Taken], in_return: Sequence[Taken], promotes: str, promotions: int
) -> str:
    """`promotions` are positive where they go the same way as `pieces`."""
    names, price = _names(pieces), _names(in_return)
    if pieces and not any(taken.piece == pieces[0].piece for taken in pieces[1:]):
        names[0] = f"the {chess.piece_name(pieces[0].piece)} on {chess.square_name(pieces[0].square)}"
    if promotions < 0:
        price.append(counted(-promotions, "promotion"))
    parts = [f"{verb} {listed(names)}"] if names else []
    if promotions > 0:
        parts.append(promotes)
    if not parts:
        return f"{verb} material"
    link = ", in return for " if promotions > 0 else " for "
    return " and ".join(parts) + (link + listed(price) if price else "")
