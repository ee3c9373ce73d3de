"""Time `uci-engine match` beside fastchess on the same fixed-node games, and watch its memory.

    python scripts/benchmark_match.py PATH_TO_FASTCHESS [--only speed|memory]

Run it on idle cores. Both runners play the same openings with the same deterministic engine, so they play
the same moves. The times include starting up and writing the report, which weigh less with more --games.
The memory part keeps its games short, as the runner holds the same record of a game whatever its length.
"""

import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import click
import psutil

from uci_engine.formats.files import write_atomically
from uci_engine.lab.engines.programs import find_program
from uci_engine.lab.games.openings import DEFAULT_OPENINGS


def match_command(engines: list[str], games: int, out: Path, *flags: str) -> list[str]:
    return [sys.executable, "-m", "uci_engine", "match", *engines, f"--games={games}", f"--out={out}", *flags]


def timed(label: str, command: list[str], pgn: Path, folder: Path) -> tuple[float, int]:
    """The seconds that a runner takes, and the moves that it plays."""
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    seconds = time.perf_counter() - started
    if done.returncode:
        raise click.ClickException(f"{label} failed:\n{done.stdout}{done.stderr}")
    plies = sum(map(int, re.findall(r'\[PlyCount "(\d+)"\]', pgn.read_text(encoding="utf-8"))))
    click.echo(f"{label:<10} {seconds:7.1f} s  {plies:,} moves  {1000 * seconds / plies:.2f} ms a move")
    return seconds, plies


def compare_speed(
    fastchess: str, program: str, games: int, nodes: int, concurrency: int, folder: Path
) -> None:
    pairs = games // 2
    openings = folder / "openings.epd"
    write_atomically(openings, "".join(DEFAULT_OPENINGS.read_text().splitlines(keepends=True)[:pairs]))
    engines = [f"name={name} cmd={program}" for name in "ab"]
    # One short match first, so that neither timing pays for compiling or for a cold disk.
    subprocess.run(match_command(engines, 2, folder / "warm", "--depth=1"), capture_output=True, check=True)

    pgn = folder / "fastchess.pgn"
    command = [fastchess, "-each", f"nodes={nodes}", "-rounds", str(pairs), "-concurrency", str(concurrency)]
    command += ["-engine", f"cmd={program}", "name=a", "-engine", f"cmd={program}", "name=b"]
    command += ["-openings", f"file={openings}", "format=epd", "-pgnout", f"file={pgn}"]
    command += ["-startup-ms", "60000"]  # as long as our runner waits
    their_seconds, their_moves = timed("fastchess", command, pgn, folder)

    out = folder / "speed"
    flags = [f"--nodes={nodes}", f"--openings={openings}", f"--concurrency={concurrency}"]
    seconds, moves = timed("match", match_command(engines, 2 * pairs, out, *flags), out / "games.pgn", folder)
    click.echo(f"ratio      {seconds / their_seconds:7.2f}")
    if moves != their_moves:
        click.echo("The runners played different games, so compare their times for a move.")


def peak_memory(command: list[str]) -> tuple[float, float]:
    """Of the command's own process, and of its largest worker, in MB."""
    own = worker = 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                own = max(own, process.memory_info().rss)
                worker = max([worker, *(child.memory_info().rss for child in process.children())])
            time.sleep(0.2)
    if process.returncode:
        raise click.ClickException(f"this failed: {command}")
    return own / 2**20, worker / 2**20


def compare_memory(program: str, games: int, concurrency: int, folder: Path) -> None:
    # A mismatch is soon adjudicated, and a small table is soon cleared.
    sides = ("name=strong depth=3", "name=weak depth=1 option.Skill Level=0")
    engines = [f"cmd={program} option.Hash=1 {side}" for side in sides]
    for count in (games // 10, games):
        flags = ["--adjudicate", f"--concurrency={concurrency}"]
        own, worker = peak_memory(match_command(engines, count, folder / f"memory-{count}", *flags))
        click.echo(f"{count:>5,} games: peak {own:.0f} MB, and {worker:.0f} MB in a worker")


def program_named(_context: click.Context, _parameter: click.Parameter, name: str) -> str:
    if program := find_program(name, str(Path(sys.executable).parent)) or find_program(name):
        return program
    raise click.BadParameter(f"there is no program {name}")


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("fastchess", callback=program_named)
@click.option("--engine", default="uci-engine", callback=program_named, help="Plays the timed games.")
@click.option("--games", type=click.IntRange(min=2), default=40, help="Timed games.")
@click.option("--nodes", type=click.IntRange(min=1), default=20_000)
@click.option("--stockfish", default="stockfish", callback=program_named, help="Plays the short games.")
@click.option("--memory-games", type=click.IntRange(min=20), default=2000, help="Compared with a tenth.")
@click.option("--concurrency", type=click.IntRange(min=1), default=2)
@click.option("--only", type=click.Choice(["speed", "memory"]), help="Run one part.")
def main(
    fastchess: str,
    engine: str,
    games: int,
    nodes: int,
    stockfish: str,
    memory_games: int,
    concurrency: int,
    only: str | None,
) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        if only != "memory":
            compare_speed(fastchess, engine, games, nodes, concurrency, Path(scratch))
        if only != "speed":
            compare_memory(stockfish, memory_games, concurrency, Path(scratch))


if __name__ == "__main__":
    main()
