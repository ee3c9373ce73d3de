"""What the pieces are worth as players count them."""

PIECE_POINTS = (0, 1, 3, 3, 5, 9, 0)  # in pawns, by piece type; 0 stands for an empty square
