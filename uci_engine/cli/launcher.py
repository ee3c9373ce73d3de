"""`uci-engine launcher`."""

import shlex
import sys
from pathlib import Path

import click

from uci_engine.cli.search_options import await_kernel
from uci_engine.cli.warmup import warm_up_heuristic
from uci_engine.errors import InputError
from uci_engine.formats.files import write_atomically
from uci_engine.formats.outputs import check_outputs

_MARK = "Written by uci-engine launcher."


@click.command()
@click.argument("file")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A name ending in .bat or .cmd gives a batch file.  [default: mine.bat on Windows, else mine.sh]",
)
def command(file: str, out: Path | None) -> None:
    """Write a launcher that a GUI can start, to play with a heuristic.

    It is for GUIs such as Arena, which give an engine no arguments. It reads FILE at each start, so later
    edits need no new launcher.
    """
    from uci_engine.cli.progress import printable
    from uci_engine.heuristics.loading import heuristic_path

    path = heuristic_path(file)
    out = out or Path(path.stem + (".bat" if sys.platform == "win32" else ".sh"))
    check_outputs([out], [path])
    if out.is_file() and _MARK.encode() not in out.read_bytes():
        raise InputError(f"{out} exists and is no launcher; name another file with --out")
    warm_up_heuristic(file)
    await_kernel()
    text = _batch_file(path) if out.suffix.lower() in (".bat", ".cmd") else _shell_script(path)
    write_atomically(out, text.encode(errors="surrogateescape"))
    out.chmod(0o755)
    click.echo(printable(f"Add {out.absolute()} to your GUI as a UCI engine."))


def _command_line(path: Path) -> list[str]:
    return [sys.executable, "-P", "-m", "uci_engine", str(path)]


def _shell_script(path: Path) -> str:
    return f"#!/bin/sh\n# {_MARK}\nexec {shlex.join(_command_line(path))}\n"


def _batch_file(path: Path) -> str:
    words = _command_line(path)
    if not str(path).isascii():  # cmd's code page depends on its console, so let Python spell the name
        name = f"bytes.fromhex('{str(path).encode().hex()}').decode()"
        words[2:] = ["-c", f"import sys, uci_engine.cli; sys.argv[1:] = [{name}]; uci_engine.cli.main()"]
    line = " ".join(f'"{word}"' for word in words).replace("%", "%%")
    # chcp has the rest read as UTF-8. It must not see standard input, or it would swallow the GUI's commands.
    utf8 = [] if line.isascii() else ["chcp 65001 >nul <nul"]
    return "\r\n".join(["@echo off", f"rem {_MARK}", *utf8, line, ""])
