"""What an even trade does, where only one of the two moves makes it."""

from collections.abc import Iterator

import chess

from uci_engine.review import features
from uci_engine.review.aims import Aim
from uci_engine.review.contrast import Contrast
from uci_engine.review.trades import A_PIECE
from uci_engine.review.words import piece_words, side_name

_FIANCHETTO = {chess.WHITE: chess.BB_B2 | chess.BB_G2, chess.BLACK: chess.BB_B7 | chess.BB_G7}
_THREE_MOVES = 6  # plies


def needless_trades(lines: Contrast) -> Iterator[Aim]:
    played = lines.played
    is_kept = lines.best.taken_at(lines.move.from_square, 0) not in range(_THREE_MOVES)
    if played.prize(0) == played.prize(1) > 1 and is_kept and not lines.board.is_check():
        faults = (find(lines) for find in (_open_file, _strong_piece, _bishop_pair))
        yield from (Aim(words) for words in faults if words)


def _open_file(lines: Contrast) -> str | None:
    left, square = lines.played.boards[2], lines.move.to_square
    rivals = left.pieces(chess.ROOK, lines.side) & chess.BB_FILES[chess.square_file(square)]
    is_taken_by_rook = lines.piece == left.piece_type_at(square) == chess.ROOK
    if not is_taken_by_rook or rivals or not features.is_open_file(left, square):
        return None
    other, file = side_name(not lines.side), chess.square_name(square)[0]
    return f"trades rooks, which hands {other} the open {file}-file"


def _strong_piece(lines: Contrast) -> str | None:
    board, start, square = lines.board, lines.move.from_square, lines.move.to_square
    if lines.piece == chess.QUEEN:
        return None
    is_fianchettoed = lines.piece == chess.BISHOP and chess.BB_SQUARES[start] & _FIANCHETTO[lines.side]
    is_by_the_king = chess.square_distance(start, board.king(lines.side) or 0) == 1
    if is_fianchettoed and is_by_the_king and board.piece_type_at(square) == chess.KNIGHT:
        return "gives up the fianchettoed bishop, which leaves the squares around it weak"
    is_unlike = board.piece_type_at(square) != lines.piece
    if is_unlike and features.reach(board, start) >= 2 * features.reach(board, square):
        active = piece_words(board, start, "active", placed=False)
        return f"trades {active} for {piece_words(board, square, 'passive')}"
    return None


def _bishop_pair(lines: Contrast) -> str | None:
    board, best = lines.board, lines.best
    if (lines.piece, board.piece_type_at(lines.move.to_square)) != (chess.BISHOP, chess.KNIGHT):
        return None
    if best.prize(0) == A_PIECE and board.piece_type_at(best.moves[0].from_square) == chess.BISHOP:
        return None  # the best move trades a bishop too
    return "gives up the bishop pair without need" if features.has_bishop_pair(board, lines.side) else None
