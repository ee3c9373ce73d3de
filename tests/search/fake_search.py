"""A searcher that only pretends, on a clock that only it moves."""

import chess

from uci_engine.search import time_manager
from uci_engine.search.deepening import Deepening, Plan
from uci_engine.search.searcher import Counters, Line
from uci_engine.search.steering import Steering


class FakeSearcher:
    """Each depth costs `growth` times the one before. `answer(depth, moves)` gives its move and score."""

    deepens = True

    def __init__(self, answer=lambda depth, moves: (moves[0], 10), growth=1.7, partial=None, node_share=None):
        self.time = 0.0
        self.answer, self.growth, self.partial, self.node_share = answer, growth, partial, node_share

    def now(self):
        return self.time

    def begin(self, board, control):
        self.control, self.nodes = control, 0

    def search(self, depth, moves, report):
        finish = self.time + 1e-5 * self.growth**depth
        if self.control.expired(self.nodes) or finish >= self.control.hard_deadline:
            self.time = max(self.time, min(finish, self.control.hard_deadline))
            return self.partial
        self.time, self.nodes = finish, self.nodes + 100
        move, score = self.answer(depth, moves)
        return Line((move,), score, depth, node_share=self.node_share)

    def end(self):
        pass

    def counters(self):
        return Counters(self.nodes)


class Unwatched(Steering):
    """Real time means nothing here, so the watchdog's call is ignored."""

    def stop(self):
        pass


def think(searcher, limits, board=None, overhead=0.0, on_iteration=None, **plan):
    board = board or chess.Board()
    moves = list(board.legal_moves)
    steering = Unwatched(limits, searcher.now)
    steering.allow(time_manager.budget(limits, board.turn, overhead, forced=len(moves) == 1))
    search = Deepening(board, Plan(moves, **plan), steering, on_iteration)
    search.run(searcher, steering.next_control())
    steering.finish()
    search.ensure_line(lambda board: 42)
    return search.final_result(search.lines)
