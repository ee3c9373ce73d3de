"""A heuristic's `WEIGHTS`, as a flat list of names such as `mobility` and `table[3]`, and overriding them."""

import difflib
import math
import numbers
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from uci_engine.errors import InputError, quoted

WEIGHTS = "WEIGHTS"

Overrides = Mapping[str, float]
WeightPath = tuple[Any, ...]  # the keys and indices that lead from WEIGHTS to a number

_OVERRIDE = re.compile(r"[\s,]*([^=\s,][^=]*?)\s*=\s*([^\s,]*)[\s,]*")


def flatten(weights: object) -> dict[str, float]:
    """Every number in `WEIGHTS`, by name. Whole numbers stay ints, and anything else is left out."""
    return {_name(path): value for path, value in _numbers(weights)}


def weight_paths(weights: object) -> dict[str, WeightPath]:
    return {_name(path): path for path, _ in _numbers(weights)}


def parse_overrides(text: str) -> dict[str, float]:
    """Read words such as `mobility=6 table[3]=-2.5`."""
    overrides, start, text = {}, 0, text.strip()
    while start < len(text):
        found = _OVERRIDE.match(text, start)
        if not found:
            raise InputError(f"write a weight as name=value, not {quoted(text[start:])}")
        overrides[found[1]], start = _read_number(found[1], found[2]), found.end()
    return overrides


def format_overrides(overrides: Overrides) -> str:
    return " ".join(f"{name}={value}" for name, value in overrides.items())


def resolve_names(overrides: Overrides, names: Collection[str]) -> dict[str, float]:
    """The overrides under the weights' own names, whatever their case, spacing or quotes."""
    if all(name in names for name in overrides):
        return {name: _plain(value) for name, value in overrides.items()}
    by_spelling = {_spelling(name): name for name in names}
    resolved = {}
    for typed, value in overrides.items():
        name = typed if typed in names else by_spelling.get(_spelling(typed))
        if name is None:
            raise InputError(f"there is no weight {quoted(typed)}; {_hint(typed, names)}")
        resolved[name] = _plain(value)
    return resolved


def with_value(container: Any, path: WeightPath, value: float) -> Any:
    """Set a number in place, as other names may share the container. Only tuples have to be rebuilt."""
    key, rest = path[0], path[1:]
    entry = with_value(container[key], rest, value) if rest else value
    if not isinstance(container, tuple):
        container[key] = entry
        return container
    entries = (*container[:key], entry, *container[key + 1 :])
    return getattr(container, "_make", tuple)(entries)


def _numbers(weights: object) -> Iterator[tuple[WeightPath, float]]:
    def walk(value: Any, path: WeightPath) -> Iterator[tuple[WeightPath, float]]:
        value = value.tolist() if hasattr(value, "tolist") else value  # NumPy's arrays and numbers
        if isinstance(value, dict | list | tuple):
            for key, entry in value.items() if isinstance(value, dict) else enumerate(value):
                yield from walk(entry, (*path, key))
        elif isinstance(value, int | float) and not isinstance(value, bool):
            yield path, value

    return walk(weights, ()) if isinstance(weights, dict) else iter(())


def _name(path: WeightPath) -> str:
    return str(path[0]) + "".join(f"[{key}]" for key in path[1:])


def _plain(value: float) -> float:
    return int(value) if isinstance(value, numbers.Integral) else float(value)


def _spelling(name: str) -> str:
    return re.sub(r"""[\s_'"]""", "", name).lower()


def _read_number(name: str, text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"the weight {name} takes a number, not {quoted(text)}")
    return int(value) if text.lstrip("+-").isdecimal() else value


def _hint(typed: str, names: Collection[str]) -> str:
    if not names:
        return f"the heuristic has no dict {WEIGHTS} of numbers"
    stem = typed.partition("[")[0]
    if entries := [name for name in names if name.startswith(f"{stem}[")]:
        return f"its entries run from {entries[0]} to {entries[-1]}"
    stems = list(dict.fromkeys(name.partition("[")[0] for name in names))
    close = difflib.get_close_matches(stem[:100], stems, n=1)
    return f"did you mean {close[0]}?" if close else f"there are {', '.join(stems)}"
