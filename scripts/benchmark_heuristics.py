#!/usr/bin/env python3
"""Measure heuristics in the compiled search beside our own evaluation, in one run. The machine must be idle.

It takes the tutorial's heuristic, the built-in ones, any FILES, and one that is called as Python. Each is
compiled into an empty cache first, and that is timed too.
"""

import contextlib
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import chess.engine
import click
from benchmark import OURS, Runner

from uci_engine.heuristics.boards import pack_boards
from uci_engine.heuristics.loading import BUILT_IN, heuristic_path, load_heuristic
from uci_engine.native import cache_files
from uci_engine.native.cache import wait_for_kernel
from uci_engine.native.loader import fingerprint
from uci_engine.options import WAIT_VARIABLE
from uci_engine.play import bench

TUTORIAL = Path(__file__).resolve().parent.parent / "docs" / "tutorial.md"
OWN, RELEASED = "our evaluation", "called.py, in the release"
# The same scores from the same work, behind a call that does not compile.
CALLED = '\n\ninner = evaluate\n\n\ndef evaluate(board):\n    return globals()["inner"](board)\n'


def write_examples(folder: Path) -> list[Path]:
    source = re.findall(r"```python\n(.*?)```", TUTORIAL.read_text("utf-8"), re.DOTALL)[0]
    (folder / "tutorial.py").write_text(source)
    (folder / "called.py").write_text(source + CALLED)
    return [folder / "tutorial.py", folder / "called.py"]


def use_cache_with_only_the_kernel(folder: Path) -> None:
    wait_for_kernel()
    folder.mkdir()
    for entry in cache_files.chosen_folder().glob(f"kernel-play-{fingerprint()}.bin"):
        shutil.copy(entry, folder)
    os.environ[cache_files.FOLDER_VARIABLE] = str(folder)


def compile_and_time(path: Path) -> str:
    """Three cells: the form, the seconds to load and compile it, and the microseconds that a call takes."""
    started = time.perf_counter()
    with load_heuristic(path) as heuristic:
        compiled = heuristic.status().compiled
        loaded = time.perf_counter()
        boards = bench.positions() * (5000 if compiled else 200)
        heuristic.scores(packed := pack_boards(boards))
        asked = time.perf_counter()
        heuristic.scores(packed)
        call = (time.perf_counter() - asked) / len(boards)
    return f"{'compiled' if compiled else 'Python'} | {loaded - started:.1f} | {call * 1e6:.2f}"


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("files", nargs=-1)
@click.option(
    "--release", metavar="PROGRAM", help="Another Karsinta's uci-engine, to give the called one to."
)
@click.option("--seconds", default=0.5, help="For each engine on each position.")
@click.option("--games", default=0, help="With --release: games between the two, at 2+0.02.")
def main(files: tuple[str, ...], release: str | None, seconds: float, games: int) -> None:
    apart = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}  # from this checkout
    with tempfile.TemporaryDirectory() as scratch, contextlib.ExitStack() as stack:
        tutorial, called = write_examples(Path(scratch))
        paths = [tutorial, *map(heuristic_path, (*BUILT_IN, *files)), called]
        use_cache_with_only_the_kernel(Path(scratch, "cache"))
        forms = {path.name: compile_and_time(path) for path in paths}
        os.environ[WAIT_VARIABLE] = "1"
        entries: dict[str, tuple[list[str], Path | None]] = {OWN: (OURS, None)}
        entries |= {path.name: (OURS, path) for path in paths} | (
            {RELEASED: ([release], called)} if release else {}
        )
        runners = {}
        for name, (command, path) in entries.items():
            environment = apart if name == RELEASED else None
            engine = stack.enter_context(chess.engine.SimpleEngine.popen_uci(command, env=environment))
            engine.configure({"Heuristic": str(path)} if path else {})
            runners[name] = Runner(name, engine)
        for board in bench.positions():
            for runner in runners.values():
                runner.search(board, seconds)

        click.echo(
            "| Heuristic | Form | Seconds to compile | µs a call | Nodes/s | To ours |\n" + "|---" * 6 + "|"
        )
        for name, runner in runners.items():
            ratio = runner.speed / runners[OWN].speed
            click.echo(f"| {name} | {forms.get(name, '| |')} | {runner.speed:,.0f} | {ratio:.3f} |")
        if release:
            click.echo(
                f"\ncalled.py, to the release: {runners[called.name].speed / runners[RELEASED].speed:.1f}"
            )
        if release and games:
            stack.close()
            opponent = shlex.join([f"cmd={release}", "name=release", f"option.Heuristic={called}"])
            match = ["match", str(called), opponent, "--tc", "2+0.02", "--games", str(games)]
            subprocess.run([*OURS, *match, "--out", str(Path(scratch, "match"))], env=apart, check=True)


if __name__ == "__main__":
    main()
