"""The static evaluation as the search sees it: cached, and adjusted by the correction history."""

from typing import Annotated

from uci_engine.core.bitboards import BLACK, WHITE
from uci_engine.core.scores import MAX_EVAL
from uci_engine.core.structs import Array, Int16, inlined, outlined
from uci_engine.evaluation.info import king_square, middlegame_of
from uci_engine.evaluation.pawns import pawn_structure
from uci_engine.evaluation.shelter import shelter
from uci_engine.evaluation.total import complete_evaluation, evaluate_known_win, is_known_win
from uci_engine.kernel.history import with_gravity
from uci_engine.kernel.intrinsics import call_address, prefetch
from uci_engine.kernel.state import (
    ATTACK_STEP,
    CORRECTION_SIZE,
    MAX_ATTACK,
    PAWN_CACHE_SIZE,
    PawnEntry,
    Position,
    Worker,
    frame_at,
)
from uci_engine.kernel.transposition import NO_SCORE, bound_decides

NO_SQUARE = -1
MAX_CORRECTION = 1024


@outlined
def fill_pawn_entry(worker: Worker, position: Position, entry: PawnEntry) -> None:
    info = worker.info
    info.passed = 0
    entry.score = pawn_structure(info, position, WHITE) - pawn_structure(info, position, BLACK)
    entry.key, entry.passed = ~position.pawn_key, info.passed
    entry.king[WHITE] = entry.king[BLACK] = NO_SQUARE


@inlined
def cached_shelter(worker: Worker, position: Position, entry: PawnEntry, side: int) -> int:
    if entry.king[side] != king_square(position, side):
        entry.king[side] = king_square(position, side)
        entry.shelter[side] = shelter(worker.info, position, side)
        entry.danger[side] = worker.info.danger[side]
    worker.info.danger[side] = entry.danger[side]
    return entry.shelter[side]


def pawn_entry(worker: Worker, position: Position) -> PawnEntry:
    return worker.pawn_cache[position.pawn_key & (PAWN_CACHE_SIZE - 1)]


@outlined
def evaluate_position(worker: Worker, position: Position) -> int:
    """The same value as `evaluation.total.evaluate`, sooner."""
    if is_known_win(position):
        return evaluate_known_win(worker.info, position)
    entry = pawn_entry(worker, position)
    if entry.key != ~position.pawn_key:  # inverted, as an empty entry must not pass for "no pawns"
        fill_pawn_entry(worker, position, entry)
    worker.info.passed = entry.passed
    shelters = cached_shelter(worker, position, entry, WHITE) - cached_shelter(worker, position, entry, BLACK)
    return complete_evaluation(worker.info, position, position.placement + entry.score + shelters)


@inlined
def raw_eval(worker: Worker, ply: int) -> int:
    """Our evaluation, or else the user's heuristic, with nothing of ours mixed in."""
    if worker.heuristic:
        return min(max(call_address(worker.heuristic, worker, ply), -MAX_EVAL), MAX_EVAL)
    return evaluate_position(worker, frame_at(worker, ply).position)


def attack_just_evaluated(worker: Worker, side: int) -> int:
    """How strongly `side` attacks the enemy king. A user's heuristic does not say."""
    danger = 0 if worker.heuristic else max(middlegame_of(worker.info.danger[side ^ 1]), 0)
    return min(danger // ATTACK_STEP, MAX_ATTACK)


def prefetch_static_eval(worker: Worker, ply: int) -> None:
    position, history, mask = frame_at(worker, ply).position, worker.history, CORRECTION_SIZE - 1
    prefetch(pawn_entry(worker, position))
    prefetch(history.pawn_correction[position.pawn_key & mask])
    prefetch(history.piece_correction[WHITE][position.piece_keys[WHITE] & mask])
    prefetch(history.piece_correction[BLACK][position.piece_keys[BLACK] & mask])
    prefetch(history.move_correction[move_pair_index(worker, ply)])
    prefetch(history.last_move_correction[last_move_index(worker, ply)])


def last_move_index(worker: Worker, ply: int) -> int:
    """What the move did to the key, which tells its piece, both its squares and its victim."""
    change = frame_at(worker, ply).position.key ^ frame_at(worker, ply - 1).position.key
    return change & (CORRECTION_SIZE - 1)


def move_pair_index(worker: Worker, ply: int) -> int:
    return (frame_at(worker, ply - 1).move_slot + frame_at(worker, ply - 2).move_slot * 907) & (
        CORRECTION_SIZE - 1
    )


def correction(worker: Worker, ply: int) -> int:
    """By how much searches beat the evaluation, given these pawns, these pieces or these last moves."""
    position, history, margins = frame_at(worker, ply).position, worker.history, worker.margins
    side, mask = position.turn, CORRECTION_SIZE - 1
    by_pawns = history.pawn_correction[position.pawn_key & mask][side]
    by_pieces = history.piece_correction[WHITE][position.piece_keys[WHITE] & mask][side]
    by_pieces += history.piece_correction[BLACK][position.piece_keys[BLACK] & mask][side]
    by_moves = history.move_correction[move_pair_index(worker, ply)][side]
    by_last_move = history.last_move_correction[last_move_index(worker, ply)][side]
    total = by_pawns * margins.correction_pawns + by_pieces * margins.correction_pieces
    total += by_moves * margins.correction_moves + by_last_move * margins.correction_last_move
    return (total + 256) >> 9


def correct(by_side: Annotated[list[int], Array(Int16, 2)], side: int, bonus: int) -> None:
    by_side[side] = with_gravity(by_side[side], bonus, MAX_CORRECTION)


def update_correction_history(worker: Worker, ply: int, depth: int, score: int) -> None:
    frame, history = frame_at(worker, ply), worker.history
    position = frame.position
    side, mask = position.turn, CORRECTION_SIZE - 1
    error = ((score - frame.static_eval) * depth * 9 + 32) >> 6
    bonus = min(max(error, -MAX_CORRECTION // 4), MAX_CORRECTION // 4)
    correct(history.pawn_correction[position.pawn_key & mask], side, bonus)
    correct(history.piece_correction[WHITE][position.piece_keys[WHITE] & mask], side, bonus)
    correct(history.piece_correction[BLACK][position.piece_keys[BLACK] & mask], side, bonus)
    correct(history.move_correction[move_pair_index(worker, ply)], side, bonus)
    correct(history.last_move_correction[last_move_index(worker, ply)], side, bonus)


@inlined
def set_static_eval(worker: Worker, ply: int) -> None:
    """Fill in the frame's evaluations. In check there are none, as the position is far from quiet."""
    frame = frame_at(worker, ply)
    position, tt_entry = frame.position, frame.tt_entry
    if position.checkers:
        frame.raw_eval = frame.static_eval = frame.best_guess = NO_SCORE
        frame.attack = 0
        return
    if tt_entry.static_eval != NO_SCORE:
        frame.raw_eval, frame.attack = tt_entry.static_eval, tt_entry.attack
    else:
        frame.raw_eval = raw_eval(worker, ply)
        frame.attack = attack_just_evaluated(worker, position.turn)
    # A lead fades as the fifty-move rule draws near, which urges progress.
    faded = (frame.raw_eval * max(1024 - worker.margins.fade * position.halfmove_clock, 0) + 512) >> 10
    frame.static_eval = frame.best_guess = min(max(faded + correction(worker, ply), -MAX_EVAL), MAX_EVAL)
    if bound_decides(tt_entry, frame.static_eval) and abs(tt_entry.score) <= MAX_EVAL:
        frame.best_guess = tt_entry.score


def is_improving(worker: Worker, ply: int) -> bool:
    """Whether the mover stands better than on the last turn, which makes a cut-off likelier."""
    earlier = frame_at(worker, ply - 2).static_eval
    if earlier == NO_SCORE:
        earlier = frame_at(worker, ply - 4).static_eval
    return frame_at(worker, ply).static_eval > earlier
