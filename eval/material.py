"""The simplest heuristic: count the pieces."""

import chess

VALUES = {chess.PAWN: 100, chess.KNIGHT: 300, chess.BISHOP: 300, chess.ROOK: 500, chess.QUEEN: 900}


def material(board: chess.Board, color: chess.Color) -> int:
    return sum(value * len(board.pieces(piece, color)) for piece, value in VALUES.items())


def evaluate(board: chess.Board) -> float:
    """Centipawns for the side to move."""
    return material(board, board.turn) - material(board, not board.turn)
