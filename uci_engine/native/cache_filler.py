"""The child process that compiles the kernel into the cache."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout

from uci_engine.native.cache_files import prune, read_entry, write_entry

BUSY = 75  # exit status: another process is compiling this entry
_LOCK_PATIENCE = 2.0  # seconds; waiting engines hold the lock for a moment to see if it is free


def is_being_filled(path: Path) -> bool:
    try:
        with FileLock(path.with_suffix(".lock"), timeout=0):
            return False
    except Timeout:
        return True


def fill(path: Path, build: Callable[[], bytes]) -> None:
    """Store what `build` makes, unless another process has done so or is at it."""
    try:
        with FileLock(path.with_suffix(".lock"), timeout=_LOCK_PATIENCE):
            if read_entry(path) is None:
                path.with_suffix(".log").write_bytes(b"")  # earlier failures
                write_entry(path, build())
                prune(path.parent)
    except Timeout:
        sys.exit(BUSY)


def main(flavour: str, expected_fingerprint: str, path: str) -> None:
    def build() -> bytes:
        from uci_engine.native.compiler.build import compile_kernel
        from uci_engine.native.loader import fingerprint

        if fingerprint() != expected_fingerprint:
            sys.exit("the engine's files have changed since it was started; start it again")
        return compile_kernel(flavour)

    # Yield a little to an engine on the clock. Windows' lower class could starve on a busy machine.
    if sys.platform != "win32":
        os.nice(2)
    fill(Path(path), build)
