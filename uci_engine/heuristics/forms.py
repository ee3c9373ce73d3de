"""A heuristic's two forms inside its process: the user's Python, and the machine code made from it."""

import threading
from array import array
from collections.abc import Callable

import chess

from uci_engine.heuristics.boards import PACKED_BOARD, board_of, fields_of, unpack_board
from uci_engine.heuristics.messages import Fault, Status
from uci_engine.heuristics.user_code import UserCode
from uci_engine.heuristics.weights import Overrides


class Forms:
    """Scores positions with the compiled form when there is one."""

    def __init__(self, code: UserCode, name: str, tell: Callable[[object], None]) -> None:
        self.code = code
        self.searching = threading.Event()
        self._name, self._tell = name, tell

    def start_compiling(self) -> None:
        self._tell(Status(self._name, False, reason="only the search is compiled"))

    def use_weights(self, overrides: Overrides) -> None:
        if overrides != self.code.overrides:
            self.code.override(overrides)

    def score(self, board: chess.Board) -> float:
        return self.code.score(fields_of(board))

    def scores(self, packed: bytes) -> "array[float]":
        scores = array("d")
        for index in range(len(packed) // PACKED_BOARD.size):
            fields = unpack_board(packed, index)
            try:
                scores.append(self.code.score(fields))
            except Fault as fault:
                line, cause = fault.args
                raise Fault(line, f"{cause}; in the position {board_of(fields).fen()}") from None
        return scores
