"""The transposition table (TT).

Threads share it without locks. A torn slot can give a wrong score, which the search survives,
or a wrong move, which is why every move from here is vetted before it is played.
"""

from uci_engine.core.scores import INFINITE, MATE, MATE_BOUND, MAX_EVAL
from uci_engine.core.structs import inlined
from uci_engine.kernel.draws import FIFTY_MOVES
from uci_engine.kernel.intrinsics import prefetch
from uci_engine.kernel.move_encoding import NO_MOVE
from uci_engine.kernel.position import likely_key_after
from uci_engine.kernel.state import BUCKET_SIZE, MAX_ATTACK, Bucket, Frame, Position, TTEntry, TTSlot, Worker

NO_SCORE = -INFINITE
NO_BOUND, UPPER, LOWER, EXACT = 0, 1, 2, 3
TT_PV = 4
AGE_STEP, AGE_MASK = 8, 0xF8
ATTACK_BITS = MAX_ATTACK
HASHFULL_SAMPLE = 1000


def bucket_for(worker: Worker, key: int) -> Bucket:
    return worker.table[(key >> 33 & 0x7FFF_FFFF) * worker.bucket_count >> 31]


def check_for(key: int) -> int:
    """Bits that the choice of bucket does not use; never 0, which marks an empty slot."""
    return key & 0x7FFF_FFF0 | 0x10


def score_to_tt(score: int, ply: int) -> int:
    """A proven win is stored as its distance from this position, since another line may reach it sooner."""
    if score > MAX_EVAL:
        return min(score + ply, MATE)
    if NO_SCORE < score < -MAX_EVAL:
        return max(score - ply, -MATE)
    return score


def prefetch_tt(worker: Worker, position: Position, move: int) -> None:
    """Start fetching a move's bucket from memory, which takes as long as a fifth of a node."""
    prefetch(bucket_for(worker, likely_key_after(position, move)))


@inlined
def probe_tt(worker: Worker, frame: Frame, ply: int) -> None:
    """Fill in the frame's TT entry."""
    position, tt_entry = frame.position, frame.tt_entry
    bucket, check = bucket_for(worker, position.key), check_for(position.key)
    tt_entry.move, tt_entry.score, tt_entry.static_eval = NO_MOVE, NO_SCORE, NO_SCORE
    tt_entry.depth, tt_entry.bound, tt_entry.tt_pv = 0, NO_BOUND, False
    for index in range(BUCKET_SIZE):
        slot = bucket.slots[index]
        if slot.check & ~ATTACK_BITS == check:
            tt_entry.attack = slot.check & ATTACK_BITS
            tt_entry.move, tt_entry.score, tt_entry.static_eval = slot.move, slot.score, slot.static_eval
            tt_entry.depth, tt_entry.bound, tt_entry.tt_pv = (
                slot.depth,
                slot.flags & EXACT,
                slot.flags & TT_PV != 0,
            )
            if abs(tt_entry.score) > MAX_EVAL:
                adopt_win(tt_entry, ply, position.halfmove_clock)
            return


def adopt_win(tt_entry: TTEntry, ply: int, halfmove_clock: int) -> None:
    plies = MATE - abs(tt_entry.score)
    too_late = plies > FIFTY_MOVES - halfmove_clock or MATE - plies - ply < MATE_BOUND
    if tt_entry.score == NO_SCORE or (too_late and abs(tt_entry.score) >= MATE_BOUND):
        tt_entry.score, tt_entry.bound = NO_SCORE, NO_BOUND
    else:
        tt_entry.score += -ply if tt_entry.score > 0 else ply


def bound_decides(tt_entry: TTEntry, beta: int) -> bool:
    """Whether the entry's bound says on which side of `beta` the score lies."""
    return tt_entry.bound & (LOWER if tt_entry.score >= beta else UPPER) != 0


def worth_keeping(worker: Worker, slot: TTSlot) -> int:
    return slot.depth - ((worker.age - (slot.flags & AGE_MASK)) & AGE_MASK) // 2


def store_tt(worker: Worker, frame: Frame, ply: int, depth: int, move: int, score: int, bound: int) -> None:
    key = frame.position.key
    bucket, check = bucket_for(worker, key), check_for(key)
    chosen, least_worth = 0, INFINITE
    for index in range(BUCKET_SIZE):
        slot = bucket.slots[index]
        if slot.check & ~ATTACK_BITS == check or slot.check == 0:
            chosen = index
            break
        worth = worth_keeping(worker, slot)
        chosen = index if worth < least_worth else chosen
        least_worth = min(worth, least_worth)

    slot = bucket.slots[chosen]
    known = slot.check & ~ATTACK_BITS == check
    if move != NO_MOVE or not known:
        slot.move = move
    if known and bound != EXACT and slot.flags & AGE_MASK == worker.age and depth + 4 < slot.depth:
        return
    slot.check, slot.score, slot.static_eval = check | frame.attack, score_to_tt(score, ply), frame.raw_eval
    slot.depth, slot.flags = depth, bound | TT_PV * frame.tt_entry.tt_pv | worker.age


def store_static_eval(worker: Worker, frame: Frame, ply: int) -> None:
    """Keep the evaluation of a node that ends with no search, as the next iteration will want it again."""
    if frame.tt_entry.static_eval == NO_SCORE and frame.raw_eval != NO_SCORE:
        store_tt(worker, frame, ply, 0, NO_MOVE, NO_SCORE, NO_BOUND)


def hashfull(worker: Worker) -> int:
    """How many slots in a thousand this search has written."""
    used = 0
    for index in range(HASHFULL_SAMPLE):
        slot = worker.table[index // BUCKET_SIZE].slots[index % BUCKET_SIZE]
        used += slot.check != 0 and slot.flags & AGE_MASK == worker.age
    return used
