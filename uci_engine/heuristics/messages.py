"""What the engine and a heuristic's process tell each other, by pipe and through shared memory."""

import ctypes
import mmap
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from uci_engine.classic.rules import Evaluate
from uci_engine.classic.switches import ClassicSettings
from uci_engine.search.searcher import Searcher

LOAD_SECONDS = 5  # for running the file, and again for its first call, which may have things to prepare
CALL_SECONDS = 2
SHARED_BYTES = 4096

# A request is (number, the name of a method of `Host`, arguments), and a reply is (number, kind, value).
ANSWER, FAULT, INTERIM, NEWS = "answer", "fault", "interim", "news"
COMPILING = "compiling"  # news, before a `Status`: the cache did not have it


class Shared(ctypes.Structure):
    """What must get across even while a call of the heuristic holds up its whole process."""

    _fields_ = (
        ("stop", ctypes.c_int64),  # the flag that the search watches
        ("stopped_request", ctypes.c_int64),  # a search begun by this request, or before it, is to stop
        ("call_started", ctypes.c_double),  # by `perf_counter`, which all processes share; 0 between calls
        ("last_call_seconds", ctypes.c_double),  # infinite until the first call is over
    )


def share(descriptor: int) -> Shared:
    """The record at the start of an open file."""
    return Shared.from_buffer(mmap.mmap(descriptor, SHARED_BYTES))


class Fault(Exception):
    """The line of the user's file that is to blame, if known, and the cause."""


@dataclass(frozen=True)
class HeuristicSource:
    """The text of a file, or a pickled function with the text of the notebook cells that it may come from."""

    path: Path
    text: str = ""
    function: bytes = b""
    cells: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Status:
    """Whether a heuristic plays compiled. If not: the first line in the way, why, and what would compile."""

    name: str
    compiled: bool
    file: str = ""
    line: int | None = None
    reason: str = ""
    advice: str = ""

    def __str__(self) -> str:
        if self.compiled:
            return f"{self.name} plays compiled"
        place = f"{Path(self.file).name}:{self.line}: " if self.line else ""
        advice = f"; {self.advice}" if self.advice else ""
        return f"{self.name} is called as Python, on one thread: {place}{self.reason}{advice}"


@dataclass(frozen=True)
class KernelRecipe:
    hash_mb: int
    threads: int
    margins: str


@dataclass(frozen=True)
class ClassicRecipe:
    create: Callable[[str, Evaluate, ClassicSettings], Searcher]
    name: str
    settings: ClassicSettings


Recipe = KernelRecipe | ClassicRecipe  # how the heuristic's process is to build its search
