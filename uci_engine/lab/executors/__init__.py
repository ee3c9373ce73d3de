"""Where independent tasks run: a pool of local processes, or a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager

from uci_engine.errors import InputError
from uci_engine.lab.executors.cluster import ClusterPool
from uci_engine.lab.executors.local import LocalPool, core_count, kill_descendants
from uci_engine.lab.executors.pool import Pool

__all__ = ["Pool", "core_count", "kill_descendants", "open_executor"]


@contextmanager
def open_executor(
    workers: int | None = None, scheduler: str | None = None, warn: Callable[[str], None] = lambda _: None
) -> Iterator[Pool]:
    """Local processes (one a core by default), or the workers of the Dask scheduler at an address.

    Leaving the block abandons unfinished tasks. Local workers and their children end with it, and also
    when this process is killed. `warn` hears of a cluster's lost workers, from another thread.
    """
    pool = ClusterPool(scheduler, workers, warn) if scheduler else LocalPool(workers or core_count())
    try:
        yield pool
    except BrokenExecutor as error:
        raise InputError("a worker process was killed, perhaps for lack of memory") from error
    finally:
        pool.close()
