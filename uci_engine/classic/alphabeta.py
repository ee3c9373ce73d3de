"""Alpha-beta over `chess.Board`: a complete engine's search, and the one to read first.

Scores are for the side to move, so one side's score is the negation of the other's (negamax). Each call gets
a window: the mover is already sure of `alpha` elsewhere, and the opponent can hold the mover to `beta`
elsewhere. Only a score between the two can change the move that is played, so only such a score is exact.
For anything worse the search returns `alpha` or less, and for anything better, `beta` or more.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import chess

from uci_engine.classic import selectivity
from uci_engine.classic.meter import Meter
from uci_engine.classic.ordering import Ordering, by_gain, promising_captures
from uci_engine.classic.rules import Evaluate, Key, final_score, position_key, repeatable_keys, seen_twice
from uci_engine.classic.switches import ClassicSettings
from uci_engine.classic.transposition import TableEntry, TranspositionTable
from uci_engine.core.scores import INFINITE, MATE, MATE_BOUND, MAX_PLY
from uci_engine.search.searcher import Bound, Control, Counters, Interrupted, Line, RootMove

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
        self._root_move: RootMove | None = None

    def new_game(self) -> None:
        self._table.clear()

    def begin(self, board: chess.Board, control: Control) -> None:
        self._root = board.copy(stack=False)
        self._seen_once, self._seen_twice = set(repeatable_keys(board)), seen_twice(board)
        self._selective = self._settings.selective and not control.mate_in
        self._meter, self._root_move = Meter(control), None
        self._ordering = Ordering()
        self._expected = -INFINITE  # the score of the last finished iteration
        self._at_a_glance: dict[chess.Move, float] = {}  # the score of each root move at depth 1

    def search(self, depth: int, moves: Sequence[chess.Move], report: Callable[[Line], None]) -> Line | None:
        self._board = self._root.copy()
        least_depth, self._meter.least_depth = self._meter.least_depth, None
        if self._settings.ordering:
            moves = self._order_root(moves, depth)

        best = None
        alpha: float = -INFINITE
        nodes_under: dict[chess.Move, int] = {}
        try:
            self._drawn = self._drawn_positions()
            for number, move in enumerate(moves, 1):
                self._root_move = RootMove(depth, move, number)
                if best and depth > 1 and self._has_thought_enough(best):
                    raise Interrupted
                nodes_before = self._meter.nodes
                score, line = self._try(move, depth, 0, alpha, INFINITE, number)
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

    def root_move(self) -> RootMove | None:
        return self._root_move

    def _drawn_positions(self) -> set[Key]:
        """The positions of the game that count as draws when the search meets them again.

        By the rules, those that have occurred twice. But a side that is ahead gains nothing by going back to
        any earlier position, and would shuffle until the third time unless it took the first for a draw.
        """
        is_ahead = len(self._seen_once) > 1 and self._evaluate(self._board) > 0
        return set(self._seen_once if is_ahead else self._seen_twice)

    def _order_root(self, moves: Sequence[chess.Move], depth: int) -> list[chess.Move]:
        """After depth 1, the first move is the best of the depth before, and stays first."""
        if depth == 1:
            return [move for move in self._ordering.moves(self._board, None, 0) if move in moves]
        return [moves[0], *sorted(moves[1:], key=lambda move: -self._at_a_glance.get(move, 0))]

    def _has_thought_enough(self, best: Line) -> bool:
        """Each iteration takes several times as long as the last, so to finish them all drains the clock."""
        control = self._meter.control
        return control.now() >= control.soft_deadline and best.score > self._expected - ALARMING_FALL

    def _try(self, move: chess.Move, depth: int, ply: int, alpha: float, beta: float, number: int) -> Scored:
        """What a move is worth: the negation of what the position after it is worth to the opponent."""
        board = self._board
        reduction = selectivity.late_move_reduction(board, move, depth, number) if self._selective else 0
        board.push(move)
        # A late move first gets a shallower search, which only asks whether it can beat alpha.
        if reduction and not board.is_check():
            score, line = self._negamax(depth - 1 - reduction, ply + 1, -alpha - 1, -alpha)
            if -score > alpha:
                score, line = self._negamax(depth - 1, ply + 1, -beta, -alpha)
        else:
            score, line = self._negamax(depth - 1, ply + 1, -beta, -alpha)
        board.pop()
        return -score, (move, *line)

    def _negamax(self, depth: int, ply: int, alpha: float, beta: float) -> Scored:
        """The value of the position, `ply` plies from the root, with `depth` plies left to search."""
        self._meter.enter()
        key = position_key(self._board)
        final = 0 if key in self._drawn else final_score(self._board, ply)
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

        # Whoever can repeat a position inside the tree can repeat it again, so once is enough there.
        self._drawn.add(key)
        score, line = self._expand(key, depth, ply, alpha, beta, known.move if known else None)
        self._drawn.remove(key)

        if use_table:
            bound: Bound = "upper" if score <= alpha else "lower" if score >= beta else "exact"
            best_move = line[0] if line else known and known.move
            self._table.put(TableEntry(key, depth, score, bound, best_move), ply)
        return score, line

    def _expand(
        self, key: Key, depth: int, ply: int, alpha: float, beta: float, hint: chess.Move | None
    ) -> Scored:
        """Try the moves, `hint` first, until one is so good that the opponent would avoid this position."""
        board, ordered = self._board, self._settings.ordering
        if ply >= MAX_PLY or (depth <= 0 and not self._settings.quiescence):
            self._meter.leaf(ply)
            return self._estimate(key), ()

        in_check = board.is_check()
        if self._selective and depth > 0 and not in_check and self._can_afford_to_pass(key, depth, ply, beta):
            return beta, ()

        moves: Iterable[chess.Move]
        if depth > 0 or in_check:
            moves = self._ordering.moves(board, hint, ply) if ordered else list(board.legal_moves)
        else:
            # Quiescence. An estimate taken in the middle of an exchange is worthless, so play the captures
            # out. Nobody has to capture: the mover may "stand pat" on the estimate instead.
            self._meter.leaf(ply)
            stand_pat = self._estimate(key)
            if stand_pat >= beta:
                return stand_pat, ()
            alpha = max(alpha, stand_pat)
            targets = chess.BB_ALL if depth > RECAPTURES_ONLY else chess.BB_SQUARES[board.peek().to_square]
            captures = promising_captures(board, alpha - stand_pat, targets)
            moves = by_gain(board, captures) if ordered else captures

        best_line: tuple[chess.Move, ...] = ()
        for number, move in enumerate(moves, 1):
            score, line = self._try(move, depth, ply, alpha, beta, 1 if in_check else number)
            if score >= beta:
                self._ordering.reward(board, move, depth, ply)
                return score, line  # the cut-off: the other moves need no search
            if score > alpha:
                alpha, best_line = score, line
        return alpha, best_line

    def _can_afford_to_pass(self, key: Key, depth: int, ply: int, beta: float) -> bool:
        """The null move. If the mover would reach beta even by passing, a real move will most likely too."""
        if abs(beta) >= MATE_BOUND or not selectivity.may_pass(self._board):
            return False
        lead = self._estimate(key) - beta
        if selectivity.is_out_of_reach(lead, depth):
            return True  # too plain to need a search
        if lead < 0 or depth < 2:
            return False
        drawn, self._drawn = self._drawn, set()  # no position from before a pass can truly recur
        shallow = max(depth - selectivity.null_move_reduction(depth), 1)
        score, _ = self._try(chess.Move.null(), shallow, ply, beta - 1, beta, 1)
        self._drawn = drawn
        return score >= beta

    def _estimate(self, key: Key) -> float:
        if self._settings.table:
            return self._table.estimate(key, self._board, self._evaluate)
        return self._evaluate(self._board)
