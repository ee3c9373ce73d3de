"""Playing pairs of games on an executor, and keeping each game as it ends."""

import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from uci_engine.errors import InputError
from uci_engine.lab.engines.move_limits import DEFAULT_LIMITS
from uci_engine.lab.engines.running import StartError
from uci_engine.lab.engines.spec import EngineSpec
from uci_engine.lab.executors import core_count, open_executor
from uci_engine.lab.games import tasks
from uci_engine.lab.games.engine_pool import FilesNeeded, end_run
from uci_engine.lab.games.entrant import Entrant
from uci_engine.lab.games.openings import load_openings
from uci_engine.lab.games.record import GameRecord
from uci_engine.lab.games.tasks import Identity
from uci_engine.lab.runs.conditions import Conditions, RunObserver
from uci_engine.lab.runs.fairness import threads_of, unfair_conditions
from uci_engine.lab.runs.folder import RunFolder
from uci_engine.lab.runs.freezing import Snapshot
from uci_engine.lab.runs.placement import check_folder, digest, place_run
from uci_engine.native.notice import announce_compiling

_PATIENCE = 5.0  # seconds of waiting for engines before saying so
_FORFEITS_SHOWN = 3  # for each engine; the rest are only counted


class Pairing(NamedTuple):
    """Two games between two engines on one opening. The first engine has White first."""

    number: int
    first: str
    second: str
    opening: int


@dataclass(frozen=True)
class _Job:
    function: Callable[..., Any]
    entrants: list[Entrant]
    arguments: tuple[object, ...]


class Run:
    """A context manager that holds a folder and an executor.

    Without `out` the folder is named after the conditions, so that the same command finds it again.
    `conditions` adds to what must not change when a run resumes.
    """

    def __init__(
        self,
        kind: str,
        engines: Sequence[EngineSpec],
        settings: Conditions,
        out: Path | None,
        observer: RunObserver,
        conditions: dict[str, object] | None = None,
    ) -> None:
        self.kind, self.settings, self.observer = kind, settings, observer
        check_folder(out)
        shared = settings.limits or DEFAULT_LIMITS
        limited = [replace(engine, limits=engine.limits.or_else(shared)) for engine in engines]
        self.openings = load_openings(
            settings.openings,
            seed=settings.seed,
            chess960=settings.chess960,
            plies=settings.opening_plies,
            warn=observer.warn,
        )
        self.identities: dict[str, Identity] = {}
        self.cautions: list[str] = []  # warnings that the report repeats
        self.failures: dict[str, str] = {}  # why each engine that was skipped cannot start
        self._skips_failures = False
        self._snapshots = [Snapshot(engine) for engine in limited]
        self._fixed_settings = {
            "seed": settings.seed,
            "chess960": settings.chess960,
            "adjudicate": settings.rules.adjudicate,
            "time_margin": settings.rules.time_margin,
            "openings": digest(self.openings),
            **(conditions or {}),
        }
        descriptions = [snapshot.description() for snapshot in self._snapshots]
        names, path, manifest = place_run(kind, engines, descriptions, self._fixed_settings, out)
        self.engines = [replace(engine, name=name) for engine, name in zip(limited, names, strict=True)]
        self.folder = RunFolder(path, manifest, observer.warn)
        self._token = secrets.token_hex(8)
        self._entrants: dict[str, Entrant] = {}
        self._running: dict[Future[Any], _Job] = {}
        self._forfeits: Counter[str] = Counter()

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.enter_context(self.folder)
            for engine, snapshot in zip(self.engines, self._snapshots, strict=True):
                on_cluster = bool(self.settings.scheduler)
                self._entrants[engine.name] = snapshot.freeze(engine, self.folder.path, on_cluster=on_cluster)
            threads = max(threads_of(engine, None) for engine in self.engines)
            by_cores = None if self.settings.scheduler else max(1, core_count() // threads)
            executor = open_executor(
                self.settings.concurrency or by_cores, self.settings.scheduler, self.observer.warn
            )
            self._workers = stack.enter_context(ExitStack())
            self._pool = self._workers.enter_context(executor)
            self._workers.callback(self._pool.clean_up, end_run, self._token)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception: Any) -> None:
        self._stack.__exit__(*exception)

    @property
    def records(self) -> dict[tuple[int, int], GameRecord]:
        return self.folder.records

    @property
    def pairs_begun(self) -> int:
        return max((pair + 1 for pair, _ in self.records), default=0)

    def stop(self) -> None:
        """End the workers and their engines. The folder stays locked."""
        self._workers.close()

    def caution(self, message: str) -> None:
        if message not in self.cautions:
            self.cautions.append(message)
            self.observer.warn(message)

    def start_engines(self, *, skip_failures: bool = False) -> dict[str, str]:
        """Try every engine before any game. Returns why each skipped one cannot start.

        With `skip_failures`, one that cannot start again in the middle of the run is then skipped too.
        """
        self._skips_failures = skip_failures
        self._examine()
        self.engines = [engine for engine in self.engines if engine.name not in self.failures]
        slots = None if self.settings.scheduler else self._pool.slots
        for message in unfair_conditions(self.engines, self.identities, slots):
            self.caution(message)
        return dict(self.failures)

    def add_engine(self, engine: EngineSpec) -> None:
        """Admit an opponent that follows from the conditions, such as a level of a program named there."""
        self._entrants[engine.name] = Entrant(engine, {})

    def _examine(self) -> None:
        for entrant in self._entrants.values():
            self._submit(_Job(tasks.examine, [entrant], (self.settings.rules, self.settings.chess960)))
        if wait(self._running, _PATIENCE).not_done:
            self._explain_wait()
        while self._running:
            for job, future in self._finished():
                name = job.entrants[0].spec.name
                try:
                    self.identities[name] = future.result()
                except StartError as error:
                    if not self._skips_failures:
                        raise
                    self.failures[name] = str(error)
                else:
                    self._entrants[name] = replace(
                        self._entrants[name], compiled=self.identities[name].compiled
                    )
        self.failures = {name: self.failures[name] for name in self._entrants if name in self.failures}

    def _explain_wait(self) -> None:
        own = [engine for engine in self.engines if engine.cmd is None and engine.searches_compiled]
        if self.settings.scheduler:
            self.observer.inform("Waiting for a free worker and the engines.")
        elif any(not engine.commit for engine in own) and announce_compiling(self.observer.inform):
            return
        elif any(engine.commit or engine.has_heuristic for engine in own):
            self.observer.inform("Waiting for the engines. A new heuristic or commit is compiled first.")
        else:
            self.observer.inform("Waiting for the engines.")

    def play(self, plan: Iterable[Pairing]) -> Iterator[GameRecord]:
        """Yield each new game once it is on the disk. The plan is read only as workers become free."""
        self.folder.begin()
        if self.records:
            self.observer.inform(f"Resuming {self.folder.path}, which holds {len(self.records):,} games.")
        else:
            self.observer.inform(f"Playing in {self.folder.path}.")
        jobs = self._jobs(plan)
        while True:
            # One game more than there are workers, so that none idles while a result is being counted.
            capacity = self._pool.slots + 1
            while len(self._running) < capacity and (job := next(jobs, None)):
                self._submit(job)
            if not self._running:
                return
            # Store them all first: the caller may stop at any of them.
            finished = [future for _, future in self._finished()]
            for record in [self.folder.add(game.result()) for game in finished if not game.exception()]:
                self._report_forfeit(record)
                yield record
            for error in filter(None, (game.exception() for game in finished)):
                if not (self._skips_failures and isinstance(error, StartError) and error.engine):
                    raise error
                self.failures.setdefault(error.engine, str(error))

    def _jobs(self, plan: Iterable[Pairing]) -> Iterator[_Job]:
        for pairing in plan:
            if pairing.opening >= len(self.openings):
                self.caution(
                    f"there are only {len(self.openings):,} openings, so they are used again; "
                    "a game that repeats is counted once"
                )
            opening = self.openings[pairing.opening % len(self.openings)]
            entrants = [self._entrants[pairing.first], self._entrants[pairing.second]]
            for leg, colours in enumerate((entrants, entrants[::-1])):
                if (pairing.number, leg) not in self.records:
                    yield _Job(tasks.play, colours, (self.settings.rules, opening, pairing.number, leg))

    def _submit(self, job: _Job) -> None:
        self._running[self._pool.submit(job.function, self._token, job.entrants, *job.arguments)] = job

    def _finished(self) -> Iterator[tuple[_Job, Future[Any]]]:
        """The jobs that end within a second; a longer wait would hold up Ctrl-C on Windows."""
        for future in wait(self._running, 1.0, FIRST_COMPLETED).done:
            job = self._running.pop(future)
            if isinstance(future.exception(), FilesNeeded):
                self._submit(replace(job, entrants=[entrant.with_contents() for entrant in job.entrants]))
            else:
                yield job, future

    def _report_forfeit(self, record: GameRecord) -> None:
        if record.forfeited:
            self._forfeits[record.loser] += 1
            if self._forfeits[record.loser] <= _FORFEITS_SHOWN:
                self.observer.warn(
                    f"{record.loser} forfeits game {record.pair + 1}.{record.leg + 1}: {record.reason}"
                )

    def as_json(self) -> dict[str, Any]:
        """The part of result.json that says what was played."""
        settings = self.settings
        return {
            "kind": self.kind,
            "engines": [self._engine_as_json(engine) for engine in self.engines],
            "settings": {
                **self._fixed_settings,
                "openings": str(settings.openings) if settings.openings else None,
                "opening_plies": settings.opening_plies,
                "timeout": settings.rules.timeout,
                "concurrency": settings.concurrency if settings.scheduler else self._pool.slots,
                "scheduler": settings.scheduler,
            },
            "warnings": self.cautions,
        }

    def _engine_as_json(self, engine: EngineSpec) -> dict[str, Any]:
        identity = self.identities[engine.name]
        home = self.folder.path.absolute()
        return {
            "name": engine.name,
            "id_name": identity.id_name,
            "path": identity.path,
            "limits": str(engine.limits),
            "options": dict(engine.options),
            "files": {
                option: {
                    "copy": file.path.relative_to(home).as_posix(),
                    "sha256": file.hashes[file.name],
                    "neighbours": {name: sha256 for name, sha256 in file.hashes.items() if name != file.name},
                }
                for option, file in self._entrants[engine.name].files.items()
            },
            "commit": engine.commit.sha if engine.commit else None,
            "compiled": identity.compiled,
        }


def pairs_for(games: int, observer: RunObserver) -> int:
    if games < 1:
        raise InputError(f"cannot play {games} games")
    if games % 2:
        observer.inform(f"Each opening is played with both colours, so {games:,} games become {games + 1:,}.")
    return (games + 1) // 2
