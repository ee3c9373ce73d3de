"""What an even trade does, where only one of the two moves makes it."""

import chess

from uci_engine.review import features
from uci_engine.review.contrast import Contrast
from uci_engine.review.forcing_moves import forcing_move, gain_of_time
from uci_engine.review.trades import A_PIECE
from uci_engine.review.words import piece_words, side_name

_FIANCHETTO = {chess.WHITE: chess.BB_B2 | chess.BB_G2, chess.BLACK: chess.BB_B7 | chess.BB_G7}
_LEVEL, _BETTER = 30, 80  # centipawns
_TWO_MOVES, _THREE_MOVES = 4, 6  # plies


def needless_trade(lines: Contrast) -> str | None:
    played = lines.played
    is_kept = lines.best.taken_at(lines.move.from_square, 0) not in range(_THREE_MOVES)
    if not (lines.is_trade and played.prize(0) == played.prize(1) > 1 and is_kept):
        return None
    return _open_file(lines) or _strong_piece(lines) or _useful_recapture(lines) or _bishop_for_knight(lines)


def drawn_by_trade(lines: Contrast) -> str | None:
    """The queens or the last rooks go at once, and an advantage goes with them."""
    played, piece = lines.played, lines.piece
    is_levelled = abs(lines.played_value) <= _LEVEL and lines.best_value >= _BETTER
    if piece not in (chess.QUEEN, chess.ROOK) or not (is_levelled and played.is_answered(0)):
        return None
    kept, left = lines.rest(lines.best, _TWO_MOVES), lines.rest(played, 2)
    if not all(kept.pieces(piece, color) and not left.pieces(piece, color) for color in chess.COLORS):
        return None
    verb = "Trades" if played.prize(0) else "Offers to trade"
    return f"{verb} {chess.piece_name(piece)}s, which gives up the winning chances."


def spared_attacker(lines: Contrast) -> str | None:
    """The best move trades off the piece that makes the reply."""
    best, played, square = lines.best, lines.played, lines.best.moves[0].to_square
    is_even_trade = best.is_answered(0) and best.prize(0) == best.prize(1) > 1
    if not is_even_trade or played.prize(0) or played.prize(1) or not (reply := forcing_move(played, 1)):
        return None
    if played.moves[1].from_square != square:
        return None
    return f"Fails to trade off {piece_words(lines.board, square)}, and allows {reply.words}."


def _open_file(lines: Contrast) -> str | None:
    left, square = lines.played.boards[2], lines.move.to_square
    rivals = left.pieces(chess.ROOK, lines.side) & chess.BB_FILES[chess.square_file(square)]
    is_taken_by_rook = lines.piece == left.piece_type_at(square) == chess.ROOK
    if not is_taken_by_rook or rivals or not features.is_open_file(left, square):
        return None
    other, file = side_name(not lines.side), chess.square_name(square)[0]
    return f"Trades rooks, which hands {other} the open {file}-file."


def _strong_piece(lines: Contrast) -> str | None:
    board, start, square = lines.board, lines.move.from_square, lines.move.to_square
    if lines.piece == chess.QUEEN:
        return None
    is_fianchettoed = lines.piece == chess.BISHOP and chess.BB_SQUARES[start] & _FIANCHETTO[lines.side]
    is_by_the_king = chess.square_distance(start, board.king(lines.side) or 0) == 1
    if is_fianchettoed and is_by_the_king and board.piece_type_at(square) == chess.KNIGHT:
        return "Gives up the fianchettoed bishop, which leaves the squares around it weak."
    is_on_the_seventh = lines.piece == chess.ROOK and features.rank_for(lines.side, start) == 7
    if is_on_the_seventh or features.is_advanced(lines.side, start):
        strong = piece_words(board, start, "strong")
        return f"Trades off {strong}, which eases {side_name(not lines.side)}'s game."
    is_unlike = board.piece_type_at(square) != lines.piece
    if is_unlike and features.reach(board, start) >= 2 * features.reach(board, square):
        active = piece_words(board, start, "active", placed=False)
        return f"Trades {active} for {piece_words(board, square, 'passive')}."
    return None


def _useful_recapture(lines: Contrast) -> str | None:
    played = lines.played
    if not (effect := gain_of_time(played, 1)):
        return None
    piece = piece_words(lines.board, lines.move.from_square, placed=False)
    return f"Trades {piece} off, and {played.san(1)} takes back with gain of time, {effect}."


def _bishop_for_knight(lines: Contrast) -> str | None:
    board, other = lines.board, side_name(not lines.side)
    if (lines.piece, board.piece_type_at(lines.move.to_square)) != (chess.BISHOP, chess.KNIGHT):
        return None
    if (
        lines.best.prize(0) == A_PIECE
        and board.piece_type_at(lines.best.moves[0].from_square) == chess.BISHOP
    ):
        return None  # the best move trades a bishop too
    if features.has_bishop_pair(board, lines.side):
        return "Gives up the bishop pair without need."
    if features.has_bishop_pair(board, not lines.side):
        return f"Trades a bishop for a knight, though {other} has the bishop pair."
    if not features.is_bad_bishop(board, lines.move.from_square):
        return "Gives up a good bishop for a knight without need."
    return None
