"""A position explained: its terms, its best line, and what another move would lose."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import chess

from uci_engine.core.scores import moves_to_mate
from uci_engine.engine import Engine
from uci_engine.review.factors import (
    Change,
    Factor,
    Group,
    differences,
    entry_words,
    factors,
    grouped,
    square_names,
)
from uci_engine.review.move_aims import aims_of
from uci_engine.review.move_comparison import (
    MoveComparison,
    best_line,
    compare,
    position_after,
    second_look,
    settled,
)
from uci_engine.review.move_review import MoveReview, with_reason
from uci_engine.review.opening_names import OpeningNames
from uci_engine.review.playout import Playout
from uci_engine.review.summary import verdict
from uci_engine.review.tactics import Tactic, material_tactic, tactic_of
from uci_engine.review.threat_search import Threat, find_threat, glance
from uci_engine.review.words import ending, line_words, score_words, side_name, white_view
from uci_engine.search.limits import Limits
from uci_engine.search.results import Variation

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Explanation:
    board: chess.Board
    factors: list[Factor]
    best: Variation | None  # None when there is no legal move
    review: MoveReview | None  # of the move that was asked about
    threat: Threat | None = None

    @property
    def comparison(self) -> MoveComparison | None:
        return self.review.comparison if self.review else None

    @property
    def evaluation(self) -> int:
        """The position as it stands, from White's view."""
        return sum(factor.centipawns for factor in self.factors)

    @property
    def groups(self) -> list[Group]:
        return grouped(self.factors)

    @property
    def status(self) -> str:
        mover = side_name(self.board.turn)
        if self.board.is_checkmate():
            return f"{mover} is checkmated"
        if draw := ending(self.board):
            return f"{mover} to move: {draw}"
        return f"{mover} to move" + (", in check" if self.board.is_check() else "")

    @cached_property
    def forced(self) -> Tactic | None:
        """What the side to move forces in the best line."""
        return tactic_of(self.board, self.best) if self.best and not ending(self.board) else None

    @property
    def verdict(self) -> list[str]:
        """Who stands better, by how much and why. Nothing once the game is over."""
        if not self.best or ending(self.board):
            return []
        return verdict(self.board, self.best, self.forced, self.groups)

    @property
    def advice(self) -> str | None:
        """The best move, with its point where one can be told."""
        if not self.best or ending(self.board):
            return None
        line = Playout(self.board, self.best.pv)
        move, forced = line_words(self.board, self.best.pv[:1]), self.forced
        if self.board.legal_moves.count() == 1:
            return f"The only legal move is {move}."
        if forced and forced.trade:
            return f"The best move is {forced.words}."
        if forced or moves_to_mate(self.best.value):
            return f"The best move is {move}."
        points = ["meets the threat"] if self.threat else []
        points += [aim.words for aim in aims_of(line)[:1]]
        return f"The best move is {move}" + (f", which {' and '.join(points)}." if points else ".")

    @property
    def tactic(self) -> str | None:
        """What the best line forces, for either side, with the moves."""
        board, best = self.board, self.best
        if not best or ending(board):
            return None
        if moves_to_mate(best.value):
            return f"{score_words(white_view(best))}: {line_words(board, best.pv)}."
        if draw := ending(position_after(board, best.pv)):
            return f"The best line ends in {draw}: {line_words(board, best.pv)}."
        tactic = self.forced or material_tactic(Playout(board, best.pv), 1)
        if not tactic or not tactic.trade:
            return None
        verb, moves = "wins" if self.forced else "loses", line_words(board, best.pv[: tactic.end])
        return f"{side_name(board.turn)} {verb} {tactic.trade.words}: {moves}."

    @property
    def move_title(self) -> str:
        """The compared move with its mark, as `3. Qh5?? (blunder)`."""
        assert self.review
        move, mark = line_words(self.board, self.review.comparison.played.pv[:1]), self.review.mark
        return f"{move}{mark.glyph} ({mark.name.lower()})" if mark else move

    @property
    def reason(self) -> str:
        """Why the compared move is worse than the best. Where no cause can be told, the better move."""
        assert self.review and self.review.reason and self.best
        if self.review.in_book:
            return "A known opening move."
        return self.review.reason.text or f"Better is {line_words(self.board, self.best.pv[:1])}."

    def end_changes(self) -> list[Change]:
        """How the terms change from the best line's quiet end to the move's."""
        if not self.comparison or self.comparison.is_best:
            return []
        lines = self.comparison.best, self.comparison.played
        ends = [position_after(self.board, line.pv) for line in lines]
        if any(map(ending, ends)) or any(moves_to_mate(line.value) for line in lines):
            return []  # the terms do not score a finished game
        return differences(*ends)

    def as_json(self) -> dict[str, Any]:
        return {
            "version": FORMAT_VERSION,
            "fen": self.board.fen(),
            "status": self.status,
            "evaluation": self.evaluation,
            "terms": [
                {
                    "name": entry.term.name,
                    "group": entry.term.group,
                    "color": None if entry.color is None else chess.COLOR_NAMES[entry.color],
                    "squares": square_names(entry),
                    "centipawns": entry.centipawns,
                    "text": entry_words(entry),
                }
                for factor in self.factors
                for entry in factor.entries
            ],
            "best": self._line_json(self.best) if self.best else None,
            "tactic": self.tactic,
            "move": self._move_json(self.review) if self.review else None,
            "verdict": " ".join(self.verdict) or None,
            "threat": _threat_json(self.threat) if self.threat else None,
            "advice": self.advice,
        }

    def _move_json(self, review: MoveReview) -> dict[str, Any]:
        return self._line_json(review.comparison.played) | {
            "mark": review.mark.name.lower() if review.mark else None,
            "chances_lost": round(review.comparison.loss, 4),
            "reason": self.reason,
            "changes": [{"group": group, "centipawns": change} for group, _, change in self.end_changes()],
            "kind": review.kind.label if review.mark and review.kind else None,
        }

    def _line_json(self, line: Variation) -> dict[str, Any]:
        score = line.score.white()
        return {
            "san": self.board.san(line.pv[0]),
            "line": line_words(self.board, line.pv),
            "pv": [move.uci() for move in line.pv],
            "score": {"cp": score.score(), "mate": score.mate()},
            "depth": line.depth,
        }


def _threat_json(threat: Threat) -> dict[str, Any]:
    return {
        "san": threat.board.san(threat.line[0]),
        "line": line_words(threat.board, threat.line),
        "pv": [move.uci() for move in threat.line],
        "text": threat.text,
    }


def explain(
    engine: Engine, board: chess.Board, limits: Limits, move: chess.Move | None = None
) -> Explanation:
    best = review = threat = None
    if move:
        review = with_reason(engine, board, compare(engine, board, move, limits), limits)
        if review.needs_longer_search:
            longer = second_look(limits)
            review = with_reason(engine, board, compare(engine, board, move, longer), longer)
        best = review.comparison.best
        if review.mark and not moves_to_mate(review.comparison.played.value):
            review = replace(review, in_book=OpeningNames().knows(board, move))
    elif any(board.legal_moves):
        best = settled(engine, board, best_line(engine, board, limits))
    if best and not ending(board):
        threat = find_threat(engine, board, best.value, glance(limits))
    return Explanation(board, factors(board), best, review, threat)
