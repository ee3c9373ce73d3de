"""A position as a user's heuristic sees it: each weight's share, and the line that it leads the search to."""

from dataclasses import dataclass
from typing import Any

import chess
import chess.svg
from markupsafe import Markup

from uci_engine.engine import Engine
from uci_engine.heuristics.loading import load_heuristic
from uci_engine.pages import render
from uci_engine.review.explanation import Explanation
from uci_engine.review.move_comparison import best_line, position_after
from uci_engine.review.weight_shares import REST, Share, weight_shares
from uci_engine.review.words import ending, line_words, pawns, score_words, white_view
from uci_engine.search.limits import Limits
from uci_engine.search.results import Variation

_BOARD_COLORS = {"square light": "#eee9dc", "square dark": "#8fa9ba", "margin": "#fff", "coord": "#66737a"}


@dataclass(frozen=True)
class HeuristicExplanation:
    """Centipawns are from White's view."""

    file: str
    board: chess.Board
    shares: list[Share]
    best: Variation | None  # None when there is no legal move
    played: Variation | None  # of the move that was asked about
    changes: list[tuple[str, int]]  # of each share, from the best line's end to the move's

    @property
    def evaluation(self) -> int:
        return sum(share.centipawns for share in self.shares)

    @property
    def status(self) -> str:
        return Explanation(self.board, [], None, None).status

    @property
    def lines(self) -> list[tuple[str, str]]:
        """A title with the score, and the moves."""
        titled = [("Its best line", self.best)]
        if self.played and self.played is not self.best:
            titled.append((f"After {self.board.san(self.played.pv[0])}", self.played))
        return [
            (
                f"{title} ({score_words(white_view(line))}, depth {line.depth})",
                line_words(self.board, line.pv),
            )
            for title, line in titled
            if line
        ]

    @property
    def notes(self) -> list[str]:
        if all(share.name == REST for share in self.shares):
            return [f"{self.file} has no WEIGHTS dict, so its score cannot be shared out."]
        found = ["A weight's share is what the score would lose if that weight were zero."]
        if self.shares[-1].name == REST:
            found.append(
                "The rest comes from numbers outside WEIGHTS, weights that act together, and rounding."
            )
        return found

    def as_json(self) -> dict[str, Any]:
        """With the keys of the engine's own explanation."""

        def frame(line: Variation | None) -> dict[str, Any]:
            return Explanation(self.board, [], line, None).as_json()

        changes = [{"group": name, "centipawns": change} for name, change in self.changes]
        move = self.played and frame(self.played)["best"] | {"changes": changes}
        return frame(self.best) | {
            "heuristic": self.file,
            "evaluation": self.evaluation,
            "terms": [part.as_json() for share in self.shares for part in share.entries or [share]],
            "move": move and dict.fromkeys(("mark", "chances_lost", "reason", "kind")) | move,
        }

    def page(self) -> str:
        diagram = chess.svg.board(self.board, orientation=self.board.turn, colors=_BOARD_COLORS)
        return render(
            "uci_engine.review",
            "heuristic_explanation.html",
            title=self.status,
            explanation=self,
            diagram=Markup(diagram),
            widest=max([1, *(abs(share.centipawns) for share in self.shares)]),
            pawns=pawns,
        )


def explain_heuristic(
    file: str, board: chess.Board, limits: Limits, move: chess.Move | None = None
) -> HeuristicExplanation:
    best = played = None
    with load_heuristic(file) as heuristic:
        shares, changes = weight_shares(heuristic, board), dict[str, int]()
        if any(board.legal_moves):
            with Engine({"Heuristic": file}) as engine:
                best = best_line(engine, board, limits)
                if move:
                    played = best if move == best.move else best_line(engine, board, limits, move)
        ends = [position_after(board, line.pv) for line in (best, played) if line and played]
        if ends and not any(map(ending, ends)):
            for sign, end in zip((-1, 1), ends, strict=True):
                for share in weight_shares(heuristic, end):
                    changes[share.name] = changes.get(share.name, 0) + sign * share.centipawns
    ranked = sorted((pair for pair in changes.items() if pair[1]), key=lambda pair: -abs(pair[1]))
    return HeuristicExplanation(file, board, shares, best, played, ranked)
