"""Pruning and reductions: which nodes and moves deserve less effort, or none. Nothing here searches."""

from uci_engine.core.bitboards import KING, KNIGHT, PAWN, bit, relative_rank
from uci_engine.core.scores import MATE_BOUND, MAX_EVAL
from uci_engine.evaluation.king import MIDDLEGAME_DANGER_DIVISOR
from uci_engine.kernel.history import capture_history, quiet_history
from uci_engine.kernel.margins import PLY
from uci_engine.kernel.move_encoding import NO_MOVE, is_promotion, kind_of, origin_of, target_of
from uci_engine.kernel.move_picker import GOOD_NOISY
from uci_engine.kernel.movegen import find_threats, is_check
from uci_engine.kernel.position import captured_kind, has_pieces, is_noisy
from uci_engine.kernel.see import SEE_VALUE, see_at_least
from uci_engine.kernel.state import ATTACK_STEP, REDUCTION_SIZE, Frame, Worker, frame_at
from uci_engine.kernel.transposition import LOWER, UPPER

MAX_DOUBLE_EXTENSIONS = 8
ADVANCED_RANK = 5
IMPROVEMENT_DEPTH = 14


def attack_margin(worker: Worker, frame: Frame) -> int:
    """Room for what an attack on the king may yet bring, beyond what the evaluation gives for it."""
    danger = frame.attack * ATTACK_STEP
    return worker.margins.futility_attack * (danger * danger // MIDDLEGAME_DANGER_DIVISOR) >> 4


def is_advanced_pawn_move(frame: Frame, move: int) -> bool:
    position = frame.position
    is_pawn = kind_of(position.mailbox[origin_of(move)]) == PAWN
    return is_pawn & (relative_rank(position.turn, target_of(move)) >= ADVANCED_RANK)


def is_escape(frame: Frame, move: int) -> bool:
    """Whether a move takes a piece out of the reach of a lesser one."""
    unsafe = frame.unsafe_squares[kind_of(frame.position.mailbox[origin_of(move)])]
    return unsafe >> origin_of(move) & ~(unsafe >> target_of(move)) & 1 != 0


def is_threatened(frame: Frame) -> bool:
    """Whether a lesser man attacks one of the mover's pieces."""
    find_threats(frame)
    position, threatened = frame.position, 0
    for kind in range(KNIGHT, KING):
        threatened |= position.kinds[kind] & frame.unsafe_squares[kind]
    return threatened & position.sides[position.turn] != 0


def reverse_futility_prunes(worker: Worker, frame: Frame, depth: int, beta: int) -> bool:
    """Reverse futility: so far ahead that the few plies left will not lose it all."""
    margins = worker.margins
    margin = margins.reverse_futility_per_ply * depth - margins.reverse_futility_improving * frame.improving
    margin += margins.reverse_futility_surprise * abs(frame.static_eval - frame.raw_eval) >> 4
    spare = frame.best_guess - margin - beta
    if depth > margins.reverse_futility_depth or spare < 0:
        return False
    return spare >= margins.reverse_futility_threat or not is_threatened(frame)


def should_razor(worker: Worker, frame: Frame, depth: int, alpha: int) -> bool:
    """Razoring: so far behind that only a capture could help."""
    margins = worker.margins
    hope = frame.best_guess + margins.razor_per_ply * depth + attack_margin(worker, frame)
    return depth <= margins.razor_depth and hope <= alpha


def null_move_allowed(worker: Worker, ply: int, depth: int, beta: int) -> bool:
    """A null move proves nothing in zugzwang, which is common with only pawns left."""
    frame, margins = frame_at(worker, ply), worker.margins
    return (
        depth >= margins.null_move_depth
        and frame.best_guess >= beta
        and frame.static_eval >= beta + margins.null_move_margin - margins.null_move_margin_per_ply * depth
        and frame_at(worker, ply - 1).move != NO_MOVE
        and ply >= worker.null_move_min_ply
        and has_pieces(frame.position, frame.position.turn)
        and not tt_doubts_null_move(frame, beta)
    )


def tt_doubts_null_move(frame: Frame, beta: int) -> bool:
    """The TT may say that beta will not hold, or that it holds by taking a piece, which a pass forgoes."""
    entry = frame.tt_entry
    if entry.bound == UPPER:
        return entry.score < beta
    takes_piece = entry.move != NO_MOVE and kind_of(frame.position.mailbox[target_of(entry.move)]) > PAWN
    return entry.bound == LOWER and takes_piece


def null_move_search_depth(worker: Worker, frame: Frame, depth: int, beta: int) -> int:
    margins = worker.margins
    for_lead = min((frame.best_guess - beta) // max(margins.null_move_lead_per_ply, 1), 3)
    return depth - max(margins.null_move_reduction, 1) - depth // 3 - for_lead - frame.improving


def tt_probcut_prunes(worker: Worker, frame: Frame, depth: int, beta: int) -> bool:
    """ProbCut with no search: a shallower one has already ended far above beta."""
    entry = frame.tt_entry
    far_above = beta + worker.margins.probcut_tt_margin <= entry.score <= MAX_EVAL
    return far_above and entry.bound & LOWER != 0 and entry.depth >= depth - 4


def lacks_tt_move(worker: Worker, ply: int, depth: int) -> bool:
    """For internal iterative reduction (IIR): with no good guess at the best move, a search is slow."""
    entry, margins = frame_at(worker, ply).tt_entry, worker.margins
    is_stale = ply > 0 and entry.depth + margins.iir_stale_plies < depth
    return depth >= margins.iir_depth and (entry.move == NO_MOVE or is_stale)


def depth_after_improvement(ply: int, depth: int, score: int) -> int:
    """Once a move has raised alpha, a second is unlikely to, so the rest get a ply less."""
    return depth - (ply > 0 and 2 < depth < IMPROVEMENT_DEPTH and abs(score) < MAX_EVAL)


def singular_beta(worker: Worker, frame: Frame, depth: int, pv_node: bool) -> int:
    """The TT move is singular if no other move reaches this score."""
    margins, entry = worker.margins, frame.tt_entry
    per_16_plies = margins.singular_per_16_plies + margins.singular_tt_pv * (entry.tt_pv and not pv_node)
    return max(entry.score - per_16_plies * depth // 16, 1 - MATE_BOUND)


def may_be_singular(worker: Worker, ply: int, depth: int) -> bool:
    tt_entry = frame_at(worker, ply).tt_entry
    return (
        depth >= worker.margins.singular_depth
        and 0 < ply < 2 * worker.root_depth
        and tt_entry.move != NO_MOVE
        and tt_entry.bound & LOWER != 0
        and tt_entry.depth >= depth - 3
        and abs(tt_entry.score) < MATE_BOUND
    )


def move_history(worker: Worker, ply: int, move: int) -> int:
    position = frame_at(worker, ply).position
    return (
        capture_history(worker, position, move)
        if is_noisy(position, move)
        else quiet_history(worker, ply, move)
    )


def base_reduction(worker: Worker, depth: int, move_count: int) -> int:
    return worker.reductions[min(depth, REDUCTION_SIZE - 1)][min(move_count, REDUCTION_SIZE - 1)]


def is_futile_capture(worker: Worker, frame: Frame, move: int, depth: int, alpha: int) -> bool:
    position, margins = frame.position, worker.margins
    hope = frame.static_eval + margins.capture_futility_base + margins.capture_futility_per_ply * depth
    return (
        hope + SEE_VALUE[captured_kind(position, move)] <= alpha
        and depth <= margins.futility_depth
        and not (position.checkers or is_promotion(move) or is_check(frame, move))
    )


def depth_in_hindsight(worker: Worker, reduction: int, depth: int, gain: int) -> int:
    """Give a ply back to a much reduced move that proves to gain, and take another from one that loses."""
    if reduction >= worker.margins.regret_reduction and gain > 0:
        return depth + 1
    return depth - (reduction > 0 and depth > 1 and gain < -worker.margins.confirmed_reduction_gain)


def prune_move(
    worker: Worker, frame: Frame, move: int, depth: int, move_count: int, history: int, alpha: int
) -> bool:
    """Late move, history, futility and SEE pruning. May give up on the later quiet moves too."""
    position, margins = frame.position, worker.margins
    enough_moves = margins.late_move_base + margins.late_move_growth * depth * depth // 8
    if move_count >= enough_moves >> (not frame.improving):
        frame.skip_quiets = True  # late move pruning
    if is_noisy(position, move):
        if is_futile_capture(worker, frame, move, depth, alpha):
            return True
        most_lost = margins.noisy_see * depth + (margins.noisy_see_history * history >> 10)
        return frame.stage > GOOD_NOISY and not see_at_least(position, move, -most_lost)

    reduction = base_reduction(worker, depth, move_count) - history * margins.reduction_history // 1024
    reduction += -margins.pruning_tt_pv if frame.tt_entry.tt_pv else margins.pruning_tt_pv
    lmr_depth = max(depth - reduction // PLY, 0)
    if not (is_check(frame, move) or is_advanced_pawn_move(frame, move)):
        if depth <= margins.history_pruning_depth and history < -margins.history_pruning_per_ply * depth:
            return True
        hope = frame.static_eval + margins.futility_base + margins.futility_per_ply * lmr_depth
        hope += attack_margin(worker, frame) + (margins.futility_history * history >> 10)
        if not position.checkers and lmr_depth <= margins.futility_depth and hope <= alpha:
            frame.skip_quiets = True
            return True
    is_contested = frame.threats & (bit(origin_of(move)) | bit(target_of(move))) != 0
    return is_contested and not see_at_least(position, move, -margins.quiet_see * lmr_depth * lmr_depth)


def late_move_reduction(
    worker: Worker, ply: int, depth: int, move_count: int, history: int, pv_node: bool, cut_node: bool
) -> int:
    """Late move reduction (LMR): how many plies less the move just entered gets on its first try."""
    frame, child, margins = frame_at(worker, ply), frame_at(worker, ply + 1), worker.margins
    noisy_tt_move = frame.tt_move != NO_MOVE and is_noisy(frame.position, frame.tt_move)
    reduction = base_reduction(worker, depth, move_count)
    reduction += margins.reduction_off_pv * (1 - pv_node - frame.tt_entry.tt_pv)
    reduction += margins.reduction_cut_node * cut_node
    reduction += margins.reduction_not_improving * (not frame.improving)
    reduction += margins.reduction_noisy_tt_move * noisy_tt_move
    reduction += margins.reduction_easy_cuts * (child.cutoffs > 3)
    reduction += margins.reduction_singular_search * (frame.excluded != NO_MOVE)
    reduction -= margins.reduction_root * (ply == 0)
    reduction -= margins.reduction_noisy * is_noisy(frame.position, frame.move)
    reduction -= margins.reduction_check * (child.position.checkers != 0)
    reduction -= margins.reduction_escape * is_escape(frame, frame.move)
    reduction -= margins.reduction_advanced_pawn * is_advanced_pawn_move(frame, frame.move)
    reduction -= margins.reduction_surprise * min(abs(frame.static_eval - frame.raw_eval), PLY // 8)
    reduction -= margins.reduction_history * history // 1024
    return (reduction - PLY // 2) // PLY
