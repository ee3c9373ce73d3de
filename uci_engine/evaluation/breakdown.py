"""An evaluation taken apart into its terms."""

import math
from collections import defaultdict
from dataclasses import dataclass

import chess

from uci_engine.evaluation import terms
from uci_engine.evaluation.evaluator import Evaluator
from uci_engine.evaluation.info import endgame_of, middlegame_of
from uci_engine.evaluation.king import danger_penalty
from uci_engine.evaluation.known_endings import WHOLE_LEAD
from uci_engine.evaluation.material import FULL_PHASE
from uci_engine.evaluation.scaling import FULL_SCALE
from uci_engine.evaluation.terms import TERM_AT, Term
from uci_engine.evaluation.weights import Weights

_Subject = tuple[Term, chess.Color | None, int]  # a term, the side it is about, and its squares


@dataclass(frozen=True)
class TermValue:
    """What one term is worth to White, for one side's pieces on `squares`."""

    term: Term
    color: chess.Color | None  # None for the scaling of the whole score
    squares: tuple[chess.Square, ...]
    centipawns: int


def breakdown(board: chess.Board, weights: Weights) -> list[TermValue]:
    """Entries that add up exactly to the evaluation from White's view.

    King danger is one entry for each side, because its parts do not act separately.
    """
    evaluator = Evaluator(weights)
    info = evaluator.info
    info.notes = []
    total = evaluator(board) if board.turn == chess.WHITE else -evaluator(board)

    def for_white(side: int, both: int) -> float:
        blend = middlegame_of(both) * info.phase + endgame_of(both) * (FULL_PHASE - info.phase)
        return (blend if side == chess.WHITE else -blend) / FULL_PHASE

    values: dict[_Subject, float] = defaultdict(float)
    for note in info.notes:
        if (term := TERM_AT[note.weight]).effect == "sum":
            worth = for_white(note.side, info.weights[note.weight] * note.times)
            values[term, bool(note.side), note.squares] += worth
    for color in chess.COLORS:
        king = board.kings & board.occupied_co[color]
        values[TERM_AT[terms.DANGER], color, king] = -for_white(color, danger_penalty(info.danger[color]))
    known_draws = [TERM_AT[note.weight] for note in info.notes if TERM_AT[note.weight].effect == "discount"]
    if known_draws and info.winnable != WHOLE_LEAD:
        values[known_draws[0], None, 0] = total - sum(values.values())
    elif info.scale != FULL_SCALE or abs(total - sum(values.values())) > 1:
        values[TERM_AT[terms.SCALE_PAWNS], None, 0] = total - sum(values.values())

    entries = [
        TermValue(term, color, tuple(chess.SquareSet(squares)), centipawns)
        for (term, color, squares), centipawns in _round_to_total(values, total).items()
        if centipawns
    ]
    return sorted(entries, key=lambda entry: entry.term.offset)


def _round_to_total(values: dict[_Subject, float], total: int) -> dict[_Subject, int]:
    """Round each value, then move those nearest to halfway the other way until the sum is `total`."""
    rounded = {subject: round(value) for subject, value in values.items()}
    shortfall = total - sum(rounded.values())
    step = int(math.copysign(1, shortfall))
    nearest_first = sorted(values, key=lambda subject: step * (rounded[subject] - values[subject]))
    for subject in nearest_first[: abs(shortfall)]:
        rounded[subject] += step
    return rounded
