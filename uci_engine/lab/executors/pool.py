"""What local processes and a cluster have in common."""

from collections.abc import Callable
from concurrent.futures import Executor


class Pool(Executor):
    """An executor that knows its size. Tasks are module-level functions with picklable arguments."""

    @property
    def slots(self) -> int:
        """How many tasks can run at once just now."""
        raise NotImplementedError

    def clean_up(self, function: Callable[..., object], *args: object) -> None:
        """Call a function on each worker that will outlive this pool."""

    def close(self) -> None:
        """Abandon whatever is unfinished."""
        raise NotImplementedError
