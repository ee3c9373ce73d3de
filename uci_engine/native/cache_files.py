"""The files of the kernel cache: where they are, and how they are checked.

An entry is machine code that the engine will run, so it is used only if its checksum holds, and it is
never taken from a shared temporary folder that someone else could have written to.
"""

import contextlib
import functools
import hashlib
import os
import re
import shutil
import stat
import sys
import tempfile
import time
from pathlib import Path

from uci_engine.formats.files import write_atomically

FOLDER_VARIABLE = "UCI_ENGINE_CACHE"

_HEADER = b"Karsinta kernel 1\n"
_DAY = 24 * 3600
_UNUSED_LIFE = 42 * _DAY  # generous, since several installed versions share the folder
_OUR_FILES = re.compile(r"kernel-\w+-\w+\.(bin|lock|log)")


def find_entry(name: str) -> bytes | None:
    """The code stored under this name, or None if there is no sound copy."""
    if code := read_entry(chosen_folder() / name):
        return code
    fallback = _private_folder(create=False)
    return read_entry(fallback / name) if fallback else None


def read_entry(path: Path) -> bytes | None:
    try:
        data = path.read_bytes()
    except OSError:
        return None
    code = data[len(_HEADER) + hashlib.sha256().digest_size :]
    if data != _sealed(path.name, code):
        return None
    with contextlib.suppress(OSError):
        if time.time() - path.stat().st_mtime > _DAY:
            os.utime(path)  # in use, so not to be pruned
    return code


def write_entry(path: Path, code: bytes) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    write_atomically(path, _sealed(path.name, code))


def writable_path(name: str) -> Path:
    """Where to compile to: the chosen folder, or else a private one."""
    with contextlib.suppress(OSError):
        return _claim(chosen_folder(), name)
    with contextlib.suppress(OSError):
        if folder := _private_folder(create=True):
            return _claim(folder, name)
    return _claim(_last_resort(), name)


def prune(folder: Path) -> None:
    """Delete our own files that no engine has used for weeks."""
    for path in folder.iterdir():
        with contextlib.suppress(OSError):
            if _OUR_FILES.fullmatch(path.name) and time.time() - path.stat().st_mtime > _UNUSED_LIFE:
                path.unlink()


def _sealed(name: str, code: bytes) -> bytes:
    # The name is part of the checksum, so code copied over another version's entry is not run.
    return _HEADER + hashlib.sha256(name.encode() + code).digest() + code


def _claim(folder: Path, name: str) -> Path:
    """The entry's path, once the folder has proved writable."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    probe = folder / f"probe-{os.urandom(8).hex()}"
    try:
        probe.write_bytes(_HEADER)
    finally:
        probe.unlink(missing_ok=True)
    path = folder / name
    for suffix in (".lock", ".log"):
        path.with_suffix(suffix).open("ab").close()
    return path


def chosen_folder() -> Path:
    if chosen := os.environ.get(FOLDER_VARIABLE):
        return Path(os.path.abspath(os.path.expanduser(chosen)))
    import platformdirs

    return platformdirs.user_cache_path("karsinta", appauthor=False)


def _private_folder(create: bool) -> Path | None:
    """This user's folder among the temporary files, unless someone else could write to it."""
    try:
        if sys.platform == "win32":  # there the temporary folder is the user's own
            return Path(tempfile.gettempdir(), "karsinta")
        folder = Path(tempfile.gettempdir(), f"karsinta-{os.getuid()}")
        if create:
            folder.mkdir(mode=0o700, exist_ok=True)
        status = folder.lstat()
        is_ours = stat.S_ISDIR(status.st_mode) and status.st_uid == os.getuid()
        return folder if is_ours and not status.st_mode & 0o077 else None
    except OSError:
        return None


@functools.cache
def _last_resort() -> Path:
    return Path(tempfile.mkdtemp(prefix="karsinta-"))
