"""A position as a row of numbers, which is how it travels between processes and into compiled code."""

import struct
from collections.abc import Iterable

import chess

Fields = tuple[int, ...]

FIELD_NAMES = (
    *("pawns", "knights", "bishops", "rooks", "queens", "kings", "black", "white", "promoted"),
    *("castling_rights", "ep_square", "turn", "chess960", "halfmove_clock", "fullmove_number"),
)
PACKED_BOARD = struct.Struct(f"{len(FIELD_NAMES)}Q")


def fields_of(board: chess.Board) -> Fields:
    """In the order of `FIELD_NAMES`. No en passant square is 0."""
    black, white = board.occupied_co
    return (
        board.pawns,
        board.knights,
        board.bishops,
        board.rooks,
        board.queens,
        board.kings,
        black,
        white,
        board.promoted,
        board.castling_rights,
        board.ep_square or 0,
        board.turn,
        board.chess960,
        board.halfmove_clock,
        board.fullmove_number,
    )


def fill(board: chess.Board, fields: Fields) -> chess.Board:
    """Overwrite a board that has no move stack, which is several times quicker than making one."""
    board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = fields[:6]
    black, white, board.promoted, board.castling_rights, ep_square = fields[6:11]
    turn, chess960, board.halfmove_clock, board.fullmove_number = fields[11:]
    board.occupied_co, board.occupied = [black, white], black | white
    board.ep_square, board.turn, board.chess960 = ep_square or None, bool(turn), bool(chess960)
    return board


def board_of(fields: Fields) -> chess.Board:
    return fill(chess.Board(None), fields)


def pack_boards(boards: Iterable[chess.Board]) -> bytes:
    return b"".join([PACKED_BOARD.pack(*fields_of(board)) for board in boards])


def unpack_board(packed: bytes, index: int) -> Fields:
    return PACKED_BOARD.unpack_from(packed, index * PACKED_BOARD.size)
