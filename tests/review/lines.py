"""Lines and scores that are given, so that a test does not hang on the weights or the search."""

from dataclasses import replace

import chess

from uci_engine.review.attacks import with_turn
from uci_engine.review.move_comparison import MoveComparison
from uci_engine.review.reasons import reason
from uci_engine.review.tactics import tactic_of
from uci_engine.review.threat_search import Threat
from uci_engine.search.results import Variation


def line(fen, moves, value):
    board = chess.Board(fen)
    turn = board.turn
    return Variation(tuple(board.push_san(move) for move in moves.split()), value, turn, 5)


def compared(fen, best, played):
    return MoveComparison(line(fen, *best), line(fen, *played))


class GivenProbes:
    """`threat` is the other side's line after a pass, and `defence` a line from the position itself.

    `greedy` holds the materialist's lines from there too, each with the centipawns that the first side gains.
    `evident` holds the same, as a reader sees them.
    """

    def __init__(self, fen, threat=None, defence=None, greedy=(), evident=()):
        self._greedy, self._evident = ([line(fen, *one) for one in lines] for lines in (greedy, evident))
        self._fen, self._defence = fen, defence
        self.threat = threat and threat_of(chess.Board(fen), *threat)

    def greedy_line(self, moves):
        return next((one for one in self._greedy if one.pv[: len(moves)] == moves), None)

    def evident_line(self, moves):
        return next((one for one in self._evident if one.pv[: len(moves)] == moves), None)

    def other_defence(self, playout, ply):
        return self.best_of(playout, ply, set(playout.boards[ply].legal_moves) - {playout.moves[ply]})

    def best_of(self, playout, ply, moves):
        if not self._defence:
            return None
        other = line(self._fen, *self._defence)
        branches_here = other.pv[:ply] == playout.moves[:ply] and other.pv[ply] in moves
        return replace(other, pv=other.pv[ply:]) if branches_here else None


def threat_of(board, moves, value):
    passed = with_turn(board, not board.turn)
    found = line(passed.fen(), moves, value)
    return Threat(passed, found.pv, tactic_of(passed, found))


def why(fen, best, played, **probed):
    return reason(chess.Board(fen), compared(fen, best, played), GivenProbes(fen, **probed))


def fen_after(moves):
    board = chess.Board()
    for move in moves.split():
        board.push_san(move)
    return board.fen()
