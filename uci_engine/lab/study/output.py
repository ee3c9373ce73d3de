"""Checks on where a page is to go, made before the work that the page reports."""

import os
from pathlib import Path

from uci_engine.errors import InputError


def check_destination(out: Path, *inputs: Path | None) -> None:
    for source in inputs:
        if source and os.path.exists(source) and out.exists() and out.samefile(source):
            raise InputError(f"{out}: the page would replace this input; choose another --out")
    if not out.exists():
        folder = next(parent for parent in out.absolute().parents if parent.exists())
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            raise InputError(f"{out}: cannot be written, as {folder} is not a writable folder")
