"""What an ablation switches off: the groups of terms of our evaluation, or the weights of a heuristic."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from uci_engine.errors import InputError
from uci_engine.evaluation.terms import GROUPS, TERMS
from uci_engine.evaluation.weights import DEFAULT_FILE, load_weights, save_weights
from uci_engine.lab.engines.spec import EngineSpec
from uci_engine.lab.runs.freezing import sha256_of

WHOLE = "whole"


@dataclass(frozen=True)
class Source:
    """The weights that are measured, and what each part of them holds."""

    name: str  # as the user gave it
    sha256: str
    kind: str  # of part: "group" or "weight"
    parts: dict[str, str]
    notes: list[str] = field(default_factory=list)


def without(part: str) -> str:
    """The name of the engine that lacks a part."""
    return f"without {part}"


def take_apart(engine: EngineSpec, names: Sequence[str], scratch: Path) -> tuple[Source, list[EngineSpec]]:
    """The whole engine, then one without each named part; with no names, each part there is."""
    if engine.cmd or engine.has_heuristic:
        raise InputError(
            f"{engine.name} has no groups of terms to switch off; ablate takes this Karsinta's own "
            "evaluation, a weights file (.toml) for it, or a heuristic (.py) with a dict WEIGHTS"
        )
    return _by_group(engine, names, scratch)


def _by_group(engine: EngineSpec, names: Sequence[str], scratch: Path) -> tuple[Source, list[EngineSpec]]:
    groups = _chosen(names, GROUPS, "group of terms", "groups")
    file = engine.option("EvalFile")
    path = _located(engine, file) if file and file != "<empty>" else DEFAULT_FILE
    weights = load_weights(path)
    engines = []
    for name, variant in ({WHOLE: weights} | {without(g): weights.without(g) for g in groups}).items():
        copy = scratch / f"{name.replace(' ', '-')}.toml"
        save_weights(variant, copy)
        engines.append(_with_option(engine, name, "EvalFile", str(copy)))
    terms = {
        group: ", ".join(dict.fromkeys(term.label for term in TERMS if term.group == group))
        for group in groups
    }
    name = f"Karsinta's own {path.name}" if path is DEFAULT_FILE else str(path)
    return Source(name, sha256_of(path), "group", terms), engines


def _chosen(names: Sequence[str], known: Collection[str], singular: str, plural: str) -> list[str]:
    """The named parts in their usual order, however they are spelt, or all of them if none is named."""

    def plain(name: str) -> str:
        return "".join(filter(str.isalnum, name.lower()))

    spellings = {plain(part): part for part in known} | {part: part for part in known}
    chosen = set()
    for name in names:
        if not (part := spellings.get(name) or spellings.get(plain(name))):
            raise InputError(f"{name!r} is not a {singular}; the {plural} are {', '.join(known)}")
        chosen.add(part)
    return [part for part in known if part in chosen or not names]


def _located(engine: EngineSpec, file: str) -> Path:
    return Path(engine.directory or "").expanduser() / Path(file).expanduser()


def _with_option(engine: EngineSpec, name: str, option: str, value: str) -> EngineSpec:
    others = {key: text for key, text in engine.options.items() if key.lower() != option.lower()}
    return replace(engine, name=name, options=others | {option: value})
