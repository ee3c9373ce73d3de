"""Progress and warnings on standard error: a live bar on a terminal, plain lines elsewhere."""

import re
import sys
import time
from datetime import timedelta
from typing import Self

import rich.progress
from rich.console import Console
from rich.table import Column

PLAIN_INTERVAL = 5.0  # seconds between lines when there is no terminal


def printable(text: str) -> str:
    """Text from a file or an engine, without the control characters that would steer a terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", text)


def warn(message: str) -> None:
    """Print a warning. While a bar is showing, it appears above the bar."""
    print(f"Warning: {printable(message)}", file=sys.stderr, flush=True)


class Progress:
    """A context manager that shows how much of `total` (None if unknown) is done, and the time left."""

    def __init__(self, label: str, total: int | None = None, *, done: int = 0) -> None:
        self._label, self._total, self._done, self._status = label, total, done, ""
        self._done_at_start = done  # work resumed from an earlier run says nothing about the pace
        self._started = self._last_printed = time.monotonic()
        self._unprinted = False
        console = Console(stderr=True)
        self._live = sys.stderr.isatty() and console.is_interactive
        self._bar = rich.progress.Progress(
            rich.progress.BarColumn(bar_width=12),
            rich.progress.TextColumn(
                "{task.description}", markup=False, table_column=Column(overflow="fold")
            ),
            console=console,
            refresh_per_second=2,
            redirect_stdout=sys.stdout.isatty(),
        )
        self._task = self._bar.add_task(self._line(), total=total, completed=done)

    def __enter__(self) -> Self:
        if self._live:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._bar.stop()
        elif self._unprinted:
            self._print()

    def advance(self, steps: int = 1, status: str | None = None) -> None:
        self.update(self._done + steps, status)

    def update(self, done: int, status: str | None = None, *, total: int | None = None) -> None:
        """Set the amount done and, if given, the words beside it and a new total."""
        self._done = done
        self._status = self._status if status is None else status
        self._total = self._total if total is None else total
        self._unprinted = True
        if self._live:
            self._bar.update(self._task, completed=done, total=self._total, description=self._line())
        elif time.monotonic() - self._last_printed >= PLAIN_INTERVAL:
            self._print()

    def _print(self) -> None:
        print(self._line(), file=sys.stderr, flush=True)
        self._last_printed, self._unprinted = time.monotonic(), False

    def _line(self) -> str:
        count = f"{self._done:,}" if self._total is None else f"{self._done:,}/{self._total:,}"
        parts = (f"{self._label} {count}", self._status, self._time_left())
        return printable("  ".join(part for part in parts if part))

    def _time_left(self) -> str:
        done_now = self._done - self._done_at_start
        if self._total is None or done_now <= 0 or self._done >= self._total:
            return ""
        seconds = (time.monotonic() - self._started) / done_now * (self._total - self._done)
        return f"{timedelta(seconds=round(seconds))} left"
