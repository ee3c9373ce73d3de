"""What is wrong with a trade that the move starts."""

from collections.abc import Iterator

import chess

from uci_engine.core.piece_points import PIECE_POINTS
from uci_engine.review import features
from uci_engine.review.aims import Aim, Force
from uci_engine.review.contrast import Contrast
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.trades import material_lead
from uci_engine.review.words import counted, piece_words, side_name

_BETTER = 50  # centipawns
_TWO_MOVES = 4  # plies


def trade_faults(lines: Contrast, kept: chess.Board, left: chess.Board) -> Iterator[Aim]:
    side, taken = lines.side, lines.board.piece_type_at(lines.move.to_square)
    trade = next(trade for trade in lines.played_trades if trade.is_at_rest)
    won, given = ([PIECE_POINTS[man.piece] for man in men] for men in (trade.won, trade.given))
    if won in ([5], [5, 1]) and given == [3, 3]:
        yield Aim("gives two minor pieces for a rook", Force.DECISIVE, Kind.EXCHANGE)
    if given == [3] and set(won) == {1} and lines.piece != chess.PAWN:
        yield Aim("gives up a piece for pawns, which are not worth it here", Force.DECISIVE, Kind.EXCHANGE)
    is_sacrifice = lines.played.net_prize(0) < -1 and trade.balance < 0
    if is_sacrifice and not lines.best.drops(lines.move.from_square, _TWO_MOVES):
        name = piece_words(lines.board, lines.move.from_square, placed=False)
        price = counted(1, chess.piece_name(taken or chess.PAWN))
        yield Aim(
            f"gives {name} for {price}, and gets too little play in return", Force.DECISIVE, Kind.EXCHANGE
        )
    yield from simplifications(lines, kept, left)
    if (lines.piece, taken) == (chess.BISHOP, chess.KNIGHT) and features.has_bishop_pair(kept, side):
        yield Aim("gives up the bishop pair", Force.FAINT)
    if not trade.balance and taken != chess.PAWN and lines.best.victim(0) is None:
        yield from _needless_trade(lines, left)


def simplifications(lines: Contrast, kept: chess.Board, left: chess.Board) -> Iterator[Aim]:
    """What is wrong with having fewer pieces on, whether the move makes the trade or offers it."""
    verb = "trades" if lines.played.prize(0) else "offers to trade"
    leads = {material_lead(position, lines.side) for position in (kept, left)}
    is_behind = max(leads) < 0 and lines.best_value < -_BETTER
    if lines.board.queens.bit_count() == 2 and kept.queens and not left.queens:
        if is_behind:
            yield Aim(f"{verb} queens while behind in material", Force.PRESSING)
        elif lines.best_value > _BETTER:
            yield Aim(f"{verb} queens, which takes the pressure off")
    elif is_behind and _pieces(left) < _pieces(kept) and len(leads) == 1:
        yield Aim(f"{verb} pieces while behind in material", Force.PRESSING)


def _pieces(board: chess.Board) -> int:
    return (board.occupied & ~board.pawns).bit_count()


def _needless_trade(lines: Contrast, left: chess.Board) -> Iterator[Aim]:
    """What an even trade of pieces does for the other side, where the best move keeps them on."""
    board, side, start, square = lines.board, lines.side, lines.move.from_square, lines.move.to_square
    other, back = side_name(not side), lines.played.moves[1]
    if lines.piece == chess.BISHOP and features.has_bishop_pair(left, not side):
        yield Aim(f"trades a bishop for a knight, though {other} has the bishop pair")
    for bishop in left.pieces(chess.BISHOP, side):
        if lines.piece == chess.BISHOP and features.is_bad_bishop(left, bishop):
            yield Aim("trades off the good bishop, and keeps the one that its own pawns hem in")
    if features.reach(board, start) >= 2 * features.reach(board, square):
        active, idle = (
            piece_words(board, start, "active", placed=False),
            piece_words(board, square, "passive"),
        )
        yield Aim(f"trades {active} for {idle}")
    taker, after = piece_words(board, back.from_square, placed=False), lines.played.boards[2]
    is_piece = board.piece_type_at(back.from_square) not in (chess.PAWN, chess.KING)
    if is_piece and features.reach(after, square) > features.reach(board, back.from_square):
        yield Aim(f"helps {other}, since {lines.played.san(1)} takes back and improves {taker}", Force.FAINT)
