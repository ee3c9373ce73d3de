"""The searcher that the options ask for, with AlphaBeta standing in until the kernel is compiled."""

import importlib
import mmap
import os
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import chess

from uci_engine import options
from uci_engine.classic import perft as classic_perft
from uci_engine.errors import InputError
from uci_engine.evaluation.weights import Weights, default_weights, load_weights
from uci_engine.native.cache import KernelError, poll_kernel, wait_for_kernel
from uci_engine.native.driver.margin_text import read_margins
from uci_engine.native.notice import COMPILING
from uci_engine.play.builtin_evaluation import BuiltinEvaluation
from uci_engine.play.classic_catalog import ClassicSettings, create_searcher
from uci_engine.search.searcher import Control, Searcher

if TYPE_CHECKING:
    from uci_engine.heuristics.hosted_searcher import HostedSearcher
    from uci_engine.heuristics.loading import Heuristic
    from uci_engine.heuristics.locating import Function
    from uci_engine.native.driver.compiled_searcher import CompiledSearcher
    from uci_engine.native.loader import Kernel
    from uci_engine.play.heuristic_backend import HeuristicBackend

Say = Callable[[str], None]

_MB = 1 << 20
_SURELY_FITS_MB = 256
_ALPHA_BETA_SWITCHES = (options.QUIESCENCE, options.MOVE_ORDERING, options.TRANSPOSITION_TABLE)
_CLASSIC_OPTIONS = (
    options.SEARCH,
    options.EVAL_FILE,
    options.HASH,
    *_ALPHA_BETA_SWITCHES,
    options.SELECTIVE_SEARCH,
    options.MCTS_PLAYOUT,
    options.SEED,
)


class Backends:
    """Builds searchers on demand and keeps them in step with the settings.

    With `on_kernel`, nothing here waits for the compiler: it is called, from another thread, once the
    kernel is ready. Without it, whatever needs the kernel waits.
    """

    def __init__(
        self, settings: options.Settings, notify: Say, complain: Say, on_kernel: Callable[[], None] | None
    ) -> None:
        self._settings = settings
        self._notify = notify
        self._complain = complain
        self._on_kernel = on_kernel
        self.wrap_compiled: Callable[[Searcher], Searcher] = lambda searcher: searcher
        self.weights = default_weights()
        self.evaluator = BuiltinEvaluation(self.weights)
        self._users: HeuristicBackend | None = None
        self._classic: Searcher | None = None
        self._compiled: CompiledSearcher | None = None
        self._kernel: Kernel | None = None
        self._kernel_fault: KernelError | None = None
        self._watcher: threading.Thread | None = None
        self._last_remark = ""

    @property
    def heuristic(self) -> "Heuristic | None":
        return self._users.heuristic if self._users else None

    @property
    def wants_kernel(self) -> bool:
        return self._settings[options.SEARCH] == options.COMPILED and not self._switched_off()

    def adopt(self, option: options.Option[Any], value: Any) -> None:
        """Put a new value into effect, or raise InputError and change nothing. Files are read afresh."""
        changed = value != self._settings[option]
        if option is options.EVAL_FILE:
            self.use_weights(load_weights(options.as_path(value)) if value else default_weights())
        elif option is options.HEURISTIC:
            self.use_heuristic(str(options.as_path(value)) if value else None)
        elif option is options.HEURISTIC_WEIGHTS:
            self._override_weights(value)
        elif option is options.HASH and changed:
            self._resize(value)
        elif option is options.THREADS and self._compiled:
            self._compiled.set_threads(value)  # now, rather than on the clock
        elif option is options.SEARCH_MARGINS:
            (self._compiled.set_margins if self._compiled else read_margins)(value)
        if option in _CLASSIC_OPTIONS and (changed or (value and isinstance(option, options.Text))):
            self._classic = None

    def use_weights(self, weights: Weights) -> None:
        self.weights, self.evaluator = weights, BuiltinEvaluation(weights)
        if self._compiled:
            self._compiled.set_weights(weights)

    def use_heuristic(self, wanted: "str | Function | None") -> None:
        """Play with a file, a built-in name or a function; None brings back our own evaluation."""
        backend = None
        if wanted is not None:
            from uci_engine.play.heuristic_backend import HeuristicBackend

            backend = HeuristicBackend(wanted, self._settings, self._notify, self._on_kernel)
        if self.heuristic:
            self.heuristic.close()
        self._users = backend

    def prepare(self, wait: bool = False) -> None:
        """Load what is to play, or have it compiled. This waits for a compiler only if it is meant to."""
        wait = wait or self._on_kernel is None
        if self._users is None:
            self._prepare_kernel(wait)
            return
        wait = wait or os.environ.get(options.WAIT_VARIABLE) == "1"
        self._prepare_kernel(wait)
        self._hosted(self._users, self._settings[options.THREADS]).prepare(wait=True)
        heuristic = self._users.heuristic
        (heuristic.status if wait else heuristic.load_cached)()

    def current(self, threads: int) -> Searcher:
        if self.heuristic:
            self._prepare_kernel(wait=self._on_kernel is None)
        else:
            self.prepare()
        if self.wants_kernel and (self._kernel if self.heuristic else self._compiled):
            if self._last_remark:
                self._remark("the Compiled search takes over")
        elif self._settings[options.SEARCH] == options.COMPILED:
            self._remark(self._why_alpha_beta())
        if self._users:
            return self._hosted(self._users, threads)
        if self.wants_kernel and self._compiled:
            self._compiled.set_threads(threads)
            return self.wrap_compiled(self._compiled)
        if self._classic is None:
            self._classic = create_searcher(self._classic_name(), self.evaluator, self._classic_settings())
        return self._classic

    def rescuer(self) -> Searcher:
        """A searcher with nothing of the user's in it, to finish a move after a failure."""
        return create_searcher(options.ALPHA_BETA, self.evaluator, ClassicSettings())

    def perft(self, board: chess.Board, depth: int, control: Control) -> dict[chess.Move, int]:
        self.current(self._settings[options.THREADS])
        if self.wants_kernel and self._compiled:
            return self._compiled.perft(board, depth, control)
        return classic_perft.perft(board, depth, control)

    def new_game(self) -> None:
        for searcher in (self._compiled, self._classic):
            if searcher:
                searcher.new_game()
        if self.heuristic:
            self.heuristic.new_game()

    def close(self) -> None:
        if self.heuristic:
            self.heuristic.close()
        self._compiled = self._classic = None

    def _prepare_kernel(self, wait: bool) -> None:
        if wait and self.wants_kernel and not self._kernel:
            if self._kernel_fault:
                raise self._kernel_fault
            self._kernel = wait_for_kernel()
        elif (self.wants_kernel or not self.heuristic) and not (
            self._watcher or self._kernel or self._kernel_fault
        ):
            self._seek_kernel()  # the classic searches use its evaluation, but never wait for it
        if kernel := self._kernel:
            self.evaluator.use_kernel(kernel)
            if self.wants_kernel and not (self.heuristic or self._compiled):
                self._compiled = self._create_compiled(kernel)

    def _hosted(self, backend: "HeuristicBackend", threads: int) -> "HostedSearcher":
        if self.wants_kernel and self._kernel:
            return backend.compiled_searcher(threads)
        return backend.classic_searcher(self._classic_name(), self._classic_settings())

    def _override_weights(self, text: str) -> None:
        from uci_engine.heuristics.weights import parse_overrides

        overrides = parse_overrides(text)
        if self.heuristic:
            self.heuristic.set_weights(overrides)

    def _switched_off(self) -> list[str]:
        """With a heuristic, these switches ask for AlphaBeta, as the Compiled search does not have them."""
        return [
            switch.name for switch in _ALPHA_BETA_SWITCHES if self.heuristic and not self._settings[switch]
        ]

    def _classic_name(self) -> str:
        name = self._settings[options.SEARCH]
        return options.ALPHA_BETA if name == options.COMPILED else name

    def _seek_kernel(self) -> None:
        try:
            self._kernel = poll_kernel()
        except KernelError as fault:
            self._kernel_fault = fault
        if not (self._kernel or self._kernel_fault):
            importlib.import_module(
                "uci_engine.native.driver.compiled_searcher"
            )  # now, rather than on the clock
            self._watcher = threading.Thread(target=self._watch, name="kernel watcher", daemon=True)
            self._watcher.start()

    def _watch(self) -> None:
        try:
            self._kernel = wait_for_kernel()
        except KernelError as fault:
            self._kernel_fault = fault
        else:
            if self._on_kernel:
                self._on_kernel()

    def _create_compiled(self, kernel: "Kernel") -> "CompiledSearcher":
        from uci_engine.native.driver.compiled_searcher import CompiledSearcher

        try:
            searcher = CompiledSearcher(kernel, self.weights, self._settings[options.HASH])
        except InputError as error:  # the memory has gone since the option was accepted
            self._complain(f"{options.HASH.name}: {error}")
            self._settings[options.HASH] = options.HASH.default
            searcher = CompiledSearcher(kernel, self.weights, options.HASH.default)
        searcher.set_margins(self._settings[options.SEARCH_MARGINS])
        searcher.set_threads(self._settings[options.THREADS])
        return searcher

    def _why_alpha_beta(self) -> str:
        if switches := self._switched_off():
            return f"the Compiled search cannot do without {' or '.join(switches)}, so AlphaBeta plays"
        if self._kernel_fault:
            return f"{self._kernel_fault}; AlphaBeta plays"
        return f"{COMPILING} AlphaBeta plays meanwhile."

    def _remark(self, text: str) -> None:
        """Say which search plays, but only when that is news."""
        if text != self._last_remark:
            self._last_remark = text
            (self._complain if self._kernel_fault and self.wants_kernel else self._notify)(text)

    def _resize(self, megabytes: int) -> None:
        if megabytes > _SURELY_FITS_MB and not _fits(megabytes * _MB):
            raise InputError(f"cannot allocate {megabytes} MB; it stays at {self._settings[options.HASH]} MB")
        if self._compiled:
            self._compiled.set_hash(megabytes)

    def _classic_settings(self) -> ClassicSettings:
        return ClassicSettings(
            quiescence=self._settings[options.QUIESCENCE],
            ordering=self._settings[options.MOVE_ORDERING],
            table=self._settings[options.TRANSPOSITION_TABLE],
            selective=self._settings[options.SELECTIVE_SEARCH],
            hash_mb=self._settings[options.HASH],
            mcts_playout=self._settings[options.MCTS_PLAYOUT],
            seed=self._settings[options.SEED],
        )


def _fits(size: int) -> bool:
    """A system may promise memory that it lacks, and end the process when it is used, so ask it twice."""
    import psutil

    try:
        mmap.mmap(-1, size).close()
    except (OSError, OverflowError):
        return False
    return size <= psutil.virtual_memory().available + psutil.Process().memory_info().rss
