"""What changes hands along a line of play."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import chess

from uci_engine.review.words import counted, listed

Taken = tuple[chess.PieceType, chess.Square]  # a piece and the square where it is captured

_WORTH = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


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
        return _words("loses", self.lost, self.won, "allows a promotion" if self.promotions < 0 else None)

    def gain_words(self) -> str:
        return _words("wins", self.won, self.lost, "promotes a pawn" if self.promotions > 0 else None)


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
            taken[not board.turn].append((chess.PAWN, square))
        elif board.is_capture(move) and (victim := board.piece_type_at(move.to_square)):
            # A piece that was promoted within the line only ever cost a pawn.
            was_pawn = board.promoted & chess.BB_SQUARES[move.to_square]
            taken[not board.turn].append((chess.PAWN if was_pawn else victim, move.to_square))
        board.push(move)
        if index + 1 == len(moves) or not is_forcing(board, moves[index + 1]):
            own, others = (
                (board.promoted & board.occupied_co[side]).bit_count() for side in (mover, not mover)
            )
            lost, won = _unmatched(taken[mover], taken[not mover]), _unmatched(taken[not mover], taken[mover])
            trades.append(
                Trade(tuple(moves[: index + 1]), lost, won, own - others, _balance(board, mover) - start)
            )
    return trades


def decisive_trade(trades: Sequence[Trade]) -> Trade:
    """The earliest point at which half of the line's final gain or loss has happened and is never undone."""
    final = trades[-1]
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
        for piece, worth in _WORTH.items()
    )


def _unmatched(pieces: Sequence[Taken], others: Sequence[Taken]) -> tuple[Taken, ...]:
    """The pieces that were not traded for their like, heaviest first. The first taken is the one named."""
    surplus = Counter(piece for piece, _ in pieces) - Counter(piece for piece, _ in others)
    kept = []
    for piece, square in pieces:
        if surplus[piece] > 0:
            surplus[piece] -= 1
            kept.append((piece, square))
    return tuple(sorted(kept, key=lambda entry: -entry[0]))


def _named(pieces: Sequence[Taken], *, with_squares: bool) -> str:
    names: list[str] = []
    for piece, count in Counter(piece for piece, _ in pieces).items():
        name = chess.piece_name(piece)
        if count == 1 and with_squares and not names:
            names.append(f"the {name} on {chess.square_name(dict(pieces)[piece])}")
        else:
            names.append(counted(count, name))
    return listed(names)


def _words(verb: str, pieces: Sequence[Taken], in_return: Sequence[Taken], promotion: str | None) -> str:
    parts = []
    if pieces:
        price = f" for {_named(in_return, with_squares=False)}" if in_return else ""
        parts.append(f"{verb} {_named(pieces, with_squares=True)}{price}")
    if promotion:
        parts.append(promotion)
    return " and ".join(parts) or f"{verb} material"
