"""A capture that the best move makes in time, and the move itself puts off or passes by."""

import chess

from uci_engine.review.contrast import SHOWN_PLIES, Contrast, Reason
from uci_engine.review.forcing_moves import forcing_move
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.words import counted, piece_words


def capture_comes_first(lines: Contrast) -> Reason | None:
    """The best line has the same move or the same prize, but first sells a piece that falls anyway."""
    best, played, board = lines.best, lines.played, lines.board
    victim, start = best.victim(0), best.moves[0].from_square
    if victim is None or victim == played.victim(0) or not best.is_answered(0) or len(best.moves) < 3:
        return None
    if best.moves[2] != lines.move and not (best.prize(2) and best.victim(2) == played.victim(0)):
        return None
    if best.net_prize(0) >= 0 or played.taken_at(start, 0) != 1:
        return None
    prize = counted(1, chess.piece_name(board.piece_type_at(victim) or chess.PAWN))
    text = f"Misses {best.san(0)} first, getting {prize} for {piece_words(board, start)}, which falls anyway."
    return Reason(text, Kind.POSITIONAL, Lapse.MISSED, SHOWN_PLIES)


def spared_attacker(lines: Contrast) -> str | None:
    """The best move trades off the piece that makes the reply."""
    best, played, square = lines.best, lines.played, lines.best.moves[0].to_square
    is_even_trade = best.is_answered(0) and best.prize(0) == best.prize(1) > 1
    if not is_even_trade or played.prize(0) or played.prize(1) or not (reply := forcing_move(played, 1)):
        return None
    if played.moves[1].from_square != square:
        return None
    return f"Fails to trade off {piece_words(lines.board, square)}, and allows {reply.words}."
