"""Material and mobility, with pawns around one's own king and attacks around the other."""

import chess

VALUES = {chess.PAWN: 100, chess.KNIGHT: 300, chess.BISHOP: 300, chess.ROOK: 500, chess.QUEEN: 900}
PER_SQUARE = {chess.PAWN: 0, chess.KNIGHT: 5, chess.BISHOP: 5, chess.ROOK: 3, chess.QUEEN: 1}
SHIELD_PAWN = 10
ATTACK_NEAR_KING = 8


def around_king(board: chess.Board, color: chess.Color) -> chess.Bitboard:
    king = board.king(color)
    return chess.BB_EMPTY if king is None else chess.BB_KING_ATTACKS[king]


def strength(board: chess.Board, color: chess.Color) -> int:
    shield = around_king(board, color) & board.pieces_mask(chess.PAWN, color)
    target = around_king(board, not color)
    total = SHIELD_PAWN * shield.bit_count()
    for piece, value in VALUES.items():
        for square in board.pieces(piece, color):
            reach = board.attacks_mask(square) & ~board.occupied_co[color]
            total += value + PER_SQUARE[piece] * reach.bit_count()
            total += ATTACK_NEAR_KING * (reach & target).bit_count()
    return total


def evaluate(board: chess.Board) -> float:
    """Centipawns for the side to move."""
    return strength(board, board.turn) - strength(board, not board.turn)
