"""Checking where results will go, before the long work that makes them."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from uci_engine.errors import InputError
from uci_engine.formats.archives import PACKED_SUFFIXES, STANDARD_INPUT


def check_outputs(outputs: Sequence[Path], inputs: Sequence[Path] = ()) -> None:
    """Refuses an output file that is one of the inputs, is named twice, or cannot be written."""
    for index, output in enumerate(outputs):
        if str(output) == STANDARD_INPUT:
            raise InputError("- stands only for standard input; name a file for the output")
        if any(_is_same(output, source) for source in inputs):
            raise InputError(f"{output}: this is an input, which is never overwritten; name another file")
        if any(_is_same(output, other) for other in outputs[:index]):
            raise InputError(f"{output}: two outputs cannot share one file")
        if output.suffix.lower() in PACKED_SUFFIXES:
            raise InputError(f"{output}: the output is not compressed; name it without {output.suffix}")
        if cause := _obstacle(output):
            raise InputError(f"{output}: cannot be written: {cause}")


def check_not_pgn(output: Path | None, content: str) -> None:
    """A forgotten name, as in `--out *.pgn`, must not cost a file of games."""
    if output and output.suffix.lower() == ".pgn":
        raise InputError(f"{output}: {content} is not written to a PGN file; name another file")


def unused_path(wanted: Path) -> Path:
    """The path itself if nothing is there, else the first free one of `name-2`, `name-3`, ..."""
    path, number = wanted, 1
    while os.path.lexists(path):
        number += 1
        path = wanted.with_stem(f"{wanted.stem}-{number}")
    return path


def _obstacle(output: Path) -> str | None:
    if output.is_dir():
        return "it is a folder"
    if output.exists() and not os.access(output, os.W_OK):
        return f"{output} is read-only"
    if output.exists() and not output.is_file():
        return None  # a device or a pipe
    folder = next((path for path in Path(os.path.realpath(output)).parents if path.exists()), output.parent)
    if not folder.is_dir():
        return f"{folder} is not a folder"
    try:  # only a trial tells: permissions say little on Windows, on a network drive, or to root
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return f"{folder} is read-only"
    return None


def _is_same(first: Path, second: Path) -> bool:
    if str(second) == STANDARD_INPUT:  # which the shell may have opened from a file
        return first.is_file() and os.path.samestat(first.stat(), os.fstat(0))
    if first.exists() and second.exists():
        return first.samefile(second)
    return os.path.realpath(first) == os.path.realpath(second)
