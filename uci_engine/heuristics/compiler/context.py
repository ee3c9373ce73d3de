"""The memory that compiled code works in. Each thread has its own."""

import ctypes
import mmap
import struct
from collections.abc import Sequence

ARENA_BYTES = 1 << 20  # for the objects of one call, which are never freed before it ends
LOOP_TURNS = 200_000  # in one call; Python takes over from there, where a hang is noticed and located
NOT_WHOLE = -(1 << 63)
NUMBER = struct.Struct("qd")  # a slot: its value as an int, or NOT_WHOLE, and as a float


class Context(ctypes.Structure):
    _fields_ = (
        ("numbers", ctypes.c_char_p),
        ("arena", ctypes.c_void_p),
        ("arena_used", ctypes.c_int64),
        ("turns_left", ctypes.c_int64),
        # For a search:
        ("ask_python", ctypes.c_void_p),
        ("chess960", ctypes.c_int64),
        ("root_ply", ctypes.c_int64),
    )


def new_context() -> Context:
    context = Context()
    context.pages = pages = mmap.mmap(-1, ARENA_BYTES)
    context.arena = ctypes.addressof(ctypes.c_char.from_buffer(pages))
    return context


def pack_numbers(numbers: Sequence[float]) -> bytes:
    return b"".join(
        NUMBER.pack(number if isinstance(number, int) else NOT_WHOLE, number) for number in numbers
    )
