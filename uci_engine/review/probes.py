"""Small searches, for what the two lines of a move cannot show."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import chess

from uci_engine.engine import Engine
from uci_engine.review.materialist import Materialist
from uci_engine.review.move_comparison import (
    best_line,
    played_out,
    position_after,
    scaled,
    search_among,
    settled,
)
from uci_engine.review.playout import Playout
from uci_engine.review.threat_search import Threat, find_threat, glance
from uci_engine.review.trades import material_lead
from uci_engine.review.words import ending
from uci_engine.search.limits import Limits
from uci_engine.search.results import Variation

_BRANCH_SHARE, _BRANCH_PLIES_FEWER = 0.3, 2  # against one search of the review
_GREEDY_SHARE = 0.5
_READERS_SIGHT = Limits(depth=4)


class Probes:
    """Of one position, whose best move has this `value`. Each search is made once, and only if asked for."""

    def __init__(self, engine: Engine, board: chess.Board, value: int, limits: Limits) -> None:
        self._engine, self._board, self._value = engine, board, value
        self._glance, self._limits = glance(limits), scaled(limits, _BRANCH_SHARE, -_BRANCH_PLIES_FEWER)
        self._branches: dict[tuple[str, tuple[chess.Move, ...]], Variation] = {}
        self._greedy_limits = scaled(limits, _GREEDY_SHARE)
        self._greedy_lines: dict[tuple[tuple[chess.Move, ...], Limits], Variation] = {}

    @cached_property
    def threat(self) -> Threat | None:
        """The worst thing that was threatened before the move."""
        return find_threat(self._engine, self._board, self._value, self._glance)

    def greedy_line(self, moves: tuple[chess.Move, ...]) -> Variation | None:
        """These moves, and then play for material. Its value is the centipawns that the first side gains."""
        return self._for_material(moves, self._greedy_limits)

    def evident_line(self, moves: tuple[chess.Move, ...]) -> Variation | None:
        """The same, by a player who looks only two moves ahead."""
        return self._for_material(moves, _READERS_SIGHT)

    def _for_material(self, moves: tuple[chess.Move, ...], limits: Limits) -> Variation | None:
        board, side, key = position_after(self._board, moves), self._board.turn, (moves, limits)
        if ending(board):
            return None
        if key not in self._greedy_lines:
            with Materialist() as materialist:
                found = best_line(materialist, board, limits)
                pv = moves + played_out(materialist, board, found.pv)
            value = found.value if board.turn == side else -found.value
            gain = value - 100 * material_lead(self._board, side)
            self._greedy_lines[key] = replace(found, pv=pv, value=gain, turn=side)
        return self._greedy_lines[key]

    def other_defence(self, line: Playout, ply: int) -> Variation | None:
        """The best line from this ply on that does not start as the given one does."""
        return self.best_of(
            line, ply, (move for move in line.boards[ply].legal_moves if move != line.moves[ply])
        )

    def best_of(self, line: Playout, ply: int, moves: Iterable[chess.Move]) -> Variation | None:
        """The best line from this ply on that starts with one of these moves."""
        board, choices = line.boards[ply], tuple(moves)
        key = board.epd(), choices
        if choices and key not in self._branches:
            self._engine.new_game()
            found = search_among(self._engine, board, self._limits, choices)
            self._branches[key] = settled(self._engine, board, found)
        return self._branches.get(key)
