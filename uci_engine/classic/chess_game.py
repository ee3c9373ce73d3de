"""Chess, fitted to the game protocol."""

from collections.abc import Sequence
from functools import cached_property

import chess

from uci_engine.classic.game import Estimate
from uci_engine.classic.rules import Evaluate, Key, final_score, position_key, repeatable_keys


class ChessGame:
    """A `Game` over a `chess.Board`, which nobody may change from then on."""

    def __init__(self, board: chess.Board, keys: tuple[Key, ...] | None = None) -> None:
        self.board = board
        if keys:
            self._keys = keys

    def moves(self) -> Sequence[chess.Move]:
        return self._moves

    def advance(self, move: chess.Move) -> "ChessGame":
        board = self.board.copy(stack=False)
        board.push(move)
        earlier = self._keys if board.halfmove_clock else ()
        return ChessGame(board, (*earlier, position_key(board)))

    def terminal(self) -> bool:
        return self._final_score is not None

    def outcome(self) -> int:
        return -1 if self._final_score else 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ChessGame):
            return NotImplemented
        return self._keys[-1] == other._keys[-1]

    @cached_property
    def _keys(self) -> tuple[Key, ...]:
        """The positions that could be repeated. This one comes last."""
        return repeatable_keys(self.board)

    @cached_property
    def _moves(self) -> list[chess.Move]:
        return list(self.board.generate_legal_moves())

    @cached_property
    def _final_score(self) -> int | None:
        return 0 if self._keys.count(self._keys[-1]) >= 3 else final_score(self.board, 0)


class ChessRoot(ChessGame):
    """A position in which one of `moves` must be played, even if a draw could be claimed instead."""

    def __init__(self, board: chess.Board, moves: Sequence[chess.Move]) -> None:
        super().__init__(board.copy(stack=False), repeatable_keys(board))
        self._moves = list(moves)
        self._final_score = None


def on_board(evaluate: Evaluate) -> Estimate[ChessGame]:
    """A heuristic over `chess.Board`, as one over `ChessGame`."""
    return lambda state: evaluate(state.board)
