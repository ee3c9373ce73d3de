"""The lasting features of a position that players have names for."""

import chess

DANGEROUS_RANK = 6  # short of it, a piece is not given up for the sake of stopping a pawn

_HOME_SQUARES = {
    chess.KNIGHT: chess.BB_FILE_B | chess.BB_FILE_G,
    chess.BISHOP: chess.BB_FILE_C | chess.BB_FILE_F,
}


def rank_for(color: chess.Color, square: chess.Square) -> int:
    """From 1 on that side's back rank to 8."""
    return chess.square_rank(square) + 1 if color == chess.WHITE else 8 - chess.square_rank(square)


def passed_pawns(board: chess.Board, color: chess.Color) -> list[chess.Square]:
    """The most advanced first."""
    enemies = board.pieces_mask(chess.PAWN, not color)
    pawns = board.pieces(chess.PAWN, color)
    found = [pawn for pawn in pawns if not enemies & _ahead(color, pawn) & (_beside(pawn) | _file(pawn))]
    return sorted(found, key=lambda pawn: -rank_for(color, pawn))


def stop_square(color: chess.Color, pawn: chess.Square) -> chess.Square:
    """The one right in front of this side's pawn."""
    return pawn + (8 if color == chess.WHITE else -8)


def isolated_pawns(board: chess.Board, color: chess.Color) -> list[chess.Square]:
    """But for passed pawns, which are no weakness."""
    pawns, passed = board.pieces(chess.PAWN, color), passed_pawns(board, color)
    return [pawn for pawn in pawns if not pawns & _beside(pawn) and pawn not in passed]


def doubled_pawns(board: chess.Board, color: chess.Color) -> list[chess.Square]:
    """The rear one of each pair."""
    pawns = board.pieces(chess.PAWN, color)
    return [pawn for pawn in pawns if pawns & _file(pawn) & _ahead(color, pawn)]


def castled_king(board: chess.Board, color: chess.Color) -> chess.Square | None:
    """The king's square, if that is where castling puts it, or beside that."""
    king = board.king(color)
    is_on_wing = king is not None and rank_for(color, king) <= 2 and chess.square_file(king) not in (3, 4, 5)
    return king if is_on_wing else None


def shield(board: chess.Board, color: chess.Color, king: chess.Square) -> chess.SquareSet:
    """The pawns in front of a king on that square, on its file and those beside it, up to two ranks away."""
    near = (pawn for pawn in board.pieces(chess.PAWN, color) if chess.square_distance(pawn, king) <= 2)
    return chess.SquareSet(near) & (_beside(king) | _file(king)) & ~_ahead(not color, king)


def can_guard(board: chess.Board, color: chess.Color, square: chess.Square) -> chess.Bitboard:
    """The pawns that attack this square, or could by advancing."""
    return board.pieces_mask(chess.PAWN, color) & _beside(square) & _ahead(not color, square)


def is_outpost(board: chess.Board, color: chess.Color, square: chess.Square) -> bool:
    """A square in the other half that a pawn guards, and that no enemy pawn can ever attack."""
    is_guarded = bool(board.attackers_mask(color, square) & board.pawns)
    chasers = can_guard(board, not color, square)
    return (
        rank_for(color, square) in (5, 6) and 0 < chess.square_file(square) < 7 and is_guarded and not chasers
    )


def is_advanced(color: chess.Color, square: chess.Square) -> bool:
    """In the other half of the board, on one of the four middle files."""
    return rank_for(color, square) in (5, 6) and 2 <= chess.square_file(square) <= 5


def is_open_file(board: chess.Board, square: chess.Square) -> bool:
    return not board.pawns & _file(square)


def undeveloped(board: chess.Board, color: chess.Color) -> chess.SquareSet:
    """The knights and bishops on their first squares."""
    at_home = sum(board.pieces_mask(piece, color) & files for piece, files in _HOME_SQUARES.items())
    return chess.SquareSet(at_home & (chess.BB_RANK_1 if color == chess.WHITE else chess.BB_RANK_8))


def has_bishop_pair(board: chess.Board, color: chess.Color) -> bool:
    bishops = board.pieces_mask(chess.BISHOP, color)
    return bool(bishops & chess.BB_LIGHT_SQUARES and bishops & chess.BB_DARK_SQUARES)


def has_opposition(board: chess.Board) -> bool:
    """Whether, in a pawn ending, the side that has just moved faces the other king across one square."""
    white, black = (board.king(color) or 0 for color in chess.COLORS)
    is_facing = abs(white - black) in (2, 16) and chess.square_distance(white, black) == 2
    return is_facing and is_pawn_ending(board)


def is_pawn_ending(board: chess.Board) -> bool:
    return board.occupied == board.pawns | board.kings


def is_rook_ending(board: chess.Board) -> bool:
    has_rooks = all(board.pieces(chess.ROOK, color) for color in chess.COLORS)
    return has_rooks and board.occupied == board.pawns | board.kings | board.rooks


def centre_distance(square: chess.Square) -> int:
    return min(chess.square_distance(square, centre) for centre in chess.SquareSet(chess.BB_CENTER))


def reach(board: chess.Board, square: chess.Square) -> int:
    """How many squares the piece could move to."""
    return (board.attacks_mask(square) & ~board.occupied_co[bool(board.color_at(square))]).bit_count()


def _file(square: chess.Square) -> chess.Bitboard:
    return chess.BB_FILES[chess.square_file(square)]


def _beside(square: chess.Square) -> chess.Bitboard:
    return chess.shift_left(_file(square)) | chess.shift_right(_file(square))


def _ahead(color: chess.Color, square: chess.Square) -> chess.Bitboard:
    rank = chess.square_rank(square)
    return sum(chess.BB_RANKS[rank + 1 :] if color == chess.WHITE else chess.BB_RANKS[:rank])
