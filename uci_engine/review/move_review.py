"""One move judged: its mark, its reason, and the lines that show it."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import chess

from uci_engine.core.scores import MATE_BOUND
from uci_engine.engine import Engine
from uci_engine.review.alternatives import alternative_lines
from uci_engine.review.contrast import SHOWN_PLIES, Reason
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.move_comparison import (
    Mark,
    MoveComparison,
    best_line,
    compare,
    second_look,
    with_quiet_ends,
)
from uci_engine.review.probes import Probes
from uci_engine.review.reasons import reason
from uci_engine.review.trades import A_PIECE, A_ROOK, until_rest
from uci_engine.review.words import score_after
from uci_engine.search.limits import Limits
from uci_engine.search.results import Variation

_MATTER_OF_TASTE = 0.075  # of winning chances; a smaller loss is marked only if it hangs more than a pawn
_HOPELESS = -500  # centipawns
_HANGING_PLIES = 3  # the move, the capture and a recapture
_PLAIN_PLIES = 6  # in a decided game, a longer line is mostly the loser's choice of how to lose


@dataclass(frozen=True)
class MoveReview:
    comparison: MoveComparison
    forced: bool = False
    reason: Reason | None = None  # for a move that is marked or misses a mate
    in_book: bool = False  # a known opening move, which is never marked
    better_line: tuple[chess.Move, ...] = field(default=(), kw_only=True)
    refutation: tuple[chess.Move, ...] = field(default=(), kw_only=True)  # from the position after the move
    alternatives: tuple[Variation, ...] = field(default=(), kw_only=True)  # of all other moves, on request

    @property
    def mark(self) -> Mark | None:
        """By the chances lost, but no milder than the reason: in a decided game few are left to lose."""
        mark = None if self.in_book else self.comparison.mark
        if not mark or not self.reason:
            return mark
        is_mated = self.comparison.played.value <= -MATE_BOUND
        if not (is_mated or _is_worth_a_mark(self.comparison, self.reason)):
            return None
        if self.reason.pawns >= A_ROOK:
            return Mark.BLUNDER
        is_grave = self.reason.pawns >= A_PIECE or is_mated
        return Mark.MISTAKE if is_grave and mark is Mark.INACCURACY else mark

    @property
    def needs_longer_search(self) -> bool:
        """A short search puts a loss off with idle moves, until it comes too late in the line to be told."""
        return self.mark is Mark.BLUNDER and self.reason is not None and not self.reason.is_proven

    @property
    def kind(self) -> Kind | None:
        return self.reason.kind if self.reason else None

    @property
    def remark(self) -> str | None:
        """As `Blunder. Allows the fork Nc7+, winning the rook.`"""
        if self.reason and self.mark:
            return f"{self.mark.name.title()}. {self.reason.text}".strip()
        return self.reason.text if self.reason and self.comparison.misses_quick_mate else None

    @property
    def value_after(self) -> int:
        """The score of the position after the move, from White's view."""
        return score_after(self.comparison.played, 1)

    def as_json(self) -> dict[str, Any]:
        why = self.reason
        return {
            "best": line_as_json(self.comparison.best),
            "played": line_as_json(self.comparison.played),
            "forced": self.forced,
            "in_book": self.in_book,
            "reason": why and _reason_as_json(why),
            "better_line": _uci(self.better_line),
            "refutation": _uci(self.refutation),
            "alternatives": [line_as_json(line) for line in self.alternatives],
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        why = stored["reason"]
        return cls(
            MoveComparison(line_from_json(stored["best"]), line_from_json(stored["played"])),
            stored["forced"],
            why and Reason(**why | {"kind": Kind[why["kind"]], "lapse": Lapse[why["lapse"]]}),
            stored["in_book"],
            better_line=_moves(stored["better_line"]),
            refutation=_moves(stored["refutation"]),
            alternatives=tuple(map(line_from_json, stored["alternatives"])),
        )


def _is_worth_a_mark(comparison: MoveComparison, why: Reason) -> bool:
    """A small loss may be the search's own taste, above all where one side is far ahead anyway."""
    loss, is_missed = comparison.loss, why.lapse is Lapse.MISSED
    is_drop = why.kind in (Kind.HANGING_PIECE, Kind.EXCHANGE) and not is_missed
    if loss >= Mark.BLUNDER.least_loss:
        return True
    is_ending = why.kind in (Kind.ENDING, Kind.PASSED_PAWN) and comparison.best.value > _HOPELESS
    if not comparison.is_decided or is_ending:
        is_given_up = is_drop or (bool(why.text) and not why.is_proven)
        least = _MATTER_OF_TASTE if is_given_up else Mark.MISTAKE.least_loss
        return loss >= least or (is_drop and why.pawns > 1)
    if why.plies <= _HANGING_PLIES and why.pawns >= (A_ROOK if is_missed else A_PIECE):
        # A piece that is sold may hold out as long as the better move does.
        is_sold = not is_missed and (why.plies == _HANGING_PLIES or why.kind is Kind.EXCHANGE)
        is_over = comparison.best.value <= _HOPELESS or comparison.played.value >= -_HOPELESS
        least = _MATTER_OF_TASTE if is_sold or is_over else Mark.INACCURACY.least_loss
        return comparison.damped_loss >= least
    is_short_tactic = not is_missed and why.pawns > 1 and why.plies <= _PLAIN_PLIES
    return is_short_tactic and loss >= Mark.MISTAKE.least_loss and comparison.damped_loss >= _MATTER_OF_TASTE


def review_move(
    engine: Engine,
    board: chess.Board,
    move: chess.Move,
    limits: Limits,
    in_book: bool = False,
    with_alternatives: bool = False,
) -> MoveReview:
    if in_book and (line := best_line(engine, board, limits, move)).value > -MATE_BOUND:
        forced = board.legal_moves.count() == 1
        return MoveReview(MoveComparison(line, line), forced, in_book=True)  # else it is a named fool's mate
    alternative_limits = limits if with_alternatives else None
    review = _judged(engine, board, move, limits, alternative_limits)
    if review.needs_longer_search:
        return _judged(engine, board, move, second_look(limits), alternative_limits)
    return review


def _judged(
    engine: Engine, board: chess.Board, move: chess.Move, limits: Limits, alternative_limits: Limits | None
) -> MoveReview:
    forced = board.legal_moves.count() == 1
    comparison = compare(engine, board, move, limits)
    if not (comparison.mark or comparison.misses_quick_mate):
        return MoveReview(comparison, forced)
    others: tuple[Variation, ...] = ()
    if alternative_limits and comparison.mark:  # first, while the table still holds the comparison's searches
        others = alternative_lines(engine, board, comparison, alternative_limits)
    review = with_reason(engine, board, comparison, limits)
    if not review.remark:
        return MoveReview(comparison, forced, review.reason)
    return replace(review, alternatives=others)


def with_reason(engine: Engine, board: chess.Board, comparison: MoveComparison, limits: Limits) -> MoveReview:
    comparison = with_quiet_ends(engine, board, comparison)
    why = reason(board, comparison, Probes(engine, board, comparison.best.value, limits))
    is_missed = why.lapse is Lapse.MISSED
    best, played = comparison.best, comparison.played
    if why.line:
        best, played = (
            (replace(best, pv=why.line), played) if is_missed else (best, replace(played, pv=why.line))
        )
        comparison, why = MoveComparison(best, played), replace(why, line=())
    return MoveReview(
        comparison,
        board.legal_moves.count() == 1,
        why,
        better_line=until_rest(board, best.pv, max(why.plies * is_missed, SHOWN_PLIES)),
        refutation=() if is_missed else until_rest(board, played.pv, why.plies)[1:],
    )


def _reason_as_json(why: Reason) -> dict[str, Any]:
    """Without its line, which the comparison holds."""
    stored = {name: value for name, value in vars(why).items() if name != "line"}
    return stored | {"kind": why.kind.name, "lapse": why.lapse.name}


def line_as_json(line: Variation) -> dict[str, Any]:
    return vars(line) | {"pv": _uci(line.pv)}


def line_from_json(stored: dict[str, Any]) -> Variation:
    return Variation(_moves(stored["pv"]), stored["value"], stored["turn"], stored["depth"], stored["bound"])


def _uci(moves: tuple[chess.Move, ...]) -> str:
    return " ".join(move.uci() for move in moves)


def _moves(text: str) -> tuple[chess.Move, ...]:
    return tuple(map(chess.Move.from_uci, text.split()))
