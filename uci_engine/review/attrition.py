"""Material that one line has and the other has not, where no tactic accounts for it."""

import chess

from uci_engine.core.piece_points import PIECE_POINTS
from uci_engine.review.claims import is_outweighed
from uci_engine.review.contrast import LEAST_LOSS_PER_PAWN, Contrast, Reason
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.trades import A_PIECE, trade_by, trades_along
from uci_engine.review.words import counted, piece_words

_LAST_PLY = 3  # of a capture that the reader can be asked to see
_LASTING_PLIES = 4


def attrition_reason(lines: Contrast) -> Reason | None:
    return _lost_either_way(lines) or _hasty_capture(lines)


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
    is_lost_alike = best.drops(home, 2 + _LASTING_PLIES) and (ply == 1 or best.moves[ply] == played.moves[1])
    if not (played.drops(home, 2) and is_lost_alike):
        return None
    price = trade_by(trades_along(best, lines.side, unnamed={home}), ply + 1)
    if played.is_answered(1) and best.is_answered(ply):
        return None  # both lines take back
    if not price.won or not (gap := _lasting_gap(lines, price.end)):
        return None
    paid = sum(PIECE_POINTS[man.piece] for man in price.won)
    if lines.gap(ply + 2) > paid + 1 or is_outweighed(lines, Lapse.ALLOWED, gap):
        return None  # the move loses something else as well
    piece, gain = piece_words(lines.board, home).capitalize(), price.words.replace("the ", "a ", 1)
    text = f"{piece} falls in both lines, but {best.san(0)} gets {gain} in return."
    return Reason(text, Kind.HANGING_PIECE, Lapse.MISSED, price.end, gap)


def _hasty_capture(lines: Contrast) -> Reason | None:
    """The move pays for a piece that the best line soon wins for less."""
    best, square = lines.best, lines.played.victim(0)
    if square is None or not lines.is_trade or lines.played.prize(0) < A_PIECE:
        return None
    ply = best.taken_at(square, 0)
    if not ply or not best.drops(square, _LAST_PLY) or (gap := _lasting_gap(lines, ply + 1)) < 2:
        return None
    if is_outweighed(lines, Lapse.MISSED, gap) or gap > lines.played.prize(1):
        return None  # more than the price is at stake
    piece, paid = piece_words(lines.board, square), counted(1, chess.piece_name(lines.piece or chess.PAWN))
    text = f"Gives {paid} for {piece}, which {best.sequence(0, ply)} would win more cheaply."
    return Reason(text, Kind.EXCHANGE, Lapse.MISSED, ply + 1, gap)
