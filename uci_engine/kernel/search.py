"""Principal variation search: alpha-beta that expects the first move to be best, and only tests the rest.

`search` returns the score for the side to move. A score at or below alpha is an upper bound, and one
at or above beta a lower bound. A mate score is only ever returned when it is proven.
"""

from uci_engine.core.scores import INFINITE, MATE, MATE_BOUND, MAX_EVAL, MAX_PLY
from uci_engine.core.structs import outlined
from uci_engine.kernel.draws import DRAW, FIFTY_MOVES, has_upcoming_repetition, is_draw, is_plain_stalemate
from uci_engine.kernel.history import (
    learn_from_evaluation,
    learn_from_research,
    lesson_depth,
    move_was_unanswerable,
    note_failure,
    update_histories,
)
from uci_engine.kernel.move_encoding import NO_MOVE, from_to
from uci_engine.kernel.move_picker import next_move, next_noisy, start_picking
from uci_engine.kernel.position import has_pieces, is_noisy
from uci_engine.kernel.pruning import (
    MAX_DOUBLE_EXTENSIONS,
    depth_after_improvement,
    depth_in_hindsight,
    lacks_tt_move,
    late_move_reduction,
    may_be_singular,
    move_history,
    null_move_allowed,
    null_move_search_depth,
    prune_move,
    reverse_futility_prunes,
    should_razor,
    singular_beta,
    tt_probcut_prunes,
)
from uci_engine.kernel.quiescence import quiescence_search
from uci_engine.kernel.see import see_at_least
from uci_engine.kernel.state import Frame, Worker, frame_at
from uci_engine.kernel.static_eval import (
    is_improving,
    raw_eval,
    set_static_eval,
    update_correction_history,
)
from uci_engine.kernel.tablebase_probe import tablebase_cutoff
from uci_engine.kernel.transposition import (
    EXACT,
    LOWER,
    NO_SCORE,
    UPPER,
    bound_decides,
    prefetch_tt,
    probe_tt,
    store_static_eval,
    store_tt,
)
from uci_engine.kernel.traversal import do_move, do_null_move, extend_pv, is_recapture, must_stop


@outlined
def search(worker: Worker, ply: int, depth: int, alpha: int, beta: int, cut_node: bool) -> int:
    if depth <= 0:
        return quiescence_search(worker, ply, alpha, beta)
    frame, child = frame_at(worker, ply), frame_at(worker, ply + 1)
    position, tt_entry = frame.position, frame.tt_entry
    pv_node, in_check, excluded = beta - alpha > 1, position.checkers != 0, frame.excluded
    depth = min(depth, MAX_PLY - 1)
    frame.pv_length = 0

    # Draws, mate distance pruning and the TT cut-off: is the result known without a search?
    if ply > 0:
        if must_stop(worker) or is_draw(worker, ply) or is_plain_stalemate(frame):
            return DRAW
        if ply >= MAX_PLY - 1:
            return raw_eval(worker, ply)
        alpha, beta = max(alpha, ply - MATE), min(beta, MATE - ply - 1)
        if alpha >= beta:  # a shorter mate is already known
            return alpha
        if beta <= DRAW and excluded == NO_MOVE and has_upcoming_repetition(worker, ply):
            return DRAW
    if excluded == NO_MOVE:
        probe_tt(worker, frame, ply)
        if not pv_node and tt_cutoff(worker, frame, depth, beta, cut_node):
            return tt_entry.score
        if tablebase_cutoff(worker, ply, depth, alpha, beta):
            return tt_entry.score
        tt_entry.tt_pv |= pv_node
        tt_entry.move = worker.root_moves[0] if ply == 0 else tt_entry.move
        prefetch_tt(worker, position, tt_entry.move)
        set_static_eval(worker, ply)
        frame.improving = is_improving(worker, ply)
        depth = review_last_move(worker, ply, depth)
    child.killer, frame_at(worker, ply + 2).cutoffs = NO_MOVE, 0

    # Reverse futility pruning, razoring, null-move pruning and ProbCut: will a cheaper search do?
    if not pv_node and not in_check and excluded == NO_MOVE and abs(beta) < MATE_BOUND:
        score = prune_node(worker, ply, depth, beta, cut_node)
        if score != NO_SCORE:
            return score
    if (pv_node or cut_node) and lacks_tt_move(worker, ply, depth):
        depth -= 1  # internal iterative reduction (IIR)

    # Singular and recapture extensions: is the TT move the only good one?
    tt_move_extension = 0
    if excluded == NO_MOVE and may_be_singular(worker, ply, depth):
        bar = singular_beta(worker, frame, depth, pv_node)
        runner_up = singular_search(worker, ply, depth, bar, cut_node)
        if beta <= bar <= runner_up < MATE_BOUND:
            return runner_up  # multi-cut: two moves refute the opponent's, and one of them will hold
        tt_move_extension = singular_extension(worker, ply, bar - runner_up, beta, pv_node, cut_node)
    if pv_node and tt_move_extension == 0 and is_recapture(worker, ply, tt_entry.move):
        tt_move_extension = 1

    best, best_move, move_count = -INFINITE, NO_MOVE, 0
    may_prune = ply > 0 and has_pieces(position, position.turn)
    start_picking(frame, False)
    while True:
        move = next_move(worker, ply)
        if move == NO_MOVE:
            break
        if move == excluded or (ply == 0 and not is_root_move(worker, move)):
            continue
        move_count += 1
        history = move_history(worker, ply, move)
        if (
            may_prune
            and best > -MATE_BOUND
            and prune_move(worker, frame, move, depth, move_count, history, alpha)
        ):
            continue

        nodes_before = worker.nodes
        if ply == 0:
            worker.root_move_number = move_count
        do_move(worker, ply, move)
        extension = tt_move_extension if move == frame.tt_move else 0
        if child.position.checkers and extension == 0:
            extension = check_extension(worker, ply, depth)
        child.double_extensions += extension > 1
        child_depth = depth - 1 + extension

        if move_count == 1:
            score = -search(worker, ply + 1, child_depth, -beta, -alpha, not pv_node and not cut_node)
        else:
            reduction = 0
            if depth >= 2 and move_count > 1 + (ply == 0):
                reduction = late_move_reduction(worker, ply, depth, move_count, history, pv_node, cut_node)
            score = search_late_move(worker, ply, child_depth, reduction, alpha, beta, best, cut_node)
        if worker.stopped:
            return DRAW
        if ply == 0:
            worker.root_nodes[from_to(move)] += worker.nodes - nodes_before

        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            if pv_node:
                extend_pv(worker, ply, move)
            if ply == 0:
                worker.root_score = score
            if score >= beta:
                frame.cutoffs += 1
                break
            depth = depth_after_improvement(ply, depth, score)
        else:
            note_failure(frame, move)

    if best_move != NO_MOVE:
        update_histories(worker, ply, best_move, lesson_depth(worker, frame, depth, best))
    if move_count == 0:
        return alpha if excluded != NO_MOVE else ply - MATE if in_check else DRAW
    if excluded == NO_MOVE:
        store_result(worker, ply, depth, best_move, best, beta)
    return best


def tt_cutoff(worker: Worker, frame: Frame, depth: int, beta: int, cut_node: bool) -> bool:
    """The table does not know how near the fifty-move rule was, so near it the table is not trusted."""
    entry = frame.tt_entry
    return (
        entry.depth >= depth
        and bound_decides(entry, beta)
        and (cut_node == (entry.score >= beta) or depth > worker.margins.tt_surprise_depth)
        and frame.position.halfmove_clock < FIFTY_MOVES - 10
    )


def review_last_move(worker: Worker, ply: int, depth: int) -> int:
    """Learn from what the opponent's move did to the evaluation. Returns the depth that it deserves."""
    parent, after = frame_at(worker, ply - 1), frame_at(worker, ply).static_eval
    if parent.move == NO_MOVE or parent.static_eval == NO_SCORE or after == NO_SCORE:
        return depth
    gain = worker.margins.tempo_swing - after - parent.static_eval
    learn_from_evaluation(worker, ply - 1, gain)
    return depth_in_hindsight(worker, parent.reduction, depth, gain)


def is_root_move(worker: Worker, move: int) -> bool:
    index = 0
    while index < worker.root_move_count and worker.root_moves[index] != move:
        index += 1
    return index < worker.root_move_count


def prune_node(worker: Worker, ply: int, depth: int, beta: int, cut_node: bool) -> int:
    """A score that ends a null-window node before its moves are searched, or NO_SCORE."""
    frame = frame_at(worker, ply)
    if reverse_futility_prunes(worker, frame, depth, beta):
        store_static_eval(worker, frame, ply)
        return (frame.best_guess + beta) // 2
    if tt_probcut_prunes(worker, frame, depth, beta):
        return beta + worker.margins.probcut_tt_margin
    if should_razor(worker, frame, depth, beta - 1):
        score = quiescence_search(worker, ply, beta - 1, beta)
        if score < beta:
            return score
    if null_move_allowed(worker, ply, depth, beta):
        score = null_move_pruning(worker, ply, depth, beta, cut_node)
        if score >= beta:
            return score
    if depth >= worker.margins.probcut_depth:
        return probcut(worker, ply, depth, beta + worker.margins.probcut_margin, cut_node)
    return NO_SCORE


def null_move_pruning(worker: Worker, ply: int, depth: int, beta: int, cut_node: bool) -> int:
    """Null-move pruning: if beta holds even after a pass, it will hold after a real move."""
    reduced = null_move_search_depth(worker, frame_at(worker, ply), depth, beta)
    do_null_move(worker, ply)
    score = -search(worker, ply + 1, reduced, -beta, 1 - beta, not cut_node)
    if score < beta:
        return score
    if depth >= worker.margins.null_move_verify_depth and worker.null_move_min_ply == 0:
        # In zugzwang passing is the best move, so a deep cut-off must also hold without it.
        worker.null_move_min_ply = ply + max(3 * reduced // 4, 1)
        verified = search(worker, ply, reduced, beta - 1, beta, False)
        worker.null_move_min_ply = 0
        if verified < beta:
            return verified
    return beta if score > MAX_EVAL else score  # a win after a null move is not proven


def probcut(worker: Worker, ply: int, depth: int, raised_beta: int, cut_node: bool) -> int:
    """ProbCut: a capture that clears a raised bar in a shallow search will clear beta in a deep one."""
    frame = frame_at(worker, ply)
    if raised_beta >= MATE_BOUND or (
        frame.tt_entry.depth >= depth - 3 and frame.tt_entry.score < raised_beta
    ):
        return NO_SCORE
    start_picking(frame, True)
    while True:
        move = next_noisy(worker, frame)
        if move == NO_MOVE:
            break
        if not see_at_least(frame.position, move, raised_beta - frame.static_eval):
            continue
        do_move(worker, ply, move)
        score = -quiescence_search(worker, ply + 1, -raised_beta, 1 - raised_beta)
        if score >= raised_beta:
            score = -search(worker, ply + 1, depth - 4, -raised_beta, 1 - raised_beta, not cut_node)
        if worker.stopped:
            return DRAW
        if score >= raised_beta:
            store_tt(worker, frame, ply, max(depth - 3, 0), move, score, LOWER)
            return score
    return NO_SCORE


def singular_search(worker: Worker, ply: int, depth: int, bar: int, cut_node: bool) -> int:
    frame = frame_at(worker, ply)
    frame.excluded = frame.tt_entry.move
    score = search(worker, ply, max((depth - 1) // 2, 1), bar - 1, bar, cut_node)
    frame.excluded, frame.pv_length = NO_MOVE, 0
    return score


def singular_extension(worker: Worker, ply: int, lead: int, beta: int, pv_node: bool, cut_node: bool) -> int:
    """More plies for a move that leads all others; fewer for one that has equals."""
    frame = frame_at(worker, ply)
    if lead > 0:
        far_ahead = lead > worker.margins.double_extension and frame.double_extensions < MAX_DOUBLE_EXTENSIONS
        return 2 if far_ahead and not pv_node else 1
    return -2 if frame.tt_entry.score >= beta or cut_node else 0


def check_extension(worker: Worker, ply: int, depth: int) -> int:
    """One more ply for a safe check near the horizon, where it could push a loss out of sight."""
    frame = frame_at(worker, ply)
    near_horizon = depth <= worker.margins.check_extension_depth and ply < 2 * worker.root_depth
    return 1 if near_horizon and see_at_least(frame.position, frame.move, 0) else 0


def search_late_move(
    worker: Worker, ply: int, depth: int, reduction: int, alpha: int, beta: int, best: int, cut_node: bool
) -> int:
    """Try to show cheaply that the move just entered is no better than alpha; look closer if it is."""
    reduced = min(max(depth - reduction, 1), depth)
    frame_at(worker, ply).reduction = depth - reduced
    score = -search(worker, ply + 1, reduced, -alpha - 1, -alpha, reduced < depth or not cut_node)
    frame_at(worker, ply).reduction = 0
    if score > alpha and reduced < depth:
        depth += score > best + worker.margins.deeper_margin + 2 * depth
        depth -= score < best + depth
        if reduced < depth:
            score = -search(worker, ply + 1, depth, -alpha - 1, -alpha, not cut_node)
            if not alpha < score < beta:
                learn_from_research(worker, ply, depth, score >= beta)
    if score > alpha and beta - alpha > 1:
        score = -search(worker, ply + 1, depth, -beta, -alpha, False)
    return score


def store_result(worker: Worker, ply: int, depth: int, move: int, score: int, beta: int) -> None:
    """Store a finished node, and learn from how far the static evaluation was off."""
    frame = frame_at(worker, ply)
    position = frame.position
    bound = LOWER if score >= beta else UPPER if move == NO_MOVE else EXACT
    if bound == UPPER and ply > 0:
        move_was_unanswerable(worker, ply - 1, depth)
    if ply > 0:  # the root may have been searched with only some of its moves
        store_tt(worker, frame, ply, depth, move, score, bound)
    tactical = position.checkers != 0 or (move != NO_MOVE and is_noisy(position, move))
    if not tactical and bound & (LOWER if score > frame.static_eval else UPPER) and abs(score) <= MAX_EVAL:
        update_correction_history(worker, ply, depth, score)
