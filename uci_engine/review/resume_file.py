"""The reviews that `annotate` has finished, kept on the disk until its outputs are written.

Each line is a JSON object that stands alone: the `format`, a hash of the `game` as it was read, the
`settings` of the review, and its `moves`. So a line that a crash cut off spoils no other, and the games may
come from a pipe, or from a file that has grown since.
"""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

import chess.pgn

from uci_engine.errors import InputError
from uci_engine.formats.pgn import game_text
from uci_engine.review.annotation import GameReview, MoveReview

FORMAT_VERSION = 1
_LINE_START = b'{"format":'


def resume_path(out: Path) -> Path | None:
    """None if the output is a device or a pipe."""
    if out.exists() and not out.is_file():
        return None
    target = Path(os.path.realpath(out)) if out.is_symlink() else out
    return target.with_name(f"{target.name}.resume")


class ResumeFile:
    """`settings` is all that must be the same for an earlier review to stand. With no path, none is kept."""

    def __init__(self, path: Path | None, settings: dict[str, Any]) -> None:
        self.path = path
        self.has_other_settings = False
        self._settings = settings
        self._finished: dict[str, list[MoveReview]] = {}
        if path and path.exists():
            self._read(path)

    def __len__(self) -> int:
        """The games that an earlier run finished."""
        return len(self._finished)

    def find(self, game: chess.pgn.Game) -> list[MoveReview] | None:
        moves = self._finished.get(_hash(game), []) if self._finished else []
        is_whole = [move.comparison.played.move for move in moves] == list(game.mainline_moves())
        return moves if moves and is_whole else None

    def add(self, review: GameReview) -> None:
        """Call this before the notes are written into the game."""
        if not self.path:
            return
        entry = {
            "format": FORMAT_VERSION,
            "game": _hash(review.game),
            "settings": self._settings,
            "moves": [move.as_json() for move in review.moves],
        }
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                # The break comes first, to end a line that an earlier run left unfinished.
                file.write(b"\n" * (file.tell() > 0) + json.dumps(entry, separators=(",", ":")).encode())
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise OSError(error.errno, error.strerror, os.fspath(self.path)) from error

    def remove(self) -> None:
        if self.path:
            self.path.unlink(missing_ok=True)

    def _read(self, path: Path) -> None:
        with path.open("rb") as file:
            start = file.readline(len(_LINE_START)).rstrip(b"\0\r\n")  # a power cut may leave zeros
            if not _LINE_START.startswith(start):
                raise InputError(f"{path} is not a file that annotate wrote; move it, or give another --out")
            file.seek(0)
            for line in file:
                self._read_line(line)

    def _read_line(self, line: bytes) -> None:
        """A damaged line only means that its game is reviewed again."""
        try:
            entry = json.loads(line.rstrip(b"\0\r\n"))
            is_newer = entry["format"] > FORMAT_VERSION
            if not is_newer and entry["settings"] == self._settings:
                self._finished[entry["game"]] = [MoveReview.from_json(move) for move in entry["moves"]]
            else:
                self.has_other_settings = True
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return
        if is_newer:
            raise InputError(f"{self.path} is from a newer Karsinta; upgrade, or delete it to start again")


def _hash(game: chess.pgn.Game) -> str:
    """Line breaks and spaces are left out, since python-chess's versions place them differently."""
    return hashlib.sha256("".join(game_text(game).split()).encode("utf-8", "replace")).hexdigest()
