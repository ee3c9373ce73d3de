"""Text from a file, whatever its encoding and line ends."""

import functools
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from uci_engine.errors import InputError
from uci_engine.formats.archives import FilePath as FilePath
from uci_engine.formats.archives import is_packed, reading, unpack, with_lookahead
from uci_engine.formats.decoding import decode, wide_encoding

Warn = Callable[[str], None]  # given "file:line: cause"

MAX_LINE_LENGTH = 4_000_000  # characters
MAX_TEXT_LENGTH = 16_000_000  # characters, for a file that is read whole
DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"

_HYPHENS = str.maketrans(dict.fromkeys(DASHES, "-"))
_SAMPLE_BYTES = 4096
_CONTROL_CODE = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
# NUL and Ctrl-Z are left by old programs; joining files leaves byte-order marks in the middle.
_DEBRIS = re.compile("[\0\x1a\ufeff\u200b]")
_UNDECODED = re.compile("[\udc80-\udcff]+")


@dataclass
class TextFile:
    """A file that is being read, and its name for messages. It may be one of several in an archive."""

    name: str
    lines: Iterator[str]


def text_files(source: FilePath | TextFile, suffixes: Sequence[str]) -> Iterator[TextFile]:
    """The text in a file that may be compressed, or in standard input for `-`. See `archives.unpack`."""
    if isinstance(source, TextFile):
        yield source
    else:
        for name, stream in unpack(source, suffixes):
            yield TextFile(name, _lines(name, stream))


def read_lines(path: FilePath) -> Iterator[str]:
    """The lines of a plain file, without their ends. Only one line is in memory at a time."""
    with reading(str(path)), open(path, "rb") as file:
        yield from _lines(str(path), with_lookahead(file))


def read_text(path: FilePath) -> str:
    """A whole small file, each line ended by a line feed."""
    text = io.StringIO()
    for line in read_lines(path):
        text.write(line + "\n")
        if text.tell() > MAX_TEXT_LENGTH:
            raise InputError(f"{path}: the file is over {MAX_TEXT_LENGTH:,} characters")
    return text.getvalue()


def is_comment_line(line: str) -> bool:
    return line.startswith(("#", "%", ";", "//"))


def plain_text(text: str) -> str:
    """Undo what word processors and web pages do to text."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text).translate(_HYPHENS)
    return "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Pi", "Pf"))


def excerpt(text: str, length: int = 40) -> str:
    """A user's text, quoted for a one-line message: cut short, and with no control characters."""
    return repr(text if len(text) <= length else text[:length] + "...")


def odd_character(text: str) -> str | None:
    """The name of the first character that is not plain ASCII, such as `U+00A0 NO-BREAK SPACE`."""
    if not (odd := re.search(r"[^\t -~]", text)):
        return None
    return f"U+{ord(odd[0]):04X} {unicodedata.name(odd[0], '(a control code)')}"


def _lines(name: str, stream: io.BufferedReader) -> Iterator[str]:
    with reading(name):
        start = stream.peek()[:_SAMPLE_BYTES]
        if is_packed(start):
            raise InputError(f"{name}: this is a compressed file; unpack it first")
        encoding = wide_encoding(start) or "ascii"
        errors = "surrogateescape" if encoding == "ascii" else "replace"
        if len(_CONTROL_CODE.findall(start.decode(encoding, errors))) > 2 + len(start) // 50:
            raise InputError(f"{name}: this is not a text file")
        with io.TextIOWrapper(stream, encoding, errors) as text:
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH + 1), ""), 1):
                line = line.removesuffix("\n")
                if len(line) > MAX_LINE_LENGTH:
                    raise InputError(f"{name}:{number}: the line is over {MAX_LINE_LENGTH:,} characters")
                yield _clean(line)


def _clean(line: str) -> str:
    # Each stretch that is not ASCII is decoded on its own, since joined files often mix encodings.
    if not line.isascii():
        line = _UNDECODED.sub(lambda stretch: _decoded(stretch[0]), line)
    return _DEBRIS.sub("", line)


@functools.lru_cache(maxsize=256)
def _decoded(stretch: str) -> str:
    return decode(stretch.encode("ascii", "surrogateescape"))
