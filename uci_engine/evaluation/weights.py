"""The evaluation's weights, and the TOML files that hold them."""

import difflib
import functools
import itertools
import os
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from uci_engine.errors import InputError
from uci_engine.evaluation.former_terms import Values, former_terms, migrate
from uci_engine.evaluation.info import pair
from uci_engine.evaluation.terms import GROUPS, TERM_AT, TERMS, WEIGHT_COUNT, Term
from uci_engine.formats.files import write_atomically
from uci_engine.formats.text import odd_character, read_text
from uci_engine.resources import EVAL_DIR

FORMAT_VERSION = 2
MAX_WEIGHT = 10_000
MAX_FILE_BYTES = 1 << 20
DEFAULT_FILE = EVAL_DIR / "tuned.toml"


@dataclass(frozen=True)
class Weights:
    """A middlegame and an endgame value for each index that `terms` declares."""

    mg: tuple[int, ...] = field(repr=False)
    eg: tuple[int, ...] = field(repr=False)

    def pairs(self) -> list[int]:
        return [pair(mg, eg) for mg, eg in zip(self.mg, self.eg, strict=True)]

    def without(self, group: str) -> "Weights":
        """These weights with one group of terms switched off."""
        if group not in GROUPS:
            raise InputError(f"no group of terms is called {group!r}; there are {', '.join(GROUPS)}")

        def zeroed(values: Sequence[int]) -> tuple[int, ...]:
            return tuple(
                0 if term.group == group else value for term, value in zip(TERM_AT, values, strict=True)
            )

        return Weights(zeroed(self.mg), zeroed(self.eg))


@functools.cache
def default_weights() -> Weights:
    return _read(DEFAULT_FILE, Weights((0,) * WEIGHT_COUNT, (0,) * WEIGHT_COUNT))


def load_weights(path: str | os.PathLike[str]) -> Weights:
    """Read a weights file. Terms that it leaves out keep their shipped values.

    A bare file name that is not found is looked for among the shipped files.
    """
    file = Path(path).expanduser()
    if not file.exists() and file.parent in (Path(), Path("eval")) and (EVAL_DIR / file.name).is_file():
        file = EVAL_DIR / file.name
    return _read(file, default_weights())


def _read(path: Path, base: Weights) -> Weights:
    if path.is_file() and path.stat().st_size > MAX_FILE_BYTES:
        raise InputError(f"{path}: too large for a weights file (the limit is 1 MB)")
    text = read_text(path)
    values = {
        (term.name, phase): list(getattr(base, phase)[term.offset : term.indices.stop])
        for term in TERMS
        for phase in ("mg", "eg")
    }
    try:
        document = tomllib.loads(text)
        version = document.pop("version", 1)
        _check_version(version)
        if not document:
            raise InputError("it holds no weights")
        known = {term.name: term for term in TERMS}
        if version == 1:
            values |= migrate(_entries(document, known | former_terms()), values)
        else:
            values |= _entries(document, known)
    except RecursionError:
        raise InputError(f"{path}: nested too deeply for a weights file") from None
    except ValueError as error:
        raise InputError(f"{path}: {_odd_character_fault(text) or error}") from None
    mg, eg = (tuple(value for term in TERMS for value in values[term.name, phase]) for phase in ("mg", "eg"))
    return Weights(mg, eg)


def _odd_character_fault(text: str) -> str | None:
    """Text that is copied from a web page has spaces and dashes that only look like the plain ones."""
    for number, line in enumerate(text.split("\n"), 1):
        values, _, comment = line.partition("#")
        if name := odd_character(values + "".join(filter(str.isascii, comment))):
            return f"line {number} holds the character {name}; delete it, or type the plain one in its place"
    return None


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise InputError(f"version: expected a whole number from 1, not {version!r}")
    if version > FORMAT_VERSION:
        raise InputError(f"version: format {version} needs a newer Karsinta; this one reads {FORMAT_VERSION}")


def _entries(document: dict[str, object], known: dict[str, Term]) -> Values:
    values = {}
    for group, table in _table(document, "", GROUPS).items():
        declared = {name: term for name, term in known.items() if term.group == group}
        for name, phases in _table(table, group, declared).items():
            term = declared[name]
            for phase, value in _table(phases, f"{group}.{name}", term.phases).items():
                values[name, phase] = _numbers(value, term.shape, f"{group}.{name}.{phase}")
    return values


def _table(value: object, key: str, known: Iterable[str]) -> dict[str, object]:
    if not isinstance(value, dict):
        raise InputError(f"{key}: expected a table with the keys {', '.join(known)}")
    for name in value:
        if name not in known:
            close = difflib.get_close_matches(name, list(known), n=1)
            hint = f"did you mean {close[0]}?" if close else f"expected one of {', '.join(known)}"
            raise InputError(f"{key}.{name}: unknown key; {hint}".removeprefix("."))
    return value


def _numbers(value: object, shape: tuple[int, ...], key: str) -> list[int]:
    if shape:
        if not isinstance(value, list) or len(value) != shape[0]:
            found = f"{len(value)}" if isinstance(value, list) else f"{value!r:.40}"
            raise InputError(
                f"{key}: expected a list of {shape[0]} {'rows' if shape[1:] else 'numbers'}, not {found}"
            )
        return [
            number for at, item in enumerate(value) for number in _numbers(item, shape[1:], f"{key}[{at}]")
        ]
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise InputError(f"{key}: expected a number, not {value!r:.40}")
    if not abs(value) <= MAX_WEIGHT:
        raise InputError(f"{key}: {value!r:.40} is outside -{MAX_WEIGHT} to {MAX_WEIGHT}")
    if value != int(value):
        raise InputError(f"{key}: {value} is not a whole number of centipawns")
    return [int(value)]


def save_weights(weights: Weights, path: str | os.PathLike[str], origin: str = "") -> None:
    """Write every term with its description. `origin` becomes the opening comment."""
    lines = [f"# {line}".rstrip() for line in origin.splitlines()]
    lines += [
        "# Centipawns in the middlegame (mg) and the endgame (eg). Lists by rank start at the own back rank.",
        "# A term that is left out keeps its shipped value.",
        f"version = {FORMAT_VERSION}",
    ]
    for group, members in itertools.groupby(TERMS, lambda term: term.group):
        lines += ["", f"[{group}]"]
        for term in members:
            lines += [f"# {term.description}", *_term_lines(term, weights)]
    write_atomically(Path(path), "\n".join(lines) + "\n")


def _term_lines(term: Term, weights: Weights) -> list[str]:
    values = {phase: getattr(weights, phase)[term.offset : term.indices.stop] for phase in term.phases}
    if not term.shape:
        return [
            f"{term.name} = {{ {', '.join(f'{phase} = {value}' for phase, (value,) in values.items())} }}"
        ]
    lines = []
    for phase, numbers in values.items():
        if len(term.shape) == 1:
            lines.append(f"{term.name}.{phase} = {list(numbers)}")
        else:
            width = term.shape[1]
            rows = (numbers[start : start + width] for start in range(0, term.size, width))
            body = [f"    [{', '.join(f'{number:4}' for number in row)}]," for row in rows]
            lines += [f"{term.name}.{phase} = [", *body, "]"]
    return lines
