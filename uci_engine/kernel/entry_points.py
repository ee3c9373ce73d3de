"""The functions that Python calls. Everything they reach is compiled."""

from collections.abc import Callable

from uci_engine.core.bitboards import BLACK, KING, PAWN, WHITE, clear_lsb, lsb
from uci_engine.evaluation.info import Bitboards
from uci_engine.evaluation.material import piece_on_square
from uci_engine.evaluation.total import evaluate
from uci_engine.kernel.aspiration import open_window, search_window
from uci_engine.kernel.draws import is_draw
from uci_engine.kernel.intrinsics import stray_indices
from uci_engine.kernel.mate_search import can_mate
from uci_engine.kernel.move_encoding import (
    CASTLING,
    EN_PASSANT,
    NO_MOVE,
    kind_of,
    new_move,
    origin_of,
    piece_code,
    target_of,
)
from uci_engine.kernel.move_picker import next_move, start_picking
from uci_engine.kernel.movegen import find_pins_and_checks, is_legal, is_pseudo_legal, list_legal_moves
from uci_engine.kernel.position import (
    TURN_KEY,
    find_checkers,
    make_move,
    offer_en_passant,
    put,
    toggle_castling,
)
from uci_engine.kernel.quick_game import play_on, think
from uci_engine.kernel.see import see_at_least
from uci_engine.kernel.state import LOOK_BACK, Worker, frame_at
from uci_engine.kernel.static_eval import evaluate_position
from uci_engine.kernel.trace import trace_block
from uci_engine.kernel.transposition import NO_SCORE, hashfull
from uci_engine.kernel.traversal import advance, do_move, do_null_move, must_stop


def adopt_weights(worker: Worker) -> None:
    for side in range(BLACK, WHITE + 1):
        for kind in range(PAWN, KING + 1):
            for square in range(64):
                worth = piece_on_square(worker.info, side, kind, square)
                worker.placements[piece_code(side, kind)][square] = worth if side == WHITE else -worth


def set_root(worker: Worker, board: Bitboards, castling: int, en_passant: int, halfmove_clock: int) -> None:
    """Set up a position with no past. The root position must be zeroed."""
    position = frame_at(worker, 0).position
    for side in range(BLACK, WHITE + 1):
        for kind in range(PAWN, KING + 1):
            rest = board.kinds[kind] & board.sides[side]
            while rest:
                put(worker, position, piece_code(side, kind), lsb(rest))
                rest = clear_lsb(rest)
    position.turn, position.halfmove_clock = board.turn, halfmove_clock
    position.key ^= TURN_KEY * board.turn
    position.checkers = find_checkers(position)
    toggle_castling(position, castling)
    if en_passant:
        offer_en_passant(position, en_passant)
    worker.game_length, worker.keys[0] = 0, position.key
    for ply in range(-LOOK_BACK, 1):
        frame = frame_at(worker, ply)
        frame.move, frame.move_slot, frame.killer, frame.static_eval = NO_MOVE, 0, NO_MOVE, NO_SCORE


def complete_move(worker: Worker, move: int) -> int:
    """Add the style to a root move that has only squares and promotion; NO_MOVE if it is illegal."""
    frame = frame_at(worker, 0)
    position, origin, target = frame.position, origin_of(move), target_of(move)
    kind = kind_of(position.mailbox[origin])
    if kind == PAWN and position.en_passant and target == position.en_passant:
        move = new_move(origin, target, EN_PASSANT)
    elif kind == KING and (position.castling & position.sides[position.turn]) >> target & 1:
        move = new_move(origin, target, CASTLING)
    elif kind == KING and abs(origin - target) == 2:
        move = new_move(origin, target | 7 if target > origin else target & 56, CASTLING)
    find_pins_and_checks(frame)
    return move if is_pseudo_legal(position, move) and is_legal(frame, move) else NO_MOVE


def complete_root_moves(worker: Worker) -> None:
    for index in range(worker.root_move_count):
        worker.root_moves[index] = complete_move(worker, worker.root_moves[index])


def advance_root(worker: Worker, move: int) -> bool:
    """Play a move of the game, as `complete_move` takes it. False if it is illegal."""
    move = complete_move(worker, move)
    if move == NO_MOVE:
        return False
    advance(worker, move)
    return True


def find_mate(worker: Worker, moves: int) -> bool:
    return can_mate(worker, 0, moves)


def perft(worker: Worker, ply: int, depth: int) -> int:
    frame, child = frame_at(worker, ply), frame_at(worker, ply + 1)
    count = list_legal_moves(frame)
    if depth <= 1 or must_stop(worker):
        return count if depth else 1
    total = 0
    for index in range(count):
        make_move(worker, frame.position, child.position, frame.moves[index])
        total += perft(worker, ply + 1, depth - 1)
    return total


def evaluate_root(worker: Worker) -> int:
    return evaluate_position(worker, frame_at(worker, 0).position)


def count_stray_indices() -> int:
    return stray_indices()


_PLAY = (
    adopt_weights,
    set_root,
    complete_root_moves,
    advance_root,
    open_window,
    search_window,
    think,
    play_on,
    find_mate,
    perft,
    hashfull,
    evaluate,
)
# The checked flavour tests every index, and opens the inner parts to the tests.
_INNER = (
    evaluate_root,
    count_stray_indices,
    start_picking,
    next_move,
    is_draw,
    see_at_least,
    do_move,
    do_null_move,
)
ENTRY_POINTS: dict[str, tuple[Callable[..., object], ...]] = {
    "play": _PLAY,
    "checked": _PLAY + _INNER,
    "trace": (trace_block,),
}
