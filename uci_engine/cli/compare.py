"""`uci-engine compare`."""

import math
import time
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from uci_engine.cli.progress import Progress, warn
from uci_engine.cli.rating_table import say_ratings
from uci_engine.cli.run_options import say
from uci_engine.errors import InputError

if TYPE_CHECKING:
    from uci_engine.study.arenas import ChessArena
    from uci_engine.study.comparison import SearchComparison

SEARCHES = ("Minimax", "TimeSliced", "TimeShared", "MCTS", "MCTS-Heuristic", "AlphaBeta")
DEFAULT_SEARCHES = SEARCHES[:4]
DEFAULT_SIZE, DEFAULT_K = 6, 4


class Seconds(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        seconds = super().convert(value, param, ctx)
        return self.fail("it is not a number", param, ctx) if math.isnan(seconds) else seconds


class Name(click.Choice[str]):
    """A choice in any letter case, which the help shows as it is usually written."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        usual = next((choice for choice in self.choices if choice.lower() == value.lower()), value)
        return super().convert(usual, param, ctx)


@click.command()
@click.option("--game", type=Name(["chess", "k-in-a-row"]), default="chess", help="The game to play.")
@click.option(
    "--search",
    "searches",
    type=Name(SEARCHES),
    multiple=True,
    default=DEFAULT_SEARCHES,
    help="A search to compare; may be repeated.",
)
@click.option(
    "--weights",
    type=Name(["standard", "gentle", "flat"]),
    multiple=True,
    help="The normalised heuristic's weights as they are, their square roots, or all 1; may be repeated.",
)
@click.option("--st", type=Seconds(0.001, 3600), default=0.1, metavar="SECONDS", help="Time for each move.")
@click.option(
    "--first-move",
    type=Seconds(0, 3600),
    default=0,
    metavar="SECONDS",
    help="Extra time for each player's first move.",
)
@click.option(
    "--games",
    type=click.IntRange(min=0),
    default=4,
    metavar="N",
    help="Games between each two; 0 only plots.",
)
@click.option("--cpu-time", is_flag=True, help="Count processor time, which other programs do not use up.")
@click.option("--heuristic", metavar="FILE", help="Chess: this heuristic, in place of the normalised one.")
@click.option(
    "--pgn",
    type=click.Path(allow_dash=True, path_type=Path),
    metavar="FILE",
    help="Chess: plot this file's first game. It may be compressed, or - for standard input.",
)
@click.option("--size", type=click.IntRange(3, 19), help=f"k-in-a-row: the board.  [default: {DEFAULT_SIZE}]")
@click.option(
    "--k", type=click.IntRange(3, 19), help=f"k-in-a-row: the line that wins.  [default: {DEFAULT_K}]"
)
@click.option("--seed", default=0, metavar="N", help="Seed for the openings and the playouts.")
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), default="compare.html", help="The page."
)
def command(
    game: str,
    searches: tuple[str, ...],
    weights: tuple[str, ...],
    st: float,
    first_move: float,
    games: int,
    cpu_time: bool,
    heuristic: str | None,
    pgn: Path | None,
    size: int | None,
    k: int | None,
    seed: int,
    out: Path,
) -> None:
    """Compare the classic searches at equal time.

    Each search looks at the positions of one game, for plots of its value, time and depth. Then they play
    a round robin, for ratings. Ctrl-C ends it early and keeps the results so far.
    """
    from uci_engine.formats.outputs import check_outputs
    from uci_engine.study.arenas import Arena, RowArena
    from uci_engine.study.comparison import SearchComparison, contenders_for

    if (game == "chess" and (size or k)) or (game != "chess" and (heuristic or pgn)):
        raise click.UsageError(
            "--heuristic and --pgn are for chess; --size and --k are for --game k-in-a-row."
        )
    if heuristic and (weights or cpu_time):
        raise click.UsageError("--heuristic goes with neither --weights nor --cpu-time.")
    size = size or max(DEFAULT_SIZE, k or 0)
    k = k or min(DEFAULT_K, size)
    if k > size:
        raise click.UsageError(f"{k} in a row do not fit on a board of --size {size}.")
    check_outputs([out], [Path(source) for source in (pgn, heuristic) if source])
    if games % 2:
        warn(f"each opening is played with both colours, so {games} games become {games + 1}")

    with ExitStack() as stack:
        arena: Arena[Any] = (
            _chess_arena(heuristic, pgn, seed, stack) if game == "chess" else RowArena(size, k, seed)
        )
        contenders = contenders_for(searches, weights or ["standard"])
        now = time.process_time if cpu_time else time.perf_counter
        comparison = SearchComparison(arena, contenders, st, first_move, (games + 1) // 2, seed, now)
        finished = _run(comparison)
    _report(comparison, heuristic, out)
    if not finished:
        raise SystemExit(130)


def _chess_arena(heuristic: str | None, pgn: Path | None, seed: int, stack: ExitStack) -> "ChessArena":
    from uci_engine.formats.archives import input_name
    from uci_engine.formats.pgn import read_games
    from uci_engine.heuristics.loading import load_heuristic
    from uci_engine.study.arenas import ChessArena

    sample = None
    if pgn:
        game = next((game for game in read_games(pgn, warn) if game.next()), None)
        if game is None:
            raise InputError(f"{input_name(pgn)} holds no game with moves")
        sample = f"the game {game.headers['White']} against {game.headers['Black']}", game.end().board()
    return ChessArena(seed, stack.enter_context(load_heuristic(heuristic)) if heuristic else None, sample)


def _run(comparison: "SearchComparison[Any]") -> bool:
    """False if the user ended it early."""
    stages = (
        ("Positions", len(comparison.contenders) * len(comparison.positions), comparison.analyse()),
        ("Games", comparison.games_planned, comparison.play()),
    )
    try:
        for label, total, steps in stages:
            with Progress(label, total) as progress:
                for _ in steps:
                    progress.advance()
    except KeyboardInterrupt:
        click.echo("\nStopped. These are the results so far.", err=True)
        return False
    return True


def _report(comparison: "SearchComparison[Any]", heuristic: str | None, out: Path) -> None:
    from uci_engine.formats.files import write_atomically
    from uci_engine.study.comparison_page import comparison_page
    from uci_engine.study.comparison_result import verdict

    try:
        _print_results(comparison)
    finally:  # a closed pipe must not cost the page
        write_atomically(out, comparison_page(comparison, heuristic))
    say(f"Wrote {click.format_filename(out)}")
    say(f"Verdict: {verdict(comparison)}.", bold=True)


def _print_results(comparison: "SearchComparison[Any]") -> None:
    from uci_engine.study.comparison_result import head_to_head, ratings, workloads

    width = max(len(contender.name) for contender in comparison.contenders)
    say(f"{'':<{width}}  Time used  Nodes a move  Least depth  Greatest depth")
    for name, used, nodes, least, greatest in workloads(comparison):
        say(f"{name:<{width}}  {used:>9.0%}  {nodes:>12,.0f}  {least:>11.1f}  {greatest:>14.1f}")
    if comparison.scores:
        say()
        rated = ratings(comparison)
        say_ratings(rated)
        for note in rated.notes:
            say(f"Note: {note}.")
        say()
        for name, opponent, score in head_to_head(comparison):
            say(f"{name} against {opponent}: {score}, Elo {score.elo}")
