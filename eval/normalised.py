"""The normalised form: h = (S+ - S-) / (S+ + S- + 1), where S is one side's weighted sum of features.

h lies between -1 and 1, and a lead counts for more as the board empties. The searches want centipawns, so
h is multiplied by 8,000: in the opening the two sums add up to about 80, and an extra pawn scores about 100.
"""

import chess

CENTIPAWNS = 8000
PIECES = {
    "pawn": chess.PAWN,
    "knight": chess.KNIGHT,
    "bishop": chess.BISHOP,
    "rook": chess.ROOK,
    "queen": chess.QUEEN,
}
WEIGHTS = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "square in reach": 0.04}


def features(board: chess.Board, color: chess.Color) -> dict[str, int]:
    own = board.occupied_co[color]
    counts = {name: board.pieces_mask(piece, color).bit_count() for name, piece in PIECES.items()}
    officers = chess.SquareSet(own & ~board.pawns & ~board.kings)
    counts["square in reach"] = sum((board.attacks_mask(square) & ~own).bit_count() for square in officers)
    return counts


def evaluate(board: chess.Board, weights: dict[str, float] = WEIGHTS) -> float:
    """Centipawns for the side to move."""
    ours, theirs = (
        sum(weights[name] * count for name, count in features(board, color).items())
        for color in (board.turn, not board.turn)
    )
    return CENTIPAWNS * (ours - theirs) / (ours + theirs + 1)
