"""Principal variation search: alpha-beta that expects the first move to be best, and only tests the rest.

`search` returns the score for the side to move. A score at or below alpha is an upper bound, and one
at or above beta a lower bound. A mate score is only ever returned when it is proven.
"""

from uci_engine.kernel.draws import DRAW, FIFTY_MOVES, is_draw, is_plain_stalemate
from uci_engine.kernel.exchange import exchange_gains
from uci_engine.kernel.history import (
    learn_from_best_move,
    learn_from_evaluation,
    move_was_unanswerable,
    note_failure,
)
from uci_engine.kernel.judge import assess, evaluate_position, is_improving, learn_correction
from uci_engine.kernel.moves import NO_MOVE, route_of
from uci_engine.kernel.picker import next_move, next_noisy, start_picking
from uci_engine.kernel.position import has_pieces, is_noisy
from uci_engine.kernel.quiescence import quiesce
from uci_engine.kernel.selectivity import (
    MAX_DOUBLE_EXTENSIONS,
    depth_after_pass,
    depth_in_hindsight,
    is_far_above,
    is_far_below,
    late_move_reduction,
    may_be_singular,
    may_pass,
    move_history,
    should_skip,
)
from uci_engine.kernel.state import Frame, Worker, frame_at
from uci_engine.kernel.table import EXACT, LOWER, NO_SCORE, UPPER, probe, settles, store
from uci_engine.kernel.tree import enter, enter_by_passing, expect, extend_pv, must_stop
from uci_engine.records import outlined
from uci_engine.scores import INFINITE, MATE, MATE_BOUND, MAX_PLY


@outlined
def search(worker: Worker, ply: int, depth: int, alpha: int, beta: int, expect_cut: bool) -> int:
    if depth <= 0:
        return quiesce(worker, ply, alpha, beta)
    frame, child, margins = frame_at(worker, ply), frame_at(worker, ply + 1), worker.margins
    position, hint = frame.position, frame.hint
    on_pv, in_check, excluded = beta - alpha > 1, position.checkers != 0, frame.excluded
    depth = min(depth, MAX_PLY - 1)
    frame.pv_length = 0

    # Is the result known without a search?
    if ply > 0:
        if must_stop(worker) or is_draw(worker, ply) or is_plain_stalemate(frame):
            return DRAW
        if ply >= MAX_PLY - 1:
            return evaluate_position(worker, position)
        alpha, beta = max(alpha, ply - MATE), min(beta, MATE - ply - 1)
        if alpha >= beta:  # a shorter mate is already known
            return alpha
    if excluded == NO_MOVE:
        probe(worker, frame, ply)
        if not on_pv and table_decides(frame, depth, beta):
            return hint.score
        hint.was_pv |= on_pv
        hint.move = worker.root_moves[0] if ply == 0 else hint.move
        expect(worker, position, hint.move)
        assess(worker, ply)
        frame.improving = is_improving(worker, ply)
        depth = review_last_move(worker, ply, depth)
    child.killer, frame_at(worker, ply + 2).cutoffs = NO_MOVE, 0

    # Is it so clear that a cheaper search will do?
    if not on_pv and not in_check and excluded == NO_MOVE and abs(beta) < MATE_BOUND:
        score = shortcut(worker, ply, depth, beta, expect_cut)
        if score != NO_SCORE:
            return score
    if depth >= margins.unguided_depth and hint.move == NO_MOVE and (on_pv or expect_cut):
        depth -= 1  # with no move to try first this search will be slow, and the next will have one

    # Is the table's move the only good one?
    hinted_extension = 0
    if excluded == NO_MOVE and may_be_singular(worker, ply, depth):
        bar = max(hint.score - margins.singular_per_16_plies * depth // 16, 1 - MATE_BOUND)
        runner_up = search_without_hint(worker, ply, depth, bar, expect_cut)
        if beta <= bar <= runner_up < MATE_BOUND:
            return runner_up  # two moves refute the opponent's; one of them will hold
        hinted_extension = singular_extension(worker, ply, bar - runner_up, beta, on_pv, expect_cut)

    best, best_move, number = -INFINITE, NO_MOVE, 0
    may_prune = ply > 0 and has_pieces(position, position.turn)
    start_picking(frame, False)
    while True:
        move = next_move(worker, ply)
        if move == NO_MOVE:
            break
        if move == excluded or (ply == 0 and not is_root_move(worker, move)):
            continue
        number += 1
        expect(worker, position, move)
        history = move_history(worker, ply, move)
        if (
            may_prune
            and best > -MATE_BOUND
            and should_skip(worker, frame, move, depth, number, history, alpha)
        ):
            continue

        nodes_before = worker.nodes
        enter(worker, ply, move)
        extension = hinted_extension if move == frame.hinted_move else 0
        if child.position.checkers and extension == 0:
            extension = check_extension(worker, ply, depth)
        child.double_extensions += extension > 1
        child_depth = depth - 1 + extension

        if number == 1:
            score = -search(worker, ply + 1, child_depth, -beta, -alpha, not on_pv and not expect_cut)
        else:
            reduction = 0
            if depth >= 2 and number > 1 + (ply == 0):
                reduction = late_move_reduction(worker, ply, depth, number, history, on_pv, expect_cut)
            score = search_late_move(worker, ply, child_depth, reduction, alpha, beta, best, expect_cut)
        if worker.stopped:
            return DRAW
        if ply == 0:
            worker.root_nodes[route_of(move)] += worker.nodes - nodes_before

        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            if on_pv:
                extend_pv(worker, ply, move)
            if ply == 0:
                worker.root_score = score
            if score >= beta:
                frame.cutoffs += 1
                break
        else:
            note_failure(frame, move)

    if best_move != NO_MOVE:
        learn_from_best_move(worker, ply, best_move, depth)
    if number == 0:
        return alpha if excluded != NO_MOVE else ply - MATE if in_check else DRAW
    if excluded == NO_MOVE:
        remember(worker, ply, depth, best_move, best, beta)
    return best


def table_decides(frame: Frame, depth: int, beta: int) -> bool:
    """The table does not know how near the fifty-move rule was, so near it the table is not trusted."""
    deep_enough = frame.hint.depth >= depth
    return deep_enough and settles(frame.hint, beta) and frame.position.halfmove_clock < FIFTY_MOVES - 10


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


def shortcut(worker: Worker, ply: int, depth: int, beta: int, expect_cut: bool) -> int:
    """A score that ends a null-window node before its moves are searched, or NO_SCORE."""
    frame = frame_at(worker, ply)
    if is_far_above(worker, frame, depth, beta):
        return (frame.best_guess + beta) // 2
    if is_far_below(worker, frame, depth, beta - 1):
        score = quiesce(worker, ply, beta - 1, beta)
        if score < beta:
            return score
    if may_pass(worker, ply, depth, beta):
        score = search_after_pass(worker, ply, depth, beta, expect_cut)
        if score >= beta:
            return score
    if depth >= worker.margins.probcut_depth:
        return search_for_big_capture(worker, ply, depth, beta + worker.margins.probcut_margin, expect_cut)
    return NO_SCORE


def search_after_pass(worker: Worker, ply: int, depth: int, beta: int, expect_cut: bool) -> int:
    """Null move: if the opponent cannot reach beta with two moves in a row, a real move will do too."""
    reduced = depth_after_pass(worker, frame_at(worker, ply), depth, beta)
    enter_by_passing(worker, ply)
    score = -search(worker, ply + 1, reduced, -beta, 1 - beta, not expect_cut)
    if score < beta:
        return score
    if depth >= worker.margins.null_move_verify_depth and worker.no_pass_before == 0:
        # In zugzwang passing is the best move, so a deep cut-off must also hold without it.
        worker.no_pass_before = ply + max(3 * reduced // 4, 1)
        verified = search(worker, ply, reduced, beta - 1, beta, False)
        worker.no_pass_before = 0
        if verified < beta:
            return verified
    return beta if score >= MATE_BOUND else score  # a mate after a pass is not proven


def search_for_big_capture(worker: Worker, ply: int, depth: int, bar: int, expect_cut: bool) -> int:
    """ProbCut: a capture that clears a raised bar in a shallow search will clear beta in a deep one."""
    frame = frame_at(worker, ply)
    if bar >= MATE_BOUND or (frame.hint.depth >= depth - 3 and frame.hint.score < bar):
        return NO_SCORE
    start_picking(frame, True)
    while True:
        move = next_noisy(worker, frame)
        if move == NO_MOVE:
            break
        expect(worker, frame.position, move)
        if not exchange_gains(frame.position, move, bar - frame.static_eval):
            continue
        enter(worker, ply, move)
        score = -quiesce(worker, ply + 1, -bar, 1 - bar)
        if score >= bar:
            score = -search(worker, ply + 1, depth - 4, -bar, 1 - bar, not expect_cut)
        if worker.stopped:
            return DRAW
        if score >= bar:
            store(worker, frame, ply, max(depth - 3, 0), move, score, LOWER)
            return score
    return NO_SCORE


def search_without_hint(worker: Worker, ply: int, depth: int, bar: int, expect_cut: bool) -> int:
    frame = frame_at(worker, ply)
    frame.excluded = frame.hint.move
    score = search(worker, ply, max((depth - 1) // 2, 1), bar - 1, bar, expect_cut)
    frame.excluded, frame.pv_length = NO_MOVE, 0
    return score


def singular_extension(worker: Worker, ply: int, lead: int, beta: int, on_pv: bool, expect_cut: bool) -> int:
    """More plies for a move that leads all others; fewer for one that has equals."""
    frame = frame_at(worker, ply)
    if lead > 0:
        far_ahead = lead > worker.margins.double_extension and frame.double_extensions < MAX_DOUBLE_EXTENSIONS
        return 2 if far_ahead and not on_pv else 1
    return -2 if frame.hint.score >= beta or expect_cut else 0


def check_extension(worker: Worker, ply: int, depth: int) -> int:
    """One more ply for a safe check near the horizon, where it could push a loss out of sight."""
    frame = frame_at(worker, ply)
    near_horizon = depth <= worker.margins.check_extension_depth and ply < 2 * worker.root_depth
    return 1 if near_horizon and exchange_gains(frame.position, frame.move, 0) else 0


def search_late_move(
    worker: Worker, ply: int, depth: int, reduction: int, alpha: int, beta: int, best: int, expect_cut: bool
) -> int:
    """Try to show cheaply that the move just entered is no better than alpha; look closer if it is."""
    reduced = min(max(depth - reduction, 1), depth)
    frame_at(worker, ply).reduction = depth - reduced
    score = -search(worker, ply + 1, reduced, -alpha - 1, -alpha, reduced < depth or not expect_cut)
    frame_at(worker, ply).reduction = 0
    if score > alpha and reduced < depth:
        depth += score > best + worker.margins.deeper_margin + 2 * depth
        depth -= score < best + depth
        if reduced < depth:
            score = -search(worker, ply + 1, depth, -alpha - 1, -alpha, not expect_cut)
    if score > alpha and beta - alpha > 1:
        score = -search(worker, ply + 1, depth, -beta, -alpha, False)
    return score


def remember(worker: Worker, ply: int, depth: int, move: int, score: int, beta: int) -> None:
    """Store a finished node, and learn from how far the static evaluation was off."""
    frame = frame_at(worker, ply)
    position = frame.position
    bound = LOWER if score >= beta else UPPER if move == NO_MOVE else EXACT
    if bound == UPPER and ply > 0:
        move_was_unanswerable(worker, ply - 1, depth)
    if ply > 0:  # the root may have been searched with only some of its moves
        store(worker, frame, ply, depth, move, score, bound)
    tactical = position.checkers != 0 or (move != NO_MOVE and is_noisy(position, move))
    if not tactical and bound & (LOWER if score > frame.static_eval else UPPER) and abs(score) < MATE_BOUND:
        learn_correction(worker, ply, depth, score)
