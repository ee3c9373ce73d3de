"""A run's folder: locked while in use, tied to one set of conditions, and safe against being killed."""

import json
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import filelock

from uci_engine.errors import InputError
from uci_engine.formats.files import write_atomically
from uci_engine.formats.pgn_journal import append_game, recover_games
from uci_engine.formats.pgn_records import read_tags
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


class RunFolder:
    """A context manager. `conditions` is all that must stay the same for games to count together."""

    def __init__(self, path: Path, conditions: dict[str, Any], warn: Callable[[str], None]) -> None:
        self.path = path
        self.records: dict[tuple[int, int], GameRecord] = {}
        self._conditions = conditions
        self._warn = warn
        self._lock = filelock.FileLock(path / _LOCK, timeout=0, thread_local=False)

    def __enter__(self) -> Self:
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
        record = GameRecord.from_tags(read_tags(pgn))
        assert record is not None
        try:
            append_game(self.path / GAMES, pgn)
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
        if (self.path / GAMES).exists():
            for record in recover_games(self.path / GAMES, GameRecord.from_tags, self._warn):
                self.records.setdefault((record.pair, record.leg), record)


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
                home = folder / FILES / sha256[:16]
                copies = list(home.glob("*"))
                copy = copies[0] if len(copies) == 1 else f"its copy in {home}"
                what = f"the {option} of {old['name']}" + (", or a file that it uses," * (len(copies) > 1))
                return f"{what} has changed (to go on with the old one, name {copy})"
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
