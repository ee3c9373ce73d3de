"""What an ablation switches off: the groups of terms of our evaluation, or the weights of a heuristic."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from uci_engine.errors import InputError
from uci_engine.evaluation.terms import GROUPS, TERMS
from uci_engine.evaluation.weights import DEFAULT_FILE, load_weights, save_weights
from uci_engine.heuristics.loading import load_heuristic
from uci_engine.heuristics.weights import format_overrides, parse_overrides, resolve_names
from uci_engine.lab.engines.fingerprint import sha256_of
from uci_engine.lab.engines.spec import EngineSpec
from uci_engine.lab.stats.wording import listed
from uci_engine.options import HEURISTIC_WEIGHTS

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
    if engine.cmd or engine.commit:
        raise InputError(
            f"{engine.name} has no groups of terms to switch off; ablate takes this Karsinta's own "
            "evaluation, a weights file (.toml) for it, or a heuristic (.py) with a dict WEIGHTS"
        )
    return _by_weight(engine, names) if engine.has_heuristic else _by_group(engine, names, scratch)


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


def _by_weight(engine: EngineSpec, names: Sequence[str]) -> tuple[Source, list[EngineSpec]]:
    """A list is one part, as a table's entries are each worth too little to measure. One may be named."""
    given = engine.option("Heuristic") or ""
    file = _located(engine, given)
    overrides = parse_overrides(engine.option(HEURISTIC_WEIGHTS.name) or "")
    with load_heuristic(file if file.is_file() else given, overrides) as heuristic:
        path, weights = heuristic.path, heuristic.weights
    if not weights:
        raise InputError(
            f"{given} has no weights to switch off; keep its numbers in a dict at the top of the file, "
            'such as WEIGHTS = {"pawn": 100, "mobility": 4}'
        )
    parts: dict[str, dict[str, float]] = {}
    for name, value in weights.items():
        parts.setdefault(name.partition("[")[0], {})[name] = value
    entries = resolve_names({name: 0 for name in names if "[" in name}, weights)
    keys = [name for name in names if "[" not in name]
    chosen = _chosen(keys, parts, "weight", "weights") if keys or not entries else []
    parts = {key: parts[key] for key in chosen} | {entry: {entry: weights[entry]} for entry in entries}
    zeros = [part for part, values in parts.items() if not any(values.values())]
    if len(zeros) == len(parts):
        raise InputError(f"there is nothing to switch off in {given}, as {_already_zero(zeros)}")

    kept = resolve_names(overrides, weights)
    engines, details = [replace(engine, name=WHOLE)], {}
    for part, values in parts.items():
        if part not in zeros:
            text = format_overrides(kept | dict.fromkeys(values, 0))
            engines.append(_with_option(engine, without(part), HEURISTIC_WEIGHTS.name, text))
            details[part] = f"{part} = {values[part]:g}" if part in values else f"{len(values)} numbers"
    notes = [f"{_already_zero(zeros)}, so there is nothing to measure there"] if zeros else []
    return Source(given, sha256_of(path), "weight", details, notes), engines


def _already_zero(parts: Sequence[str]) -> str:
    return f"{listed(parts)} {'are' if parts[1:] else 'is'} already zero"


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
