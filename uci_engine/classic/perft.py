"""Counting the move tree with python-chess's move generator."""

import chess

from uci_engine.search.searcher import Control


def perft(board: chess.Board, depth: int, control: Control | None = None) -> dict[chess.Move, int]:
    """The number of positions `depth` plies away under each legal move.

    If the control stops the count, only the moves that were counted to the end are returned.
    """
    board = board.copy(stack=False)
    control = control or Control()
    counts = {}
    for move in list(board.legal_moves) if depth > 0 else []:
        board.push(move)
        count = _count(board, depth - 1, control)
        board.pop()
        if control.stopped:
            break
        counts[move] = count
    return counts


def _count(board: chess.Board, depth: int, control: Control) -> int:
    if depth == 0:
        return 1
    if depth == 1:
        return board.legal_moves.count()
    total = 0
    for move in list(board.legal_moves):
        if control.stopped:
            break
        board.push(move)
        total += _count(board, depth - 1, control)
        board.pop()
    return total
