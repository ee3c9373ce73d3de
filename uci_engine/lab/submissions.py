"""A folder of submissions as the entries of a tournament, with a file or a folder for each."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from uci_engine.errors import InputError
from uci_engine.lab.engines.programs import find_program
from uci_engine.lab.engines.python_sources import files_under, is_clutter, mentions_in, sources_of
from uci_engine.lab.engines.spec import FILE_OPTIONS, HEURISTIC, EngineSpec, parse_engine, tidy_name

_USUAL_NAMES = ("heuristic", "main")  # of an entry's main file, likeliest first


@dataclass
class Entries:
    engines: list[EngineSpec] = field(default_factory=list)
    unusable: dict[str, str] = field(default_factory=dict)  # why each of these is no engine
    ignored: list[str] = field(default_factory=list)  # files of other kinds


def read_entries(arguments: Sequence[str]) -> Entries:
    """Each argument is an engine string or a folder of submissions."""
    entries = Entries()
    for argument in arguments:
        if not _is_folder(argument):
            entries.engines.append(parse_engine(argument))
            continue
        folder = Path(argument)
        members = _members(folder)
        if len(arguments) > 1 and sum(map(_has_heuristic, members)) == 1:
            members = [folder]  # one submission among others, as from `submissions/*`
        elif not any(member.is_dir() or member.suffix.lower() in FILE_OPTIONS for member in members):
            raise InputError(f"{folder} holds no entries: give each a Python file, or a folder with one")
        for member in members:
            _add(member, entries)
    return entries


def _is_folder(argument: str) -> bool:
    """A folder such as `stockfish/` does not hide the program `stockfish`."""
    if not os.path.isdir(argument):
        return False
    is_word = argument == Path(argument).name
    return not (is_word and (argument.lower() == "karsinta" or find_program(argument)))


def _members(folder: Path) -> list[Path]:
    """What lies in the folder, but for the modules and data that its heuristics share."""
    folder_path = Path(os.path.realpath(folder))
    paths = [path for path in sorted(folder.iterdir()) if not is_clutter(path) and not _holds_runs(path)]
    shared: set[str] = set()
    for path in paths:
        if path.suffix.lower() == ".py":
            sources = sources_of([folder_path / path.name], {folder_path})
            used = [file for file in sources.code | sources.data if file.is_relative_to(folder_path)]
            shared |= {file.relative_to(folder_path).parts[0] for file in used} - {path.name}
    return [path for path in paths if path.name not in shared or _has_heuristic(path)]


def _holds_runs(path: Path) -> bool:
    return path.name == "runs" and path.is_dir() and not any(files_under(path))


def _has_heuristic(path: Path) -> bool:
    files = files_under(path) if os.path.isdir(path) else [path]
    return any(file.suffix.lower() == ".py" and "evaluate" in mentions_in(file).names for file in files)


def _add(path: Path, entries: Entries) -> None:
    is_folder = os.path.isdir(path)
    option = HEURISTIC if is_folder else FILE_OPTIONS.get(path.suffix.lower())
    if option is None or path.name in ("pyproject.toml", "__init__.py"):
        entries.ignored.append(path.name)
        return
    name = tidy_name(Path(os.path.abspath(path)).name if is_folder else path.stem)
    try:
        for file in files_under(path) if is_folder else [path]:
            file.open("rb").close()
        main = _main_file(path) if is_folder else path
    except (InputError, OSError) as error:
        entries.unusable[name] = f"{name} cannot start: {error}"
    else:
        folder = str(path) if is_folder else None
        entries.engines.append(EngineSpec(name, options={option: str(main)}, entry_folder=folder))


def _main_file(folder: Path) -> Path:
    """The file of an entry's folder that has its `evaluate`."""
    mentions = {file: mentions_in(file) for file in files_under(folder) if file.suffix.lower() == ".py"}
    if not mentions:
        raise InputError(f"{folder} holds no Python file")
    files = [file for file, found in mentions.items() if "evaluate" in found.names]
    broken = [file for file, found in mentions.items() if not found.parses]  # loading one will give its line
    for name in (*_USUAL_NAMES, folder.name):
        if named := [file for file in (*files, *broken) if file.stem.lower() == name.lower()]:
            return min(named, key=lambda file: len(file.parts))
    files = (
        [file for file in files if "evaluate" in mentions[file].defined] or broken or files or list(mentions)
    )
    imported = {module for file in files for module in mentions[file].modules}
    files = [file for file in files if file.stem not in imported] or files
    if len(files) > 1:
        names = ", ".join(file.relative_to(folder).as_posix() for file in files)
        raise InputError(f"it is not clear which of {names} is the heuristic; call that one heuristic.py")
    return files[0]
