"""Pieces, which are static values, and `board.piece_map()`."""

from collections.abc import Iterator
from typing import Any

import chess

from uci_engine.heuristics.compiler.stand_ins.primitives import bit, give_up
from uci_engine.heuristics.compiler.stand_ins.squares import scan_reversed

PIECE_TYPES = (None, *chess.PIECE_TYPES, None)
PIECES = tuple(chess.Piece(kind, color) if kind else None for kind in PIECE_TYPES for color in (False, True))


class PieceMap:
    """What `piece_map` returns, and with a `view` of 1 or 2 its values or its items."""

    def __init__(self, board: Any, squares: int, view: int = 0) -> None:
        self._board, self._squares, self._view = board, squares, view

    def __len__(self) -> int:
        return self._squares.bit_count()

    def __iter__(self) -> Iterator[Any]:
        for square in scan_reversed(self._squares):
            piece = self._board._piece_on(square)
            yield (square, piece, (square, piece))[self._view]

    def __contains__(self, wanted: Any) -> bool:
        if self._view or not isinstance(wanted, int):
            return any(item == wanted for item in self)
        return 0 <= wanted < 64 and self._squares & bit(wanted) != 0

    def __getitem__(self, square: Any) -> Any:
        if square not in self:
            raise KeyError
        return self._board._piece_on(square)

    def get(self, square: Any, default: Any = None) -> Any:
        return self[square] if square in self else default  # noqa: SIM401

    def keys(self) -> "PieceMap":
        return self

    def values(self) -> "PieceMap":
        return PieceMap(self._board, self._squares, 1)

    def items(self) -> "PieceMap":
        return PieceMap(self._board, self._squares, 2)


def new_piece(piece_type: Any, color: Any) -> Any:
    if not (chess.PAWN <= piece_type <= chess.KING and 0 <= color <= 1):
        give_up("it often makes pieces of no known type", "use the types in chess.PIECE_TYPES")
    return PIECES[2 * piece_type + color]
