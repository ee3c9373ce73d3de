"""What `Selective Search` adds to alpha-beta: guesses at which lines deserve less depth.

Plain alpha-beta gives minimax's result. These guesses are sometimes wrong, but the depth that they buy is
usually worth more.
"""

import math

import chess

from uci_engine.classic.ordering import material_gain

MARGIN_PER_PLY = 90  # centipawns that a quiet move seldom gains
FULL_DEPTH_MOVES = 2


def may_pass(board: chess.Board) -> bool:
    """Whether a null move is a fair test. With only pawns, having to move is often a burden (zugzwang)."""
    pieces = board.occupied_co[board.turn] & ~board.pawns & ~board.kings
    return bool(pieces and board.peek())  # two passes in a row would test nothing


def null_move_reduction(depth: int) -> int:
    return 2 + depth // 4


def is_out_of_reach(gap: float, depth: int) -> bool:
    """Whether the few plies that are left can hardly close a gap of this many centipawns by quiet moves."""
    return depth <= 3 and gap >= MARGIN_PER_PLY * depth


def late_move_reduction(board: chess.Board, move: chess.Move, depth: int, number: int) -> int:
    """Well-ordered moves get worse as they go, so the later a quiet move comes, the less depth it gets."""
    if depth < 2 or number <= FULL_DEPTH_MOVES or material_gain(board, move):
        return 0
    return min(int(0.8 + math.log(depth) * math.log(number) / 2), depth - 1)
