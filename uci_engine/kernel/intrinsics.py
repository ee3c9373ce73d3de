"""Operations that compile to an instruction or two. The Python bodies say what they mean."""

import ctypes
from typing import Any


def prefetch(record: object) -> None:
    """Start loading a record into the processor's cache."""


def atomic_read(word: list[int]) -> int:
    """Read a word that another thread writes. The optimiser may lift a plain read out of a loop."""
    return word[0]


def copy_record(target: Any, source: Any) -> None:
    ctypes.memmove(ctypes.byref(target), ctypes.byref(source), ctypes.sizeof(target))


def stray_indices() -> int:
    """How many indices were out of bounds so far. Only the checked flavour of the kernel counts them."""
    return 0


def call_address(address: int, worker: Any, ply: int) -> int:
    """Call the C function `int64 f(Worker *, int64 ply)` that lies at an address."""
    function = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_int64)(address)
    return int(function(ctypes.byref(worker), ply))


LANES = 8


def greatest(numbers: list[int], count: int) -> int:
    """The greatest of `count` 32-bit numbers. They are read LANES at a time, so pad them to that."""
    return max(numbers[:count])
