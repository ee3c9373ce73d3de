"""Quiescence: past the depth limit, play out the captures so that only quiet positions are judged."""

from uci_engine.bits import QUEEN
from uci_engine.kernel.draws import DRAW, is_draw, is_plain_stalemate
from uci_engine.kernel.exchange import EXCHANGE_VALUE, exchange_gains
from uci_engine.kernel.judge import assess, evaluate_position
from uci_engine.kernel.moves import NO_MOVE, is_promotion, style_of, target_of
from uci_engine.kernel.picker import next_move, next_noisy, start_picking
from uci_engine.kernel.position import captured_kind
from uci_engine.kernel.state import Worker, frame_at
from uci_engine.kernel.table import LOWER, NO_BOUND, NO_SCORE, UPPER, probe, settles, store
from uci_engine.kernel.tree import enter, expect, extend_pv, must_stop
from uci_engine.records import outlined
from uci_engine.scores import INFINITE, MATE, MATE_BOUND, MAX_PLY

CAPTURES_TO_TRY = 2  # beyond these, only recaptures


def ceiling(worker: Worker, ply: int, move: int, alpha: int, tried: int) -> int:
    """The most that a move is likely to score. It is not searched unless that is above alpha."""
    frame = frame_at(worker, ply)
    position = frame.position
    if is_promotion(move):
        return INFINITE if style_of(move) == QUEEN else -INFINITE
    if not position.checkers and target_of(move) != target_of(frame_at(worker, ply - 1).move):
        hope = frame.static_eval + worker.margins.quiescence_futility
        with_victim = hope + EXCHANGE_VALUE[captured_kind(position, move)]
        if tried >= CAPTURES_TO_TRY:
            return -INFINITE
        if with_victim <= alpha:
            return with_victim
        if hope <= alpha:
            return INFINITE if exchange_gains(position, move, 1) else hope
    return INFINITE if exchange_gains(position, move, 0) else -INFINITE


@outlined
def quiesce(worker: Worker, ply: int, alpha: int, beta: int) -> int:
    frame = frame_at(worker, ply)
    position, hint = frame.position, frame.hint
    on_pv, in_check = beta - alpha > 1, position.checkers != 0
    frame.pv_length = 0
    if must_stop(worker) or is_draw(worker, ply) or is_plain_stalemate(frame):
        return DRAW
    if ply >= MAX_PLY - 1:
        return evaluate_position(worker, position)
    probe(worker, frame, ply)
    if not on_pv and settles(hint, beta):
        return hint.score

    # The mover may decline every capture, and so is sure of the static score, unless in check.
    assess(worker, ply)
    best, best_move = ply - MATE if in_check else frame.best_guess, NO_MOVE
    if best >= beta:
        if hint.static_eval == NO_SCORE and not in_check:
            store(worker, frame, ply, 0, NO_MOVE, NO_SCORE, NO_BOUND)
        return (best + beta) // 2 if beta > -MATE_BOUND else best  # a guess should not claim all its lead
    alpha = max(alpha, best)

    start_picking(frame, not in_check)
    tried = 0
    while True:
        move = next_move(worker, ply) if in_check else next_noisy(worker, frame)
        if move == NO_MOVE:
            break
        expect(worker, position, move)
        most = ceiling(worker, ply, move, alpha, tried) if best > -MATE_BOUND else INFINITE
        if most <= alpha:
            best = max(best, most)  # or the bound would deny what the skipped move may win
            continue
        tried += 1
        enter(worker, ply, move)
        score = -quiesce(worker, ply + 1, -beta, -alpha)
        if worker.stopped:
            return DRAW
        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            if on_pv:
                extend_pv(worker, ply, move)
            if score >= beta:
                break
        frame.skip_quiets = best > -MATE_BOUND  # one escape shows that this is no mate

    store(worker, frame, ply, 0, best_move, best, LOWER if best >= beta else UPPER)
    return best
