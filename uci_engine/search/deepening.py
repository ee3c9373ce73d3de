"""Iterative deepening: the one loop that drives every search."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import chess

from uci_engine.core.scores import MATE, MATE_BOUND, MAX_EVAL, MAX_PLY, TABLEBASE_WIN, moves_to_mate
from uci_engine.search import time_manager
from uci_engine.search.pv import expected_reply, gives_mate, likely_move, until_game_end
from uci_engine.search.results import Result, Variation
from uci_engine.search.searcher import Control, Counters, Line, RootMove, Searcher, ShowsRootMove, WdlTables
from uci_engine.search.steering import Steering

MAX_DEPTH = MAX_PLY - 8
INTERIM_AFTER = 1.0  # seconds; before this, iterations follow each other fast enough
FALL_SPAN = 3  # a score's fall is measured over this many iterations
MATE_CONFIRMATION = 4  # plies searched beyond a mate before it is played on the clock

Listener = Callable[[Result], None]


def finished_depths(iterate: Callable[[int], bool], first: int = 1, last: int = MAX_DEPTH) -> Iterator[int]:
    """The loop itself, for any game: search ever deeper until `iterate` says that it was cut short."""
    for depth in range(first, last + 1):
        if not iterate(depth):
            return
        yield depth


@dataclass(frozen=True)
class TableVerdict:
    """What the tablebases say of a root move."""

    rank: tuple[int, int]  # higher is better
    # Unless the search has found a mate, its score is brought within these.
    least: int
    most: int


@dataclass(frozen=True)
class Plan:
    """What to search at the root, beyond what the limits say."""

    moves: Sequence[chess.Move]
    multi_pv: int = 1
    max_depth: int = MAX_DEPTH
    verdicts: Mapping[chess.Move, TableVerdict] = field(default_factory=dict)
    tables: WdlTables | None = None  # to probe inside the search
    enough_nodes: int | None = None  # start no new iteration after this many
    max_nodes: int | None = None
    also_best_of: Collection[chess.Move] = ()  # one more line, if none of the best starts with one of these


def capped(lines: Iterable[Line], ceiling: int) -> list[Line]:
    """For lines that must be listed after one that scores `ceiling`."""
    return [replace(line, score=min(line.score, ceiling)) for line in lines]


class Deepening:
    """One search of one position. `run` may be called again to go on with another searcher."""

    def __init__(
        self,
        board: chess.Board,
        plan: Plan,
        steering: Steering,
        on_iteration: Listener | None = None,
        on_interim: Listener | None = None,
    ) -> None:
        self._board = board
        self._plan = plan
        self._steering = steering
        self._limits = steering.limits
        self._on_iteration = on_iteration
        self._on_interim = on_interim
        self._moves = list(plan.moves)
        self._earlier_nodes = 0  # those of searchers that have handed over
        self._counters = Counters()
        self._watched: Searcher | None = None
        self._saw_every_move = False
        self._lines_found = 0  # so far in this iteration
        self.lines: list[Line] = []  # best first

    def run(self, searcher: Searcher, control: Control) -> None:
        self._earlier_nodes += self._counters.nodes
        self._counters = Counters()
        self._depth_to_regain = self.lines[0].depth if self.lines else 0
        node_limits = [limit for limit in (self._limits.nodes, self._plan.max_nodes) if limit is not None]
        if node_limits:
            control.node_limit = max(1, min(node_limits) - self._earlier_nodes)
        control.mate_in, control.tables = self._limits.mate, self._plan.tables
        self._searcher, self._control = searcher, control
        searcher.begin(self._board, control)
        self._watched = searcher
        try:
            self._deepen()
        finally:
            self._watched = None
            searcher.end()
            self._counters = searcher.counters()

    def ensure_line(self, evaluate: Callable[[chess.Board], float]) -> None:
        """If the search was stopped before it had seen every move, choose at a glance."""
        if self._saw_every_move:
            return
        move = likely_move(self._board, self._candidates(self._moves))
        if gives_mate(self._board, move):
            self.lines = [Line((move,), MATE - 1, depth=1)]
        elif not self.lines:
            self.lines = [Line((move,), round(evaluate(self._board)), depth=0)]

    def root_move(self) -> RootMove | None:
        """For another thread to ask."""
        searcher = self._watched
        current = searcher.root_move() if isinstance(searcher, ShowsRootMove) else None
        if current is None or current.move not in self._plan.moves:
            return None
        return current._replace(number=self._lines_found + current.number)

    def final_result(self, lines: Sequence[Line]) -> Result:
        result = self._result(lines)
        return result if result.ponder else replace(result, ponder=expected_reply(self._board, result.pv))

    def _deepen(self) -> None:
        last_depth = min(self._plan.max_depth, self._limits.depth or MAX_DEPTH)
        if self._limits.mate:
            last_depth = min(last_depth, 2 * self._limits.mate)
        best_lines: list[Line] = []
        for _ in finished_depths(self._iterate, 1 if self._searcher.deepens else last_depth, last_depth):
            self._counters = self._searcher.counters()
            if self._on_iteration:
                self._on_iteration(self._result(self.lines))
            best_lines.append(self.lines[0])
            if self._is_done(best_lines):
                return

    def _iterate(self, depth: int) -> bool:
        """Search each wanted line to this depth. False if the control cut that short."""
        found: list[Line] = []
        rest = self._moves.copy()
        complete = True
        while moves := self._next_group(found, rest):
            self._lines_found = len(found)
            report = _ignore if found else self._report_interim
            line = self._searcher.search(depth, self._candidates(moves), report)
            if line is None or (line.bound != "exact" and self._searcher.deepens):
                complete = False
                if line and not found and self._is_news(line):
                    # Its score is the best there is for that move, and clients skip a last line with a bound.
                    found.append(replace(line, bound="exact"))
                break
            found.append(line)
            self._saw_every_move = True
            rest.remove(line.pv[0])
        if len(found) > 1:
            found.sort(key=lambda line: (self._shown(line), self._rank(line.pv[0]), line.score), reverse=True)
        heads = [line.pv[0] for line in found]
        if complete:
            self.lines, self._moves = found, heads + rest
        else:
            # The deeper search has just preferred its own lines to these, whatever they scored before.
            stale = [old for old in self.lines if old.pv[0] not in heads]
            self.lines = found + capped(stale, found[-1].score) if found else stale
        return complete

    def _next_group(self, found: list[Line], rest: list[chess.Move]) -> list[chess.Move]:
        """The moves among which the iteration's next line is to be found; none if it has all its lines."""
        if not self._searcher.deepens:
            return [] if found else rest
        if len(found) < self._plan.multi_pv:
            return rest
        group = self._plan.also_best_of
        return [] if any(line.pv[0] in group for line in found) else [move for move in rest if move in group]

    def _is_news(self, partial: Line) -> bool:
        """Whether a line from an unfinished iteration should replace the best of the one before."""
        if partial.score <= -MATE_BOUND or partial.bound == "upper":
            return False  # a move not yet searched may be better, so no mate is proven
        if not self.lines:
            return True
        best = self.lines[0]
        return partial.pv[0] != best.pv[0] or partial.score >= MATE_BOUND > best.score

    def _is_done(self, best_lines: list[Line]) -> bool:
        best, nodes = best_lines[-1], self._counters.nodes
        if self._control.expired(nodes):
            return True
        if self._plan.enough_nodes is not None and nodes >= self._plan.enough_nodes:
            return True
        if (mate := moves_to_mate(best.score)) is not None:
            if self._limits.mate and abs(mate) <= self._limits.mate:
                return True
            playing = self._limits.has_clock and not self._limits.infinite
            if playing and best.depth >= 2 * (MATE - abs(best.score)) + MATE_CONFIRMATION:
                return True
        if not self._limits.has_clock or best.depth < self._depth_to_regain:
            return False
        stable = 0
        while stable + 1 < len(best_lines) and best_lines[-stable - 2].pv[0] == best.pv[0]:
            stable += 1
        fall = best_lines[max(0, len(best_lines) - 1 - FALL_SPAN)].score - best.score
        return self._steering.is_time_to_move(time_manager.stretch(stable, best.score, fall, best.node_share))

    def _candidates(self, moves: list[chess.Move]) -> list[chess.Move]:
        """The moves that the tablebase, if any, ranks highest."""
        if not self._plan.verdicts:
            return moves
        top = max(map(self._rank, moves))
        return [move for move in moves if self._rank(move) == top]

    def _rank(self, move: chess.Move) -> tuple[int, int]:
        return self._plan.verdicts[move].rank if self._plan.verdicts else (0, 0)

    def _report_interim(self, line: Line) -> None:
        unproven_mate = line.bound != "exact" and abs(line.score) >= MATE_BOUND
        if self._on_interim and line.pv and not unproven_mate and self._steering.elapsed() >= INTERIM_AFTER:
            self._counters = self._searcher.counters()
            self._on_interim(self._result([line]))

    def _result(self, lines: Sequence[Line]) -> Result:
        variations = tuple(map(self._variation, lines[: self._plan.multi_pv]))
        pv, counters = variations[0].pv, self._counters
        return Result(
            lines=variations,
            ponder=pv[1] if len(pv) > 1 else None,
            seldepth=max(counters.seldepth, len(pv)),
            nodes=self._earlier_nodes + counters.nodes,
            time=self._steering.elapsed(),
            hashfull=counters.hashfull,
            tbhits=len(self._plan.verdicts) + counters.tbhits,
            least_depth=counters.least_depth,
        )

    def _variation(self, line: Line) -> Variation:
        bound = "exact" if self._plan.verdicts else line.bound
        pv = until_game_end(self._board, line.pv)
        return Variation(pv, self._shown(line), self._board.turn, line.depth, bound)

    def _shown(self, line: Line) -> int:
        """A win of the tablebases shows as MAX_EVAL, less the plies that it takes to reach them."""
        score = line.score
        if abs(score) >= MATE_BOUND:
            return score
        if verdict := self._plan.verdicts.get(line.pv[0]):
            return max(verdict.least, min(score, verdict.most))
        if abs(score) > MAX_EVAL:
            return score - (TABLEBASE_WIN - MAX_EVAL) * (1 if score > 0 else -1)
        return score


def _ignore(line: Line) -> None:
    """Interim news of a second-best line would read as news of the best."""
