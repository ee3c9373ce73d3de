"""Cuts a PGN file into games, each with its tags and its still unread moves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from uci_engine.formats.game_results import RESULT_PATTERN, standard_result
from uci_engine.formats.text import TextFile, Warn, excerpt, is_comment_line

MAX_GAME_LENGTH = 2_000_000  # characters

_TAG_START = r"\[\s*([A-Za-z0-9][A-Za-z0-9_+#=:-]*+)\s*"
_TAG = re.compile(_TAG_START + r'"((?:[^"\\]|\\.)*+)"\s*\]')
# Quotes that are unescaped, curly or missing, or no closing bracket. Such a tag takes its whole line.
_LOOSE_TAG = re.compile(_TAG_START + r'(?:["“„](.*)["”“]\]?|([^"\[\]]+)\])$')
_ESCAPE = re.compile(r'\\(["\\])')
_BOUNDARY = re.compile(r"[{;\[]|(?=[01½*])(?<![\w$/-])(?:" + RESULT_PATTERN + r")(?![\w/.-])")
_STARTS_GAME_TEXT = re.compile(
    r"[\[{*]|\d+\s*[.…]+\s*\S{0,4}[a-hO0][-\d]|(?:1\s+)?[A-Z\u2654-\u265f]?(?:[a-h][1-8][-x]?){1,2}(?:\s|$)"
)


class Chunk(NamedTuple):
    """A comment, or what stands between two comments on one line."""

    text: str
    line: int
    is_comment: bool


@dataclass
class Record:
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    tag_lines: dict[str, int] = field(default_factory=dict)
    chunks: list[Chunk] = field(default_factory=list)
    has_moves: bool = False
    result: str | None = None  # as written after the moves
    fault: tuple[int, str] | None = None  # the line and the cause, if the game cannot be trusted
    length: int = 0
    open_variations: int = 0

    @property
    def is_game(self) -> bool:
        return bool(self.tags or self.has_moves or self.fault)


def read_records(file: TextFile, warn: Warn) -> Iterator[Record]:
    splitter = _Splitter(file.name, warn)
    for number, line in enumerate(file.lines, 1):
        yield from splitter.feed(line.strip(), number)
    yield from splitter.finish()


def read_tags(game: str) -> dict[str, str]:
    """The tags of one game that a program wrote. Its moves are not looked at."""
    return {name: _unescaped(value) for name, value in _TAG.findall(game.partition("\n\n")[0])}


def _unescaped(value: str) -> str:
    return _ESCAPE.sub(r"\1", value) if "\\" in value else value


class _Splitter:
    """A game ends where tags follow its moves, or moves follow its result. Blank lines mean nothing."""

    def __init__(self, path: str, warn: Warn) -> None:
        self.path = path
        self.warn = warn
        self.number = 0
        self.record = Record(1)
        self.open_comment: list[str] | None = None
        self.comment_line = 0
        self.after_blank = False

    def feed(self, line: str, number: int) -> Iterator[Record]:
        self.number = number
        starts_tags = self.after_blank or line.startswith("[Event ")
        self.after_blank = not line
        if self.open_comment is not None and starts_tags and _TAG.fullmatch(line):
            yield from self.finish()  # a missing brace must not swallow the games after it
        if self.open_comment is None and self._is_aside(line):
            return
        position = 0 if self.open_comment is None else self._read_comment(line, 0)
        while position < len(line):
            boundary = _BOUNDARY.search(line, position)
            if moves := line[position : boundary.start() if boundary else None].strip():
                if self.record.result:
                    if not _STARTS_GAME_TEXT.match(moves):
                        self._skip(line[position:])
                        return
                    yield from self.finish()
                self._add_moves(moves)
            if not boundary:
                return
            position = boundary.end()
            if boundary[0] == "{":
                self.comment_line = number
                self.open_comment = []
                position = self._read_comment(line, position)
            elif boundary[0] == ";":
                self._add(Chunk(line[position:], number, is_comment=True))
                return
            elif boundary[0] != "[":
                self._add_result(boundary[0])
            elif tag := _TAG.match(line, boundary.start()) or _LOOSE_TAG.match(line, boundary.start()):
                if self.record.has_moves or self.record.result or self._starts_next_tags(tag[1]):
                    yield from self.finish()
                self._add_tag(tag[1], _unescaped(tag[tag.lastindex or 2]))
                position = tag.end()
            else:
                if self.record.result:
                    yield from self.finish()
                self._refuse(number, f"{excerpt(line[boundary.start() :])} is not a tag")
                return

    def finish(self) -> Iterator[Record]:
        if self.open_comment is not None:
            self._refuse(self.comment_line, "the comment is never closed")
            self.open_comment = None
        record, self.record = self.record, Record(self.number)
        if record.is_game:
            yield record

    def _is_aside(self, line: str) -> bool:
        """Whether the whole line is no part of a game, such as a title."""
        in_game = self.record.is_game and not self.record.result
        if not line or line.startswith("%"):
            return True
        if is_comment_line(line):
            return not (in_game and line.startswith(";"))
        if in_game or _STARTS_GAME_TEXT.match(line):
            return False
        self._skip(line)
        return True

    def _starts_next_tags(self, name: str) -> bool:
        return name in self.record.tags and name in ("Event", "White", "FEN", next(iter(self.record.tags)))

    def _read_comment(self, line: str, start: int) -> int:
        """Takes the open comment's part of the line, and returns where the rest begins."""
        assert self.open_comment is not None
        end = line.find("}", start)
        if end < 0:
            if self._has_room(len(line) - start + 1):
                self.open_comment.append(line[start:])
            return len(line)
        self._add(Chunk(" ".join([*self.open_comment, line[start:end]]), self.comment_line, is_comment=True))
        self.open_comment = None
        return end + 1

    def _add_tag(self, name: str, value: str) -> None:
        record = self.record
        if not record.is_game:
            record.line = self.number
            record.chunks.clear()  # a comment above the tags is about the file
        if record.tags.get(name, value) != value:
            self.warn(f"{self.path}:{self.number}: a second {name} tag; the first is used")
        elif self._has_room(len(name) + len(value)):
            record.tags[name] = value
            record.tag_lines[name] = self.number

    def _add_moves(self, text: str) -> None:
        if not self.record.is_game:
            self.record.line = self.number
        self.record.has_moves = True
        self.record.open_variations += text.count("(") - text.count(")")
        self._add(Chunk(text, self.number, is_comment=False))

    def _add_result(self, text: str) -> None:
        if self.record.open_variations <= 0 and self.record.is_game and not self.record.result:
            self.record.result = standard_result(text)

    def _add(self, chunk: Chunk) -> None:
        if self._has_room(len(chunk.text) + 1):
            self.record.chunks.append(chunk)

    def _has_room(self, length: int) -> bool:
        self.record.length += length
        if self.record.length > MAX_GAME_LENGTH:
            self._refuse(self.record.line, f"the game is over {MAX_GAME_LENGTH:,} characters")
        return self.record.length <= MAX_GAME_LENGTH

    def _refuse(self, line: int, cause: str) -> None:
        self.record.fault = self.record.fault or (line, cause)

    def _skip(self, text: str) -> None:
        self.warn(f"{self.path}:{self.number}: skipped {excerpt(text.strip())}, which is not part of a game")
