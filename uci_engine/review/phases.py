"""The phase of a game, as players divide it."""

from typing import Literal

import chess

from uci_engine.core.piece_points import PIECE_POINTS

Phase = Literal["opening", "middlegame", "ending"]

_ENDING_POINTS = 26  # of both sides' pieces; two rooks and a minor piece each
_OPENING_POINTS = 44
_OPENING_MOVES = 12


def phase_of(board: chess.Board) -> Phase:
    pieces = chess.SquareSet(board.occupied & ~board.pawns)
    points = sum(PIECE_POINTS[board.piece_type_at(square) or 0] for square in pieces)
    if points <= _ENDING_POINTS:
        return "ending"
    return (
        "opening" if points >= _OPENING_POINTS and board.fullmove_number <= _OPENING_MOVES else "middlegame"
    )
