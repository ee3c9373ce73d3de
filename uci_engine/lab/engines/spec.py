"""Engine strings in Cute Chess's words, such as `cmd=stockfish name=sf option.Skill Level=3 nodes=5000`."""

import os
import re
import shlex
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PureWindowsPath

from uci_engine.errors import InputError
from uci_engine.lab.engines import commits
from uci_engine.lab.engines.handling import Handling
from uci_engine.lab.engines.move_limits import MoveLimits
from uci_engine.lab.engines.spec_words import LIMIT_KEYS, split_words

OWN_NAME = "Karsinta"
HEURISTIC, HEURISTIC_WEIGHTS = "Heuristic", "Heuristic Weights"
FILE_OPTIONS = {".py": HEURISTIC, ".toml": "EvalFile"}

_REPEATABLE = ("arg", "initstr")
_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


@dataclass(frozen=True)
class EngineSpec:
    """An engine as the user describes it. With no `cmd` it is Karsinta: this copy, or else a `commit`."""

    name: str = OWN_NAME
    cmd: str | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    limits: MoveLimits = field(default_factory=MoveLimits)
    args: tuple[str, ...] = ()
    directory: str | None = None
    commit: commits.Commit | None = None
    handling: Handling = field(default_factory=Handling)
    entry_folder: str | None = None  # all of this belongs to its heuristic, and is its working folder

    def option(self, name: str) -> str | None:
        """The value given for an option, whose name is compared as UCI does, without regard to case."""
        return next((value for key, value in self.options.items() if key.lower() == name.lower()), None)

    @property
    def searches_compiled(self) -> bool:
        """Whether these options would make Karsinta use its compiled search."""
        return (self.option("Search") or "compiled").lower() == "compiled"

    @property
    def has_heuristic(self) -> bool:
        return self.option(HEURISTIC) not in (None, "", "<empty>")

    @property
    def namesake(self) -> str:
        """The file that the engine is named after when it is given no name."""
        return self.option(HEURISTIC) or self.cmd or self.option("EvalFile") or OWN_NAME


def parse_engine(text: str) -> EngineSpec:
    """Read an engine string. It may start with a program, `git:REV`, a heuristic (.py) or weights (.toml)."""
    try:
        return _parse(text.strip())
    except InputError as error:
        raise InputError(f"engine {text!r}: {error}") from None


def tidy_name(name: str) -> str:
    """A name that fits on one line of a PGN file."""
    return " ".join(name.encode("utf-8", "replace").decode().split()) or OWN_NAME


def split_arguments(text: str) -> list[str]:
    """Words as a shell would cut them, but with backslashes left as they are."""
    try:
        return shlex.split(text.replace("\\", "\\\\"))
    except ValueError:
        raise InputError(f"a quotation mark is not closed in {text.strip()}") from None


def _parse(text: str) -> EngineSpec:
    if re.search(r"[\x00-\x08\x0a-\x1f]", text):
        raise InputError("it holds a line break or a control character")
    bare, pairs = (text, []) if os.path.isfile(text) else split_words(text)
    revision = None
    if bare.startswith(commits.PREFIX):
        revision, _, bare = bare.partition(" ")
    if bare and bare.lower() != OWN_NAME.lower():
        option = FILE_OPTIONS.get(PureWindowsPath(bare).suffix.lower())
        pairs.insert(0, (f"option.{option}" if option else "cmd", bare.strip()))
    pairs = _with_weights_as_option(pairs)
    _refuse_repeats([key.lower() for key, _ in pairs if key not in _REPEATABLE])
    values = dict(pairs)
    if values.get("proto", "uci") != "uci":
        raise InputError(f"proto={values['proto']} is not supported, only proto=uci")
    if revision and "cmd" in values:
        raise InputError(f"{revision} is the program, so there can be no cmd={values['cmd']}")
    spec = EngineSpec(
        cmd=values.get("cmd"),
        options={key.removeprefix("option."): value for key, value in pairs if key.startswith("option.")},
        limits=MoveLimits.parse(*map(values.get, LIMIT_KEYS)),
        args=(*split_arguments(values.get("args", "")), *(value for key, value in pairs if key == "arg")),
        directory=values.get("dir"),
        handling=Handling.parse(pairs),
    )
    if spec.option(HEURISTIC_WEIGHTS) and not (spec.has_heuristic or spec.cmd):
        raise InputError(
            "weight.NAME sets one of a heuristic's WEIGHTS, as in 'mine.py weight.NAME=VALUE'; "
            "Karsinta's own weights are changed in a .toml file"
        )
    name = PureWindowsPath(spec.namesake).stem
    if revision:
        name = revision if name == OWN_NAME else f"{revision} {name}"
        spec = replace(
            spec, commit=commits.find_commit(revision.removeprefix(commits.PREFIX), spec.directory)
        )
    return replace(spec, name=tidy_name(values.get("name") or name))


def _with_weights_as_option(pairs: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """Gather `weight.pawn=90` and `weight.table.3=5` into one option, as `pawn=90 table[3]=5`."""
    weights, others = [], []
    for key, value in pairs:
        if not key.startswith("weight."):
            others.append((key, value))
        elif _NUMBER.fullmatch(value):
            name = re.sub(r"\.(-?[0-9]+)(?=$|[.\[])", r"[\1]", key.removeprefix("weight."))
            weights.append((name, value))
        else:
            raise InputError(f"{key} must be a number, not {value!r}")
    if not weights:
        return others
    _refuse_repeats([f"weight.{name}" for name, _ in weights])
    option = f"option.{HEURISTIC_WEIGHTS}"
    given = [value for key, value in others if key.lower() == option.lower()]
    text = " ".join([*given, *(f"{name}={value}" for name, value in weights)])
    return [*(pair for pair in others if pair[0].lower() != option.lower()), (option, text)]


def _refuse_repeats(keys: Sequence[str]) -> None:
    for key, count in Counter(keys).items():
        if count > 1:
            raise InputError(f"{key} is given twice")
