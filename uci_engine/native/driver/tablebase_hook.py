"""What the kernel calls to probe the tablebases. Probes run in Python, so they are rationed."""

import ctypes
import math
from collections.abc import Sequence

import chess

from uci_engine.kernel.state import Position, Worker, frame_at
from uci_engine.kernel.tablebase_probe import NO_ANSWER
from uci_engine.search.searcher import Control

# A probe costs as much as a few hundred nodes. A ration by nodes lets a search with no clock repeat.
FREE_PROBES = 32
NODES_PER_PROBE = 1_000
# On a clock a slow disk counts too, since nothing can interrupt a probe.
SHARE_OF_TIME = 0.3
RESERVE = 0.02  # seconds before the deadline; a table's first probe also has to open it

_Callback = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_int64)


class TablebaseHook:
    """Serves all the threads of one searcher."""

    def __init__(self) -> None:
        self._callback = _Callback(self._answer)
        self._slowest = 0.0  # seconds of the slowest recent probe

    def begin(self, workers: Sequence[Worker], control: Control) -> None:
        self._workers = {ctypes.addressof(worker): worker for worker in workers}  # type: ignore[arg-type]
        self._control, self._started = control, control.now()
        self._probes, self._seconds = 0, 0.0
        self._slowest /= 2
        for worker in workers:
            worker.tablebase = ctypes.cast(self._callback, ctypes.c_void_p).value or 0
            worker.tablebase_pieces = control.tables.max_pieces if control.tables else 0
            worker.tbhits = 0

    def _answer(self, address: int, ply: int) -> int:
        worker, control = self._workers[address], self._control
        started = control.now()
        if not (control.tables and self._can_afford(worker.nodes, started)):
            return NO_ANSWER
        self._probes += 1
        wdl = control.tables.wdl(_board_of(frame_at(worker, ply).position))
        seconds = control.now() - started
        self._seconds, self._slowest = self._seconds + seconds, max(self._slowest, seconds)
        return NO_ANSWER if wdl is None else wdl

    def _can_afford(self, nodes: int, now: float) -> bool:
        if self._control.stopped or self._probes >= FREE_PROBES + nodes // NODES_PER_PROBE:
            return False
        time_left = self._control.hard_deadline - now
        within_share = self._seconds <= SHARE_OF_TIME * (now - self._started + RESERVE)
        return time_left == math.inf or (within_share and time_left > RESERVE + 2 * self._slowest)


def _board_of(position: Position) -> chess.Board:
    """For a position with no castling rights."""
    board = chess.Board.empty()
    board.occupied, board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = (
        squares & chess.BB_ALL for squares in position.kinds
    )
    board.occupied_co = [squares & chess.BB_ALL for squares in position.sides]
    board.turn, board.ep_square = bool(position.turn), position.en_passant or None
    return board
