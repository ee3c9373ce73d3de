"""Hands out a node's legal moves, likeliest first, generating each sort only when it is reached."""

from uci_engine.core.bitboards import (
    QUEEN,
)
from uci_engine.core.structs import inlined
from uci_engine.kernel.history import capture_history, quiet_history
from uci_engine.kernel.intrinsics import LANES, greatest
from uci_engine.kernel.move_encoding import NO_MOVE, is_promotion, kind_of, origin_of, style_of, target_of
from uci_engine.kernel.movegen import (
    add_noisy_moves,
    add_quiet_moves,
    find_checking_squares,
    find_pins_and_checks,
    find_threats,
    is_check,
    is_legal,
    is_pseudo_legal,
    list_quiet_checks,
)
from uci_engine.kernel.position import captured_kind, is_noisy
from uci_engine.kernel.see import SEE_VALUE, see_at_least
from uci_engine.kernel.state import Frame, Worker, frame_at
from uci_engine.kernel.transposition import prefetch_tt

TT_MOVE, GENERATE_NOISY, GOOD_NOISY, KILLER, GENERATE_QUIET, QUIET, QUIET_CHECKS, BAD_NOISY = range(8)
INDEX_BITS = 10
INDEX_MASK = (1 << INDEX_BITS) - 1
TAKEN = -(1 << 31)  # the rank of a move that has been handed out
VICTIM_WEIGHT = 13
CHECK_BONUS = 14000
ESCAPE_BONUS = 12000


def start_picking(frame: Frame, skip_quiets: bool) -> None:
    position, tt_move = frame.position, frame.tt_entry.move
    find_pins_and_checks(frame)
    usable = tt_move != NO_MOVE and is_pseudo_legal(position, tt_move) and is_legal(frame, tt_move)
    frame.tt_move = tt_move if usable and (not skip_quiets or is_noisy(position, tt_move)) else NO_MOVE
    frame.stage, frame.skip_quiets, frame.tried_count = TT_MOVE, skip_quiets, 0
    frame.spare_checks = not (skip_quiets or position.checkers)
    if not skip_quiets:
        find_threats(frame)
        find_checking_squares(frame)


def score_noisy_moves(worker: Worker, frame: Frame) -> None:
    for index in range(frame.count):
        move = frame.moves[index]
        prefetch_tt(worker, frame.position, move)
        gain = SEE_VALUE[captured_kind(frame.position, move)]
        if is_promotion(move):
            gain += SEE_VALUE[QUEEN] if style_of(move) == QUEEN else -SEE_VALUE[QUEEN]
        score = gain * VICTIM_WEIGHT + capture_history(worker, frame.position, move)
        frame.ranks[index] = score << INDEX_BITS | index
    finish_scoring(frame)


def score_quiet_moves(worker: Worker, ply: int) -> None:
    """By history, favouring safe checks and moves out of the reach of a lesser piece."""
    frame = frame_at(worker, ply)
    position, unsafe = frame.position, frame.unsafe_squares
    for index in range(frame.count):
        move = frame.moves[index]
        origin, target = origin_of(move), target_of(move)
        kind = kind_of(position.mailbox[origin])
        score = quiet_history(worker, ply, move)
        if is_check(frame, move) and (not frame.threats >> target & 1 or see_at_least(position, move, 0)):
            score += CHECK_BONUS
        score += ESCAPE_BONUS * ((unsafe[kind] >> origin & 1) - (unsafe[kind] >> target & 1))
        frame.ranks[index] = score << INDEX_BITS | index
    finish_scoring(frame)


@inlined
def pick_best(frame: Frame) -> int:
    """Hand out the best move left. Few are ever needed, so this beats sorting."""
    index = greatest(frame.ranks, frame.count) & INDEX_MASK
    frame.ranks[index] = TAKEN
    frame.left -= 1
    return frame.moves[index]


@inlined
def finish_scoring(frame: Frame) -> None:
    frame.left = frame.count
    for lane in range(LANES):
        frame.ranks[frame.count + lane] = TAKEN


def next_noisy(worker: Worker, frame: Frame) -> int:
    """The TT move, then the captures and promotions by rank, whether they win or lose."""
    if frame.stage == TT_MOVE:
        frame.stage = GENERATE_NOISY
        if frame.tt_move != NO_MOVE:
            return frame.tt_move
    if frame.stage == GENERATE_NOISY:
        frame.stage, frame.bad_noisy_count = GOOD_NOISY, 0
        frame.count = add_noisy_moves(frame, 0)
        score_noisy_moves(worker, frame)
    while frame.left:
        move = pick_best(frame)
        if move != frame.tt_move and is_legal(frame, move):
            return move
    return NO_MOVE


def is_worth_a_try(frame: Frame, killer: int) -> bool:
    position = frame.position
    if killer == NO_MOVE or killer == frame.tt_move:
        return False
    if frame.skip_quiets and not (frame.spare_checks and is_check(frame, killer)):
        return False
    return not is_noisy(position, killer) and is_pseudo_legal(position, killer) and is_legal(frame, killer)


def drop_all_but_checks(frame: Frame) -> None:
    for index in range(frame.count):
        is_dropped = (frame.ranks[index] != TAKEN) & (not is_check(frame, frame.moves[index]))
        frame.ranks[index] = TAKEN if is_dropped else frame.ranks[index]
        frame.left -= is_dropped


def next_move(worker: Worker, ply: int) -> int:
    """Each legal move exactly once, then NO_MOVE. Setting `skip_quiets` drops the quiet ones left.

    It spares direct checks, since after a sacrifice every quiet move looks futile, even the mate.
    """
    frame = frame_at(worker, ply)
    position = frame.position
    while frame.stage <= GOOD_NOISY:
        move = next_noisy(worker, frame)
        if move == NO_MOVE:
            frame.stage = KILLER
        elif move == frame.tt_move or is_good_noisy(worker, frame, move):
            return move
        else:
            frame.bad_noisy[frame.bad_noisy_count] = move
            frame.bad_noisy_count += 1

    if frame.stage == KILLER:
        frame.stage, move = GENERATE_QUIET, frame.killer
        prefetch_tt(worker, position, move)
        if is_worth_a_try(frame, move):
            return move
    if frame.stage == GENERATE_QUIET:
        frame.stage = QUIET_CHECKS if frame.skip_quiets else QUIET
        if frame.spare_checks or not frame.skip_quiets:
            frame.count = list_quiet_checks(frame) if frame.skip_quiets else add_quiet_moves(frame, 0)
            score_quiet_moves(worker, ply)
    if frame.stage == QUIET and frame.skip_quiets:
        frame.stage = QUIET_CHECKS
        if frame.spare_checks:
            drop_all_but_checks(frame)
        else:
            frame.left = 0
    if frame.stage < BAD_NOISY:
        while frame.left:
            move = pick_best(frame)
            prefetch_tt(worker, position, move)
            if move != frame.tt_move and move != frame.killer and is_legal(frame, move):
                return move
        frame.stage, frame.bad_noisy_given = BAD_NOISY, 0

    if frame.bad_noisy_given == frame.bad_noisy_count:
        return NO_MOVE
    frame.bad_noisy_given += 1
    return frame.bad_noisy[frame.bad_noisy_given - 1]


def is_good_noisy(worker: Worker, frame: Frame, move: int) -> bool:
    if is_promotion(move) and style_of(move) != QUEEN:
        return False
    return see_at_least(frame.position, move, -40 - capture_history(worker, frame.position, move) // 64)
