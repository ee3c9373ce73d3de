"""Making lines of play fit to show: ended where the game ends, and never missing."""

from collections.abc import Sequence

import chess

from uci_engine.core.piece_points import PIECE_POINTS
from uci_engine.formats.game_end import FIFTY_MOVES, PLIES_TO_THREEFOLD, claimable_draw


def until_game_end(board: chess.Board, pv: tuple[chess.Move, ...]) -> tuple[chess.Move, ...]:
    """The legal line `pv`, cut after a threefold repetition or the fiftieth move."""
    if not _might_be_drawn(board, pv):
        return pv
    played = 0
    for move in pv:
        board.push(move)
        played += 1
        if claimable_draw(board):
            break
    for _ in range(played):
        board.pop()
    return pv[:played]


def likely_move(board: chess.Board, moves: Sequence[chess.Move]) -> chess.Move:
    """A move chosen at a glance: mate, or else the most material won and the least left hanging."""
    return max(moves, key=lambda move: (gives_mate(board, move), _gain(board, move)))


def gives_mate(board: chess.Board, move: chess.Move) -> bool:
    board.push(move)
    mate = board.is_checkmate()
    board.pop()
    return mate


def expected_reply(board: chess.Board, pv: Sequence[chess.Move]) -> chess.Move | None:
    """The move to ponder on, guessed if the line is too short to say. None if the game would be over."""
    if len(pv) > 1:
        return pv[1]
    board.push(pv[0])
    drawn = claimable_draw(board)
    reply = None if drawn else max(board.legal_moves, key=lambda move: _gain(board, move), default=None)
    board.pop()
    return reply


def _gain(board: chess.Board, move: chess.Move) -> int:
    if board.is_castling(move):
        return 0
    won = PIECE_POINTS[board.piece_type_at(move.to_square) or 0] + PIECE_POINTS[move.promotion or 0]
    at_risk = PIECE_POINTS[move.promotion or board.piece_type_at(move.from_square) or 0]
    return won - at_risk * board.is_attacked_by(not board.turn, move.to_square)


def _might_be_drawn(board: chess.Board, pv: tuple[chess.Move, ...]) -> bool:
    """A quick test that spares most lines from being played out."""
    longest_quiet_run = board.halfmove_clock + len(pv) - 1
    if longest_quiet_run >= FIFTY_MOVES:
        return True
    if longest_quiet_run < PLIES_TO_THREEFOLD:
        return False
    # For a position to come a third time, each side must twice move back to a square that it has left.
    past = board.move_stack[-board.halfmove_clock :] if board.halfmove_clock else []
    moves = [*past, *pv[:-1]]
    return _returns(moves[0::2]) >= 2 and _returns(moves[1::2]) >= 2


def _returns(moves: Sequence[chess.Move]) -> int:
    left: set[int] = set()
    count = 0
    for move in moves:
        count += move.to_square in left
        left.add(move.from_square)
    return count
