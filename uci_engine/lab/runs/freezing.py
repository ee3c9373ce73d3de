"""What makes an engine the same engine when a run resumes: its program, options, limits and files."""

import hashlib
import json
import os
import re
from pathlib import Path
from typing import Any

from uci_engine.errors import InputError
from uci_engine.formats.files import write_atomically
from uci_engine.lab.engines.fingerprint import fingerprint, sha256_of
from uci_engine.lab.engines.python_sources import files_under, sources_of
from uci_engine.lab.engines.spec import HEURISTIC, EngineSpec
from uci_engine.lab.games.entrant import Entrant, FrozenFile

FILES = "files"
_WRITTEN_TO = re.compile(r"(?<![a-z])log|Log")  # an engine writes to a log file, so that is no input


class Snapshot:
    """An engine as it is just now. Its files are known by their hashes, so moving one changes nothing."""

    def __init__(self, spec: EngineSpec) -> None:
        self._spec = spec
        self._fingerprint = fingerprint(spec)
        self._files = {option: _with_neighbours(spec, option, path) for option, path in _named_files(spec)}

    def description(self) -> dict[str, Any]:
        """All but its name, as run.json has it."""
        spec = self._spec
        return {
            # A program that is not here may exist on a cluster's workers.
            "program": self._fingerprint.with_data if self._fingerprint else spec.cmd,
            "args": list(spec.args),
            "limits": str(spec.limits),
            "options": {option: value for option, value in spec.options.items() if option not in self._files},
            "files": {option: _joint_hash(file) for option, file in self._files.items()},
            **({"handling": spec.handling.words} if spec.handling.words else {}),
        }

    def freeze(self, spec: EngineSpec, folder: Path, *, on_cluster: bool) -> Entrant:
        """Copy the engine's files into the run's folder, keeping their names. `spec` has its final name."""
        files = {option: _copied(file, folder.absolute() / FILES) for option, file in self._files.items()}
        if spec.commit:
            spec.commit.install()
        # Each machine of a cluster may have its own build of another program.
        expected = None if on_cluster and spec.cmd else self._fingerprint
        return Entrant(spec, files, expected.code if expected else None)


def _named_files(spec: EngineSpec) -> list[tuple[str, Path]]:
    """The options that name a file, each with that file."""
    files = []
    for option, value in spec.options.items():
        path = os.path.join(os.path.expanduser(spec.directory or ""), os.path.expanduser(value))
        if re.search(r"[./\\]", value) and os.path.isfile(path) and not _WRITTEN_TO.search(option):
            files.append((option, Path(path).absolute()))
    return files


def _with_neighbours(spec: EngineSpec, option: str, path: Path) -> FrozenFile:
    """The file where it lies, with the modules that it imports and the data that it names."""
    folder, files = path.parent, {path}
    if spec.entry_folder and option == HEURISTIC:
        folder = Path(spec.entry_folder).absolute()
        files |= set(files_under(folder))
    elif path.suffix.lower() == ".py":
        folder = Path(os.path.realpath(folder))
        path = folder / path.name
        sources = sources_of([path], {folder})
        files = sources.code | {file for file in sources.data if file.suffix != ".log"}
        code = [file.parent for file in sources.code if file.anchor == folder.anchor]
        folder = Path(os.path.commonpath(code))  # higher up, if it imports from there
    inside = sorted(file for file in files if file.is_relative_to(folder))
    hashes = {file.relative_to(folder).as_posix(): sha256_of(file) for file in inside}
    return FrozenFile(spec.options[option], folder, path.relative_to(folder).as_posix(), hashes)


def _joint_hash(file: FrozenFile) -> str:
    neighbours = {name: sha256 for name, sha256 in file.hashes.items() if name != file.name}
    own = file.hashes[file.name]
    return hashlib.sha256(json.dumps([own, neighbours]).encode()).hexdigest() if neighbours else own


def _copied(file: FrozenFile, store: Path) -> FrozenFile:
    folder = store / _joint_hash(file)[:16]
    for name, sha256 in file.hashes.items():
        if not (folder / name).is_file() or sha256_of(folder / name) != sha256:
            content = (file.folder / name).read_bytes()
            if hashlib.sha256(content).hexdigest() != sha256:
                raise InputError(f"{file.folder / name} changed while it was being read; try again")
            write_atomically(folder / name, content)
    return FrozenFile(file.original, folder, file.name, file.hashes)
