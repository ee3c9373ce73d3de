"""A run's folder: locked while in use, tied to one set of conditions, and safe against being killed."""

import json
import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import filelock

from uci_engine.errors import InputError
from uci_engine.formats.files import write_atomically
from uci_engine.formats.text import read_text
from uci_engine.lab.games.record import GameRecord
from uci_engine.lab.runs.freezing import FILES

FORMAT_VERSION = 1
MANIFEST, GAMES, RESULT, REPORT, TABLE = (
    "run.json",
    "games.pgn",
    "result.json",
    "report.html",
    "crosstable.csv",
)
_LOCK = ".lock"
_GAME_START = b'[Event "'
_GAME_END = re.compile(rb"(?:^|\s)(?:1-0|0-1|1/2-1/2|\*)\s*\Z")


class RunFolder:
    """A context manager. `conditions` is all that must stay the same for games to count together."""

    def __init__(self, path: Path, conditions: dict[str, Any], warn: Callable[[str], None]) -> None:
        self.path = path
        self.records: dict[tuple[int, int], GameRecord] = {}
        self._conditions = conditions
        self._warn = warn
        self._lock = filelock.FileLock(path / _LOCK, timeout=0, thread_local=False)

    def __enter__(self) -> Self:
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path} is a file, but the run needs a folder")
        self._is_new = not self.path.exists()
        self._had_files = (self.path / FILES).exists()
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire()
        except filelock.Timeout:
            raise InputError(f"{self.path} is in use by another run") from None
        try:
            self._check_manifest()
            self._read_games()
        except BaseException:
            self._lock.release()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        never_began = not (self.path / MANIFEST).exists()
        if never_began and not self._had_files:
            shutil.rmtree(self.path / FILES, ignore_errors=True)
        self._lock.release()
        if never_began and self._is_new:
            with suppress(OSError):
                (self.path / _LOCK).unlink(missing_ok=True)
                self.path.rmdir()

    def begin(self) -> None:
        """Claim the folder. Until now a failure leaves it free for a corrected command."""
        if not self.records:
            self.write_json(MANIFEST, self._conditions)

    def write_json(self, name: str, content: dict[str, Any]) -> None:
        text = json.dumps({"format": FORMAT_VERSION, **content}, indent=2, allow_nan=False)
        write_atomically(self.path / name, text + "\n")

    def add(self, pgn: str) -> GameRecord:
        """Put a game on the disk, and only then count it."""
        record = GameRecord.from_pgn(pgn)
        assert record is not None
        try:
            with (self.path / GAMES).open("ab") as file:
                file.write(pgn.encode("utf-8", "replace"))
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise InputError(
                f"cannot write {self.path / GAMES}: {error.strerror}. The games so far are kept, "
                "and the same command resumes"
            ) from error
        self.records[record.pair, record.leg] = record
        return record

    def _check_manifest(self) -> None:
        manifest = self.path / MANIFEST
        if not manifest.exists():
            for name in (GAMES, RESULT, REPORT, TABLE):
                if (self.path / name).exists():
                    raise InputError(f"{self.path} holds a {name} that is not this run's; give another --out")
            return
        try:
            stored = json.loads(read_text(manifest))
            if stored["format"] > FORMAT_VERSION:
                raise InputError(f"{manifest} has format {stored['format']}, from a newer Karsinta; upgrade")
            difference = _difference(stored, self._conditions, self.path)
        except InputError:
            raise
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise InputError(f"{manifest} is damaged, or not a run's; give another --out") from None
        games = self.path / GAMES
        if difference and games.exists() and games.stat().st_size:
            raise InputError(f"{self.path} holds another {stored['kind']}: {difference}. Give another --out")

    def _read_games(self) -> None:
        path = self.path / GAMES
        if not path.exists():
            return
        size, whole, tail = path.stat().st_size, 0, b""
        for line, chunk in _chunks(path):
            if record := GameRecord.from_pgn(chunk.decode("utf-8", "replace")):
                self.records.setdefault((record.pair, record.leg), record)
                tail = chunk[-4:]
            elif whole + len(chunk) == size and _is_torn(chunk):
                self._warn(f"{path}: the last game was cut off while being written, and is played again")
                os.truncate(path, whole)
            elif chunk.strip(b"\xef\xbb\xbf \r\n"):
                raise InputError(f"{path}:{line}: this is not a game as the run wrote it; remove it to go on")
            whole += len(chunk)
        if tail and not tail.endswith((b"\n\n", b"\r\n\r\n")):
            with path.open("ab") as file:
                file.write(b"\n" if tail.endswith(b"\n") else b"\n\n")


def _is_torn(chunk: bytes) -> bool:
    """Whether this is the start of a game that was never finished. A power cut may leave zeros after it."""
    text = chunk.rstrip(b"\0")
    return bool(chunk) and _GAME_START.startswith(text[: len(_GAME_START)]) and not _GAME_END.search(text)


def _chunks(path: Path) -> Iterator[tuple[int, bytes]]:
    """The file cut before and after each game, with the line that each piece starts on."""
    start, lines = 1, list[bytes]()
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            after_game = len(lines) > 1 and not lines[-1].strip() and _GAME_END.search(lines[-2])
            if lines and (after_game or line.startswith(_GAME_START)):
                yield start, b"".join(lines)
                start, lines = number, []
            lines.append(line)
    yield start, b"".join(lines)


def _difference(stored: dict[str, Any], wanted: dict[str, Any], folder: Path) -> str | None:
    """The first way in which two runs differ, in words."""
    if stored["kind"] != wanted["kind"]:
        return f"it is no {wanted['kind']}"
    names = [engine["name"] for engine in stored["engines"]]
    if names != [engine["name"] for engine in wanted["engines"]]:
        return f"its engines are {', '.join(names)}"
    for old, new in zip(stored["engines"], wanted["engines"], strict=True):
        for option, sha256 in old["files"].items():
            if new["files"].get(option) != sha256:
                copy = next((folder / FILES / sha256[:16]).glob("*.*"), folder / FILES)
                return f"the {option} of {old['name']} has changed (to go on with the old one, name {copy})"
        if old["program"] != new["program"]:
            return f"the program of {old['name']} has changed since"
        if old["limits"] != new["limits"]:
            return f"{old['name']} played at {old['limits']}"
        if old != new:
            return f"{old['name']} had other options or arguments"
    for key, value in wanted["settings"].items():
        if (old := stored["settings"].get(key)) != value:
            return (
                "it has other openings"
                if key == "openings"
                else f"its {key.replace('_', ' ')} is {json.dumps(old)}"
            )
    return None
