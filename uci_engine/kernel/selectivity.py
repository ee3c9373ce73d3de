"""Which nodes and moves deserve less effort, or none. Nothing here searches; it only decides."""

from uci_engine.kernel.exchange import EXCHANGE_VALUE, exchange_gains
from uci_engine.kernel.history import capture_history, quiet_history
from uci_engine.kernel.margins import PLY
from uci_engine.kernel.movegen import gives_direct_check
from uci_engine.kernel.moves import NO_MOVE, is_promotion
from uci_engine.kernel.picker import WINNING
from uci_engine.kernel.position import captured_kind, has_pieces, is_noisy
from uci_engine.kernel.state import REDUCTION_SIZE, Frame, Worker, frame_at
from uci_engine.kernel.table import LOWER, UPPER
from uci_engine.scores import MATE_BOUND

MAX_DOUBLE_EXTENSIONS = 8


def is_far_above(worker: Worker, frame: Frame, depth: int, beta: int) -> bool:
    """Reverse futility: so far ahead that the few plies left will not lose it all."""
    margins = worker.margins
    margin = margins.reverse_futility_per_ply * depth - margins.reverse_futility_improving * frame.improving
    return depth <= margins.reverse_futility_depth and frame.best_guess - margin >= beta


def is_far_below(worker: Worker, frame: Frame, depth: int, alpha: int) -> bool:
    """Razoring: so far behind that only a capture could help."""
    margins = worker.margins
    return depth <= margins.razor_depth and frame.best_guess + margins.razor_per_ply * depth <= alpha


def may_pass(worker: Worker, ply: int, depth: int, beta: int) -> bool:
    """Passing proves nothing where any move would hurt, which is common with only pawns left."""
    frame = frame_at(worker, ply)
    return (
        depth >= worker.margins.null_move_depth
        and frame.best_guess >= beta
        and frame_at(worker, ply - 1).move != NO_MOVE
        and ply >= worker.no_pass_before
        and has_pieces(frame.position, frame.position.turn)
        and not (frame.hint.bound == UPPER and frame.hint.score < beta)
    )


def depth_after_pass(worker: Worker, frame: Frame, depth: int, beta: int) -> int:
    margins = worker.margins
    for_lead = min((frame.best_guess - beta) // max(margins.null_move_lead_per_ply, 1), 3)
    return depth - max(margins.null_move_reduction, 1) - depth // 4 - for_lead


def may_be_singular(worker: Worker, ply: int, depth: int) -> bool:
    hint = frame_at(worker, ply).hint
    return (
        depth >= worker.margins.singular_depth
        and 0 < ply < 2 * worker.root_depth
        and hint.move != NO_MOVE
        and hint.bound & LOWER != 0
        and hint.depth >= depth - 3
        and abs(hint.score) < MATE_BOUND
    )


def move_history(worker: Worker, ply: int, move: int) -> int:
    position = frame_at(worker, ply).position
    return (
        capture_history(worker, position, move)
        if is_noisy(position, move)
        else quiet_history(worker, ply, move)
    )


def usual_reduction(worker: Worker, depth: int, number: int) -> int:
    return worker.reductions[min(depth, REDUCTION_SIZE - 1)][min(number, REDUCTION_SIZE - 1)]


def is_futile_capture(worker: Worker, frame: Frame, move: int, depth: int, alpha: int) -> bool:
    position, margins = frame.position, worker.margins
    hope = frame.static_eval + margins.capture_futility_base + margins.capture_futility_per_ply * depth
    return (
        hope + EXCHANGE_VALUE[captured_kind(position, move)] <= alpha
        and depth <= margins.futility_depth
        and not (position.checkers or is_promotion(move) or gives_direct_check(position, move))
    )


def depth_in_hindsight(worker: Worker, reduction: int, depth: int, gain: int) -> int:
    """Give a ply back to a much reduced move that proves to gain, and take another from one that loses."""
    if reduction >= worker.margins.regret_reduction and gain > 0:
        return depth + 1
    return depth - (reduction > 0 and depth > 1 and gain < -worker.margins.confirmed_reduction_gain)


def should_skip(
    worker: Worker, frame: Frame, move: int, depth: int, number: int, history: int, alpha: int
) -> bool:
    """Whether the `number`th move is not worth a search. May give up on the later quiet moves too."""
    position, margins = frame.position, worker.margins
    if number >= (margins.late_move_base + depth * depth) >> (not frame.improving):
        frame.skip_quiets = True
    if is_noisy(position, move):
        if is_futile_capture(worker, frame, move, depth, alpha):
            return True
        return frame.stage > WINNING and not exchange_gains(position, move, -margins.noisy_exchange * depth)

    reduction = usual_reduction(worker, depth, number) - history * margins.reduction_history // 1024
    likely_depth = max(depth - reduction // PLY, 0)
    if depth <= margins.history_pruning_depth and history < -margins.history_pruning_per_ply * depth:
        return True
    hope = frame.static_eval + margins.futility_base + margins.futility_per_ply * likely_depth
    if not position.checkers and likely_depth <= margins.futility_depth and hope <= alpha:
        frame.skip_quiets = True
        return not gives_direct_check(position, move)
    return not exchange_gains(position, move, -margins.quiet_exchange * likely_depth * likely_depth)


def late_move_reduction(
    worker: Worker, ply: int, depth: int, number: int, history: int, on_pv: bool, expect_cut: bool
) -> int:
    """How many plies less the move just entered gets on its first try."""
    frame, child, margins = frame_at(worker, ply), frame_at(worker, ply + 1), worker.margins
    noisy_hint = frame.hinted_move != NO_MOVE and is_noisy(frame.position, frame.hinted_move)
    reduction = usual_reduction(worker, depth, number)
    reduction += margins.reduction_off_pv * (1 - on_pv - frame.hint.was_pv)
    reduction += margins.reduction_expected_cut * expect_cut
    reduction += margins.reduction_not_improving * (not frame.improving)
    reduction += margins.reduction_noisy_hint * noisy_hint
    reduction += margins.reduction_easy_cuts * (child.cutoffs > 3)
    reduction -= margins.reduction_noisy * is_noisy(frame.position, frame.move)
    reduction -= margins.reduction_check * (child.position.checkers != 0)
    reduction -= margins.reduction_surprise * min(abs(frame.static_eval - frame.raw_eval), PLY // 8)
    reduction -= margins.reduction_history * history // 1024
    return (reduction - PLY // 2) // PLY
