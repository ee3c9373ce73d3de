"""Syzygy tablebases, probed at the root: they rank the moves, and the search chooses among the best."""

import os
import re
from collections.abc import Callable, Sequence

import chess
import chess.syzygy

from uci_engine.core.scores import MAX_EVAL
from uci_engine.errors import InputError
from uci_engine.options import as_path
from uci_engine.search.deepening import Verdict

_FIFTY_MOVES = 100
# While a win needs no more of the fifty moves' plies than this, the search may pick among the winning moves,
# which looks more natural than racing for the next capture. Beyond it the tables lead.
_LEISURE = 60
_CLASS = 10_000  # ranks: each of loss, blessed loss, draw, cursed win and win has a band this wide


class Tablebase:
    """The tables in a list of folders. `complain` is told of folders and tables that cannot be used."""

    def __init__(self, folders: str, complain: Callable[[str], None]) -> None:
        self._tables = chess.syzygy.Tablebase()
        self._complain = complain
        self._named_damaged: set[str] = set()
        self._names: set[str] = set()  # of the WDL tables, such as KRvK
        faults = [fault for folder in _split(folders) if (fault := self._add(folder))]
        if not self._names:
            raise InputError("; ".join(faults) or f"there are no WDL tables (*.rtbw) in {folders}")
        for fault in faults:
            complain(fault)
        self.size = len(self._names)
        self.max_pieces = max(len(name) - 1 for name in self._names)

    def close(self) -> None:
        self._tables.close()

    def judge(
        self, board: chess.Board, moves: Sequence[chess.Move], out_of_time: Callable[[], bool]
    ) -> dict[chess.Move, Verdict]:
        """A verdict on every move, or on none if the position is not covered."""
        if board.castling_rights or board.occupied.bit_count() > self.max_pieces:
            return {}
        outcomes = self._probe_each(board, moves, self._outcome, out_of_time)
        if not outcomes:
            return {}
        best = max(outcomes.values())
        decisive = [move for move in moves if best and outcomes[move] == best]  # distances are slow to probe
        distances = self._probe_each(board, decisive, self._distance, out_of_time)
        hurry = _has_repeated(board)
        return {
            move: _verdict(outcome, distances.get(move), board.halfmove_clock, board.is_zeroing(move), hurry)
            for move, outcome in outcomes.items()
        }

    def _add(self, folder: str) -> str | None:
        """Take in a folder's tables, or say why not."""
        try:
            tables = [path for path in as_path(folder).iterdir() if self._tables.add_file(str(path))]
        except OSError as error:
            return f"cannot read the folder {folder}: {error.strerror}"
        self._names |= {path.stem for path in tables if path.suffix == ".rtbw"}
        return None if tables else f"there are no Syzygy tables in {folder}"

    def _probe_each(
        self,
        board: chess.Board,
        moves: Sequence[chess.Move],
        probe: Callable[[chess.Board], int],
        out_of_time: Callable[[], bool],
    ) -> dict[chess.Move, int]:
        answers = {}
        for move in moves:
            if out_of_time():
                return {}
            after = board.copy(stack=min(board.halfmove_clock, _FIFTY_MOVES))
            after.push(move)
            try:
                answers[move] = probe(after)
            except Exception as error:  # a damaged table can raise nearly anything
                if not isinstance(error, chess.syzygy.MissingTableError):
                    self._name_damaged(after, error)
                return {}
        return answers

    def _outcome(self, after: chess.Board) -> int:
        """From -2 to 2 for the side that has just moved; 1 is a win that the fifty-move rule spoils."""
        if after.is_checkmate():
            return 2
        if after.is_insufficient_material() or after.halfmove_clock >= _FIFTY_MOVES or after.is_repetition(3):
            return 0
        return -self._tables.probe_wdl(after)

    def _distance(self, after: chess.Board) -> int:
        """Plies from the root to the next capture, pawn move or mate."""
        if after.halfmove_clock == 0 or after.is_checkmate():
            return 1
        return 1 + abs(self._tables.probe_dtz(after))

    def _name_damaged(self, board: chess.Board, error: Exception) -> None:
        material = chess.syzygy.calc_key(board)
        if material not in self._named_damaged:
            self._named_damaged.add(material)
            self._complain(f"a Syzygy table needed for {material} is damaged: {error}")


def _verdict(outcome: int, distance: int | None, clock: int, zeroing: bool, hurry: bool) -> Verdict:
    """Without a distance (no DTZ table), all the moves of one outcome rank alike."""
    detail = 0
    if outcome and distance is not None:
        needed = distance if zeroing else clock + distance
        if abs(outcome) == 2 and needed > _FIFTY_MOVES:
            outcome //= 2
        if outcome < 0:
            detail = distance if outcome == -1 or needed > _LEISURE else 0  # hold out for the fifty moves
        elif hurry or needed > _LEISURE:
            detail = -distance
    return Verdict(outcome * _CLASS + detail, MAX_EVAL * outcome // 2 if abs(outcome) == 2 else 0)


def _has_repeated(board: chess.Board) -> bool:
    """Whether any position has come twice since the last capture or pawn move."""
    past = board.copy(stack=min(board.halfmove_clock, _FIFTY_MOVES))
    while past.move_stack:
        if past.is_repetition(2):
            return True
        past.pop()
    return False


def _split(folders: str) -> list[str]:
    if os.path.isdir(as_path(folders)):
        return [folders]
    parts = (part.strip().strip('"') for part in re.split(f"[;{os.pathsep}]", folders))
    return [part for part in parts if part]
