"""The tasks that a run hands to workers, here or on other machines. A worker keeps its engines running."""

import hashlib
import shutil
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import chess
import chess.engine

from uci_engine.lab.engines.running import RunningEngine, StartError
from uci_engine.lab.engines.spec import EngineSpec
from uci_engine.lab.games.openings import Opening
from uci_engine.lab.games.record import game_pgn
from uci_engine.lab.games.referee import FORFEITS, Rules, play_game

KEPT_ENGINES = 4  # idle ones, in each worker
IDLE_SECONDS = 30.0  # after which a worker takes its run to have been killed


@dataclass(frozen=True)
class FrozenFile:
    """The unchanging copy of a file that an option names."""

    original: str
    path: Path
    sha256: str
    content: bytes | None = field(default=None, repr=False)  # sent only to workers that lack the copy


@dataclass(frozen=True)
class Entrant:
    """An engine ready to play: it has its limits, and its files are frozen, by option name."""

    spec: EngineSpec
    files: Mapping[str, FrozenFile]

    def with_contents(self) -> "Entrant":
        files = {option: replace(file, content=file.path.read_bytes()) for option, file in self.files.items()}
        return Entrant(self.spec, files)

    def in_own_words(self, message: str) -> str:
        """A message from the engine, with the user's paths in place of those of the copies."""
        for file in self.files.values():
            message = message.replace(str(file.path), file.original)
        return message


@dataclass(frozen=True)
class Identity:
    """What a started engine says about itself."""

    id_name: str
    path: str
    options: Mapping[str, chess.engine.Option]


class FilesNeeded(Exception):
    """The worker cannot see the run's folder. Send the task again, with the contents of the files."""


def examine(run: str, entrants: list[Entrant], rules: Rules, chess960: bool) -> Identity:
    """Start one engine and describe it. Raises StartError."""
    with _stable(run) as stable:
        player = stable.take(entrants[0], rules)
        identity = Identity(player.id_name, player.path, player.options)
        stable.put_back(player)
    if chess960 and "uci_chess960" not in identity.options:
        raise StartError(f"{player.spec.name} cannot play Chess960: it has no option UCI_Chess960")
    return identity


def play(run: str, entrants: list[Entrant], rules: Rules, opening: Opening, pair: int, leg: int) -> str:
    """Play one game of a pair, with White first among the entrants, and return its PGN."""
    with _stable(run) as stable:
        white = stable.take(entrants[0], rules)
        try:
            black = stable.take(entrants[1], rules)
        except BaseException:
            stable.put_back(white)
            raise
        game = play_game(white, black, opening, rules)
        for color, player, entrant in zip(chess.COLORS, (white, black), entrants, strict=True):
            faulty = game.ending in FORFEITS and game.winner != color
            stable.put_back(player, faulty=faulty)
            game.reason = entrant.in_own_words(game.reason)
    return game_pgn(game, entrants[0].spec, entrants[1].spec, opening, pair, leg)


def end_run(run: str) -> None:
    """End every engine that this worker holds for a run, in mid-game too."""
    with _lock:
        _ended.add(run)
        stable = _stables.pop(run, None)
    if stable:
        stable.close()


class EnginePool:
    """One run's engines in this process. Several threads may each be using two of them."""

    def __init__(self) -> None:
        self.users = 0
        self.reaper: threading.Timer | None = None
        self._idle: list[RunningEngine] = []
        self._busy: list[RunningEngine] = []
        self._closed = False
        self._copies: dict[tuple[Path, str], Path] = {}
        self._scratch: Path | None = None

    def take(self, entrant: Entrant, rules: Rules) -> RunningEngine:
        with _lock:
            player = next((idle for idle in self._idle if idle.spec.name == entrant.spec.name), None)
            if player:
                self._idle.remove(player)
            paths = {option: str(self._copy_of(file)) for option, file in entrant.files.items()}
        if player is None:
            try:
                spec = replace(entrant.spec, options={**entrant.spec.options, **paths})
                player = RunningEngine(spec, timeout=rules.timeout)
            except StartError as error:
                raise StartError(entrant.in_own_words(str(error))) from None
        with _lock:
            self._busy.append(player)
            if self._closed:
                player.kill()
        return player

    def put_back(self, player: RunningEngine, *, faulty: bool = False) -> None:
        with _lock:
            self._busy.remove(player)
            if faulty or self._closed:
                surplus = player
            else:
                self._idle.append(player)
                if len(self._idle) <= KEPT_ENGINES * self.users:
                    return
                surplus = self._idle.pop(0)
        surplus.close(politely=surplus is not player)

    def _copy_of(self, file: FrozenFile) -> Path:
        key = (file.path, file.sha256)
        if key not in self._copies:
            if file.path.is_file() and hashlib.sha256(file.path.read_bytes()).hexdigest() == file.sha256:
                self._copies[key] = file.path
            elif file.content is None:
                raise FilesNeeded
            else:
                self._scratch = self._scratch or Path(tempfile.mkdtemp(prefix="karsinta-"))
                copy = Path(tempfile.mkdtemp(dir=self._scratch)) / file.path.name
                copy.write_bytes(file.content)
                self._copies[key] = copy
        return self._copies[key]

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
_stables: dict[str, EnginePool] = {}
_ended: set[str] = set()


@contextmanager
def _stable(run: str) -> Iterator[EnginePool]:
    with _lock:
        if run in _ended:
            raise StartError("the run has ended")
        stable = _stables.setdefault(run, EnginePool())
        stable.users += 1
        if stable.reaper:
            stable.reaper.cancel()
    try:
        yield stable
    finally:
        with _lock:
            stable.users -= 1
            if stable.users == 0 and run not in _ended:
                stable.reaper = threading.Timer(IDLE_SECONDS, _reap, (run, stable))
                stable.reaper.daemon = True
                stable.reaper.start()


def _reap(run: str, stable: EnginePool) -> None:
    with _lock:
        if stable.users or _stables.get(run) is not stable:
            return
        del _stables[run]
    stable.close()
