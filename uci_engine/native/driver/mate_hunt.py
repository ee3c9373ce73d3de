"""Driving the exact mate search, which prunes nothing, for either side."""

from collections.abc import Sequence
from dataclasses import dataclass

import chess

from uci_engine.core.scores import MATE
from uci_engine.formats.game_end import game_ending
from uci_engine.native.driver.search_thread import NO_LIMIT, SearchThread
from uci_engine.search.searcher import Line


@dataclass
class MateHunt:
    """How far the search for a mate by the side to move has come, for one set of root moves."""

    ruled_out: int = 0
    nodes: int = 0
    last_budget: int = 0
    mate: Line | None = None

    def advance(self, thread: SearchThread, longest: int, depth: int, budget: int) -> None:
        # A try that ran out of nodes starts again from nothing, so wait until it can go much further.
        while self.mate is None and self.ruled_out < longest and budget > 3 * self.last_budget:
            before = thread.worker.nodes
            self.mate = thread.find_mate(self.ruled_out + 1, depth, budget)
            spent = thread.worker.nodes - before
            self.nodes, budget = self.nodes + spent, budget - spent
            if thread.worker.stopped:
                self.last_budget, thread.worker.stopped = spent, False
                return
            self.ruled_out += 1


def longest_defence(
    thread: SearchThread, root: chess.Board, moves: Sequence[chess.Move], within: int, depth: int
) -> Line | None:
    """The line that holds out longest, if the opponent answers every move with a mate in `within` moves."""
    board, defences = root.copy(), []
    try:
        for move in moves:
            board.push(move)
            mate = None if game_ending(board) else _shortest_mate(thread, board, within)
            if mate is None:
                return None
            board.pop()
            plies = MATE - mate.score + 1
            defences.append(Line((move, *mate.pv), plies - MATE, depth))
    finally:
        thread.set_position(root)
    return max(defences, key=lambda line: line.score)


def _shortest_mate(thread: SearchThread, board: chess.Board, within: int) -> Line | None:
    thread.set_position(board)
    thread.set_root_moves(list(board.legal_moves))
    hunt = MateHunt()
    hunt.advance(thread, within, 0, NO_LIMIT)
    return hunt.mate
