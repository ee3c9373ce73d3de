"""Text from a file, whatever its encoding and line ends."""

import functools
import io
import os
import re
import unicodedata
from collections.abc import Callable, Iterator

from uci_engine.errors import InputError
from uci_engine.formats.decoding import decode, wide_encoding

FilePath = str | os.PathLike[str]
Warn = Callable[[str], None]  # given "file:line: cause"

MAX_LINE_LENGTH = 4_000_000  # characters
MAX_TEXT_LENGTH = 16_000_000  # characters, for a file that is read whole
DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"

_HYPHENS = str.maketrans(dict.fromkeys(DASHES, "-"))
_SAMPLE_BYTES = 4096
_PACKED = re.compile(rb"\x1f\x8b|PK\x03\x04|BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a")
_CONTROL_CODE = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
# NUL and Ctrl-Z are left by old programs; joining files leaves byte-order marks in the middle.
_DEBRIS = re.compile("[\0\x1a\ufeff\u200b]")
_UNDECODED = re.compile("[\udc80-\udcff]+")


def read_lines(path: FilePath) -> Iterator[str]:
    """The lines of a file, without their ends. Only one line is in memory at a time."""
    try:
        with open(path, "rb") as raw:
            start = raw.peek(_SAMPLE_BYTES)[:_SAMPLE_BYTES]
            encoding = wide_encoding(start) or "ascii"
            errors = "surrogateescape" if encoding == "ascii" else "replace"
            _check_is_text(path, start, start.decode(encoding, errors))
            with io.TextIOWrapper(raw, encoding, errors) as text:
                for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH + 1), ""), 1):
                    line = line.removesuffix("\n")
                    if len(line) > MAX_LINE_LENGTH:
                        raise InputError(f"{path}:{number}: the line is over {MAX_LINE_LENGTH:,} characters")
                    yield _clean(line)
    except OSError as error:
        cause = "it is a folder" if os.path.isdir(path) else error.strerror
        raise InputError(f"{path}: cannot be read: {cause}") from error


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


def _check_is_text(path: FilePath, start: bytes, text: str) -> None:
    if _PACKED.match(start):
        raise InputError(f"{path}: this is a compressed file; unpack it first")
    if len(_CONTROL_CODE.findall(text)) > 2 + len(text) // 50:
        raise InputError(f"{path}: this is not a text file")


def _clean(line: str) -> str:
    # Each stretch that is not ASCII is decoded on its own, since joined files often mix encodings.
    if not line.isascii():
        line = _UNDECODED.sub(lambda stretch: _decoded(stretch[0]), line)
    return _DEBRIS.sub("", line)


@functools.lru_cache(maxsize=256)
def _decoded(stretch: str) -> str:
    return decode(stretch.encode("ascii", "surrogateescape"))
