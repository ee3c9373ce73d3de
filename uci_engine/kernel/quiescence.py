"""Quiescence: past the depth limit, play out the captures so that only quiet positions are judged."""

from uci_engine.core.bitboards import QUEEN
from uci_engine.core.scores import INFINITE, MATE, MATE_BOUND, MAX_PLY
from uci_engine.core.structs import outlined
from uci_engine.kernel.draws import DRAW, has_upcoming_repetition, is_draw, is_plain_stalemate
from uci_engine.kernel.move_encoding import NO_MOVE, is_promotion, style_of
from uci_engine.kernel.move_picker import next_move, next_noisy, start_picking
from uci_engine.kernel.movegen import gives_direct_check
from uci_engine.kernel.position import captured_kind
from uci_engine.kernel.see import SEE_VALUE, see_at_least
from uci_engine.kernel.state import Worker, frame_at
from uci_engine.kernel.static_eval import raw_eval, set_static_eval
from uci_engine.kernel.transposition import (
    LOWER,
    UPPER,
    bound_decides,
    prefetch_tt,
    probe_tt,
    store_static_eval,
    store_tt,
)
from uci_engine.kernel.traversal import do_move, extend_pv, is_recapture, must_stop

CAPTURES_TO_TRY = 2  # beyond these, only recaptures and checks


def ceiling(worker: Worker, ply: int, move: int, alpha: int, tried: int) -> int:
    """The most that a move is likely to score. It is not searched unless that is above alpha."""
    frame = frame_at(worker, ply)
    position = frame.position
    if is_promotion(move):
        return INFINITE if style_of(move) == QUEEN else -INFINITE
    if not (position.checkers or is_recapture(worker, ply, move) or gives_direct_check(position, move)):
        hope = frame.static_eval + worker.margins.quiescence_futility
        with_victim = hope + SEE_VALUE[captured_kind(position, move)]
        if tried >= CAPTURES_TO_TRY:
            return -INFINITE
        if with_victim <= alpha:
            return with_victim
        if hope <= alpha:
            return INFINITE if see_at_least(position, move, 1) else hope
    return INFINITE if see_at_least(position, move, -worker.margins.quiescence_see) else -INFINITE


@outlined
def quiescence_search(worker: Worker, ply: int, alpha: int, beta: int) -> int:
    frame = frame_at(worker, ply)
    position, tt_entry = frame.position, frame.tt_entry
    pv_node, in_check = beta - alpha > 1, position.checkers != 0
    frame.pv_length = 0
    if must_stop(worker) or is_draw(worker, ply) or is_plain_stalemate(frame):
        return DRAW
    if ply >= MAX_PLY - 1:
        return raw_eval(worker, ply)
    if beta <= DRAW and has_upcoming_repetition(worker, ply):
        return DRAW
    probe_tt(worker, frame, ply)
    if not pv_node and bound_decides(tt_entry, beta):
        return tt_entry.score

    prefetch_tt(worker, position, tt_entry.move)

    # The mover may decline every capture, and so is sure of the static score, unless in check.
    set_static_eval(worker, ply)
    best, best_move = ply - MATE if in_check else frame.best_guess, NO_MOVE
    if best >= beta:
        store_static_eval(worker, frame, ply)
        return (best + beta) // 2 if beta > -MATE_BOUND else best  # a guess should not claim all its lead
    alpha = max(alpha, best)

    start_picking(frame, not in_check)
    tried = 0
    while True:
        move = next_move(worker, ply) if in_check else next_noisy(worker, frame)
        if move == NO_MOVE:
            break
        most = ceiling(worker, ply, move, alpha, tried) if best > -MATE_BOUND else INFINITE
        if most <= alpha:
            best = max(best, most)  # or the bound would deny what the skipped move may win
            continue
        tried += 1
        do_move(worker, ply, move)
        score = -quiescence_search(worker, ply + 1, -beta, -alpha)
        if worker.stopped:
            return DRAW
        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            if pv_node:
                extend_pv(worker, ply, move)
            if score >= beta:
                break
        frame.skip_quiets = best > -MATE_BOUND  # one escape shows that this is no mate

    store_tt(worker, frame, ply, 0, best_move, best, LOWER if best >= beta else UPPER)
    return best
