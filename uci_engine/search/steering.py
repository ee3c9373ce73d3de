"""Steering one search from outside: `stop`, `ponderhit`, the deadline, and a change of searcher."""

import threading
import time
from collections.abc import Callable

from uci_engine.search.limits import Limits
from uci_engine.search.searcher import Control
from uci_engine.search.time_manager import Budget


class Steering:
    """Made when a search is asked for, so that no signal is lost however early it comes. Thread-safe."""

    def __init__(self, limits: Limits, now: Callable[[], float] = time.perf_counter) -> None:
        self.limits = limits
        self.now = now
        self.started = now()
        self._changed = threading.Condition(threading.Lock())
        self._control = Control(now)
        self.budget: Budget | None = None
        self._watchdog: threading.Timer | None = None
        self._clock_started: float | None = None  # set by `ponderhit`
        self._pondering = limits.ponder
        self._stopped = False
        self._handing_over = False
        self._thought_enough = False
        self._finished = False

    def elapsed(self) -> float:
        return self.now() - self.started

    @property
    def stopped(self) -> bool:
        return self._stopped or self._finished

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._control.stop()
            self._changed.notify_all()

    def stop_if_endless(self) -> None:
        """For when no `stop` or `ponderhit` can be expected any more."""
        if self._pondering or not self.limits.is_bounded:
            self.stop()

    def ponderhit(self) -> None:
        """The opponent played the expected move, so our clock is running."""
        with self._changed:
            if self._pondering:
                self._pondering = False
                self._clock_started = self.now()
                if self._thought_enough:
                    self._stopped = True
                    self._control.stop()
                self._set_deadlines()
                self._changed.notify_all()

    def hand_over(self) -> None:
        """Interrupt the current searcher, for the search to go on with a better one."""
        with self._changed:
            self._handing_over = True
            self._control.stop()

    # The rest is for the thread that searches.

    def allow(self, budget: Budget | None) -> None:
        with self._changed:
            self.budget = budget
            self._set_deadlines()

    def next_control(self) -> Control:
        """A fresh control for the next searcher, under the same deadlines."""
        with self._changed:
            old, self._control = self._control, Control(self.now)
            self._control.soft_deadline = old.soft_deadline
            self._control.hard_deadline = old.hard_deadline
            self._handing_over = False
            if self._stopped:
                self._control.stop()
            return self._control

    @property
    def handing_over(self) -> bool:
        return self._handing_over and not self._stopped

    def is_half_gone(self) -> bool:
        """Whether work before the search, such as probing tablebases, should give way to it."""
        if self.budget is None or self._pondering:
            return self._stopped
        return self._stopped or self.elapsed() > self.budget.hard / 2

    def is_time_to_move(self, stretch: float) -> bool:
        """Asked between iterations. Time spent pondering counts as thought, but ends no search."""
        if self.budget is None:
            return False
        elastic = self.budget.elastic
        enough = elastic and self.elapsed() >= min(self.budget.soft * stretch, self.budget.hard)
        with self._changed:
            self._thought_enough = enough
            return enough and not self._pondering

    def hold(self) -> None:
        """Wait for as long as the protocol forbids a result."""
        with self._changed:
            while not self._stopped and (self._pondering or self.limits.infinite):
                self._changed.wait(0.5)  # an endless wait would be deaf to Ctrl-C on Windows

    def finish(self) -> None:
        with self._changed:
            self._finished = True
            if self._watchdog:
                self._watchdog.cancel()

    def _set_deadlines(self) -> None:
        if self.budget is None or self._pondering or self._finished:
            return
        origin = self.started if self._clock_started is None else self._clock_started
        self._control.soft_deadline = origin + self.budget.soft
        self._control.hard_deadline = origin + self.budget.hard
        # Compiled code reads no clock, so a thread has to tell it.
        seconds = min(self._control.hard_deadline - self.now(), threading.TIMEOUT_MAX / 2)
        self._watchdog = threading.Timer(seconds, self.stop)
        self._watchdog.daemon = True
        self._watchdog.start()
