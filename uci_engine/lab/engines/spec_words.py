"""Cutting an engine string into its keys and values. The keys are those of Cute Chess and fastchess."""

import re

from uci_engine.errors import InputError

LIMIT_KEYS = ("tc", "st", "depth", "nodes")
HANDLING_KEYS = ("timemargin", "tscale", "restart", "initstr", "stderr")
_KEYS = ("name", "cmd", "arg", "args", "dir", "proto", *LIMIT_KEYS, "plies", *HANDLING_KEYS)
_SWITCHES = ("whitepov", "ponder", "trust", "debug")  # words that take no value
_REFUSED = {
    "ponder": "engines never think on each other's time here",
    "trust": "the referee decides every result, as UCI has no claims",
    "debug": "the dialogue is not shown; many engines have option.Debug Log File=",
    "conf": "engines.json is not read; give the engine's cmd= and options",
    "book": "both engines start from the same openings; use --openings, or the engine's own book option",
    "bookdepth": "both engines start from the same openings; use --opening-plies",
}
_FAMILIES = ("option.", "weight.")
_WORD = re.compile(
    rf"(?:^|(?<=\s))(?:((?:{'|'.join([*_KEYS, *_SWITCHES, *_REFUSED])})|(?:option|weight)\.[^=]*)="
    rf"|({'|'.join(_SWITCHES)}|weight\.\S*)(?=\s|$))"
)
_QUOTED = re.compile(r"""(?:"([^"]*)"|'([^']*)')(?=\s|$)""")


def split_words(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The text before the first key, and the pairs. A value runs up to the next key, unless it is quoted."""
    bare, word = _read_value(text, 0, "")
    pairs = []
    while word:
        key = " ".join((word[1] or word[2]).split())
        if key in _REFUSED:
            raise InputError(
                f"Cute Chess's {key} is not supported: {_REFUSED[key]}. "
                "If the word is part of a value, put that value in quotes"
            )
        for family in _FAMILIES:
            if key == family or f" {family}" in key:
                raise InputError(f"write each {family[:-1]} as {family}NAME=VALUE, not {key!r}")
        value, next_word = _read_value(text, word.end(), key)
        if key in _SWITCHES:
            if word[1] or value:
                raise InputError(f"{key} takes no value, but is followed by {value or '='!r}")
        elif not value and not key.startswith("option."):
            raise InputError(f"{key} has no value")
        pairs.append(("depth" if key == "plies" else key, value))
        word = next_word
    return bare, pairs


def _read_value(text: str, start: int, key: str) -> tuple[str, re.Match[str] | None]:
    quoted = _QUOTED.match(text, start)
    next_word = _WORD.search(text, quoted.end() if quoted else start)
    value = text[start : next_word.start() if next_word else None].strip()
    if quoted and value == quoted[0]:
        return value[1:-1], next_word
    stray = re.search(r"(?:^|\s)([A-Za-z][\w.]*)=" if not key else r"\s([A-Za-z][\w.]*)=", value)
    if stray and not key.startswith("option.") and key not in ("arg", "args", "initstr"):
        raise InputError(
            f"{stray[1]} is not a key; the keys are {', '.join(_KEYS)}, option.NAME and weight.NAME. "
            "Put a value that holds = in quotes"
        )
    return value, next_word
