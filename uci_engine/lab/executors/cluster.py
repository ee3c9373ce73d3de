"""The workers of a Dask cluster, with its failures put in plain words.

Dask moves the tasks of a lost worker to another, waits for ever when none is left, gives up on a task that
has outlived a few workers, and forgets every task with its scheduler.
"""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import Any, ParamSpec, TypeVar

from uci_engine.errors import InputError
from uci_engine.lab.executors.pool import Pool

P = ParamSpec("P")
T = TypeVar("T")

CONNECT_TIMEOUT = 10  # seconds
ANSWER_TIMEOUT = 60  # seconds, after which a silent scheduler counts as lost
_POLL_SECONDS = 0.5
_RESUMES = "The finished work is kept, and the same command resumes"


class ClusterPool(Pool):
    def __init__(self, address: str, limit: int | None, warn: Callable[[str], None]) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError("--scheduler needs Dask: pip install 'karsinta[dask]'") from None
        try:
            self._client: Any = Client(address, timeout=CONNECT_TIMEOUT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from error
        logging.disable(logging.ERROR)  # Dask logs a traceback for each failure that is explained here
        self._address, self._limit, self._warn = address, limit, warn
        self._executor = self._client.get_executor(pure=False)
        self._unfinished: set[Future[Any]] = set()
        self._workers: dict[str, int] | None = None  # the threads of each
        self._lost, self._closed = threading.Event(), threading.Event()
        self._count_workers()
        threading.Thread(target=self._watch, name="cluster watcher", daemon=True).start()

    @property
    def slots(self) -> int:
        threads = max(1, sum((self._workers or {}).values()))
        return min(threads, self._limit or threads)

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future = Future[T]()
        self._unfinished.add(future)
        try:
            task = self._executor.submit(fn, *args, **kwargs)
        except Exception:
            if self._client.status == "running":
                raise
            self._lost.set()
        else:
            task.add_done_callback(lambda done: self._settle(future, done))
        if self._lost.is_set():
            self._give_up()
        return future

    def clean_up(self, function: Callable[..., object], *args: object) -> None:
        if not self._lost.is_set():
            with suppress(Exception):  # a worker that is not reached cleans up once it has been idle
                self._client.run(function, *args, on_error="ignore", callback_timeout=CONNECT_TIMEOUT)

    def close(self) -> None:
        self._closed.set()
        with suppress(OSError):
            self._client.close(timeout=2 if self._lost.is_set() else CONNECT_TIMEOUT)
        logging.disable(logging.NOTSET)

    def _settle(self, future: Future[T], task: Future[T]) -> None:
        if task.cancelled():  # which only a lost connection does
            self._give_up()
            return
        self._unfinished.discard(future)
        with suppress(InvalidStateError):
            if error := task.exception():
                future.set_exception(self._explained(error))
            else:
                future.set_result(task.result())

    def _explained(self, error: BaseException) -> BaseException:
        from distributed import KilledWorker

        if isinstance(error, KilledWorker):
            return InputError(
                f"one task keeps killing its worker (last {error.last_worker.address}), so Dask gave up. "
                "An engine may need more memory than a worker has; the workers' logs give the cause. "
                + _RESUMES
            )
        if isinstance(error, ImportError) or "deserializ" in str(error):
            return InputError(
                f"the cluster at {self._address} cannot load the task; install this version of Karsinta "
                f"on the scheduler and on every worker ({str(error).strip().splitlines()[0]})"
            )
        if type(error).__module__.startswith("distributed"):
            return InputError(f"Dask gave up on a task: {str(error) or type(error).__name__} {_RESUMES}")
        return error

    def _watch(self) -> None:
        while not (self._closed.wait(_POLL_SECONDS) or self._lost.is_set()):
            self._count_workers()

    def _count_workers(self) -> None:
        try:
            workers = self._client.sync(self._client.scheduler.ncores, callback_timeout=ANSWER_TIMEOUT)
        except Exception:  # a closing client fails in many ways
            self._give_up()
            return
        before, self._workers = self._workers, workers
        if self._closed.is_set() or before == workers:
            return
        if not workers:
            news = "has lost its last worker" if before else "has no workers"
            self._warn(
                f"the cluster at {self._address} {news}, so the run waits for one to join. "
                "Start a worker, or press Ctrl-C and resume later"
            )
        elif before == {}:
            self._warn("a worker has joined the cluster, and the run goes on")
        elif gone := sorted((before or {}).keys() - workers.keys()):
            self._warn(f"lost the worker at {', '.join(gone)}; the others take over its tasks")

    def _give_up(self) -> None:
        self._lost.set()
        error = InputError(
            f"lost the connection to the Dask scheduler at {self._address}: it has stopped, or cannot be "
            f"reached. {_RESUMES} once a scheduler runs"
        )
        for future in list(self._unfinished):
            with suppress(InvalidStateError):
                future.set_exception(error)
