"""Syzygy tablebases: finding the files, and reading them through python-chess."""

import os
import re
from collections.abc import Callable

import chess
import chess.syzygy

from uci_engine.errors import InputError
from uci_engine.options import as_path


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

    def covers(self, board: chess.Board) -> bool:
        return not board.castling_rights and board.occupied.bit_count() <= self.max_pieces

    def wdl(self, board: chess.Board) -> int | None:
        """From -2 to 2 for the mover, with the fifty-move counter at 0. A 1 is a win that the rule spoils."""
        return 0 if board.is_insufficient_material() else self._probe(self._tables.probe_wdl, board)

    def dtz(self, board: chess.Board) -> int | None:
        """Plies to the next capture, pawn move or mate, negative for the loser. It may be one too few."""
        return self._probe(self._tables.probe_dtz, board)

    def _add(self, folder: str) -> str | None:
        """Take in a folder's tables, or say why not."""
        try:
            tables = [path for path in as_path(folder).iterdir() if self._tables.add_file(str(path))]
        except OSError as error:
            return f"cannot read the folder {folder}: {error.strerror}"
        self._names |= {path.stem for path in tables if path.suffix == ".rtbw"}
        return None if tables else f"there are no Syzygy tables in {folder}"

    def _probe(self, probe: Callable[[chess.Board], int], board: chess.Board) -> int | None:
        """None if a table is missing or damaged."""
        try:
            return probe(board)
        except chess.syzygy.MissingTableError:
            return None
        except Exception as error:  # a damaged table can raise nearly anything
            material = chess.syzygy.normalize_tablename(chess.syzygy.calc_key(board))
            if material not in self._named_damaged:
                self._named_damaged.add(material)
                self._complain(f"a Syzygy table needed for {material} is damaged: {error}")
            return None


def _split(folders: str) -> list[str]:
    if os.path.isdir(as_path(folders)):
        return [folders]
    parts = (part.strip().strip('"') for part in re.split(f"[;{os.pathsep}]", folders))
    return [part for part in parts if part]
