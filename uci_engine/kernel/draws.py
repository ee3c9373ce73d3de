"""Draws by rule."""

from uci_engine.core.bitboards import (
    ANY,
    BISHOP,
    DARK_SQUARES,
    KING,
    LIGHT_SQUARES,
    PAWN,
    QUEEN,
    ROOK,
    clear_lsb,
    forward,
    lsb,
    popcount,
)
from uci_engine.core.structs import inlined
from uci_engine.kernel.move_encoding import NORMAL, new_move
from uci_engine.kernel.movegen import is_pseudo_legal, list_legal_moves
from uci_engine.kernel.position import has_pieces, likely_key_after
from uci_engine.kernel.state import Frame, Position, Worker, frame_at

DRAW = 0
FIFTY_MOVES = 100


def is_repetition(worker: Worker, position: Position, ply: int) -> bool:
    """Inside the tree one repeat is a draw, as it could be repeated again. The game's past needs two."""
    now = worker.game_length + ply
    seen_before = False
    for back in range(4, min(position.reversible_plies, now) + 1, 2):
        if worker.keys[now - back] == position.key:
            if back < ply or seen_before:
                return True
            seen_before = True
    return False


def is_insufficient_material(position: Position) -> bool:
    kinds = position.kinds
    if kinds[PAWN] | kinds[ROOK] | kinds[QUEEN]:
        return False
    minors = kinds[ANY] ^ kinds[KING]
    return (
        not clear_lsb(minors)
        or minors == kinds[BISHOP] & LIGHT_SQUARES
        or minors == kinds[BISHOP] & DARK_SQUARES
    )


@inlined
def is_draw(worker: Worker, ply: int) -> bool:
    frame = frame_at(worker, ply)
    position = frame.position
    if position.halfmove_clock >= FIFTY_MOVES:
        return not position.checkers or list_legal_moves(frame) > 0  # mate comes first
    return is_insufficient_material(position) or is_repetition(worker, position, ply)


def has_upcoming_repetition(worker: Worker, ply: int) -> bool:
    """Whether one move brings back a position of the line being searched, so that a draw is in hand."""
    position = frame_at(worker, ply).position
    side = position.turn
    for back in range(3, min(position.reversible_plies, ply - 1) + 1, 2):
        earlier = frame_at(worker, ply - back).position
        moved = earlier.sides[side] ^ position.sides[side]
        if earlier.sides[side ^ 1] == position.sides[side ^ 1] and popcount(moved) == 2:
            move = new_move(lsb(moved & position.sides[side]), lsb(moved & earlier.sides[side]), NORMAL)
            if likely_key_after(position, move) == earlier.key and is_pseudo_legal(position, move):
                return True
    return False


def is_plain_stalemate(frame: Frame) -> bool:
    """The stalemates that are cheap to see: only a king and blocked pawns are left to move."""
    position = frame.position
    side = position.turn
    if has_pieces(position, side) or position.checkers:
        return False
    can_push = forward(side, position.kinds[PAWN] & position.sides[side]) & ~position.kinds[ANY] != 0
    return not can_push and list_legal_moves(frame) == 0
