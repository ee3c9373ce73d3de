"""From an engine's description to the command line that starts it."""

import os
import shutil
import sys

from uci_engine.errors import InputError
from uci_engine.heuristics.loading import BUILT_IN
from uci_engine.lab.engines import commits
from uci_engine.lab.engines.spec import EngineSpec, split_arguments
from uci_engine.resources import PACKAGE

# Runs this very copy of the package, whatever the working folder or another installation holds.
_START_THIS_COPY = (
    "import sys; sys.path.insert(0, sys.argv.pop(1)); import uci_engine.cli; "
    "del sys.path[0]; uci_engine.cli.main()"
)
# A commit stays on the search path, where the processes that it starts will look for it.
_START_A_COMMIT = (
    "import runpy, sys; sys.path.insert(0, sys.argv.pop(1)); "
    "runpy.run_module('uci_engine', run_name='__main__')"
)
_EXTRA_FOLDERS = ("/usr/games", "/usr/local/games", "/opt/homebrew/bin")


def find_program(name: str, directory: str | None = None) -> str | None:
    """The absolute path of a program: as given, on PATH, where systems keep games, or in the folder."""
    name = os.path.expanduser(name)
    beside = os.path.abspath(os.path.join(os.path.expanduser(directory or ""), name))
    search_path = os.pathsep.join([os.environ.get("PATH", ""), *_EXTRA_FOLDERS])
    on_path = shutil.which(name, path=search_path)
    local = shutil.which(beside) or (beside if os.path.isfile(beside) else None)
    found = (local or on_path) if directory else (on_path or local)
    return os.path.abspath(found) if found else None


def command_line(spec: EngineSpec) -> list[str]:
    if spec.commit:
        return [sys.executable, "-P", "-c", _START_A_COMMIT, str(spec.commit.install()), *spec.args]
    if spec.cmd is None:
        return [sys.executable, "-P", "-c", _START_THIS_COPY, str(PACKAGE.parent), *spec.args]
    program, args = _split_command(spec.cmd, spec.directory)
    interpreter = [sys.executable] if program.lower().endswith(".py") else []
    return [*interpreter, program, *args, *spec.args]


def program_path(spec: EngineSpec) -> str:
    """Where the engine is: its program, or this package."""
    if spec.commit:
        return str(spec.commit.folder / PACKAGE.name)
    return str(PACKAGE) if spec.cmd is None else _split_command(spec.cmd, spec.directory)[0]


def _split_command(cmd: str, directory: str | None) -> tuple[str, list[str]]:
    """A path may hold spaces, so the program is the longest run of words that names one."""
    if cmd[0] in "\"'":
        name, _, rest = cmd[1:].partition(cmd[0])
        splits = [(name, rest)]
    else:
        ends = [len(cmd), *(index for index in reversed(range(len(cmd))) if cmd[index] == " ")]
        splits = [(cmd[:end], cmd[end:]) for end in ends]
    for name, rest in splits:
        if program := find_program(name, directory):
            return program, split_arguments(rest)
    hint = f"; for the built-in heuristic, write option.Heuristic={cmd}" if cmd in BUILT_IN else ""
    if cmd.startswith(commits.PREFIX):
        hint = f"; for a commit, write {cmd} without cmd="
    raise InputError(f"there is no program {cmd} here, on PATH or in /usr/games{hint}")
