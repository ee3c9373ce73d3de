"""History: which moves have caused cut-offs, so that they are tried early and reduced less."""

from uci_engine.core.structs import inlined
from uci_engine.kernel.move_encoding import from_to, origin_of, target_of
from uci_engine.kernel.position import captured_kind, is_noisy, piece_and_target
from uci_engine.kernel.state import MAX_TRIED, Frame, Position, Worker, frame_at

MAX_HISTORY = 1 << 14
MAX_LESSON = 100  # centipawns


def with_gravity(value: int, bonus: int, limit: int) -> int:
    """History gravity: add `bonus`, less the nearer the value is to the limit, so that old lessons fade."""
    bonus = min(max(bonus, -limit), limit)
    return value + bonus - (value * abs(bonus) + limit // 2) // limit


def threat_index(frame: Frame, move: int) -> int:
    """Fleeing from an attack and walking into one are different moves, though the squares are the same."""
    return (frame.threats >> origin_of(move) & 1) * 2 + (frame.threats >> target_of(move) & 1)


@inlined
def quiet_history(worker: Worker, ply: int, move: int) -> int:
    frame, continuation = frame_at(worker, ply), worker.history.continuation
    slot = piece_and_target(frame.position, move)
    return (
        worker.history.quiet[frame.position.turn][threat_index(frame, move)][from_to(move)]
        + continuation[frame_at(worker, ply - 1).move_slot][slot]
        + continuation[frame_at(worker, ply - 2).move_slot][slot]
        + continuation[frame_at(worker, ply - 4).move_slot][slot] // 2
    )


def capture_history(worker: Worker, position: Position, move: int) -> int:
    return worker.history.capture[piece_and_target(position, move)][captured_kind(position, move)]


def update_continuation(worker: Worker, earlier_ply: int, slot: int, bonus: int) -> None:
    earlier = frame_at(worker, earlier_ply).move_slot
    if earlier:
        row = worker.history.continuation[earlier]
        row[slot] = with_gravity(row[slot], bonus, MAX_HISTORY)


def update_continuations(worker: Worker, ply: int, slot: int, bonus: int) -> None:
    update_continuation(worker, ply - 1, slot, bonus)
    update_continuation(worker, ply - 2, slot, bonus)
    update_continuation(worker, ply - 4, slot, bonus)


def update_butterfly(worker: Worker, frame: Frame, move: int, bonus: int) -> None:
    by_route = worker.history.quiet[frame.position.turn][threat_index(frame, move)]
    by_route[from_to(move)] = with_gravity(by_route[from_to(move)], bonus, MAX_HISTORY)


def update_history(worker: Worker, ply: int, move: int, bonus: int) -> None:
    frame = frame_at(worker, ply)
    position = frame.position
    slot = piece_and_target(position, move)
    if is_noisy(position, move):
        by_victim, victim = worker.history.capture[slot], captured_kind(position, move)
        by_victim[victim] = with_gravity(by_victim[victim], bonus, MAX_HISTORY)
        return
    update_butterfly(worker, frame, move, bonus)
    update_continuations(worker, ply, slot, bonus)


def history_bonus(worker: Worker, depth: int) -> int:
    return min(worker.margins.history_per_ply * (2 * depth - 1) // 2, worker.margins.history_most)


def lesson_depth(worker: Worker, frame: Frame, depth: int, score: int) -> int:
    """A move that finds what the static evaluation missed is remembered as if it were searched deeper."""
    surprised = not frame.position.checkers and score > frame.static_eval + worker.margins.history_surprise
    return depth + 2 * surprised


def note_failure(frame: Frame, move: int) -> None:
    if frame.tried_count < MAX_TRIED:
        frame.tried[frame.tried_count] = move
        frame.tried_count += 1


def update_histories(worker: Worker, ply: int, move: int, depth: int) -> None:
    """Reward the move that proved best, and penalise those that were tried in vain."""
    frame = frame_at(worker, ply)
    bonus, quiet = history_bonus(worker, depth), not is_noisy(frame.position, move)
    if quiet:
        frame.killer = move
    update_history(worker, ply, move, bonus)
    for index in range(frame.tried_count):
        if quiet or is_noisy(frame.position, frame.tried[index]):
            malus = bonus * worker.margins.history_malus // (16 + index * worker.margins.history_malus_decay)
            update_history(worker, ply, frame.tried[index], -malus)


def learn_from_research(worker: Worker, ply: int, depth: int, held: bool) -> None:
    """A reduced quiet move beat alpha. Learn whether that held when it was searched again in full."""
    frame, bonus = frame_at(worker, ply), history_bonus(worker, depth)
    if not is_noisy(frame.position, frame.move):
        update_continuations(worker, ply, frame.move_slot, bonus if held else -bonus)


def move_was_unanswerable(worker: Worker, ply: int, depth: int) -> None:
    """Reward a quiet move after which every reply failed, even if its own node goes on without a cut-off."""
    frame = frame_at(worker, ply)
    if (
        frame.move_slot
        and depth >= worker.margins.unanswerable_depth
        and not is_noisy(frame.position, frame.move)
    ):
        update_history(worker, ply, frame.move, history_bonus(worker, depth) // 2)


def learn_from_evaluation(worker: Worker, ply: int, gain: int) -> None:
    """A quiet move that raised the static evaluation deserves an early try, even if it is never the best."""
    frame = frame_at(worker, ply)
    if not is_noisy(frame.position, frame.move):
        bonus = min(max(gain, -MAX_LESSON), MAX_LESSON) * worker.margins.history_per_centipawn
        update_butterfly(worker, frame, frame.move, bonus)
