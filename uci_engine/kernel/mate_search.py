"""An exact search for short mates.

The main search prunes quiet moves and assumes that having the move helps. Composed problems and
zugzwangs live on exactly those moves, so this search prunes nothing.
"""

from uci_engine.core.structs import outlined
from uci_engine.kernel.draws import is_draw
from uci_engine.kernel.history import note_failure, update_histories
from uci_engine.kernel.move_encoding import NO_MOVE
from uci_engine.kernel.move_picker import next_move, start_picking
from uci_engine.kernel.movegen import list_legal_moves, may_give_check
from uci_engine.kernel.search import is_root_move
from uci_engine.kernel.state import Worker, frame_at
from uci_engine.kernel.traversal import do_move, extend_pv, must_stop


def can_mate_at_once(worker: Worker, ply: int) -> bool:
    frame, child = frame_at(worker, ply), frame_at(worker, ply + 1)
    for index in range(list_legal_moves(frame)):
        move = frame.moves[index]
        if may_give_check(frame.position, move) and (ply > 0 or is_root_move(worker, move)):
            do_move(worker, ply, move)
            if child.position.checkers and list_legal_moves(child) == 0:
                extend_pv(worker, ply, move)
                return True
    return False


@outlined
def can_mate(worker: Worker, ply: int, moves: int) -> bool:
    """Whether the side to move can force mate within `moves` moves. False once the search is stopped."""
    frame = frame_at(worker, ply)
    if must_stop(worker) or (ply > 0 and is_draw(worker, ply)):
        return False
    if can_mate_at_once(worker, ply):
        return True
    if moves == 1:
        return False
    frame.tt_entry.move = NO_MOVE
    start_picking(frame, False)
    while not worker.stopped:
        move = next_move(worker, ply)
        if move == NO_MOVE:
            break
        if ply > 0 or is_root_move(worker, move):
            do_move(worker, ply, move)
            if cannot_escape(worker, ply + 1, moves - 1):
                extend_pv(worker, ply, move)
                frame.killer = move
                return True
    return False


@outlined
def cannot_escape(worker: Worker, ply: int, moves: int) -> bool:
    """Whether every move lets the opponent mate within `moves` more. The PV takes the longest defence."""
    frame, child = frame_at(worker, ply), frame_at(worker, ply + 1)
    if is_draw(worker, ply):
        return False
    # What refuted the last try will most likely refute this one.
    frame.tt_entry.move = frame.killer
    start_picking(frame, False)
    while True:
        move = next_move(worker, ply)
        if move == NO_MOVE:
            break
        do_move(worker, ply, move)
        if not can_mate(worker, ply + 1, moves):
            update_histories(worker, ply, move, moves)
            frame.killer = move
            return False
        note_failure(frame, move)
        if child.pv_length >= frame.pv_length:
            extend_pv(worker, ply, move)
    return frame.pv_length > 0 or frame.position.checkers != 0
