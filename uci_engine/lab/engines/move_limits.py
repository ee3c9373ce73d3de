"""How long an engine may think: `tc`, `st`, `depth` and `nodes`."""

import re
from dataclasses import dataclass, field, replace

from uci_engine.errors import InputError

_NUMBER = r"(?:\d{1,9}(?:\.\d{0,9})?|\.\d{1,9})"
_TIME_CONTROL = re.compile(
    rf"(?:(?P<moves>\d{{1,6}})/)?(?:(?P<minutes>\d{{1,6}}):)?(?P<seconds>{_NUMBER})(?:\+(?P<increment>{_NUMBER}))?"
)


def _plain(seconds: float) -> str:
    return f"{seconds:f}".rstrip("0").rstrip(".")


@dataclass(frozen=True)
class TimeControl:
    """`seconds` for the game, or for each period of `moves`, and an increment after every move."""

    seconds: float
    increment: float = 0.0
    moves: int | None = None

    @classmethod
    def parse(cls, text: str) -> "TimeControl":
        if text.strip().startswith("hg"):
            raise InputError(f"tc={text} is an hourglass, which is not supported")
        if found := _TIME_CONTROL.fullmatch(text.strip()):
            seconds = 60 * int(found["minutes"] or 0) + float(found["seconds"])
            increment = float(found["increment"] or 0)
            if seconds + increment >= 0.001:
                return cls(seconds, increment, int(found["moves"] or 0) or None)
        raise InputError(
            f"{text!r} is not a time control; write seconds+increment (4+0.04), "
            "minutes:seconds (1:30+1) or moves/seconds (40/60)"
        )

    def __str__(self) -> str:
        period = f"{self.moves}/" if self.moves else ""
        return period + _plain(self.seconds) + (f"+{_plain(self.increment)}" if self.increment else "")


@dataclass(frozen=True)
class MoveLimits:
    """One side's limits. It is false when it sets none."""

    tc: TimeControl | None = None
    st: float | None = None  # seconds a move
    depth: int | None = None
    nodes: int | None = None
    no_clock: bool = field(default=False, compare=False)  # it was given as tc=inf

    def __post_init__(self) -> None:
        if self.tc and self.st:
            raise InputError("tc and st both limit the time; give one of them")

    @classmethod
    def parse(
        cls, tc: str | None = None, st: str | None = None, depth: str | None = None, nodes: str | None = None
    ) -> "MoveLimits":
        if st is not None and not (re.fullmatch(_NUMBER, st) and float(st) >= 0.001):
            raise InputError(f"st must be the seconds for one move, at least 0.001, not {st!r}")
        return cls(
            None if tc is None or tc == "inf" else TimeControl.parse(tc),
            None if st is None else float(st),
            None if depth is None else _count("depth", depth),
            None if nodes is None else _count("nodes", nodes),
            no_clock=tc == "inf",
        )

    def or_else(self, shared: "MoveLimits") -> "MoveLimits":
        """These limits, or the run's if they set none."""
        if self or not self.no_clock:
            return self or shared
        if unclocked := replace(shared, tc=None):
            return unclocked
        raise InputError("with tc=inf nothing would end a move; add a depth, nodes or st")

    @property
    def timed(self) -> bool:
        return bool(self.tc or self.st)

    def __bool__(self) -> bool:
        return bool(self.timed or self.depth or self.nodes)

    def __str__(self) -> str:
        limits = ((name, getattr(self, name)) for name in ("tc", "st", "depth", "nodes"))
        return " ".join(f"{name}={value}" for name, value in limits if value)


DEFAULT_LIMITS = MoveLimits(TimeControl(4, 0.04))


def _count(key: str, text: str) -> int:
    if not re.fullmatch(r"\d{1,18}", text) or int(text) == 0:
        raise InputError(f"{key} must be a whole number above 0, not {text!r}")
    return int(text)
