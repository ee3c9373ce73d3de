"""An engine as it is sent to a worker: with unchanging copies of its files."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from uci_engine.formats.files import write_atomically
from uci_engine.lab.engines.fingerprint import sha256_of
from uci_engine.lab.engines.spec import HEURISTIC, EngineSpec


@dataclass(frozen=True)
class FrozenFile:
    """The copy of a file that an option names, in a folder with the neighbours that it needs."""

    original: str  # as the user wrote it
    folder: Path
    name: str  # within the folder, as are the keys below
    hashes: Mapping[str, str]
    contents: Mapping[str, bytes] | None = field(default=None, repr=False)  # for workers that lack the copy

    @property
    def path(self) -> Path:
        return self.folder / self.name

    @property
    def is_intact(self) -> bool:
        copies = ((self.folder / name, sha256) for name, sha256 in self.hashes.items())
        return all(os.path.isfile(copy) and sha256_of(copy) == sha256 for copy, sha256 in copies)

    def with_contents(self) -> "FrozenFile":
        return replace(self, contents={name: (self.folder / name).read_bytes() for name in self.hashes})

    def written_to(self, folder: Path) -> "FrozenFile":
        assert self.contents is not None
        for name, content in self.contents.items():
            write_atomically(folder / name, content)
        return replace(self, folder=folder, contents=None)

    def in_own_words(self, message: str) -> str:
        """A message about the copies, with the user's paths in place of theirs."""
        has_home = Path(self.original).as_posix().endswith(self.name)
        home = self.original[: -len(self.name)] if has_home else ""
        return message.replace(str(self.path), self.original).replace(f"{self.folder}{os.sep}", home)


@dataclass(frozen=True)
class Entrant:
    """An engine ready to play: it has its limits, and its files are frozen, by option name."""

    spec: EngineSpec
    files: Mapping[str, FrozenFile]
    code: str | None = None  # the fingerprint that its program must have, if that is known
    compiled: bool | None = None  # the form that its heuristic must play in, once that is known
    archive: bytes | None = field(default=None, repr=False)  # of its commit, for workers that lack it

    def with_contents(self) -> "Entrant":
        files = {option: file.with_contents() for option, file in self.files.items()}
        return replace(self, files=files, archive=self.spec.commit.archive() if self.spec.commit else None)

    @property
    def frozen_spec(self) -> EngineSpec:
        """The engine as it is started, reading the copies."""
        paths = {option: str(file.path) for option, file in self.files.items()}
        directory = str(self.files[HEURISTIC].folder) if self.spec.entry_folder else self.spec.directory
        return replace(self.spec, options={**self.spec.options, **paths}, directory=directory)

    def in_own_words(self, message: str) -> str:
        for file in self.files.values():
            message = file.in_own_words(message)
        return message
