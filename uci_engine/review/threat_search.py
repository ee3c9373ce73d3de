"""What the other side would do if the side to move passed."""

from dataclasses import dataclass, replace

import chess

from uci_engine.core.scores import MATE_BOUND
from uci_engine.engine import Engine
from uci_engine.review.attacks import with_turn
from uci_engine.review.move_comparison import best_line, settled
from uci_engine.review.tactics import Tactic, tactic_of
from uci_engine.review.words import side_name
from uci_engine.search.limits import Limits

_LEAST_GAIN = 70  # centipawns; a free move alone is worth about half as much
_LONGEST_MATE_PLIES = 7
_GLANCE_DEPTH, _GLANCE_SHARE, _LEAST_NODES = 8, 16, 5000


@dataclass(frozen=True)
class Threat:
    board: chess.Board  # with the threatening side to move
    line: tuple[chess.Move, ...]
    tactic: Tactic

    @property
    def text(self) -> str:
        return f"{side_name(self.board.turn)} threatens {self.tactic.words}."

    def foretells(self, reply: chess.Move, tactic: Tactic) -> bool:
        """Whether a tactic that starts with this reply is the one that was threatened."""
        is_same = (self.line[0], self.tactic.kind) == (reply, tactic.kind)
        return is_same and 3 * self.tactic.gain >= 2 * tactic.gain


def glance(limits: Limits) -> Limits:
    """Enough for a threat, which is only told if it is a short tactic."""
    return replace(
        limits,
        depth=limits.depth and min(limits.depth, _GLANCE_DEPTH),
        nodes=limits.nodes and max(limits.nodes // _GLANCE_SHARE, min(limits.nodes, _LEAST_NODES)),
        movetime=limits.movetime and limits.movetime / _GLANCE_SHARE,
    )


def find_threat(engine: Engine, board: chess.Board, value: int, limits: Limits) -> Threat | None:
    """A tactic that would cost the side to move part of its `value`."""
    passed = with_turn(board, not board.turn)
    if board.is_check() or value <= -MATE_BOUND or not any(passed.legal_moves):
        return None
    line = best_line(engine, passed, limits)
    if line.value + value < _LEAST_GAIN:
        return None
    tactic = tactic_of(passed, line := settled(engine, passed, line))
    if not tactic or (not tactic.trade and len(line.pv) > _LONGEST_MATE_PLIES):
        return None
    return Threat(passed, line.pv[: tactic.end], tactic)
