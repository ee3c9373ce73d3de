"""Whether a win of the tables survives this game's fifty-move counter and repetitions.

The tables know neither, and their distances may be one ply too short. Mostly that does not matter: the win
has plies to spare, and best play never meets a position that has occurred twice. Where it might matter, a
small search follows the tables until it no longer does.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

import chess

from uci_engine.classic.rules import Key, position_key, seen_twice
from uci_engine.formats.game_end import FIFTY_MOVES
from uci_engine.play.tablebase import Tablebase

MAX_PROBES = 600
# A win that is longer than this has too many lines to follow to their end, so only near traps are sought.
SHORT_WIN = 14
TRAP_PLIES = 4

Answer = bool | None  # None: not known within the plies, probes or time allowed


class WinProof:
    """For one root position, with its move stack, and one side as the winner."""

    def __init__(
        self, tablebase: Tablebase, root: chess.Board, winner: chess.Color, out_of_time: Callable[[], bool]
    ) -> None:
        self._tablebase, self._winner, self._out_of_time = tablebase, winner, out_of_time
        self._board = root.copy(stack=False)
        self._traps = seen_twice(root)
        self._distances: dict[Key, int | None] = {}
        self._answers: dict[tuple[Key, int], tuple[Answer, int]] = {}  # with the plies searched for each
        self._nearest_trap = min(self._trap_distances(root), default=FIFTY_MOVES)

    def distance_after(self, move: chess.Move) -> int | None:
        """Plies from the root to the next capture, pawn move or mate, by a move that keeps the win."""
        self._board.push(move)
        distance = 0 if self._has_zeroed() else self._distance(self._board)
        self._board.pop()
        return None if distance is None else distance + 1

    def wins_after(self, move: chess.Move, plies: int = 1) -> Answer:
        self._board.push(move)
        answer = self._wins(plies)
        self._board.pop()
        return answer

    def deepen(self, moves: Sequence[chess.Move], distance: int) -> None:
        """Search until the best of these root moves is known. `wins_after` then knows it too."""
        last = 2 * SHORT_WIN if distance <= SHORT_WIN else TRAP_PLIES if distance > self._nearest_trap else 0
        for plies in range(2, last + 1, 2):
            if self._is_spent() or self._wins_with(moves, plies) is not None:
                return

    def _wins(self, plies: int) -> Answer:
        board = self._board
        if self._has_zeroed():
            wdl = -2 if board.is_checkmate() else self._tablebase.wdl(board)
            return None if wdl is None else wdl == (2 if board.turn == self._winner else -2)
        key, plies_left = position_key(board), FIFTY_MOVES - board.halfmove_clock
        if plies_left <= 0 or key in self._traps:
            return False
        answer, searched = self._answers.get((key, plies_left), (None, 0))
        if answer is not None or searched >= plies:
            return answer

        distance, defending = self._distance(board), board.turn != self._winner
        if distance is None:
            # Even with no table to follow, a defender who can claim a draw at once is seen.
            may_claim = defending and (self._traps or plies_left == 1)
            answer = self._wins_with(list(board.legal_moves), 1) if may_claim else None
        elif distance > plies_left:
            answer = False
        elif distance < plies_left and distance <= self._nearest_trap:
            answer = True  # best play only ever lowers the distance, so it meets no trap
        else:
            moves = list(board.legal_moves) if defending else self._quickest_first(distance)
            answer = self._wins_with(moves, plies)
        self._answers[key, plies_left] = answer, plies
        return answer

    def _wins_with(self, moves: Iterable[chess.Move], plies: int) -> Answer:
        """The winner keeps to its first move that is not refuted, and the defender tries every move."""
        attacking, unsure = self._board.turn == self._winner, False
        for move in moves:
            answer = self.wins_after(move, plies - 1)
            if answer is attacking or (attacking and answer is None):
                return answer
            unsure |= answer is None
        return None if unsure else not attacking

    def _quickest_first(self, distance: int) -> Iterator[chess.Move]:
        """Probing is slow, so a move that keeps to the shortest way is tried as soon as it is found."""
        detours = []
        for move in list(self._board.legal_moves):
            after = self.distance_after(move) or 0
            if after <= distance:
                yield move
            elif after <= FIFTY_MOVES:
                detours.append((after, move))
        yield from (move for _, move in sorted(detours, key=lambda detour: detour[0]))

    def _distance(self, board: chess.Board) -> int | None:
        """The winner's distance, which is above 100 if it has no win here. None if it cannot be read."""
        key = position_key(board)
        if key not in self._distances:
            dtz = None if self._is_spent() else self._tablebase.dtz(board)
            winning = dtz and (dtz > 0) == (board.turn == self._winner)
            self._distances[key] = None if dtz is None else abs(dtz) if winning else 2 * FIFTY_MOVES
        return self._distances[key]

    def _trap_distances(self, root: chess.Board) -> Iterator[int]:
        past, unmet = root.copy(stack=FIFTY_MOVES), set(self._traps)
        while unmet:
            if (key := position_key(past)) in unmet:
                unmet.remove(key)
                yield self._distance(past) or 0
            past.pop()

    def _has_zeroed(self) -> bool:
        return self._board.halfmove_clock == 0 or self._board.is_checkmate()

    def _is_spent(self) -> bool:
        return len(self._distances) >= MAX_PROBES or self._out_of_time()
