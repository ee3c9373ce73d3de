"""The protocol's streams: lines in whatever encoding they come, and an output nothing else can reach."""

import codecs
import contextlib
import locale
import os
import re
import select
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TextIO

from uci_engine.errors import InputError
from uci_engine.formats.decoding import MARKED_ENCODINGS, decode, wide_encoding

MAX_LINE = 1 << 20  # bytes

_LINE_END = re.compile(rb"[\r\n]")
_UNSEEN = re.compile("[\x01-\x08\x0e-\x1b\x7f\u200b\u2060\ufeff]")
_CODE_PAGE = locale.getencoding() if sys.platform == "win32" else "cp1252"


def claim_standard_streams() -> tuple[Iterator[bytes], Callable[[bytes], None]]:
    """Move the protocol to descriptors of its own, and return its input and its writer.

    A stray print, from Python or from C, then goes to standard error. Standard input becomes empty, which
    matters on Windows: loading a DLL or starting a child hangs there while a thread is reading that handle.
    """
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass  # it has filled the place of a standard stream that was closed
    source, sink = os.dup(0), os.dup(1)
    if sys.platform == "win32":
        import msvcrt

        msvcrt.setmode(source, os.O_BINARY)
        msvcrt.setmode(sink, os.O_BINARY)
    os.dup2(spare, 0)
    os.dup2(2, 1)
    os.close(spare)
    sys.stdout = sys.stderr
    return iter(partial(_read, source), b""), partial(_write, sink)


def read_lines(chunks: Iterable[bytes]) -> Iterator[tuple[str, bool]]:
    """Each line that is not empty, and whether it is whole. Of an overlong one, only the start is kept."""
    pending = b""
    for chunk in chain(_narrowed(iter(chunks)), [b"\n"]):
        # Dropping NULs also reads plain text in UTF-16 or UTF-32 that has no byte-order mark.
        *ended, unended = _LINE_END.split(chunk.replace(b"\0", b""))
        for end in ended:
            line, pending = pending + end, b""
            if len(line) > MAX_LINE:
                yield _decode(line[:100]), False
            elif line:
                yield _decode(line), True
        if len(pending) <= MAX_LINE:
            pending += unended


class Output:
    """Writes whole lines from any thread, and keeps the log of the conversation."""

    def __init__(self, write: Callable[[bytes], None]) -> None:
        self._write = write
        self._lock = threading.RLock()
        self._log: TextIO | None = None

    def send(self, *lines: str) -> None:
        with self._lock:
            self._write("".join(line + "\n" for line in lines).encode("utf-8", "backslashreplace"))
            if self._log:
                self._record("<<", lines)

    def notice(self, message: str) -> None:
        printable = "".join(c if c.isprintable() else " " for c in message[:2000])
        self.send(f"info string {printable}")

    def error(self, message: str) -> None:
        self.notice(f"error: {message}")

    def heard(self, line: str) -> None:
        if self._log:
            with self._lock:
                self._record(">>", [line])

    def log_to(self, path: Path | None) -> None:
        try:
            if path and path.is_fifo():
                raise InputError(f"{path} is a pipe, not a file")
            log = path.open("a", encoding="utf-8", errors="backslashreplace") if path else None
        except OSError as error:
            raise InputError(f"cannot write to {path}: {error.strerror}") from error
        with self._lock:
            if self._log:
                with contextlib.suppress(OSError):
                    self._log.close()
            self._log = log

    def _record(self, direction: str, lines: Iterable[str]) -> None:
        time = datetime.now().isoformat(" ", "milliseconds")
        try:
            if self._log:
                self._log.writelines(f"{time} {direction} {line}\n" for line in lines)
                self._log.flush()
        except OSError as error:
            self.log_to(None)
            self.error(f"Debug Log File: {error.strerror}; logging is off")


def _narrowed(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The stream as it is, or as UTF-8 if it opens with the byte-order mark of a wider encoding."""
    start = b""
    for chunk in chunks:
        start += chunk
        if len(start) >= 4 or b"\n" in start or b"\r" in start:
            break
    stream = chain([start], chunks)
    if encoding := wide_encoding(start, MARKED_ENCODINGS):
        return (text.encode() for text in codecs.iterdecode(stream, encoding, "replace"))
    return stream


def _decode(line: bytes) -> str:
    return _UNSEEN.sub("", decode(line, _CODE_PAGE))


def _read(descriptor: int) -> bytes:
    try:
        return os.read(descriptor, 1 << 14)
    except BlockingIOError:  # the client handed us a non-blocking pipe
        select.select([descriptor], [], [])
        return _read(descriptor)
    except OSError:
        return b""


def _write(descriptor: int, data: bytes) -> None:
    while data:
        try:
            data = data[os.write(descriptor, data) :]
        except BlockingIOError:
            select.select([], [descriptor], [])
        except OSError:
            os._exit(0)  # nobody is listening any more
