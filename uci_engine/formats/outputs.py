"""Checking where results will go, before the long work that makes them."""

import os
from collections.abc import Sequence
from pathlib import Path

from uci_engine.errors import InputError


def check_outputs(outputs: Sequence[Path], inputs: Sequence[Path] = ()) -> None:
    for index, output in enumerate(outputs):
        if any(_is_same(output, source) for source in inputs):
            raise InputError(f"{output}: this is an input, which is never overwritten; name another file")
        if any(_is_same(output, other) for other in outputs[:index]):
            raise InputError(f"{output}: two outputs cannot share one file")
        if output.is_dir():
            raise InputError(f"{output}: cannot be written: it is a folder")
        nearest = next((path for path in (output, *output.absolute().parents) if path.exists()), output)
        if nearest != output and not nearest.is_dir():
            raise InputError(f"{output}: cannot be written: {nearest} is not a folder")
        if not os.access(nearest, os.W_OK):
            raise InputError(f"{output}: cannot be written: {nearest} is read-only")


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


def _is_same(first: Path, second: Path) -> bool:
    if first.exists() and second.exists():
        return first.samefile(second)
    return os.path.realpath(first) == os.path.realpath(second)
