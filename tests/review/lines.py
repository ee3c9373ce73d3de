"""Lines and scores that are given, so that a test does not hang on the weights or the search."""

import chess

from uci_engine.review.move_comparison import MoveComparison
from uci_engine.review.reasons import reason
from uci_engine.search.results import Variation


def line(fen, moves, value):
    board = chess.Board(fen)
    turn = board.turn
    return Variation(tuple(board.push_san(move) for move in moves.split()), value, turn, 5)


def compared(fen, best, played):
    return MoveComparison(line(fen, *best), line(fen, *played))


def why(fen, best, played):
    return reason(chess.Board(fen), compared(fen, best, played))


def fen_after(moves):
    board = chess.Board()
    for move in moves.split():
        board.push_san(move)
    return board.fen()
