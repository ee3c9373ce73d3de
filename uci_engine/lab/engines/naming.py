"""Giving each engine of a run a name of its own."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from uci_engine.lab.engines.spec import EngineSpec

_LONGEST_DIFFERENCE = 60  # characters


def with_unique_names(engines: Sequence[EngineSpec]) -> list[EngineSpec]:
    """Tell namesakes apart by their folders (alice/mine), by what differs (sf Hash=64), or by a number."""
    placed = _with_folders(engines)
    named = []
    for engine in placed:
        namesakes = [_settings(other) for other in placed if other.name == engine.name]
        own = [word for word in _settings(engine) if not all(word in other for other in namesakes)]
        difference = " ".join(" ".join(own).encode("utf-8", "replace").decode().split())
        if len(difference) > _LONGEST_DIFFERENCE:
            difference = difference[:_LONGEST_DIFFERENCE] + "..."
        named.append(replace(engine, name=f"{engine.name} {difference}".strip()))
    return _numbered(named)


def with_numbered_names(engines: Sequence[EngineSpec]) -> list[EngineSpec]:
    """The names that runs stored by Karsinta 0.1 have: by folder, or else by number."""
    return _numbered(_with_folders(engines))


def _settings(engine: EngineSpec) -> list[str]:
    words = []
    for option, value in engine.options.items():
        if "=" in value:  # a list of settings, such as Search Margins
            words += value.split()
        else:
            words.append(f"{option}={PureWindowsPath(value).name or value}")
    place = [f"dir={engine.directory}"] if engine.directory else []
    return [*words, *engine.args, *place, *str(engine.limits).split(), *engine.handling.words]


def _with_folders(engines: Sequence[EngineSpec]) -> list[EngineSpec]:
    placed = []
    for engine in engines:
        folders = [Path(other.namesake).parent.name for other in engines if other.name == engine.name]
        folder = Path(engine.namesake).parent.name
        is_telling = folder and len(set(folders)) == len(folders) > 1
        placed.append(replace(engine, name=f"{folder}/{engine.name}") if is_telling else engine)
    return placed


def _numbered(engines: Sequence[EngineSpec]) -> list[EngineSpec]:
    named: dict[str, EngineSpec] = {}
    for engine in engines:
        unique, number = engine.name, 1
        while unique in named:
            number += 1
            unique = f"{engine.name} {number}"
        named[unique] = replace(engine, name=unique)
    return list(named.values())
