"""A pool of local processes that leaves none behind."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from typing import ParamSpec, TypeVar

import psutil

from uci_engine.lab.executors.pool import Pool

P = ParamSpec("P")
T = TypeVar("T")


def core_count() -> int:
    """The processors that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def kill_descendants(pid: int) -> None:
    with suppress(psutil.Error):
        for process in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                process.kill()


class LocalPool(Pool):
    def __init__(self, workers: int) -> None:
        self._workers = min(workers, 61) if sys.platform == "win32" else workers  # the system's limit
        context = multiprocessing.get_context("spawn")
        self._executor = ProcessPoolExecutor(self._workers, context, initializer=_start_worker)
        self._pids: set[int] = set()

    @property
    def slots(self) -> int:
        return self._workers

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        # Workers are spawned on demand, and the executor has no public list of them.
        others = set(multiprocessing.active_children())
        try:
            return self._executor.submit(fn, *args, **kwargs)
        finally:
            self._pids.update(new.pid for new in set(multiprocessing.active_children()) - others if new.pid)

    def close(self) -> None:
        for pid in self._pids:
            _kill_worker(pid)
        self._executor.shutdown()


def _start_worker() -> None:
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    else:
        os.setsid()  # Ctrl-C reaches only the parent, and one signal ends all that this worker started
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    _kill_worker(os.getpid())


def _kill_worker(pid: int) -> None:
    family: list[psutil.Process] = []
    with suppress(psutil.Error):
        worker = psutil.Process(pid)
        children = worker.children(recursive=True)
        # A worker that outlived its children would start new ones, so it goes first if it can.
        family = [*children, worker] if pid == os.getpid() else [worker, *children]
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
        family = family[:1]  # a child that left the group, as the kernel's compiler may, means to finish
    for process in family:
        with suppress(psutil.Error):
            process.kill()
