"""The searches of the game protocol, as `Searcher`s that the engine can play chess with."""

import math
import random
from collections.abc import Callable, Sequence
from functools import partial

import chess

from uci_engine.classic.chess_game import ChessGame, ChessRoot, on_board
from uci_engine.classic.game import Choice
from uci_engine.classic.mcts import MCTS
from uci_engine.classic.meter import Meter
from uci_engine.classic.negamax import minimax
from uci_engine.classic.rules import Evaluate
from uci_engine.classic.switches import ClassicSettings
from uci_engine.classic.timed import TimedMinimax
from uci_engine.core.scores import MATE, MATE_BOUND
from uci_engine.search.searcher import Control, Counters, Interrupted, Line

Report = Callable[[Line], None]

# A search with no depth of its own reads `go depth N` as N rounds, each twice the size of the one before.
FIRST_ROUND_NODES = 500


class _GameSearcher:
    deepens = False

    def __init__(self, evaluate: Evaluate) -> None:
        self._heuristic = on_board(evaluate)
        self._meter = Meter()

    def new_game(self) -> None:
        """Nothing is kept between moves."""

    def begin(self, board: chess.Board, control: Control) -> None:
        self._board = board
        self._control = control
        self._meter = Meter(control)

    def end(self) -> None:
        """There are no threads to stop."""

    def counters(self) -> Counters:
        return Counters(self._meter.nodes, self._meter.greatest_depth, least_depth=self._meter.least_depth)

    def _deadline(self) -> float:
        return min(self._control.soft_deadline, self._control.hard_deadline)

    def _finished(self) -> bool:
        return self._control.expired(self._meter.nodes) or self._control.now() >= self._deadline()


class MinimaxSearcher(_GameSearcher):
    deepens = True

    def search(self, depth: int, moves: Sequence[chess.Move], report: Report) -> Line | None:
        least_depth, self._meter.least_depth = self._meter.least_depth, None
        root: ChessGame = ChessRoot(self._board, moves)
        try:
            return _line(minimax(root, self._heuristic, depth, self._meter), depth)
        except Interrupted:
            self._meter.least_depth = least_depth
            return None


class TimedSearcher(_GameSearcher):
    """With no deadline it hands out nodes in place of time, so that the result repeats."""

    def __init__(self, method: type[TimedMinimax[ChessGame]], evaluate: Evaluate) -> None:
        super().__init__(evaluate)
        self._method = method

    def search(self, depth: int, moves: Sequence[chess.Move], report: Report) -> Line | None:
        root = ChessRoot(self._board, moves)
        # A mate in one must not wait for its turn: a stop might come first.
        if mates := [move for move in moves if root.advance(move).outcome() < 0]:
            root = ChessRoot(self._board, mates[:1])
        if self._control.node_limit is not None:
            return self._spend(root, self._share_used(self._control.node_limit), 1)

        best = None
        for round_number in range(depth):
            if self._deadline() < math.inf:  # from the start, or since a ponder hit
                if best and self._finished():
                    break
                return self._spend(root, self._control.now, self._deadline()) or best
            budget = self._meter.nodes + FIRST_ROUND_NODES * 2**round_number
            line = self._spend(root, self._count_nodes, budget)
            if line is None or self._control.expired(self._meter.nodes):
                return best or line  # a round that was cut short has not seen every move
            best = line
            if abs(best.score) >= MATE_BOUND:
                break
            report(best)
        return best

    def _share_used(self, node_limit: int) -> Callable[[], float]:
        """A clock from 0 to 1 that follows the nodes or the time, whichever is running out sooner."""
        started = self._control.now()
        seconds = max(self._deadline() - started, 1e-6)
        return lambda: max(self._meter.nodes / node_limit, (self._control.now() - started) / seconds)

    def _count_nodes(self) -> float:
        return self._meter.nodes

    def _spend(self, root: ChessGame, now: Callable[[], float], deadline: float) -> Line | None:
        self._meter.least_depth = None
        try:
            choice = self._method(self._heuristic, now, self._meter).search(root, deadline)
        except Interrupted:
            return None
        return _line(choice, self._meter.least_depth or 1)


class MCTSSearcher(_GameSearcher):
    def __init__(self, evaluate: Evaluate, settings: ClassicSettings) -> None:
        super().__init__(evaluate)
        self._settings = settings
        self.new_game()

    def new_game(self) -> None:
        settings = self._settings
        heuristic = self._heuristic if settings.mcts_playout.lower() == "heuristic" else None
        self._tree = MCTS(random.Random(settings.seed or None), heuristic, settings.hash_mb)

    def search(self, depth: int, moves: Sequence[chess.Move], report: Report) -> Line | None:
        root: ChessGame = ChessRoot(self._board, list(self._board.legal_moves))
        line = None
        for round_number in range(depth):
            done = partial(self._round_over, self._meter.nodes + FIRST_ROUND_NODES * 2**round_number)
            choice = self._tree.search(root, self._meter, done, moves)
            line = _line(choice, len(choice.line))
            if self._finished() or line.score == MATE - 1:
                break
            report(line)
        return line

    def _round_over(self, nodes: int) -> bool:
        return self._meter.nodes >= nodes or self._finished()


def _line(choice: Choice, depth: int) -> Line:
    return Line(choice.line, round(choice.value), depth)
