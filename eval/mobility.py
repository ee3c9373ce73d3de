"""Material, and a little for each square that a piece can go to."""

import chess

VALUES = {chess.PAWN: 100, chess.KNIGHT: 300, chess.BISHOP: 300, chess.ROOK: 500, chess.QUEEN: 900}
PER_SQUARE = {chess.PAWN: 0, chess.KNIGHT: 5, chess.BISHOP: 5, chess.ROOK: 3, chess.QUEEN: 1}


def strength(board: chess.Board, color: chess.Color) -> int:
    total = 0
    for piece, value in VALUES.items():
        for square in board.pieces(piece, color):
            reach = board.attacks_mask(square) & ~board.occupied_co[color]
            total += value + PER_SQUARE[piece] * reach.bit_count()
    return total


def evaluate(board: chess.Board) -> float:
    """Centipawns for the side to move."""
    return strength(board, board.turn) - strength(board, not board.turn)
