"""A PGN file that grows by one game at a time, and is mended after a crash in the middle of a game."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from uci_engine.errors import InputError
from uci_engine.formats.decoding import decode
from uci_engine.formats.pgn_records import read_tags
from uci_engine.formats.text import Warn

Entry = TypeVar("Entry")

_GAME_START = b'[Event "'
_GAME_END = re.compile(rb"(?:^|\s)(?:1-0|0-1|1/2-1/2|\*)\s*\Z")


def append_game(path: Path, game: str) -> None:
    """Returns only when the game is on the disk."""
    with path.open("ab") as file:
        file.write(game.encode("utf-8", "replace"))
        file.flush()
        os.fsync(file.fileno())


def recover_games(path: Path, read: Callable[[dict[str, str]], Entry | None], warn: Warn) -> list[Entry]:
    """What `read` makes of each game's tags. The file is left ready for `append_game`.

    A torn last game is cut off. Any other damage, or a game that `read` gives None for, is an error.
    """
    entries = []
    size, whole, tail = path.stat().st_size, 0, b""
    for line, piece in _pieces(path):
        text = decode(piece)
        tags = read_tags(text)
        if _is_whole(text, tags) and (entry := read(tags)):
            entries.append(entry)
            tail = piece[-4:]
        elif whole + len(piece) == size and _is_torn(piece):
            warn(f"{path}: the last game was cut off while being written, and is played again")
            os.truncate(path, whole)
        elif text.strip("\ufeff \r\n"):
            raise InputError(f"{path}:{line}: this is not a game as the run wrote it; remove it to go on")
        whole += len(piece)
    if tail and not tail.endswith((b"\n\n", b"\r\n\r\n")):
        append_game(path, "\n" if tail.endswith(b"\n") else "\n\n")
    return entries


def _is_whole(text: str, tags: dict[str, str]) -> bool:
    """Whether the game has its closing comment, and then its result."""
    return "}" in text and text.rpartition("}")[2].strip() == tags.get("Result")


def _is_torn(piece: bytes) -> bool:
    """Whether this is the start of a game that was never finished. A power cut may leave zeros after it."""
    text = piece.rstrip(b"\0")
    return bool(piece) and _GAME_START.startswith(text[: len(_GAME_START)]) and not _GAME_END.search(text)


def _pieces(path: Path) -> Iterator[tuple[int, bytes]]:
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
