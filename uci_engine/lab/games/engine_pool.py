"""The engines that a worker keeps running between the games of a run."""

import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from uci_engine.errors import InputError
from uci_engine.lab.engines.fingerprint import fingerprint
from uci_engine.lab.engines.running import RunningEngine, StartError
from uci_engine.lab.games.entrant import Entrant, FrozenFile

KEPT_ENGINES = 4  # idle ones, in each worker
IDLE_SECONDS = 30.0  # after which a worker takes its run to have been killed


class FilesNeeded(Exception):
    """The worker cannot see the run's folder. Send the task again, with the contents of the files."""


class EnginePool:
    """One run's engines in this process. Several threads may each be using two of them."""

    def __init__(self) -> None:
        self.users = 0
        self.reaper: threading.Timer | None = None
        self._idle: list[RunningEngine] = []
        self._busy: list[RunningEngine] = []
        self._closed = False
        self._settled: dict[str, Entrant] = {}
        self._scratch: Path | None = None

    def settled(self, entrant: Entrant) -> Entrant:
        """The entrant with its files where this machine has them. Raises FilesNeeded."""
        spec = entrant.spec
        with _lock:
            if spec.name not in self._settled:
                if spec.commit and not spec.commit.is_installed:
                    if entrant.archive is None:
                        raise FilesNeeded
                    spec.commit.install(entrant.archive)
                files = {option: self._local_copy(file) for option, file in entrant.files.items()}
                self._settled[spec.name] = Entrant(spec, files, entrant.code)
            return replace(self._settled[spec.name], compiled=entrant.compiled)

    def take(self, entrant: Entrant, timeout: float) -> RunningEngine:
        """An idle process of a settled entrant, or a new one."""
        with _lock:
            player = next((idle for idle in self._idle if idle.spec.name == entrant.spec.name), None)
            if player:
                self._idle.remove(player)
        player = player or self._start(entrant, timeout)
        with _lock:
            self._busy.append(player)
            if self._closed:
                player.kill()
        return player

    def put_back(self, player: RunningEngine, *, faulty: bool = False) -> None:
        with _lock:
            self._busy.remove(player)
            if faulty or self._closed or player.spec.handling.restart:
                surplus = player
            else:
                self._idle.append(player)
                if len(self._idle) <= KEPT_ENGINES * self.users:
                    return
                surplus = self._idle.pop(0)
        surplus.close(politely=not (surplus is player and (faulty or self._closed)))

    def _start(self, entrant: Entrant, timeout: float) -> RunningEngine:
        name = entrant.spec.name
        if found := fingerprint(entrant.spec):
            if entrant.code not in (None, found.code):
                raise InputError(
                    f"the code of {name} is not what this run began with: it was edited, or a worker has "
                    "another version. The finished games are kept; put it back, and the same command resumes"
                )
            self._settled[name] = replace(entrant, code=found.code)
        try:
            player = RunningEngine(entrant.frozen_spec, timeout=timeout)
        except StartError as error:
            raise StartError(entrant.in_own_words(str(error)), name) from None
        if entrant.compiled not in (None, player.compiled):
            player.close()
            form = "compiled" if player.compiled else "as Python"
            raise StartError(
                f"{name} cannot start as it did before: its heuristic would now play {form}", name
            )
        return player

    def _local_copy(self, file: FrozenFile) -> FrozenFile:
        if file.is_intact:
            return replace(file, contents=None)
        if file.contents is None:
            raise FilesNeeded
        self._scratch = self._scratch or Path(tempfile.mkdtemp(prefix="karsinta-"))
        return file.written_to(Path(tempfile.mkdtemp(dir=self._scratch)))

    def close(self) -> None:
        with _lock:
            self._closed = True
            idle, self._idle = self._idle, []
            for player in self._busy:
                player.kill()
            if self.reaper:
                self.reaper.cancel()
        # Dask calls this inside its event loop, where the players could not run theirs.
        closers = [threading.Thread(target=player.close) for player in idle]
        for closer in closers:
            closer.start()
        for closer in closers:
            closer.join()
        if self._scratch:
            shutil.rmtree(self._scratch, ignore_errors=True)


_lock = threading.RLock()
_pools: dict[str, EnginePool] = {}
_ended: set[str] = set()


@contextmanager
def engine_pool(run: str) -> Iterator[EnginePool]:
    with _lock:
        if run in _ended:
            raise StartError("the run has ended")
        pool = _pools.setdefault(run, EnginePool())
        pool.users += 1
        if pool.reaper:
            pool.reaper.cancel()
    try:
        yield pool
    finally:
        with _lock:
            pool.users -= 1
            if pool.users == 0 and run not in _ended:
                pool.reaper = threading.Timer(IDLE_SECONDS, _reap, (run, pool))
                pool.reaper.daemon = True
                pool.reaper.start()


def _reap(run: str, pool: EnginePool) -> None:
    with _lock:
        if pool.users or _pools.get(run) is not pool:
            return
        del _pools[run]
    pool.close()


def end_run(run: str) -> None:
    """End every engine that this worker holds for a run, in mid-game too."""
    with _lock:
        _ended.add(run)
        pool = _pools.pop(run, None)
    if pool:
        pool.close()
