"""One search thread: its `Worker` record, and the translation to and from python-chess."""

import ctypes
import math
from collections.abc import Callable, Sequence
from typing import Any

import chess

from uci_engine.core.scores import MATE, MATE_BOUND
from uci_engine.core.structs import allocate, clear
from uci_engine.errors import InputError
from uci_engine.evaluation.evaluator import copy_bitboards
from uci_engine.evaluation.info import Bitboards
from uci_engine.evaluation.weights import Weights
from uci_engine.kernel import entry_points
from uci_engine.kernel.aspiration import open_window, search_window
from uci_engine.kernel.draws import FIFTY_MOVES
from uci_engine.kernel.intrinsics import copy_record
from uci_engine.kernel.move_encoding import (
    CASTLING,
    NORMAL,
    from_to,
    is_promotion,
    origin_of,
    style_of,
    target_of,
)
from uci_engine.kernel.position import castled_king
from uci_engine.kernel.state import LOOK_BACK, REDUCTION_SIZE, frame_at
from uci_engine.kernel.transposition import EXACT, NO_BOUND, NO_SCORE, UPPER
from uci_engine.native.driver.memory import TableMemory, new_worker
from uci_engine.native.loader import Kernel
from uci_engine.search.searcher import Bound, Line

NO_LIMIT = 1 << 62
_LOGARITHMS = [math.log(max(number, 1)) for number in range(REDUCTION_SIZE)]


def encode(move: chess.Move) -> int:
    """`new_move`, written out because it is called for every root move of every iteration."""
    return move.from_square | move.to_square << 6 | (move.promotion or 0) << 12


def decode(move: int, chess960: bool) -> chess.Move:
    if style_of(move) == NORMAL:
        return chess.Move(origin_of(move), target_of(move))
    target = castled_king(move) if style_of(move) == CASTLING and not chess960 else target_of(move)
    return chess.Move(origin_of(move), target, style_of(move) if is_promotion(move) else None)


class SearchThread:
    def __init__(self, kernel: Kernel) -> None:
        self.worker = new_worker()
        self.root = frame_at(self.worker, 0)
        self._bitboards = allocate(Bitboards)
        self._chess960 = False
        self._adopt_weights = kernel.compiled(entry_points.adopt_weights)
        self._set_root = kernel.compiled(entry_points.set_root)
        self._complete_root_moves = kernel.compiled(entry_points.complete_root_moves)
        self._advance_root = kernel.compiled(entry_points.advance_root)
        self._open_window = kernel.compiled(open_window)
        self._search_window = kernel.compiled(search_window)
        self._find_mate = kernel.compiled(entry_points.find_mate)
        self._perft = kernel.compiled(entry_points.perft)

    def use_weights(self, weights: Weights) -> None:
        self.worker.info.weights[:] = weights.pairs()
        self._adopt_weights(self.worker)
        clear(self.worker.pawn_cache)

    def use_margins(self, margins: dict[str, int]) -> None:
        for name, value in margins.items():
            setattr(self.worker.margins, name, value)
        base, growth = margins["reduction_base"], margins["reduction_growth"]
        for row, of_depth in zip(self.worker.reductions, _LOGARITHMS, strict=True):
            row[:] = [round(base + growth * of_depth * of_number) for of_number in _LOGARITHMS]

    def use_table(self, table: TableMemory) -> None:
        worker: Any = self.worker
        worker.table, worker.bucket_count = table.buckets, table.bucket_count

    def forget(self) -> None:
        clear(self.worker.history)
        clear(self.worker.frames)

    def prepare(self, stop: ctypes.c_int64, node_limit: int | None, age: int) -> None:
        worker: Any = self.worker
        worker.stop, worker.stopped, worker.age = ctypes.pointer(stop), False, age
        worker.node_limit = NO_LIMIT if node_limit is None else min(node_limit, NO_LIMIT)
        worker.nodes = worker.seldepth = worker.tbhits = worker.root_move_number = 0
        clear(worker.root_nodes)

    def set_position(self, board: chess.Board) -> None:
        """Load the board, with as much of its past as could still repeat."""
        self._chess960 = board.chess960
        recent = board.copy(stack=min(max(board.halfmove_clock, 2), FIFTY_MOVES))
        self._load(board)
        expected = self.root.position.key
        while recent.move_stack:
            start = recent.root()
            if _is_searchable(start):
                self._load(start)
                replayed = all(self._advance_root(self.worker, encode(move)) for move in recent.move_stack)
                if replayed and self.root.position.key == expected:
                    self.root.position.halfmove_clock = min(max(board.halfmove_clock, 0), FIFTY_MOVES)
                    return
            # A null move or an edit of the board cuts the past short.
            recent = recent.copy(stack=len(recent.move_stack) - 1)
        self._load(board)

    def copy_position(self, other: "SearchThread") -> None:
        self._chess960 = other._chess960
        self.worker.game_length = other.worker.game_length
        copy_record(self.worker.keys, other.worker.keys)
        for ply in range(-LOOK_BACK, 1):
            copy_record(frame_at(self.worker, ply), frame_at(other.worker, ply))

    def _load(self, board: chess.Board) -> None:
        if not _is_searchable(board):
            raise InputError(f"cannot search the impossible position {board.fen()}")
        copy_bitboards(board, self._bitboards)
        clear(self.root.position)
        en_passant = board.ep_square if board.ep_square and board.has_legal_en_passant() else 0
        clock = min(max(board.halfmove_clock, 0), FIFTY_MOVES)
        self._set_root(self.worker, self._bitboards, board.clean_castling_rights(), en_passant, clock)

    def set_root_moves(self, moves: Sequence[chess.Move]) -> None:
        self.worker.root_move_count = len(moves)
        self.worker.root_moves[: len(moves)] = [encode(move) for move in moves]
        self._complete_root_moves(self.worker)

    def search(self, depth: int, expected: int | None, report: Callable[[Line], None]) -> Line | None:
        """Search in a narrow window around the expected score, widening it until the score is inside."""
        worker, proven = self.worker, None
        self._open_window(worker, depth, NO_SCORE if expected is None else expected)
        while (bound := self._search_window(worker)) not in (EXACT, NO_BOUND):
            if bound == UPPER:
                first = decode(worker.root_moves[0], self._chess960)
                report(Line((first,), worker.window.score, depth, "upper"))
                proven = None
            else:
                proven = self._line(worker.window.score, depth, "lower")
                report(proven)
        if bound == EXACT:
            return self._line(worker.window.score, depth, "exact")
        # Being mated is not proven until every move has been tried.
        usable = self.root.pv_length and worker.root_score > -MATE_BOUND
        return self._line(worker.root_score, depth, "lower") if usable else proven

    def find_mate(self, moves: int, depth: int, node_budget: int) -> Line | None:
        """A mate in `moves`, given that there is no shorter one. `worker.stopped` says it is not settled."""
        worker, node_limit = self.worker, self.worker.node_limit
        worker.node_limit = min(worker.nodes + node_budget, node_limit)
        found = self._find_mate(worker, moves)
        worker.node_limit = node_limit
        return self._line(MATE - (2 * moves - 1), depth, "exact") if found else None

    def _line(self, score: int, depth: int, bound: Bound) -> Line:
        codes = self.root.pv[: self.root.pv_length]
        share = self.worker.root_nodes[from_to(codes[0])] / max(self.worker.nodes, 1)
        return Line(tuple(decode(code, self._chess960) for code in codes), score, depth, bound, share)

    def perft(self, board: chess.Board, depth: int) -> dict[chess.Move, int]:
        self._load(board)
        counts = {}
        for code in self.root.moves[: self._perft(self.worker, 0, 1)]:
            self._load(board)
            self._advance_root(self.worker, code)
            count = self._perft(self.worker, 0, depth - 1)
            if self.worker.stopped:
                break
            counts[decode(code, board.chess960)] = count
        return counts


def _is_searchable(board: chess.Board) -> bool:
    """The kernel checks no index, so it must never meet a position that these rules exclude."""
    one_king_each = all((board.kings & pieces).bit_count() == 1 for pieces in board.occupied_co)
    return one_king_each and not board.pawns & chess.BB_BACKRANKS and not board.was_into_check()
