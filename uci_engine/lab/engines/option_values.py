"""Checking the user's option values against what an engine declares."""

import difflib
import re
from collections.abc import Mapping

from chess.engine import Option

from uci_engine.errors import InputError
from uci_engine.lab.engines.spec import HEURISTIC_WEIGHTS, EngineSpec

_MOST_LISTED = 30


def setoption_lines(spec: EngineSpec, declared: Mapping[str, Option]) -> list[str]:
    """The commands that set an engine's options. `declared` is keyed by names in lower case."""
    values = {name.lower(): value for name, value in spec.options.items()}
    for name in spec.options:
        if name.lower() not in declared:
            raise InputError(f"it has no option {name}; {_suggestion(name, declared)}")
    if "uci_chess960" in values:
        raise InputError("UCI_Chess960 is set for you; use --chess960")
    if "ponder" in declared and declared["ponder"].default is True:
        values.setdefault("ponder", "false")  # or it would budget for time that it will not get
    # Engines lay out their table by Threads, and a heuristic's weights mean nothing until it is loaded.
    names = sorted(values, key=lambda name: (name != "threads", name == HEURISTIC_WEIGHTS.lower()))
    unpressed = {name for name in names if declared[name].type == "button" and values[name] == "false"}
    return [_line(declared[name], values[name]) for name in names if name not in unpressed]


def _suggestion(name: str, declared: Mapping[str, Option]) -> str:
    if close := difflib.get_close_matches(name.lower(), declared, n=1):
        return f"did you mean {declared[close[0]].name}?"
    names = [option.name for option in declared.values()]
    more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return f"its options are: {', '.join(names[:_MOST_LISTED]) or 'none'}{more}"


def _line(option: Option, value: str) -> str:
    if option.type == "button":
        return f"setoption name {option.name}"
    return f"setoption name {option.name} value {_checked(option, value)}"


def _checked(option: Option, value: str) -> str:
    if option.type == "spin":
        number = int(value) if re.fullmatch(r"[-+]?[0-9]{1,18}", value) else None
        bounded = option.min is not None and option.max is not None
        if number is None or (bounded and not (option.min or 0) <= number <= (option.max or 0)):
            span = f" from {option.min} to {option.max}" if bounded else ""
            raise InputError(f"{option.name} must be a whole number{span}, not {value!r}")
        return str(number)
    if option.type in ("check", "combo"):
        choices = ["true", "false"] if option.type == "check" else option.var or []
        for choice in choices:
            if choice.lower() == value.lower():
                return choice
        raise InputError(f"{option.name} must be one of {', '.join(choices)}, not {value!r}")
    return value
