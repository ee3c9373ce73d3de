"""The order in which moves catch a person's eye, before any calculation.

What looks good is what gains at once: a capture, a threat, a piece brought out. What the opponent could do in
reply is not asked, except whether the piece that moves can simply be taken. A capture from far across
the board, by either side, may escape the eye altogether.
"""

import math
import random
from collections.abc import Iterator, Sequence

import chess

from uci_engine.classic.ordering import PIECE_VALUES
from uci_engine.classic.rules import Evaluate

# Centipawns, added to the evaluation after the move.
_CHECK = 20
_RETREAT = -15
_TAKING_BACK = -40  # the mover's own last move
_KING_WALK = -60
_ROOK_SHUFFLE = -30
_WHIM = 12  # the standard deviation of a random part

_FEW_PIECES = 2  # against no more than this, and no queen, the king belongs in play
_CENTRE_FILES = chess.BB_FILE_D | chess.BB_FILE_E


def appeals(
    root: chess.Board, moves: Sequence[chess.Move], evaluate: Evaluate, sight: float, rng: random.Random
) -> Iterator[float]:
    """How good each move looks, in centipawns. Captures are seen from up to `sight` squares away."""
    board = root.copy(stack=2)
    just_moved = board.peek().to_square if board.move_stack else None
    for move in moves:
        is_far = chess.square_distance(move.from_square, move.to_square) > sight
        if is_far and board.is_capture(move) and move.to_square != just_moved:
            yield -math.inf
            continue
        appeal = _habit(board, move) + rng.gauss(0, _WHIM)
        board.push(move)
        if board.is_check():
            appeal += math.inf if board.is_checkmate() else _CHECK
        appeal -= evaluate(board) + _plain_loss(board, move.to_square, sight)
        board.pop()
        yield appeal


def _habit(board: chess.Board, move: chess.Move) -> int:
    """People seldom think of a move with no visible point, even where it does no harm."""
    mover, target = board.turn, chess.BB_SQUARES[move.to_square]
    if board.is_capture(move) or board.is_castling(move) or board.is_attacked_by(not mover, move.from_square):
        return 0
    kind, enemies = board.piece_type_at(move.from_square), board.occupied_co[not mover]
    if kind == chess.KING:
        pieces = enemies & ~board.pawns & ~board.kings
        return _KING_WALK if pieces & board.queens or pieces.bit_count() > _FEW_PIECES else 0
    advance = chess.square_rank(move.to_square) - chess.square_rank(move.from_square)
    habit = _RETREAT if advance * (1 if mover == chess.WHITE else -1) < 0 else 0
    if board.move_stack[-2:-1] == [chess.Move(move.to_square, move.from_square)]:
        habit += _TAKING_BACK
    if kind == chess.ROOK and not target & _CENTRE_FILES:
        own_pawns = board.pawns & board.occupied_co[mover]
        habit += _ROOK_SHUFFLE if own_pawns & chess.BB_FILES[chess.square_file(move.to_square)] else 0
    return habit


def _plain_loss(board: chess.Board, square: chess.Square, sight: float) -> int:
    """What the side that has just moved loses if its piece on `square` is taken, and it takes back."""
    piece = board.piece_at(square)
    if piece is None or piece.piece_type == chess.KING:  # castling may be spelt as a move to an empty square
        return 0
    attackers = [
        PIECE_VALUES[board.piece_type_at(origin) or 0] or math.inf
        for origin in board.attackers(board.turn, square)
        if chess.square_distance(origin, square) <= sight
    ]
    if not attackers:
        return 0
    regained = min(attackers) if board.is_attacked_by(piece.color, square) else 0
    return int(max(PIECE_VALUES[piece.piece_type] - regained, 0))
