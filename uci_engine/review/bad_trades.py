"""What is wrong with a trade that the move starts."""

from collections.abc import Iterator

import chess

from uci_engine.core.piece_points import PIECE_POINTS
from uci_engine.review.aims import Aim, Force
from uci_engine.review.attacks import exchange_gain
from uci_engine.review.contrast import Contrast
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.trades import balance_by, material_lead, trade_by, trades_along
from uci_engine.review.words import counted, piece_words

_BETTER = 50  # centipawns
_TWO_MOVES, _THREE_MOVES = 4, 6  # plies


def trade_faults(lines: Contrast, kept: chess.Board, left: chess.Board) -> Iterator[Aim]:
    yield from _bad_bargains(lines)
    yield from simplifications(lines, kept, left)


def _bad_bargains(lines: Contrast) -> Iterator[Aim]:
    taken = lines.board.piece_type_at(lines.move.to_square)
    trade = next(trade for trade in lines.played_trades if trade.is_at_rest)
    won, given = ([PIECE_POINTS[man.piece] for man in men] for men in (trade.won, trade.given))
    later = trade_by(lines.played_trades, _THREE_MOVES)
    is_won_back = any(man.piece != chess.PAWN and man.ply >= trade.end for man in later.won)
    if is_won_back or all(man.piece == chess.PAWN for man in later.given):
        return
    if won in ([5], [5, 1]) and given == [3, 3]:
        yield Aim("gives two minor pieces for a rook", Force.DECISIVE, Kind.EXCHANGE)
    is_given_too = lines.best.net_prize(0) < -1 and balance_by(lines.best_trades, _TWO_MOVES) < 0
    if is_given_too or lines.best.drops(lines.move.from_square, _TWO_MOVES):
        return  # a piece is lost in any case
    if lines.played.boards[1].is_check() and lines.loss < -100 * trade.balance:
        return  # the score shows an attack, and the search may not see to its end
    if given == [3] and set(won) == {1} and len(won) > 1 and lines.played.net_prize(0) < 0:
        yield Aim("gives up a piece for pawns, which are not worth it here", Force.DECISIVE, Kind.EXCHANGE)
    is_sacrifice = (
        exchange_gain(lines.board, lines.move) < -1 and trade.balance < 0 and max(given, default=0) > 1
    )
    if is_sacrifice and all(man.piece != lines.piece for man in trade.given):  # its like is taken too
        cost = trade_by(trades_along(lines.played, not lines.side), trade.end)
        yield Aim(f"starts a run of captures that loses {cost.words}", Force.DECISIVE, Kind.EXCHANGE)
    elif is_sacrifice:
        name = piece_words(lines.board, lines.move.from_square, placed=False)
        price = counted(1, chess.piece_name(taken or chess.PAWN))
        yield Aim(
            f"gives {name} for {price}, and gets too little play in return", Force.DECISIVE, Kind.EXCHANGE
        )


def simplifications(lines: Contrast, kept: chess.Board, left: chess.Board) -> Iterator[Aim]:
    """What is wrong with having fewer pieces on, whether the move makes the trade or offers it."""
    verb = "trades" if lines.played.prize(0) else "offers to trade"
    leads = {material_lead(position, lines.side) for position in (kept, left)}
    is_behind = max(leads) < 0 and lines.best_value < -_BETTER
    if is_behind and lines.board.queens.bit_count() == 2 and kept.queens and not left.queens:
        yield Aim(f"{verb} queens while behind in material", Force.PRESSING)
