"""What the page says of each move that the reader may try in place of a marked one."""

import re
from dataclasses import dataclass

import chess

from uci_engine.core.scores import MATE_BOUND
from uci_engine.review.attempt_reasons import attempt_reason
from uci_engine.review.contrast import SHOWN_PLIES, Reason
from uci_engine.review.mistake_kinds import Lapse
from uci_engine.review.move_comparison import MoveComparison
from uci_engine.review.move_review import MoveReview
from uci_engine.review.trades import until_rest
from uci_engine.review.words import score_words, side_name, white_view

_GOOD_FALL = 100  # centipawns; in a decided game, even a piece is worth few chances
_GOOD_LOSS = (
    0.02  # of winning chances: under half an inaccuracy's, which leaves room for a short search's error
)


@dataclass(frozen=True)
class Attempt:
    moves: tuple[chess.Move, ...]  # the move, and what punishes it
    grade: str  # "best", "good", "close" if it is neither good nor marked, or its mark's name
    why: str  # never gives the best move away


def attempts_at(board: chess.Board, review: MoveReview) -> list[Attempt]:
    """One for each legal move. `review` is that of a marked move, with its alternatives."""
    assert review.mark
    assert review.reason
    best = review.comparison.best
    played = _criticised(board, review.comparison, review.mark.name.lower(), review.reason)
    others = (_attempt(board, MoveComparison(best, line)) for line in review.alternatives)
    return [Attempt(best.pv[:1], "best", "You found it."), played, *others]


def _attempt(board: chess.Board, comparison: MoveComparison) -> Attempt:
    if not comparison.mark:
        return _unmarked(comparison)
    why = attempt_reason(board, comparison)
    # A short search mostly understates a loss, so a small one is not put down to taste here.
    mark = MoveReview(comparison, reason=why).mark or (None if comparison.is_decided else comparison.mark)
    return _criticised(board, comparison, mark.name.lower(), why) if mark else _unmarked(comparison)


def _unmarked(comparison: MoveComparison) -> Attempt:
    move = comparison.played.pv[:1]
    if comparison.misses_mate:
        return Attempt(move, "close", "It still wins, but the best move forces mate.")
    if comparison.loss < _GOOD_LOSS and comparison.best.value - comparison.played.value <= _GOOD_FALL:
        mates = comparison.played.value >= MATE_BOUND
        return Attempt(
            move, "good", "It forces mate too." if mates else "It is about as good as the best move."
        )
    if comparison.is_decided:
        leader = side_name(white_view(comparison.played) > 0)
        return Attempt(move, "close", f"{leader} stays far ahead either way, but there is a stronger move.")
    return Attempt(move, "close", "It does no great harm, but there is a stronger move.")


def _criticised(board: chess.Board, comparison: MoveComparison, grade: str, why: Reason) -> Attempt:
    best, played = comparison.best, comparison.played
    if why.text and why.lapse is Lapse.MISSED:
        hint = f" Hint: {why.kind.label}." if why.kind.is_tactical else ""
        return Attempt(played.pv[:1], grade, f"It misses something stronger.{hint}")
    if why.text and not re.search(rf"(?<!on )\b{re.escape(board.san(best.pv[0]))}(?!\w)", why.text):
        return Attempt(until_rest(board, why.line or played.pv, why.plies or SHOWN_PLIES), grade, why.text)
    score, best_score = (score_words(white_view(line)) for line in (played, best))
    text = f"The score after it is {score}; after the best move, {best_score}."
    return Attempt(until_rest(board, played.pv, SHOWN_PLIES), grade, text)
