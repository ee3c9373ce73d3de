"""Knowing a program by the code that it runs, so that two versions of an engine never pass for one."""

import hashlib
import json
import os
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from uci_engine.errors import InputError
from uci_engine.evaluation.weights import DEFAULT_FILE
from uci_engine.heuristics.loading import BUILT_IN
from uci_engine.lab.engines.programs import command_line, find_program, program_path
from uci_engine.lab.engines.python_sources import Sources, mentions_in, mentions_of, module_files, sources_of
from uci_engine.lab.engines.spec import EngineSpec, split_arguments
from uci_engine.resources import PACKAGE

_TOOLS = ("cli", "lab", "pages", "review", "study")  # parts of Karsinta that do not choose moves
_SCRIPT_SUFFIXES = (".sh", ".bat", ".cmd")
_CODE_SUFFIXES = (".jar", ".js", ".mjs", ".wasm", ".dll", ".exe", ".pyz", ".rb", ".pl", ".lua", ".jl")
_DATA_SUFFIXES = (".py", ".toml", ".json", ".yaml", ".yml", ".ini", ".npy", ".npz", ".nnue", ".onnx", ".pt")
_PYTHON = re.compile(r"(python|pypy)[0-9.]*w?(\.exe)?", re.IGNORECASE)
_SCRIPT_FOLDER = re.compile(r"""\$\(dirname [^)]*\)+|\$\{0%/\*\}|%~dp0""")
_LONGEST_SCRIPT = 1 << 20  # bytes
_PROBE_SECONDS = 60
# Finding a top-level module does not import it.
_FIND_MODULES = """\
import importlib.util, json, sys
specs = [spec for spec in map(importlib.util.find_spec, sys.argv[1:]) if spec]
print(json.dumps([path for spec in specs for path in spec.submodule_search_locations or [spec.origin]]))
"""


@dataclass(frozen=True)
class Fingerprint:
    code: str
    with_data: str  # also of its settings and networks, which an engine may rewrite as it plays


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def fingerprint(spec: EngineSpec) -> Fingerprint | None:
    """None if the program is not on this machine."""
    if spec.cmd is None:
        digest = spec.commit.sha if spec.commit else _hash_of("", _karsinta_files(PACKAGE))
        return Fingerprint(digest, digest)
    try:
        words, program = command_line(spec), Path(program_path(spec))
        start = sha256_of(program) + " ".join(words[1:])
        reader = _CommandReader(Path(os.path.expanduser(spec.directory or "")).absolute())
        reader.read(words)
        code = reader.found.code - {program}
        data = {path for path in reader.found.data if path.suffix.lower() in _DATA_SUFFIXES}
        return Fingerprint(_hash_of(start, code), _hash_of(start, code | data))
    except (InputError, OSError):
        return None


def _hash_of(start: str, files: Iterable[Path]) -> str:
    """The same wherever the files are, and whichever line ends a checkout gave them."""
    contents = ((path.name, path.read_bytes().replace(b"\r\n", b"\n")) for path in files)
    parts = sorted(name + hashlib.sha256(content).hexdigest() for name, content in contents)
    return hashlib.sha256("".join([start, *parts]).encode("utf-8", "replace")).hexdigest()


def _karsinta_files(package: Path) -> set[Path]:
    """All that decides the moves of a copy of Karsinta, be it installed or a checkout."""
    root = package / "data" if (package / "data").is_dir() else package.parent
    shipped = [root / "eval" / name for name in (DEFAULT_FILE.name, *(f"{name}.py" for name in BUILT_IN))]
    skipped = (*_TOOLS, "data")
    code = [path for path in module_files(package) if path.relative_to(package).parts[0] not in skipped]
    return {*code, *filter(os.path.isfile, shipped), *root.glob("books/*.bin")}


class _CommandReader:
    """Collects the files behind a command: through shell scripts and wrappers, down to Python's imports."""

    def __init__(self, folder: Path) -> None:
        self.found = Sources()
        self._folder = folder
        self._python = sys.executable
        self._search_path: str | None = None

    def read(self, words: Sequence[str]) -> None:
        for before, word in zip(["", *words], words, strict=False):
            path = Path(os.path.normpath(self._folder / os.path.expanduser(word)))
            if before == "cd" and os.path.isdir(path):
                self._folder = path
            elif word.startswith("PYTHONPATH="):
                self._search_path = word.removeprefix("PYTHONPATH=")
            elif _PYTHON.fullmatch(path.name) and (python := find_program(word, str(self._folder))):
                self._python = python
            elif before == "-m" and all(part.isidentifier() for part in word.split(".")):
                self._read_launched({word.partition(".")[0]})
            elif before == "-c":
                self._read_launched(mentions_of(word).modules)
                self.read(_script_words(word, self._folder))
            elif os.path.isfile(path / "__main__.py"):
                self._read_python([path / "__main__.py"], path)
            elif os.path.isfile(path) and not before.endswith(">"):
                self._read_file(path)

    def _read_file(self, path: Path) -> None:
        if path in self.found.code:
            return
        suffix = path.suffix.lower()
        with path.open("rb") as file:
            head = file.read(_LONGEST_SCRIPT).decode("utf-8", "replace")
        first_line = head.partition("\n")[0] if head.startswith("#!") else ""
        if suffix == ".py":
            self._read_python([path], path.resolve().parent)
        elif "python" in first_line:  # such as the launchers that pip writes
            self.read(_script_words(first_line[2:], path.parent))
            self._read_python([path], path.resolve().parent)
            self._read_launched(mentions_in(path).modules)
        elif first_line or suffix in _SCRIPT_SUFFIXES:
            self.found.code.add(path)
            self.read(_script_words(head, path.parent))
        elif suffix in _CODE_SUFFIXES or (not suffix and os.access(path, os.X_OK)):
            self.found.code.add(path)
            if suffix == ".exe" and (python := _python_beside(path)) and (launched := _launched_by(path)):
                self._python = python
                self._read_launched(launched)
        else:
            self.found.data.add(path)

    def _read_launched(self, names: set[str]) -> None:
        """The modules that a launcher starts are the engine, even where they are installed as libraries."""
        self._read_python(self._locate(names, with_libraries=True), self._folder)

    def _read_python(self, entries: list[Path], root: Path) -> None:
        def locate(names: set[str]) -> list[Path]:
            return self._locate(names, with_libraries=False)

        sources = sources_of(entries, {root, self._folder}, locate)
        self.found.code |= sources.code
        self.found.data |= sources.data
        for package in sources.karsintas:
            self.found.code |= _karsinta_files(package)

    def _locate(self, names: set[str], *, with_libraries: bool) -> list[Path]:
        """Where the engine's own interpreter finds these modules."""
        environment = os.environ | ({"PYTHONPATH": self._search_path} if self._search_path else {})
        command = [self._python, "-c", _FIND_MODULES, *sorted(names)]
        with suppress(ValueError, subprocess.TimeoutExpired):
            done = subprocess.run(
                command,
                input=b"",
                capture_output=True,
                cwd=self._folder,
                env=environment,
                timeout=_PROBE_SECONDS,
            )
            paths = [self._folder / path for path in json.loads(done.stdout) if path]
            return [
                path
                for path in filter(os.path.exists, paths)
                if with_libraries or path.name == PACKAGE.name or not _is_library(path)
            ]
        return []


def _is_library(module: Path) -> bool:
    return module.parent.name in ("site-packages", "dist-packages")


def _script_words(script: str, folder: Path) -> list[str]:
    """The words of a shell script, near enough to find the files that it starts."""
    words: list[str] = []
    for line in _SCRIPT_FOLDER.sub(lambda _: f"{folder.as_posix()}/", script).splitlines():
        if not line.lstrip().startswith("#"):
            with suppress(InputError):
                words += split_arguments(line.replace(";", " ; "))
    return words


def _python_beside(program: Path) -> str | None:
    candidates = (program.parent / "python.exe", program.parent.parent / "python.exe")
    return next((str(path) for path in candidates if path.is_file()), None)


def _launched_by(program: Path) -> set[str]:
    """On Windows, the launchers that pip writes are programs with the script zipped onto their end."""
    with suppress(zipfile.BadZipFile, KeyError), zipfile.ZipFile(program) as archive:
        return mentions_of(archive.read("__main__.py").decode("utf-8", "replace")).modules
    return set()
