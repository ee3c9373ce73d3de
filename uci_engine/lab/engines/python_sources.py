"""The files that make up a Python program, found by reading its imports. Nothing is run."""

import ast
import glob
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from uci_engine.errors import InputError
from uci_engine.formats.text import read_text
from uci_engine.resources import PACKAGE

_BUILT_SUFFIXES = (".so", ".pyd")
_LONGEST_PATH = 200

Locate = Callable[[set[str]], Iterable[Path]]  # from top-level names to modules and packages


@dataclass
class Mentions:
    """What one source refers to."""

    modules: set[str] = field(default_factory=set)  # top-level names
    strings: set[str] = field(default_factory=set)  # literals that could be paths
    defined: set[str] = field(default_factory=set)  # the names that it gives to functions and variables
    imported: set[str] = field(default_factory=set)  # the names that it takes from other modules
    parses: bool = False
    uses_search_path: bool = False

    @property
    def names(self) -> set[str]:
        return self.defined | self.imported


@dataclass
class Sources:
    code: set[Path] = field(default_factory=set)
    data: set[Path] = field(default_factory=set)  # other files that the code names in a string
    karsintas: set[Path] = field(default_factory=set)  # copies of this package, which are not read


def mentions_of(source: str) -> Mentions:
    """A source that does not parse mentions nothing. Running it will give the error."""
    found = Mentions()
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = ast.parse(source)
        found.parses = True
        for node in ast.walk(tree):
            match node:
                case ast.Import(names=aliases):
                    found.modules |= {alias.name for alias in aliases}
                case ast.ImportFrom(module=module, names=aliases):
                    found.modules |= {module} if module else {alias.name for alias in aliases}
                    found.imported |= {alias.asname or alias.name for alias in aliases}
                case ast.Call(
                    func=ast.Name(id="import_module" | "__import__") | ast.Attribute(attr="import_module"),
                    args=[ast.Constant(value=str(module)), *_],
                ):
                    found.modules.add(module)
                case ast.Attribute(value=ast.Name(id="sys"), attr="path"):
                    found.uses_search_path = True
                case ast.FunctionDef(name=name) | ast.Name(id=name, ctx=ast.Store()):
                    found.defined.add(name)
                case ast.Constant(value=str(text)) if 0 < len(text) < _LONGEST_PATH and text.isprintable():
                    found.strings.add(text)
    found.modules = {module.partition(".")[0] for module in found.modules} - sys.stdlib_module_names - {""}
    return found


def mentions_in(path: Path) -> Mentions:
    try:
        return mentions_of(read_text(path))
    except (InputError, OSError):
        return Mentions()


def sources_of(entries: Iterable[Path], roots: set[Path], locate: Locate | None = None) -> Sources:
    """These modules and all that they import, from the `roots` or else from where `locate` finds it.

    A package counts whole, and a folder that the code names may have been put on its search path.
    """
    found, folders, modules = Sources(), set(roots), set(entries)
    imported: set[str] = set()
    while True:
        found.karsintas |= {module for module in modules if module.name == PACKAGE.name}
        unread = {file for module in modules - found.karsintas for file in module_files(module)} - found.code
        if not unread:
            found.data -= found.code
            return found
        found.code |= unread
        named, new_names = set[Path](), set[str]()
        for path in unread:
            mentions = Mentions() if path.suffix in _BUILT_SUFFIXES else mentions_in(path)
            new_names |= mentions.modules - imported
            places = {path.parent, *roots}
            if mentions.uses_search_path:  # often to reach the folder above
                places.add(path.parent.parent)
                folders |= places
            named |= _named_paths(mentions.strings, places)
        imported |= new_names
        folders |= set(filter(os.path.isdir, named))
        found.data |= set(filter(os.path.isfile, named))
        modules = {path for folder in folders for name in imported for path in _module_in(folder, name)}
        modules |= set(locate(new_names) if locate and new_names else ())


def module_files(module: Path) -> list[Path]:
    """A module's file, or all the code of a package."""
    if not os.path.isdir(module):
        return [module]
    return [path for path in files_under(module) if path.suffix in (".py", *_BUILT_SUFFIXES)]


def files_under(folder: Path) -> Iterator[Path]:
    """The files of a folder at any depth, without hidden ones, caches and virtual environments."""
    for place, subfolders, names in os.walk(folder):
        subfolders[:] = sorted(name for name in subfolders if not is_clutter(Path(place, name)))
        paths = (Path(place, name) for name in sorted(names))
        yield from (path for path in paths if os.path.isfile(path) and not is_clutter(path))


def is_clutter(path: Path) -> bool:
    """What tools leave in a folder: hidden files, caches, virtual environments and the folders of runs."""
    markers = (path / name for name in ("pyvenv.cfg", "run.json", ".lock"))
    is_tools = path.name.startswith(".") or path.name in ("__pycache__", "__MACOSX")
    return is_tools or any(map(os.path.isfile, markers))


def _module_in(folder: Path, name: str) -> list[Path]:
    built = [path for suffix in _BUILT_SUFFIXES for path in folder.glob(f"{glob.escape(name)}*{suffix}")]
    files = [path for path in (folder / f"{name}.py", *built) if path.name.partition(".")[0] == name]
    # A plain folder can be imported, but one that is called chess never hides the library.
    is_package = os.path.isdir(folder / name) if name != "chess" else (folder / name / "__init__.py").exists()
    return [*filter(os.path.isfile, files), *[folder / name] * is_package]


def _named_paths(strings: set[str], folders: set[Path]) -> set[Path]:
    """What the strings name in these folders, alone or two together, as in `HERE / "data" / "pst.json"`."""
    texts = [text for text in strings if text.strip("./\\ ")]

    def within(places: Iterable[Path]) -> set[Path]:
        paths = (os.path.normpath(place / text) for place in places for text in texts)
        return {Path(path) for path in paths if os.path.exists(path)}

    named = within(folders)
    return named | within(filter(os.path.isdir, named))
