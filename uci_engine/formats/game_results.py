"""The spellings of a game's result."""

import re

from uci_engine.formats.text import DASHES

WHITE_POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}

_TO = f" ?[-:{DASHES}] ?"
_HALF = r"(?:1/2|½|0[.,]5)"
_PATTERNS = {"1-0": f"1{_TO}0", "0-1": f"0{_TO}1", "1/2-1/2": f"{_HALF}{_TO}{_HALF}|1/2|½", "*": r"\*"}
RESULT_PATTERN = "|".join(_PATTERNS.values())


def standard_result(text: str) -> str | None:
    """`1-0`, `0-1`, `1/2-1/2` or `*`; None if the text is not a result."""
    if text in _PATTERNS:
        return text
    return next((result for result, form in _PATTERNS.items() if re.fullmatch(form, text.strip())), None)
