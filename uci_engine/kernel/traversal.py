"""Walking the tree: entering a child, keeping the best line, and knowing when to stop."""

from uci_engine.core.structs import inlined
from uci_engine.kernel.intrinsics import atomic_read, copy_record, prefetch
from uci_engine.kernel.move_encoding import NO_MOVE, target_of
from uci_engine.kernel.position import TURN_KEY, make_move, make_null_move, piece_and_target
from uci_engine.kernel.state import Worker, frame_at
from uci_engine.kernel.static_eval import prefetch_static_eval
from uci_engine.kernel.transposition import bucket_for


def must_stop(worker: Worker) -> bool:
    """Once this is true, every score on the way back to the root is meaningless and is dropped."""
    if worker.nodes >= worker.node_limit or atomic_read(worker.stop):
        worker.stopped = True
    return worker.stopped


def count_child(worker: Worker, ply: int) -> None:
    child = frame_at(worker, ply + 1)
    child.pv_length, child.double_extensions = 0, frame_at(worker, ply).double_extensions
    worker.keys[worker.game_length + ply + 1] = child.position.key
    worker.nodes += 1


@inlined
def do_move(worker: Worker, ply: int, move: int) -> None:
    """Make a move into the next frame. The current frame is untouched, so nothing needs undoing."""
    frame, child = frame_at(worker, ply), frame_at(worker, ply + 1)
    frame.move, frame.move_slot = move, piece_and_target(frame.position, move)
    make_move(worker, frame.position, child.position, move)
    prefetch_static_eval(worker, ply + 1)
    count_child(worker, ply)


def do_null_move(worker: Worker, ply: int) -> None:
    frame = frame_at(worker, ply)
    frame.move, frame.move_slot = NO_MOVE, 0
    prefetch(bucket_for(worker, frame.position.key ^ TURN_KEY))
    make_null_move(frame.position, frame_at(worker, ply + 1).position)
    count_child(worker, ply)


def is_recapture(worker: Worker, ply: int, move: int) -> bool:
    """Whether a move takes the piece that has just moved."""
    last_move = frame_at(worker, ply - 1).move
    return last_move != NO_MOVE and move != NO_MOVE and target_of(move) == target_of(last_move)


def extend_pv(worker: Worker, ply: int, move: int) -> None:
    frame, child = frame_at(worker, ply), frame_at(worker, ply + 1)
    frame.pv[0] = move
    for index in range(child.pv_length):
        frame.pv[index + 1] = child.pv[index]
    frame.pv_length = child.pv_length + 1
    worker.seldepth = max(worker.seldepth, ply + frame.pv_length)


def advance(worker: Worker, move: int) -> None:
    """Play a legal move of the game, so that its position becomes the root."""
    do_move(worker, 0, move)
    root = frame_at(worker, 0)
    frame_at(worker, -2).move_slot = frame_at(worker, -1).move_slot
    frame_at(worker, -1).move_slot = root.move_slot
    copy_record(root.position, frame_at(worker, 1).position)
    worker.game_length = worker.game_length + 1 if root.position.reversible_plies else 0
    worker.keys[worker.game_length] = root.position.key
