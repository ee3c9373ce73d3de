"""Each `case_` function goes wrong, or beyond what a machine word holds, in some positions only."""

import math

import chess

VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5}
ROWS = [[1, 2, 3], [4]]


def case_index(board):
    return list(range(30))[board.king(True) - 35] + ROWS[board.turn][board.king(False) % 2]


def case_empty_list(board):
    return list(board.pieces(chess.QUEEN, board.turn))[0]  # noqa: RUF015


def case_key(board):
    return VALUES[board.piece_type_at(chess.A1)]


def case_none(board):
    return board.piece_at(chess.E1).piece_type + (board.ep_square + 1 if board.turn else 0)


def case_square(board):
    return len(board.attacks(board.king(False) + 8))


def case_division(board):
    file = board.king(True) % 8
    return 1 // (file - 1) + 1 / (file - 2) + 1 % (file - 3) + 1.5 % (file - 5) + (file - 6) ** -1


def case_domain(board):
    return math.sqrt(board.king(True) - 3) + math.log(board.king(False) % 8) + (1 << board.king(True) % 8 - 2)


def case_empty_maximum(board):
    return max(board.pieces(chess.ROOK, True))


def case_unbound(board):
    for square in board.pieces(chess.QUEEN, True):
        last = square
    return last


def case_fraction_as_index(board):
    return ROWS[0][1 if board.turn else 1.0]


def case_no_number(board):
    return (None, True, "1", math.inf, math.nan, 1, 2, 3)[board.king(True) % 8]


def case_changed_board(board):
    if board.turn:
        board.push(chess.Move.null())
    return 1


def case_overflow(board):
    return (board.king(True) ** 15 + (board.pawns << 70)) % 1009 if board.turn else 0


def case_caught(board):
    try:
        return VALUES[board.piece_type_at(chess.A1)]
    except KeyError:
        return -1
