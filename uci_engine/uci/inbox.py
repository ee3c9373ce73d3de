"""The order of commands. One thread reads them, another carries them out, and a few jump the queue."""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from uci_engine.search.steering import Steering


class Stoppable(Protocol):
    @property
    def stopped(self) -> bool: ...

    def stop(self) -> None: ...


@dataclass(eq=False)
class Command:
    line: str
    action: Callable[[], None]
    job: Stoppable | None = None  # set for what takes long: a search, a perft, a bench
    urgent: bool = False  # waits its turn behind quick commands, but never behind a busy job


class Inbox:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: deque[Command] = deque()
        self._jobs: deque[Stoppable] = deque()  # running or waiting
        self._closed = False
        self.running: Command | None = None
        self.last_job_ended = 0.0

    @property
    def busy(self) -> bool:
        """Whether a job is running that is not about to end."""
        running = self.running
        return bool(running and running.job and not running.job.stopped)

    def put(self, command: Command, carry_out: Callable[[Command], None]) -> None:
        with self._changed:
            if command.urgent and self.busy:
                carry_out(command)
                return
            self._waiting.append(command)
            if command.job:
                self._jobs.append(command.job)
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    def work(self, carry_out: Callable[[Command], None]) -> None:
        """Carry out commands in order, until the inbox is closed and empty."""
        while True:
            with self._changed:
                if self.running and self.running.job:
                    self._jobs.popleft()
                    self.last_job_ended = time.perf_counter()
                self.running = None
                self._changed.wait_for(lambda: self._waiting or self._closed)
                if not self._waiting:
                    return
                command = self.running = self._waiting.popleft()
                if self.busy:
                    for urgent in [waiting for waiting in self._waiting if waiting.urgent]:
                        self._waiting.remove(urgent)
                        carry_out(urgent)
            carry_out(command)

    def jobs(self) -> list[Stoppable]:
        """What has been asked for and is not finished. A signal is meant for these, and for none later."""
        with self._changed:
            return list(self._jobs)

    def searches(self) -> list[Steering]:
        return [job for job in self.jobs() if isinstance(job, Steering)]
