"""Which folder a run goes in, and what its engines are called there."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from uci_engine.errors import InputError
from uci_engine.formats.outputs import check_outputs
from uci_engine.formats.text import read_text
from uci_engine.lab.engines.naming import with_numbered_names, with_unique_names
from uci_engine.lab.engines.spec import EngineSpec
from uci_engine.lab.runs.folder import GAMES, MANIFEST, REPORT, RESULT, TABLE

_RUNS = Path("runs")


class Placement(NamedTuple):
    names: list[str]
    folder: Path
    manifest: dict[str, Any]  # all that must stay the same for games to count together


def check_folder(out: Path | None) -> None:
    """Find out before any work whether the results can be written."""
    if out and out.is_file():
        raise InputError(f"{out} is a file, but the run needs a folder")
    folder = out or _RUNS / "new"
    check_outputs([folder / name for name in (GAMES, MANIFEST, RESULT, REPORT, TABLE)])


def place_run(
    kind: str,
    engines: Sequence[EngineSpec],
    descriptions: Sequence[Mapping[str, Any]],
    settings: Mapping[str, object],
    out: Path | None,
) -> Placement:
    """Without `out` the folder is named after the conditions, so that the same command finds it again."""

    def placed(named: list[EngineSpec]) -> Placement:
        names = [engine.name for engine in named]
        entries = [{"name": name, **rest} for name, rest in zip(names, descriptions, strict=True)]
        manifest = {"kind": kind, "engines": entries, "settings": settings}
        label = re.sub(r"[^\w+-]+", "_", "-".join([kind, *names[:2]]))[:60]
        return Placement(names, out or _RUNS / f"{label}-{digest(manifest)[:8]}", manifest)

    numbered = placed(with_numbered_names(engines))
    return numbered if _holds_games_of(numbered) else placed(with_unique_names(engines))


def digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _holds_games_of(placement: Placement) -> bool:
    try:
        stored = json.loads(read_text(placement.folder / MANIFEST))
        return bool(stored["engines"] == placement.manifest["engines"])
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return False  # opening the folder will name any damage
