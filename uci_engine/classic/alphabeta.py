"""Alpha-beta over `chess.Board`: a complete engine's search, and the one to read first.

Scores are for the side to move, so one side's score is the negation of the other's (negamax). Each call gets
a window: the mover is already sure of `alpha` elsewhere, and the opponent can hold the mover to `beta`
elsewhere. Only a score between the two can change the move that is played, so only such a score is exact.
For anything worse the search returns `alpha` or less, and for anything better, `beta` or more.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import chess

from uci_engine.classic.meter import Meter
from uci_engine.classic.ordering import Ordering, promising_captures
from uci_engine.classic.rules import Evaluate, Key, final_score, position_key, seen_twice
from uci_engine.classic.switches import ClassicSettings
from uci_engine.classic.transposition import TableEntry, TranspositionTable
from uci_engine.core.scores import INFINITE, MATE, MAX_PLY
from uci_engine.search.searcher import Bound, Control, Counters, Interrupted, Line

Scored = tuple[float, tuple[chess.Move, ...]]  # a score, and the line of best play that leads to it

RECAPTURES_ONLY = -4  # this far past the depth limit, quiescence follows one exchange and starts no other
ALARMING_FALL = 100  # centipawns; it is worth extra time to look for a way out of such a loss
TABLE_CLOCK_LIMIT = 80  # nearer the fifty-move rule a score depends on the clock, which the key leaves out


class AlphaBeta:
    """A `Searcher`. With quiescence, ordering and the table switched off it is the bare textbook method."""

    deepens = True

    def __init__(self, evaluate: Evaluate, settings: ClassicSettings) -> None:
        self._evaluate = evaluate
        self._settings = settings
        self._table = TranspositionTable(settings.hash_mb)
        self._meter = Meter()

    def new_game(self) -> None:
        self._table.clear()

    def begin(self, board: chess.Board, control: Control) -> None:
        self._root = board.copy(stack=False)
        self._seen_twice = seen_twice(board)
        self._meter = Meter(control)
        self._ordering = Ordering()
        self._expected = -INFINITE  # the score of the last finished iteration
        self._at_a_glance: dict[chess.Move, float] = {}  # the score of each root move at depth 1

    def search(self, depth: int, moves: Sequence[chess.Move], report: Callable[[Line], None]) -> Line | None:
        self._board = self._root.copy()
        self._path: set[Key] = set()  # the positions between the root and the current one
        least_depth, self._meter.least_depth = self._meter.least_depth, None
        if self._settings.ordering:
            moves = self._order_root(moves, depth)

        best = None
        alpha: float = -INFINITE
        nodes_under: dict[chess.Move, int] = {}
        try:
            for move in moves:
                if best and depth > 1 and self._has_thought_enough(best):
                    raise Interrupted
                nodes_before = self._meter.nodes
                score, line = self._try(move, depth, 0, alpha, INFINITE)
                nodes_under[move] = self._meter.nodes - nodes_before
                if depth == 1:
                    self._at_a_glance[move] = score
                if score > alpha:
                    alpha, best = score, Line(line, round(score), depth, "lower")
        except Interrupted:
            self._meter.least_depth = least_depth
            return best  # the best of the moves that were searched to the end
        assert best is not None
        self._expected = best.score
        return replace(best, bound="exact", node_share=nodes_under[best.pv[0]] / sum(nodes_under.values()))

    def end(self) -> None:
        """There are no threads to stop."""

    def counters(self) -> Counters:
        meter = self._meter
        return Counters(meter.nodes, meter.greatest_depth, self._table.per_mille_full(), meter.least_depth)

    def _order_root(self, moves: Sequence[chess.Move], depth: int) -> list[chess.Move]:
        """After depth 1, the first move is the best of the depth before, and stays first."""
        if depth == 1:
            return self._ordering.sort(self._board, moves, None, 0)
        return [moves[0], *sorted(moves[1:], key=lambda move: -self._at_a_glance.get(move, 0))]

    def _has_thought_enough(self, best: Line) -> bool:
        """Each iteration takes several times as long as the last, so to finish them all drains the clock."""
        control = self._meter.control
        return control.now() >= control.soft_deadline and best.score > self._expected - ALARMING_FALL

    def _try(self, move: chess.Move, depth: int, ply: int, alpha: float, beta: float) -> Scored:
        """What a move is worth: the negation of what the position after it is worth to the opponent."""
        self._board.push(move)
        score, line = self._negamax(depth - 1, ply + 1, -beta, -alpha)
        self._board.pop()
        return -score, (move, *line)

    def _negamax(self, depth: int, ply: int, alpha: float, beta: float) -> Scored:
        """The value of the position, `ply` plies from the root, with `depth` plies left to search."""
        self._meter.enter()
        key = position_key(self._board)

        # Whoever can repeat a position inside the tree can repeat it again, so once is enough there.
        repeated = key in self._path or key in self._seen_twice
        final = 0 if repeated else final_score(self._board, ply)
        if final is not None:
            self._meter.leaf(ply)
            return final, ()
        if alpha >= MATE - ply - 1:
            return alpha, ()  # a mate is known already, and none from here could be quicker

        use_table = self._settings.table and self._board.halfmove_clock < TABLE_CLOCK_LIMIT
        known = self._table.get(key, ply) if use_table else None
        if known and known.depth >= depth:
            if known.bound != "upper" and known.score >= beta:
                return beta, ()
            if known.bound != "lower" and known.score <= alpha:
                return alpha, ()

        self._path.add(key)
        score, line = self._expand(depth, ply, alpha, beta, known.move if known else None)
        self._path.remove(key)

        if use_table:
            bound: Bound = "upper" if score <= alpha else "lower" if score >= beta else "exact"
            self._table.put(TableEntry(key, depth, score, bound, line[0] if line else None), ply)
        return score, line

    def _expand(self, depth: int, ply: int, alpha: float, beta: float, hint: chess.Move | None) -> Scored:
        """Try the moves, `hint` first, until one is so good that the opponent would avoid this position."""
        board = self._board
        if ply >= MAX_PLY or (depth <= 0 and not self._settings.quiescence):
            return self._estimate(ply), ()

        if depth > 0 or board.is_check():
            moves = list(board.legal_moves)
        else:
            # Quiescence. An estimate taken in the middle of an exchange is worthless, so play the captures
            # out. Nobody has to capture: the mover may "stand pat" on the estimate instead.
            stand_pat = self._estimate(ply)
            if stand_pat >= beta:
                return stand_pat, ()
            alpha = max(alpha, stand_pat)
            targets = chess.BB_ALL if depth > RECAPTURES_ONLY else chess.BB_SQUARES[board.peek().to_square]
            moves = promising_captures(board, alpha - stand_pat, targets)

        if self._settings.ordering:
            moves = self._ordering.sort(board, moves, hint, ply)

        best_line: tuple[chess.Move, ...] = ()
        for move in moves:
            score, line = self._try(move, depth, ply, alpha, beta)
            if score >= beta:
                self._ordering.reward(board, move, depth, ply)
                return score, line  # the cut-off: the other moves need no search
            if score > alpha:
                alpha, best_line = score, line
        return alpha, best_line

    def _estimate(self, ply: int) -> float:
        self._meter.leaf(ply)
        if self._settings.table:
            return self._table.estimate(position_key(self._board), self._board, self._evaluate)
        return self._evaluate(self._board)
