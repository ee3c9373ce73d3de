"""Small searches, for what the two lines of a move cannot show."""

from functools import cached_property

import chess

from uci_engine.engine import Engine
from uci_engine.review.move_comparison import search_among, settled
from uci_engine.review.playout import Playout
from uci_engine.review.threat_search import Threat, find_threat, glance
from uci_engine.search.limits import Limits
from uci_engine.search.results import Variation


class Probes:
    """Of one position, whose best move has this `value`. Each search is made once, and only if asked for."""

    def __init__(self, engine: Engine, board: chess.Board, value: int, limits: Limits) -> None:
        self._engine, self._board, self._value, self._limits = engine, board, value, glance(limits)
        self._other_defences: dict[tuple[chess.Move, ...], Variation] = {}

    @cached_property
    def threat(self) -> Threat | None:
        """The worst thing that was threatened before the move."""
        return find_threat(self._engine, self._board, self._value, self._limits)

    def other_defence(self, line: Playout, ply: int) -> Variation | None:
        """The best line from this ply on that does not start as the given one does."""
        board, key = line.boards[ply], line.moves[: ply + 1]
        others = [move for move in board.legal_moves if move != line.moves[ply]]
        if others and key not in self._other_defences:
            self._engine.new_game()
            found = search_among(self._engine, board, self._limits, others)
            self._other_defences[key] = settled(self._engine, board, found)
        return self._other_defences.get(key)
