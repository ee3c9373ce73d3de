"""A position explained: its terms, its best line, and what another move would lose."""

from dataclasses import dataclass
from typing import Any

import chess

from uci_engine.core.scores import moves_to_mate
from uci_engine.engine import Engine
from uci_engine.review import reasons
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
from uci_engine.review.move_comparison import (
    MoveComparison,
    best_line,
    compare,
    position_after,
    settled,
    with_quiet_ends,
)
from uci_engine.review.summary import summary
from uci_engine.review.words import ending, line_words, side_name
from uci_engine.search.limits import Limits
from uci_engine.search.results import Variation

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Explanation:
    board: chess.Board
    factors: list[Factor]
    best: Variation | None  # None when there is no legal move
    comparison: MoveComparison | None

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

    @property
    def tactic(self) -> str | None:
        return reasons.tactic(self.board, self.best) if self.best and not ending(self.board) else None

    @property
    def summary(self) -> list[str]:
        """What counts most. Nothing does once the game is over or a mate is in sight."""
        is_decided = ending(self.board) or (self.best and moves_to_mate(self.best.value))
        return [] if is_decided else summary(self.groups)

    @property
    def move_title(self) -> str:
        """The compared move with its mark, as `3. Qh5?? (blunder)`."""
        assert self.comparison
        move, mark = line_words(self.board, self.comparison.played.pv[:1]), self.comparison.mark
        return f"{move}{mark.glyph} ({mark.name.lower()})" if mark else move

    @property
    def reason(self) -> str:
        assert self.comparison
        return reasons.reason(self.board, self.comparison)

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
            "move": self._move_json(self.comparison) if self.comparison else None,
        }

    def _move_json(self, comparison: MoveComparison) -> dict[str, Any]:
        return self._line_json(comparison.played) | {
            "mark": comparison.mark.name.lower() if comparison.mark else None,
            "chances_lost": round(comparison.loss, 4),
            "reason": self.reason,
            "changes": [{"group": group, "centipawns": change} for group, _, change in self.end_changes()],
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


def explain(
    engine: Engine, board: chess.Board, limits: Limits, move: chess.Move | None = None
) -> Explanation:
    best = comparison = None
    if move:
        comparison = with_quiet_ends(engine, board, compare(engine, board, move, limits))
        best = comparison.best
    elif any(board.legal_moves):
        best = settled(engine, board, best_line(engine, board, limits))
    return Explanation(board, factors(board), best, comparison)
