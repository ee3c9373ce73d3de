"""The conditions of a run, and the way it reports back."""

from dataclasses import dataclass, field
from pathlib import Path

from uci_engine.lab.engines.move_limits import DEFAULT_LIMITS, MoveLimits
from uci_engine.lab.games.referee import Rules


@dataclass(frozen=True)
class Conditions:
    limits: MoveLimits = DEFAULT_LIMITS  # for each engine that has no limit of its own
    rules: Rules = field(default_factory=Rules)
    openings: Path | None = None  # by default ours, or the 960 starting positions
    opening_plies: int | None = None  # how far to follow the games of a PGN file
    seed: int = 0
    chess960: bool = False
    concurrency: int | None = None  # games at once; by default as many as the cores allow
    scheduler: str | None = None  # the address of a Dask scheduler


class RunObserver:
    """Told what happens during a run. This one ignores it all."""

    def warn(self, message: str) -> None:
        """Something that may make the result mean less than it seems to."""

    def inform(self, message: str) -> None:
        """A step of the run, such as resuming."""

    def progress(self, done: int, total: int, status: str) -> None:
        """Called after each game."""
