"""What makes an engine the same engine when a run resumes: its program, options, limits and files."""

import hashlib
import os
import re
from pathlib import Path
from typing import Any

from uci_engine.errors import InputError
from uci_engine.evaluation.weights import DEFAULT_FILE
from uci_engine.formats.files import write_atomically
from uci_engine.lab.engines.programs import command_line, program_path
from uci_engine.lab.engines.spec import EngineSpec
from uci_engine.lab.games.tasks import Entrant, FrozenFile
from uci_engine.resources import PACKAGE

FILES = "files"
_TOOLS = ("cli", "lab", "pages", "review", "study")  # parts of the package that do not choose moves
_WRITTEN_TO = re.compile(r"(?<![a-z])log|Log")  # an engine writes to a log file, so that is no input


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def named_files(spec: EngineSpec) -> dict[str, Path]:
    """The files that an engine's options name, by option."""
    files = {}
    for option, value in spec.options.items():
        path = os.path.join(os.path.expanduser(spec.directory or ""), os.path.expanduser(value))
        if re.search(r"[./\\]", value) and os.path.isfile(path) and not _WRITTEN_TO.search(option):
            files[option] = Path(path)
    return files


def describe(spec: EngineSpec) -> dict[str, Any]:
    """An engine with its files given by their hashes, so that moving one does not make a new engine."""
    files = named_files(spec)
    return {
        "name": spec.name,
        "program": _program_hash(spec),
        "args": list(spec.args),
        "limits": str(spec.limits),
        "options": {option: value for option, value in spec.options.items() if option not in files},
        "files": {option: sha256_of(path) for option, path in files.items()},
    }


def _program_hash(spec: EngineSpec) -> str:
    digest = hashlib.sha256()
    if spec.cmd is None:
        sources = [path for path in PACKAGE.rglob("*.py") if path.relative_to(PACKAGE).parts[0] not in _TOOLS]
        for path in [*sorted(sources), DEFAULT_FILE]:
            digest.update(path.read_bytes())
        return digest.hexdigest()
    try:
        words = command_line(spec)
        digest.update(sha256_of(Path(program_path(spec))).encode())
    except (InputError, OSError):
        return spec.cmd  # it may exist only on a cluster's workers
    digest.update(" ".join(words[1:]).encode("utf-8", "replace"))
    return digest.hexdigest()


def freeze(spec: EngineSpec, hashes: dict[str, str], folder: Path) -> Entrant:
    """Copy the engine's files into the run's folder, keeping their names."""
    frozen = {}
    for option, original in named_files(spec).items():
        copy = folder.absolute() / FILES / hashes[option][:16] / original.name
        if not copy.is_file() or sha256_of(copy) != hashes[option]:
            content = original.read_bytes()
            if hashlib.sha256(content).hexdigest() != hashes[option]:
                raise InputError(f"{original} changed while it was being read; try again")
            write_atomically(copy, content)
        frozen[option] = FrozenFile(spec.options[option], copy, hashes[option])
    return Entrant(spec, frozen)
