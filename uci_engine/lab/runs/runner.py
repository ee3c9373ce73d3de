"""Playing pairs of games on an executor, and keeping each game as it ends."""

import hashlib
import json
import re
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
from uci_engine.lab.engines.spec import OWN_NAME, EngineSpec, with_unique_names
from uci_engine.lab.executors import core_count, open_executor
from uci_engine.lab.games import tasks
from uci_engine.lab.games.openings import load_openings
from uci_engine.lab.games.record import GameRecord
from uci_engine.lab.games.tasks import Entrant, Identity
from uci_engine.lab.runs.conditions import Conditions, RunObserver
from uci_engine.lab.runs.folder import RunFolder
from uci_engine.lab.runs.freezing import describe, freeze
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
        self.engines = [
            replace(engine, limits=engine.limits or settings.limits or DEFAULT_LIMITS)
            for engine in with_unique_names(engines)
        ]
        self.openings = load_openings(
            settings.openings,
            seed=settings.seed,
            chess960=settings.chess960,
            plies=settings.opening_plies,
            warn=observer.warn,
        )
        self.identities: dict[str, Identity] = {}
        self.cautions: list[str] = []  # warnings that the report repeats
        self._conditions: dict[str, Any] = {
            "kind": kind,
            "engines": [describe(engine) for engine in self.engines],
            "settings": {
                "seed": settings.seed,
                "chess960": settings.chess960,
                "adjudicate": settings.rules.adjudicate,
                "time_margin": settings.rules.time_margin,
                "openings": _digest(self.openings),
                **(conditions or {}),
            },
        }
        self.folder = RunFolder(out or self._default_folder(), self._conditions, observer.warn)
        self._token = secrets.token_hex(8)
        self._entrants: dict[str, Entrant] = {}
        self._running: dict[Future[Any], _Job] = {}
        self._forfeits: Counter[str] = Counter()

    def _default_folder(self) -> Path:
        names = [engine.name for engine in self.engines[:2]]
        label = re.sub(r"[^\w+-]+", "_", "-".join([self.kind, *names]))[:60]
        return Path("runs") / f"{label}-{_digest(self._conditions)[:8]}"

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.enter_context(self.folder)
            for engine, description in zip(self.engines, self._conditions["engines"], strict=True):
                self._entrants[engine.name] = freeze(engine, description["files"], self.folder.path)
            threads = max(_threads(engine, None) for engine in self.engines)
            by_cores = None if self.settings.scheduler else max(1, core_count() // threads)
            executor = open_executor(self.settings.concurrency or by_cores, self.settings.scheduler)
            self._workers = stack.enter_context(ExitStack())
            self._pool = self._workers.enter_context(executor)
            self._workers.callback(self._pool.clean_up, tasks.end_run, self._token)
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
        """Try every engine before any game. Returns why each skipped one cannot start."""
        failures = self._examine(list(self._entrants), skip_failures)
        self.engines = [engine for engine in self.engines if engine.name not in failures]
        self._check_fairness()
        return failures

    def add_engine(self, engine: EngineSpec) -> None:
        """Admit an opponent that follows from the conditions, such as a level of a program named there."""
        self._entrants[engine.name] = Entrant(engine, {})

    def _examine(self, names: list[str], skip_failures: bool) -> dict[str, str]:
        arguments = (self.settings.rules, self.settings.chess960)
        for name in names:
            self._submit(_Job(tasks.examine, [self._entrants[name]], arguments))
        if wait(self._running, _PATIENCE).not_done:
            self._explain_wait()
        failures = {}
        while self._running:
            for job, future in self._finished():
                name = job.entrants[0].spec.name
                try:
                    self.identities[name] = future.result()
                except StartError as error:
                    if not skip_failures:
                        raise
                    failures[name] = str(error)
        return {name: failures[name] for name in names if name in failures}

    def _explain_wait(self) -> None:
        needs_kernel = any(engine.cmd is None and engine.searches_compiled for engine in self.engines)
        if self.settings.scheduler:
            self.observer.inform("Waiting for a free worker and the engines.")
        elif not (needs_kernel and announce_compiling(self.observer.inform)):
            self.observer.inform("Waiting for the engines.")

    def _check_fairness(self) -> None:
        own = [engine for engine in self.engines if self.identities[engine.name].id_name.startswith(OWN_NAME)]
        compiled = next((engine for engine in own if engine.searches_compiled), None)
        heuristic = next((engine for engine in own if engine.has_heuristic), None)
        if compiled and heuristic:
            self.caution(
                f"{heuristic.name} is a Python heuristic and {compiled.name} uses the compiled search, "
                f"so this measures speed, not judgement. Give {compiled.name} option.Search=AlphaBeta, "
                "and both one --depth"
            )
        if not self.settings.scheduler:
            threads = max(
                (_threads(engine, self.identities[engine.name]) for engine in self.engines), default=1
            )
            if self._pool.slots * threads > core_count():
                self.caution(
                    f"{self._pool.slots * threads} threads will search at once on {core_count()} cores, "
                    "which distorts games on a clock; lower --concurrency or option.Threads"
                )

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
            for record in [self.folder.add(future.result()) for _, future in self._finished()]:
                self._report_forfeit(record)
                yield record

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
            if isinstance(future.exception(), tasks.FilesNeeded):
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
                **self._conditions["settings"],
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
                option: {"copy": file.path.relative_to(home).as_posix(), "sha256": file.sha256}
                for option, file in self._entrants[engine.name].files.items()
            },
        }


def pairs_for(games: int, observer: RunObserver) -> int:
    if games < 1:
        raise InputError(f"cannot play {games} games")
    if games % 2:
        observer.inform(f"Each opening is played with both colours, so {games:,} games become {games + 1:,}.")
    return (games + 1) // 2


def _threads(engine: EngineSpec, identity: Identity | None) -> int:
    declared = identity.options.get("threads") if identity else None
    value = engine.option("Threads") or str(declared.default if declared else 1)
    return max(1, int(value)) if re.fullmatch(r"[0-9]{1,9}", value) else 1


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
