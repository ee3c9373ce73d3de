"""Get the compiled kernel: from the cache, or by having a child process compile it, once for all engines."""

import functools
import os
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from uci_engine.native import cache_files
from uci_engine.resources import PACKAGE

if TYPE_CHECKING:
    from uci_engine.native.loader import Kernel

_POLL_SECONDS = 0.1

# The child imports the package from this very place, whatever its search path would find first.
_BOOTSTRAP = """\
import importlib.util, sys
spec = importlib.util.spec_from_file_location("uci_engine", sys.argv[1])
sys.modules["uci_engine"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["uci_engine"])
from uci_engine.native.cache_filler import main
main(*sys.argv[2:])
"""


class KernelError(OSError):
    """The kernel cannot be compiled or loaded on this machine."""


class Compilation:
    """One cache entry, and this process's single attempt to have it filled.

    `command`, given the entry's path as a last argument, must call `cache_worker.fill`.
    """

    def __init__(self, name: str, command: Sequence[str]) -> None:
        self._name = name
        self._command = command
        self._path: Path | None = None
        self._child: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def poll(self) -> bytes | None:
        """The code if it is ready. Otherwise see that somebody is compiling it, and return None."""
        with self._lock:
            # The status is read first: a child that has ended has also finished writing.
            status = self._child.poll() if self._child else None
            if code := cache_files.find_entry(self._name):
                return code
            if self._child and status is None:
                return None
            try:
                return self._pursue(status)
            except KernelError:
                raise
            except OSError as error:
                raise KernelError(f"cannot compile the kernel: {error}") from error

    def wait(self) -> bytes:
        while (code := self.poll()) is None:
            time.sleep(_POLL_SECONDS)
        return code

    def _pursue(self, status: int | None) -> bytes | None:
        from uci_engine.native import cache_filler  # a warm start needs no file locks

        path = self._path = self._path or cache_files.writable_path(self._name)
        if code := cache_files.read_entry(path):
            return code
        log_path = path.with_suffix(".log")
        if status not in (None, cache_filler.BUSY):
            raise KernelError(f"the kernel did not compile: {_last_words(log_path, status)} (see {log_path})")
        if not cache_filler.is_being_filled(path):
            with log_path.open("ab") as log:
                self._child = _start_detached([*self._command, str(path)], log)
        return None


def poll_kernel(flavour: str = "play") -> "Kernel | None":
    """The kernel if it is ready. Otherwise None, with a compile under way that outlives this process."""
    if flavour not in _loaded and (code := _compilation(flavour).poll()):
        from uci_engine.native.loader import load

        with _loading:
            if flavour not in _loaded:
                try:
                    _loaded[flavour] = load(code)
                except (OSError, RuntimeError) as error:
                    raise KernelError(f"the kernel did not load: {error}") from error
    return _loaded.get(flavour)


def wait_for_kernel(flavour: str = "play") -> "Kernel":
    """The kernel, compiled first if need be."""
    while (kernel := poll_kernel(flavour)) is None:
        _compilation(flavour).wait()
    return kernel


_loaded: "dict[str, Kernel]" = {}
_loading = threading.Lock()


@functools.cache
def _compilation(flavour: str) -> Compilation:
    try:
        from uci_engine.native.loader import fingerprint

        key = fingerprint()
    except (ImportError, OSError) as error:
        raise KernelError(f"the kernel is not available: {error}") from error
    command = [sys.executable, "-P", "-c", _BOOTSTRAP, str(PACKAGE / "__init__.py"), flavour, key]
    return Compilation(f"kernel-{flavour}-{key}.bin", command)


def _start_detached(command: list[str], log: IO[bytes]) -> "subprocess.Popen[bytes]":
    """Start a child that holds neither our streams nor our folder, and survives whatever ends us."""
    environment = dict(os.environ)
    if search_path := environment.get("PYTHONPATH"):
        environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, search_path.split(os.pathsep)))
    apart: dict[str, Any] = {
        "stdin": subprocess.DEVNULL,
        "stdout": log,
        "stderr": log,
        "cwd": Path(sys.executable).anchor or None,
        "env": environment,
    }
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        try:
            return subprocess.Popen(
                command, creationflags=flags | subprocess.CREATE_BREAKAWAY_FROM_JOB, **apart
            )
        except OSError:  # our job object lets nobody leave
            return subprocess.Popen(command, creationflags=flags, **apart)
    return subprocess.Popen(command, start_new_session=True, **apart)


def _last_words(log_path: Path, status: int | None) -> str:
    lines = log_path.read_text(errors="replace").strip().splitlines() if log_path.is_file() else []
    return lines[-1].strip()[:300] if lines else f"the compiler ended with status {status}"
