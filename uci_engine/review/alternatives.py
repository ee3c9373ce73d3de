"""A line for every other legal move, where a move was marked.

A full search of each would cost many times the review. So each move gets a glance, which is enough to refute
most, and those that survive share two longer looks. The worse of the two counts, since to praise a bad
move does more harm than to undersell a good one.
"""

from collections.abc import Sequence
from dataclasses import replace

import chess

from uci_engine.engine import Engine
from uci_engine.review.move_comparison import MoveComparison, search_among
from uci_engine.search.limits import Limits
from uci_engine.search.results import Variation

# Efforts are shares of the nodes of one search of the review.
_GLANCE = 1 / 100  # for each move
_RESCUE = 1 / 4  # for all the moves that the glance refuted
_LONGER_LOOK = 0.8  # for all the moves that are left
_MOST_FOR_ONE = 1 / 2
_LEAST_NODES = 300
_SURVIVING_LOSSES = 0.08, 0.04  # of winning chances, before each longer look
_KEPT_PLIES = 10


def alternative_lines(
    engine: Engine, board: chess.Board, review: MoveComparison, limits: Limits
) -> tuple[Variation, ...]:
    """Call this straight after `compare`, whose table makes a short search worth a much longer one."""
    nodes = limits.nodes or _nodes_within(engine, board, limits)

    def look(moves: Sequence[chess.Move], share: float) -> Variation:
        return search_among(engine, board, Limits(nodes=max(round(share * nodes), _LEAST_NODES)), moves)

    def loss(move: chess.Move) -> float:
        return MoveComparison(review.best, lines[move]).loss

    left = [move for move in board.legal_moves if move not in (review.best.move, review.played.move)]
    lines = {move: look([move], _GLANCE) for move in left}
    if refuted := [move for move in left if loss(move) >= _SURVIVING_LOSSES[0]]:
        rescued = look(refuted, _RESCUE)  # a sacrifice looks bad at a glance
        lines[rescued.pv[0]] = rescued
    looked: dict[chess.Move, Variation] = {}
    for most in _SURVIVING_LOSSES:
        left = [move for move in left if loss(move) < most]
        for move in left:
            line = look([move], min(_LONGER_LOOK / len(left), _MOST_FOR_ONE))
            lines[move] = looked[move] = min(line, looked.get(move, line), key=lambda one: one.value)
    return tuple(replace(line, pv=line.pv[:_KEPT_PLIES]) for line in lines.values())


def _nodes_within(engine: Engine, board: chess.Board, limits: Limits) -> int:
    """What a limit by depth or by time comes to here. The search also fills the table anew."""
    engine.new_game()
    return engine.search(board, limits).nodes
