"""The transposition table.

Threads share it without locks. A torn slot can give a wrong score, which the search survives,
or a wrong move, which is why every move from here is vetted before it is played.
"""

from uci_engine.kernel.draws import FIFTY_MOVES
from uci_engine.kernel.moves import NO_MOVE
from uci_engine.kernel.state import BUCKET_SIZE, Bucket, Frame, Hint, Slot, Worker
from uci_engine.scores import INFINITE, MATE, MATE_BOUND

NO_SCORE = -INFINITE
NO_BOUND, UPPER, LOWER, EXACT = 0, 1, 2, 3
WAS_PV = 4
AGE_STEP, AGE_MASK = 8, 0xF8
HASHFULL_SAMPLE = 1000


def bucket_for(worker: Worker, key: int) -> Bucket:
    return worker.table[(key >> 33 & 0x7FFF_FFFF) * worker.bucket_count >> 31]


def check_for(key: int) -> int:
    """Bits that the choice of bucket does not use; never 0, which marks an empty slot."""
    return key & 0x7FFF_FFFF | 1


def score_to_table(score: int, ply: int) -> int:
    """A mate is stored as its distance from this position, since another line may reach it sooner."""
    if score >= MATE_BOUND:
        return min(score + ply, MATE)
    if NO_SCORE < score <= -MATE_BOUND:
        return max(score - ply, -MATE)
    return score


def probe(worker: Worker, frame: Frame, ply: int) -> None:
    """Fill in the frame's hint."""
    position, hint = frame.position, frame.hint
    bucket, check = bucket_for(worker, position.key), check_for(position.key)
    hint.move, hint.score, hint.static_eval = NO_MOVE, NO_SCORE, NO_SCORE
    hint.depth, hint.bound, hint.was_pv = 0, NO_BOUND, False
    for index in range(BUCKET_SIZE):
        slot = bucket.slots[index]
        if slot.check == check:
            hint.move, hint.score, hint.static_eval = slot.move, slot.score, slot.static_eval
            hint.depth, hint.bound, hint.was_pv = slot.depth, slot.flags & EXACT, slot.flags & WAS_PV != 0
            if abs(hint.score) >= MATE_BOUND:
                adopt_mate(hint, ply, position.halfmove_clock)
            return


def adopt_mate(hint: Hint, ply: int, halfmove_clock: int) -> None:
    plies = MATE - abs(hint.score)
    too_late = plies > FIFTY_MOVES - halfmove_clock or MATE - plies - ply < MATE_BOUND
    if hint.score == NO_SCORE or too_late:
        hint.score, hint.bound = NO_SCORE, NO_BOUND
    else:
        hint.score += -ply if hint.score > 0 else ply


def settles(hint: Hint, beta: int) -> bool:
    """Whether the hint's bound says on which side of `beta` the score lies."""
    return hint.bound & (LOWER if hint.score >= beta else UPPER) != 0


def worth_keeping(worker: Worker, slot: Slot) -> int:
    return slot.depth - ((worker.age - (slot.flags & AGE_MASK)) & AGE_MASK) // 2


def store(worker: Worker, frame: Frame, ply: int, depth: int, move: int, score: int, bound: int) -> None:
    key = frame.position.key
    bucket, check = bucket_for(worker, key), check_for(key)
    chosen, least_worth = 0, INFINITE
    for index in range(BUCKET_SIZE):
        slot = bucket.slots[index]
        if slot.check == check or slot.check == 0:
            chosen = index
            break
        worth = worth_keeping(worker, slot)
        chosen = index if worth < least_worth else chosen
        least_worth = min(worth, least_worth)

    slot = bucket.slots[chosen]
    known = slot.check == check
    if move != NO_MOVE or not known:
        slot.move = move
    if known and bound != EXACT and slot.flags & AGE_MASK == worker.age and depth + 4 < slot.depth:
        return
    slot.check, slot.score, slot.static_eval = check, score_to_table(score, ply), frame.raw_eval
    slot.depth, slot.flags = depth, bound | WAS_PV * frame.hint.was_pv | worker.age


def hashfull(worker: Worker) -> int:
    """How many slots in a thousand this search has written."""
    used = 0
    for index in range(HASHFULL_SAMPLE):
        slot = worker.table[index // BUCKET_SIZE].slots[index % BUCKET_SIZE]
        used += slot.check != 0 and slot.flags & AGE_MASK == worker.age
    return used
