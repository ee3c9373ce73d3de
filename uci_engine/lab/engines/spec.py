"""Engine strings in Cute Chess's words, such as `cmd=stockfish name=sf option.Skill Level=3 nodes=5000`."""

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath

from uci_engine.errors import InputError
from uci_engine.lab.engines.move_limits import MoveLimits

OWN_NAME = "Karsinta"

_LIMITS = ("tc", "st", "depth", "nodes")
_KEYS = ("name", "cmd", "arg", "dir", "proto", *_LIMITS)
_KEY = re.compile(rf"(?:^|(?<=\s))({'|'.join(_KEYS)}|option\.[^=]*)=")
_QUOTED = re.compile(r"""(?:"([^"]*)"|'([^']*)')(?=\s|$)""")
_FILE_OPTIONS = {".py": "Heuristic", ".toml": "EvalFile"}


@dataclass(frozen=True)
class EngineSpec:
    """An engine as the user describes it. With no `cmd` it is this one."""

    name: str = OWN_NAME
    cmd: str | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    limits: MoveLimits = field(default_factory=MoveLimits)
    args: tuple[str, ...] = ()
    directory: str | None = None

    def option(self, name: str) -> str | None:
        """The value given for an option, whose name is compared as UCI does, without regard to case."""
        return next((value for key, value in self.options.items() if key.lower() == name.lower()), None)

    @property
    def searches_compiled(self) -> bool:
        """Whether these options would make Karsinta use its compiled search."""
        return not self.has_heuristic and (self.option("Search") or "compiled").lower() == "compiled"

    @property
    def has_heuristic(self) -> bool:
        return self.option("Heuristic") not in (None, "", "<empty>")


def parse_engine(text: str) -> EngineSpec:
    """Read an engine string. It may start with a bare program, heuristic (.py) or weights file (.toml)."""
    try:
        return _parse(text.strip())
    except InputError as error:
        raise InputError(f"engine {text!r}: {error}") from None


def _parse(text: str) -> EngineSpec:
    if re.search(r"[\x00-\x08\x0a-\x1f]", text):
        raise InputError("it holds a line break or a control character")
    bare, pairs = (text, []) if os.path.isfile(text) else _split(text)
    if bare and bare.lower() != OWN_NAME.lower():
        option = _FILE_OPTIONS.get(PureWindowsPath(bare).suffix.lower())
        pairs.insert(0, (f"option.{option}" if option else "cmd", bare))
    for key, count in Counter(key.lower() for key, _ in pairs).items():
        if count > 1 and key != "arg":
            raise InputError(f"{key} is given twice")
    values = dict(pairs)
    if values.get("proto", "uci") != "uci":
        raise InputError("only proto=uci is supported")
    spec = EngineSpec(
        cmd=values.get("cmd"),
        options={key.removeprefix("option."): value for key, value in pairs if key.startswith("option.")},
        limits=MoveLimits.parse(*(values.get(limit) for limit in _LIMITS)),
        args=tuple(value for key, value in pairs if key == "arg"),
        directory=values.get("dir"),
    )
    name = values.get("name") or PureWindowsPath(_namesake(spec)).stem or OWN_NAME
    return replace(spec, name=" ".join(name.encode("utf-8", "replace").decode().split()) or OWN_NAME)


def _split(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The words before the first key, and the pairs. A value runs up to the next key, unless quoted."""
    bare, key = _read_value(text, 0, "")
    pairs = []
    while key:
        name = " ".join(key[1].split())
        if name == "option." or " option." in name:
            raise InputError(f"write each option as option.NAME=VALUE, not {name!r}")
        value, key = _read_value(text, key.end(), name)
        if not value and not name.startswith("option."):
            raise InputError(f"{name} has no value")
        pairs.append((name, value))
    return bare, pairs


def _read_value(text: str, start: int, name: str) -> tuple[str, re.Match[str] | None]:
    quoted = _QUOTED.match(text, start)
    next_key = _KEY.search(text, quoted.end() if quoted else start)
    value = text[start : next_key.start() if next_key else None].strip()
    if quoted and value == quoted[0]:
        return value[1:-1], next_key
    stray = re.search(r"(?:^|\s)([A-Za-z][\w.]*)=" if not name else r"\s([A-Za-z][\w.]*)=", value)
    if stray and not name.startswith("option.") and name != "arg":
        raise InputError(
            f"{stray[1]} is not a key; the keys are {', '.join(_KEYS)} and option.NAME. "
            "Put a value that holds = in quotes"
        )
    return value, next_key


def _namesake(spec: EngineSpec) -> str:
    """The file that an engine is named after when it is given no name."""
    return spec.option("Heuristic") or spec.cmd or spec.option("EvalFile") or OWN_NAME


def with_unique_names(engines: Sequence[EngineSpec]) -> list[EngineSpec]:
    """Tell namesakes apart by their folders (alice/mine, bob/mine), or else by a number."""
    named: dict[str, EngineSpec] = {}
    for engine in engines:
        name = engine.name
        folders = [Path(_namesake(other)).parent.name for other in engines if other.name == name]
        if len(set(folders)) == len(folders) > 1 and (folder := Path(_namesake(engine)).parent.name):
            name = f"{folder}/{name}"
        unique, number = name, 1
        while unique in named:
            number += 1
            unique = f"{name} {number}"
        named[unique] = replace(engine, name=unique)
    return list(named.values())
