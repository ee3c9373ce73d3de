"""The searchers that play with a user's heuristic. The engine imports this only once it is given one."""

from collections.abc import Callable

from uci_engine import options
from uci_engine.heuristics.hosted_searcher import HostedSearcher
from uci_engine.heuristics.loading import Heuristic, load_heuristic
from uci_engine.heuristics.locating import Function
from uci_engine.heuristics.messages import ClassicRecipe, KernelRecipe, Status
from uci_engine.heuristics.weights import parse_overrides
from uci_engine.play.classic_catalog import ClassicSettings, create_searcher


class HeuristicBackend:
    """`on_threads` is called, from another thread, when a compile has made more threads usable."""

    def __init__(
        self,
        wanted: str | Function,
        settings: options.Settings,
        notify: Callable[[str], None],
        on_threads: Callable[[], None] | None,
    ) -> None:
        self._settings, self._notify, self._on_threads = settings, notify, on_threads
        self._last_status: Status | None = None
        self._classic: tuple[tuple[str, ClassicSettings], HostedSearcher] | None = None
        self.heuristic = load_heuristic(wanted, parse_overrides(settings[options.HEURISTIC_WEIGHTS]))
        self.heuristic.on_status = self._announce

    def compiled_searcher(self, threads: int) -> HostedSearcher:
        recipe = KernelRecipe(self._settings[options.HASH], threads, self._settings[options.SEARCH_MARGINS])
        return HostedSearcher(self.heuristic, recipe)

    def classic_searcher(self, name: str, settings: ClassicSettings) -> HostedSearcher:
        if self._classic is None or self._classic[0] != (name, settings):
            self._classic = (name, settings), host_searcher(name, self.heuristic, settings)
            if name == "MCTS" and settings.mcts_playout == "Random":
                self._notify("random playouts never ask the Heuristic; set MCTS Playout to Heuristic")
        return self._classic[1]

    def _announce(self, status: Status) -> None:
        if status != self._last_status:
            self._last_status = status
            self._notify(str(status))
            if status.compiled and self._on_threads and self._settings[options.THREADS] > 1:
                self._on_threads()


def host_searcher(name: str, heuristic: Heuristic, settings: ClassicSettings) -> HostedSearcher:
    """A classic search, run inside the heuristic's process."""
    deepens = create_searcher(name, heuristic, settings).deepens
    return HostedSearcher(heuristic, ClassicRecipe(create_searcher, name, settings), deepens)
