"""A `Searcher` whose search runs inside a heuristic's process, where calling the heuristic costs nothing."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import chess

from uci_engine.formats.game_end import FIFTY_MOVES
from uci_engine.heuristics.guard import HeuristicProcess
from uci_engine.heuristics.loading import Heuristic
from uci_engine.heuristics.messages import Recipe
from uci_engine.search.searcher import Control, Counters, Interrupted, Line


class HostedSearcher:
    """Only `search` waits for the other process, and not beyond a stop. It may raise `HeuristicError`."""

    def __init__(self, heuristic: Heuristic, recipe: Recipe, deepens: bool = True) -> None:
        self.deepens = deepens
        self._heuristic, self._recipe = heuristic, recipe
        self._counters = Counters()
        self._process: HeuristicProcess

    def prepare(self, wait: bool) -> None:
        """Have the search built now, rather than on the clock."""
        process = self._heuristic.process
        (process.ask if wait else process.send)("prepare", self._recipe)

    def new_game(self) -> None:
        self._heuristic.new_game()

    def begin(self, board: chess.Board, control: Control) -> None:
        self._process, self._control = self._heuristic.process, control
        self._counters = Counters(least_depth=0)
        self.prepare(wait=False)
        self._heuristic.start_compiling()
        recent = board.copy(stack=min(max(board.halfmove_clock, 2), FIFTY_MOVES))
        self._process.send("begin", recent, control.node_limit, control.mate_in)

    def search(self, depth: int, moves: Sequence[chess.Move], report: Callable[[Line], None]) -> Line | None:
        def on_interim(news: tuple[Line, Counters]) -> None:
            interim, self._counters = news
            report(interim)

        line: Line | None = None
        rows = [(move.from_square, move.to_square, move.promotion) for move in moves]  # far quicker to pickle
        with suppress(Interrupted):
            line, self._counters = self._process.ask(
                "search", depth, rows, control=self._control, on_interim=on_interim
            )
        return line

    def end(self) -> None:
        self._process.stop_search()  # it is still running if an exception has brought us here
        self._process.send("end")

    def counters(self) -> Counters:
        return self._counters
