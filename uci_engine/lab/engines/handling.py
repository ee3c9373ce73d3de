"""How the referee treats one engine: Cute Chess's `timemargin`, `restart`, `whitepov` and the like."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from uci_engine.errors import InputError

_LEAST_SCALE, _GREATEST_SCALE = 0.2, 120


@dataclass(frozen=True)
class Handling:
    timemargin: int | None = None  # milliseconds, in place of the run's
    restart: bool = False  # a new process for each game
    whitepov: bool = False  # its scores are from White's view
    initstr: tuple[str, ...] = ()  # lines sent before `uci`
    tscale: float = 1.0  # multiplies the waits that no clock limits
    stderr: str | None = None  # a file that its standard error is added to

    @classmethod
    def parse(cls, pairs: Sequence[tuple[str, str]]) -> "Handling":
        values = dict(pairs)
        margin, scale = values.get("timemargin"), values.get("tscale", "1")
        if margin is not None and not re.fullmatch(r"[0-9]{1,9}", margin):
            raise InputError(f"timemargin must be a whole number of milliseconds, not {margin!r}")
        if not (re.fullmatch(r"[0-9]*\.?[0-9]+", scale) and _LEAST_SCALE <= float(scale) <= _GREATEST_SCALE):
            raise InputError(f"tscale must be from {_LEAST_SCALE} to {_GREATEST_SCALE}, not {scale!r}")
        if values.get("restart", "auto") not in ("auto", "on", "off"):
            raise InputError(f"restart must be auto, on or off, not {values['restart']!r}")
        return cls(
            timemargin=None if margin is None else int(margin),
            restart=values.get("restart") == "on",
            whitepov="whitepov" in values,
            initstr=tuple(line for key, value in pairs if key == "initstr" for line in value.split(r"\n")),
            tscale=float(scale),
            stderr=values.get("stderr"),
        )

    @property
    def words(self) -> list[str]:
        """The settings that can change a game, as an engine string gives them."""
        words = [] if self.timemargin is None else [f"timemargin={self.timemargin}"]
        words += ["restart=on"] * self.restart + ["whitepov"] * self.whitepov
        return words + [f"initstr={line}" for line in self.initstr]
