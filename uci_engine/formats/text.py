"""Text from a file, whatever its encoding and line ends."""

import codecs
import io
import os
import re
from collections.abc import Callable, Iterator

from uci_engine.errors import InputError

FilePath = str | os.PathLike[str]
Warn = Callable[[str], None]  # given "file:line: cause"

MAX_LINE_LENGTH = 4_000_000  # characters
MAX_TEXT_LENGTH = 16_000_000  # characters, for a file that is read whole

_SAMPLE_BYTES = 4096
# UTF-32 comes first because its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_PACKED = re.compile(rb"\x1f\x8b|PK\x03\x04|BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a")
_CONTROL_BYTE = re.compile(rb"[\x01-\x08\x0e-\x19\x1c-\x1f]")
# NUL and Ctrl-Z are left by old programs; joining files leaves byte-order marks in the middle.
_DEBRIS = re.compile("[\0\x1a\ufeff\u200b]")
_UNDECODED = re.compile("[\udc80-\udcff]")
# Windows-1252 is Latin-1 with quotes and dashes in place of its unused control codes.
_WESTERN = {0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)}


def read_lines(path: FilePath) -> Iterator[str]:
    """The lines of a file, without their ends. Only one line is in memory at a time."""
    try:
        with open(path, "rb") as raw:
            encoding = _encoding(path, raw.peek(_SAMPLE_BYTES)[:_SAMPLE_BYTES])
            errors = "surrogateescape" if encoding == "utf-8" else "replace"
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


def excerpt(text: str, length: int = 40) -> str:
    """A user's text, quoted for a one-line message: cut short, and with no control characters."""
    return repr(text if len(text) <= length else text[:length] + "...")


def _encoding(path: FilePath, sample: bytes) -> str:
    for mark, encoding in _MARKS:
        if sample.startswith(mark):
            return encoding
    if _PACKED.match(sample):
        raise InputError(f"{path}: this is a compressed file; unpack it first")
    # Chess files are nearly all ASCII, so in UTF-16 without a mark every other byte is zero.
    even_zeros, odd_zeros = sample[0::2].count(0), sample[1::2].count(0)
    if abs(even_zeros - odd_zeros) > len(sample) // 3:
        return "utf-16-be" if even_zeros > odd_zeros else "utf-16-le"
    if len(_CONTROL_BYTE.findall(sample)) > 2 + len(sample) // 50:
        raise InputError(f"{path}: this is not a text file")
    return "utf-8"


def _clean(line: str) -> str:
    # Bytes that are not UTF-8 are taken one by one, since joined files often mix the two encodings.
    if not line.isascii() and _UNDECODED.search(line):
        line = line.translate(_WESTERN)
    return _DEBRIS.sub("", line)
