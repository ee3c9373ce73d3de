"""The score scale: centipawns for the side to move, with mates at the far ends."""

MAX_PLY = 128
MATE = 32000  # mating in n plies scores MATE - n
MATE_BOUND = MATE - 2 * MAX_PLY  # scores at or beyond this are proven mates
INFINITE = MATE + 1
MAX_EVAL = 20000  # no heuristic score goes beyond this
TABLEBASE_WIN = MAX_EVAL + 2 * MAX_PLY  # reaching a won tablebase position in n plies scores n less


def moves_to_mate(score: int) -> int | None:
    """Full moves to mate, negative when being mated, or None for an ordinary score."""
    if abs(score) < MATE_BOUND:
        return None
    return (MATE - score + 1) // 2 if score > 0 else -((MATE + score) // 2)
