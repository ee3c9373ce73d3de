"""The compiled search as a `Searcher`. Extra threads search the same position and share only the table."""

import dataclasses
from collections.abc import Callable, Sequence

import chess

from uci_engine.core.scores import MATE_BOUND, MAX_PLY, moves_to_mate
from uci_engine.evaluation.weights import Weights
from uci_engine.kernel.transposition import AGE_MASK, AGE_STEP, hashfull
from uci_engine.native.driver.helper_threads import HelperThreads
from uci_engine.native.driver.margin_text import DEFAULT_MARGINS, read_margins
from uci_engine.native.driver.mate_hunt import MateHunt, longest_defence
from uci_engine.native.driver.memory import TableMemory
from uci_engine.native.driver.search_thread import NO_LIMIT, SearchThread, decode
from uci_engine.native.driver.tablebase_hook import TablebaseHook
from uci_engine.native.loader import Kernel
from uci_engine.search.searcher import Control, Counters, Line, RootMove

# From this lead on, the exact mate search gets a part of the nodes: the game no longer depends on them.
DECISIVE_LEAD = 600
MATE_SEARCH_START = 20_000  # nodes


class CompiledSearcher:
    deepens = True

    def __init__(self, kernel: Kernel, weights: Weights, hash_mb: int = 16, threads: int = 1) -> None:
        self._kernel, self._weights, self._margins = kernel, weights, DEFAULT_MARGINS
        self._hashfull = kernel.compiled(hashfull)
        self._table = TableMemory(hash_mb)
        self._threads: list[SearchThread] = []
        self._heuristic = (0, 0)
        self._helpers: HelperThreads | None = None
        self._control = Control()
        self._tablebase_hook = TablebaseHook()
        self._depth = 0  # of the iteration in progress, if there is one
        self._age = 0
        self._is_fresh = True
        self._scores: dict[chess.Move, int] = {}
        self._mate_hunts: dict[frozenset[chess.Move], MateHunt] = {}
        self.set_threads(threads)

    def set_hash(self, megabytes: int) -> None:
        self._table = TableMemory(megabytes)
        for thread in self._threads:
            thread.use_table(self._table)

    def set_threads(self, count: int) -> None:
        del self._threads[count:]
        while len(self._threads) < count:
            thread = SearchThread(self._kernel)
            thread.use_weights(self._weights)
            thread.use_margins(self._margins)
            thread.use_table(self._table)
            thread.worker.heuristic, thread.worker.heuristic_data = self._heuristic
            self._threads.append(thread)

    def set_weights(self, weights: Weights) -> None:
        self._weights = weights
        for thread in self._threads:
            thread.use_weights(weights)
        self.new_game()  # the table holds the old weights' scores

    def set_heuristic(self, address: int, data: int = 0) -> None:
        """Evaluate with the C function `int64 f(Worker *, int64 ply)` at `address`; 0 brings back ours."""
        self._heuristic = address, data
        for thread in self._threads:
            thread.worker.heuristic, thread.worker.heuristic_data = address, data
        self.new_game()

    def set_margins(self, text: str) -> None:
        self._margins = read_margins(text)
        for thread in self._threads:
            thread.use_margins(self._margins)

    def new_game(self) -> None:
        if not self._is_fresh:
            self._table.clear()
            for thread in self._threads:
                thread.forget()
        self._age, self._is_fresh = 0, True

    def begin(self, board: chess.Board, control: Control) -> None:
        self._board, self._control, self._scores, self._mate_hunts = board, control, {}, {}
        self._tablebase_hook.begin([thread.worker for thread in self._threads], control)
        self._age, self._is_fresh = (self._age + AGE_STEP) & AGE_MASK, False
        control.helpers_flag.value = control.flag.value
        share = None if control.node_limit is None else max(control.node_limit // len(self._threads), 1)
        main, *others = self._threads
        main.set_position(board)
        main.prepare(control.flag, share, self._age)
        for thread in others:
            thread.copy_position(main)
            thread.prepare(control.helpers_flag, share, self._age)

    def search(self, depth: int, moves: Sequence[chess.Move], report: Callable[[Line], None]) -> Line | None:
        main, depth = self._threads[0], min(depth, MAX_PLY - 1)
        if self._helpers is None:
            self._helpers = HelperThreads(self._threads[1:], moves, self._control)
        main.set_root_moves(moves)
        # The first iterations are small, and can afford to probe nearer their leaves.
        main.worker.margins.tablebase_depth = min(self._margins["tablebase_depth"], depth // 2)
        self._depth = depth
        line = main.search(depth, self._scores.get(moves[0]), report)
        self._depth = 0
        line = self._helpers.deeper_line(line, depth, moves) or line
        if line is not None and line.bound == "exact":
            self._scores[line.pv[0]] = line.score
        return self._if_mated(self._with_shortest_mate(line, depth, moves), depth, moves)

    def root_move(self) -> RootMove | None:
        main = self._threads[0]
        number, code, depth = main.worker.root_move_number, main.root.move, self._depth
        return RootMove(depth, decode(code, self._board.chess960), number) if depth else None

    def _with_shortest_mate(self, line: Line | None, depth: int, moves: Sequence[chess.Move]) -> Line | None:
        """Replace the line by a mate, or by a shorter one, if the exact search can find it."""
        main, asked = self._threads[0], self._control.mate_in
        decisive = line is not None and line.score >= DECISIVE_LEAD and main.worker.nodes >= MATE_SEARCH_START
        if line is None or not (asked or decisive or self._mate_hunts):
            return line
        hunt = self._mate_hunts.setdefault(frozenset(moves), MateHunt())
        known = moves_to_mate(line.score) or 0
        longest = min(
            known - 1 if known > 0 else MAX_PLY, asked or MAX_PLY, (depth + 1) // 2, MAX_PLY // 2 - 1
        )
        if line.bound == "exact" and (asked or decisive):
            hunt.advance(main, longest, depth, NO_LIMIT if asked else main.worker.nodes - 2 * hunt.nodes)
        if hunt.mate and hunt.mate.score > line.score:
            return dataclasses.replace(hunt.mate, depth=depth, node_share=1.0)
        return line

    def _if_mated(self, line: Line | None, depth: int, moves: Sequence[chess.Move]) -> Line | None:
        """Under `go mate`, replace the line by the best defence if the opponent mates by force."""
        if not self._control.mate_in or depth % 2 or not line or line.bound != "exact":
            return line
        if line.score >= MATE_BOUND:
            return line
        within = min(self._control.mate_in, depth // 2)
        return longest_defence(self._threads[0], self._board, moves, within, depth) or line

    def end(self) -> None:
        self._control.helpers_flag.value = 1
        if self._helpers:
            self._helpers.join()
            self._helpers = None

    def counters(self) -> Counters:
        workers = [thread.worker for thread in self._threads]
        nodes, tbhits = sum(worker.nodes for worker in workers), sum(worker.tbhits for worker in workers)
        return Counters(nodes, workers[0].seldepth, self._hashfull(workers[0]), tbhits=tbhits)

    def perft(self, board: chess.Board, depth: int, control: Control | None = None) -> dict[chess.Move, int]:
        """The number of lines of `depth` plies after each move."""
        self._threads[0].prepare((control or Control()).flag, None, self._age)
        return self._threads[0].perft(board, min(depth, MAX_PLY - 1)) if depth > 0 else {}
