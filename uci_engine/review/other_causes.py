"""A pawn that either side can leave alone at little cost. Then the move is bad for something else."""

from uci_engine.review.contrast import NOTICED_PLIES, Contrast, Reason
from uci_engine.review.mistake_kinds import Lapse
from uci_engine.review.playout import Playout
from uci_engine.search.results import Variation


def has_other_cause(lines: Contrast, found: Reason) -> bool:
    if found.lapse is Lapse.MISSED:
        return _close_second(lines, 0) is not None  # a third move does without the pawn
    return _is_punished_otherwise(lines, found.plies)


def _is_punished_otherwise(lines: Contrast, plies: int) -> bool:
    """Whether another reply does nearly as much harm, and leaves the pawn that falls in these plies."""
    played = lines.played
    ply = next((ply for ply in range(1, plies, 2) if played.prize(ply) == 1), None)
    if ply is None or played.is_answered(0):
        return False  # a pawn that is pushed to where it hangs is always worth a word
    if not (other := _close_second(lines, 1)):
        return False
    branch = Playout(lines.board, (lines.move, *other.pv)[:NOTICED_PLIES])
    return branch.taken_at(played.victims_home(ply), 0) is None


def _close_second(lines: Contrast, start: int) -> Variation | None:
    """A line of another move at this ply, if it gives up under a third of what sets the two lines apart."""
    line = lines.line_from(start)
    first, victim = line.moves[start], line.victim(start)
    others = (move for move in line.boards[start].legal_moves if move != first and move.to_square != victim)
    other = lines.probes and lines.probes.best_of(line, start, others)
    return other if other and 3 * (lines.value_from(start) - other.value) < lines.loss else None
