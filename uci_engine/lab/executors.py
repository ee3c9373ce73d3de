"""Where independent tasks run: a pool of local processes, or a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, ParamSpec, TypeVar

import psutil

from uci_engine.errors import InputError

P = ParamSpec("P")
T = TypeVar("T")

CONNECT_TIMEOUT = 10  # seconds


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


class Pool(Executor):
    """An executor that knows its size. Tasks are module-level functions with picklable arguments."""

    _executor: Executor

    @property
    def slots(self) -> int:
        """How many tasks can run at once just now."""
        raise NotImplementedError

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return self._executor.submit(fn, *args, **kwargs)

    def clean_up(self, function: Callable[..., object], *args: object) -> None:
        """Call a function on each worker that will outlive this pool."""

    def close(self) -> None:
        """Abandon whatever is unfinished."""
        raise NotImplementedError


@contextmanager
def open_executor(workers: int | None = None, scheduler: str | None = None) -> Iterator[Pool]:
    """Local processes (one a core by default), or the workers of the Dask scheduler at an address.

    Leaving the block abandons unfinished tasks. Local workers and their children end with it, and also
    when this process is killed.
    """
    pool = _DaskPool(scheduler, workers) if scheduler else _LocalPool(workers or core_count())
    try:
        yield pool
    except BrokenExecutor as error:
        raise InputError("a worker process was killed, perhaps for lack of memory") from error
    except Exception as error:
        from_dask = isinstance(error, CancelledError) or type(error).__module__.startswith("distributed")
        if scheduler and from_dask:
            raise InputError(f"lost the cluster at {scheduler}: {error or type(error).__name__}") from error
        raise
    finally:
        pool.close()


class _LocalPool(Pool):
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


class _DaskPool(Pool):
    def __init__(self, address: str, limit: int | None) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError("--scheduler needs Dask: pip install 'karsinta[dask]'") from None
        try:
            self._client: Any = Client(address, timeout=CONNECT_TIMEOUT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from error
        self._executor = self._client.get_executor(pure=False)
        self._limit = limit

    @property
    def slots(self) -> int:
        threads: int = max(1, sum(self._client.nthreads().values()))
        return min(threads, self._limit or threads)

    def clean_up(self, function: Callable[..., object], *args: object) -> None:
        if self._client.status == "running":
            with suppress(OSError):
                self._client.run(function, *args, on_error="ignore")

    def close(self) -> None:
        self._client.close()
