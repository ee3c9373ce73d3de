"""When a game of chess has ended. A draw that could be claimed counts as claimed."""

from enum import Enum

import chess

FIFTY_MOVES = 100  # in plies
PLIES_TO_THREEFOLD = 8


class Ending(Enum):
    CHECKMATE = "checkmate"
    STALEMATE = "stalemate"
    INSUFFICIENT_MATERIAL = "insufficient material"
    FIFTY_MOVES = "fifty moves"
    REPETITION = "repetition"


def game_ending(board: chess.Board) -> Ending | None:
    """Why the game is over, or None. A mate on the fiftieth move stands."""
    if not any(board.generate_legal_moves()):
        return Ending.CHECKMATE if board.is_check() else Ending.STALEMATE
    if board.is_insufficient_material():
        return Ending.INSUFFICIENT_MATERIAL
    return claimable_draw(board)


def claimable_draw(board: chess.Board) -> Ending | None:
    """The fifty-move rule or a threefold repetition, without looking for a mate."""
    if board.halfmove_clock >= FIFTY_MOVES:
        return Ending.FIFTY_MOVES
    if board.halfmove_clock >= PLIES_TO_THREEFOLD and board.is_repetition(3):
        return Ending.REPETITION
    return None
