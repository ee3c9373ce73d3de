"""Large blocks of memory, in huge pages where the system has them, which saves address look-ups."""

import contextlib
import ctypes
import mmap
import os
import sys
from typing import cast

from uci_engine.core.structs import c_type
from uci_engine.errors import InputError
from uci_engine.kernel.state import Bucket, Worker

MEGABYTE = 1 << 20
HUGE_PAGE = 2 * MEGABYTE


def _map_zeroed(size: int) -> mmap.mmap:
    if sys.platform == "win32":
        return mmap.mmap(-1, size)
    # The system would promise more than it has, and kill the process once the table filled up.
    if size > os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"):
        raise OSError("that is more memory than this machine has")
    pages = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)
    return pages


def new_worker() -> Worker:
    layout = c_type(Worker)
    pages = _map_zeroed(ctypes.sizeof(layout) + 2 * HUGE_PAGE)
    to_boundary = -ctypes.addressof(ctypes.c_char.from_buffer(pages)) % HUGE_PAGE
    return cast(Worker, layout.from_buffer(pages, to_boundary))


class TableMemory:
    """Pages that the system hands out zeroed on first use, so that a large table is ready at once."""

    def __init__(self, megabytes: int) -> None:
        try:
            self._pages = _map_zeroed(megabytes * MEGABYTE)
        except (OSError, OverflowError, ValueError, MemoryError) as error:
            raise InputError(f"cannot allocate a Hash of {megabytes} MB: {error}") from None
        self.bucket_count = len(self._pages) // ctypes.sizeof(c_type(Bucket))
        self.buckets = ctypes.pointer(c_type(Bucket).from_buffer(self._pages))

    def clear(self) -> None:
        ctypes.memset(self.buckets, 0, len(self._pages))
