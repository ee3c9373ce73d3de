"""The bytes of an input: a file or standard input, unpacked as it streams if it is compressed."""

import importlib
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import PurePath
from typing import Any

from uci_engine.errors import InputError

FilePath = str | os.PathLike[str]

STANDARD_INPUT = "-"
PACKED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst", ".zip")

_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
# A format is known by its first bytes, since a pipe has no name. A browser may also unpack and keep the name.
_DECOMPRESSORS = {
    "gzip": re.compile(rb"\x1f\x8b"),
    "bz2": re.compile(rb"BZh[1-9](?:1AY&SY|\x17rE8P)"),
    "lzma": re.compile(rb"\xfd7zXZ"),
    _ZSTD: re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18"),  # pzstd opens with a skippable frame
}
_ZIP = re.compile(rb"PK(?:\x03\x04|\x05\x06)")
_OTHER_ARCHIVE = re.compile(rb"7z\xbc\xaf|Rar!\x1a|\x04\x22\x4d\x18|.{257}ustar(?:\0|  \0)", re.DOTALL)
_MAX_LAYERS = 3  # of compression, one inside another


def input_name(path: FilePath) -> str:
    return "standard input" if os.fspath(path) == STANDARD_INPUT else os.fspath(path)


def is_pipe(path: FilePath) -> bool:
    """Whether the input can be read only once."""
    if os.fspath(path) == STANDARD_INPUT:
        return True
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))


def check_inputs(paths: Iterable[FilePath]) -> None:
    """A mistyped last name should not come to light only after the first files have been read."""
    for path in paths:
        if not is_pipe(path):
            with reading(os.fspath(path)), open(path, "rb"):
                pass


def is_packed(start: bytes) -> bool:
    return any(magic.match(start) for magic in (*_DECOMPRESSORS.values(), _ZIP, _OTHER_ARCHIVE))


def content_suffix(name: str) -> str:
    """`.pgn` for `games.PGN` and for `games.pgn.gz`."""
    path = PurePath(name.lower())
    return PurePath(path.stem).suffix if path.suffix in PACKED_SUFFIXES else path.suffix


def unpack(path: FilePath, suffixes: Sequence[str]) -> Iterator[tuple[str, io.BufferedReader]]:
    """The name and the bytes of each file in the input. Of a .zip, only the files with these suffixes."""
    name = input_name(path)
    with reading(name), ExitStack() as stack:
        if os.fspath(path) != STANDARD_INPUT:
            file: Any = stack.enter_context(open(path, "rb"))
        elif sys.stdin is None or sys.stdin.closed:
            raise InputError("standard input is closed, or was already read")
        else:
            file = sys.stdin.buffer
        yield from _unpacked(name, file, suffixes, 0)


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Names the file, and the cause, if reading it fails."""
    try:
        yield
    except EOFError as error:
        raise InputError(f"{name}: the compressed file is cut short; fetch or copy it again") from error
    except OSError as error:
        cause = "it is a folder" if os.path.isdir(name) else error.strerror
        if not cause:  # gzip and bz2 report damage so
            raise _damaged(name, error) from error
        raise InputError(f"{name}: cannot be read: {cause}") from error
    except Exception as error:
        # These libraries are imported only when needed, so their errors are known by their home.
        if type(error).__module__.lstrip("_").startswith(("zlib", "lzma", "zipfile", _ZSTD)):
            raise _damaged(name, error) from error
        raise


def with_lookahead(file: Any) -> io.BufferedReader:
    """The file, with a `peek` that fills its buffer even from a pipe that delivers a few bytes at a time."""
    return io.BufferedReader(file, 1 << 16)


def _damaged(name: str, error: Exception) -> InputError:
    return InputError(f"{name}: the compressed file is damaged or cut short ({error})")


def _unpacked(
    name: str, file: Any, suffixes: Sequence[str], layer: int
) -> Iterator[tuple[str, io.BufferedReader]]:
    with reading(name), with_lookahead(file) as stream:
        start = stream.peek()
        module = next((module for module, magic in _DECOMPRESSORS.items() if magic.match(start)), None)
        if not is_packed(start):
            yield name, stream
        elif layer == _MAX_LAYERS or _OTHER_ARCHIVE.match(start):
            raise InputError(f"{name}: unpack this archive first; {', '.join(PACKED_SUFFIXES)} are read")
        elif module:
            yield from _unpacked(name, importlib.import_module(module).open(stream), suffixes, layer + 1)
        else:
            on_disk = layer == 0 and os.path.isfile(name)
            for member, content in _zip_members(name, stream, suffixes, on_disk):
                yield from _unpacked(f"{name}/{member}", content, suffixes, layer + 1)


def _zip_members(name: str, file: Any, suffixes: Sequence[str], on_disk: bool) -> Iterator[tuple[str, Any]]:
    import shutil
    import tempfile
    import zipfile

    with ExitStack() as stack:
        if not on_disk:  # a .zip has its table of contents at its end
            source, file = file, stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(source, file)
        with _opening(name):
            archive = stack.enter_context(zipfile.ZipFile(file))
        # macOS adds a hidden `._games.pgn` for each file.
        files = [m for m in archive.infolist() if not m.is_dir() and not PurePath(m.filename).match("._*")]
        wanted = [m for m in files if content_suffix(m.filename) in suffixes]
        if not wanted and len(files) != 1:
            raise InputError(f"{name}: the archive holds no {' or '.join(suffixes)} file")
        for member in wanted or files:
            if member.flag_bits & 1:
                raise InputError(f"{name}: {member.filename} has a password; unpack it first")
            with _opening(f"{name}/{member.filename}"):
                content = archive.open(member)
            yield member.filename, content


@contextmanager
def _opening(name: str) -> Iterator[None]:
    """What zipfile raises for a header, besides its own error."""
    try:
        yield
    except NotImplementedError as error:
        raise InputError(f"{name}: unpack this archive first: {error}") from error
    except (ValueError, OSError) as error:
        raise _damaged(name, error) from error
