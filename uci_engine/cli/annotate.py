"""uci-engine annotate"""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from uci_engine.cli.progress import Progress, warn
from uci_engine.cli.run_options import say
from uci_engine.cli.search_options import await_kernel, chosen_limits, limit_options
from uci_engine.errors import InputError
from uci_engine.formats.files import write_atomically

if TYPE_CHECKING:
    from uci_engine.review.annotated_games import AnnotatedGames
    from uci_engine.review.annotation import GameReview
    from uci_engine.review.practice import PracticePlan
    from uci_engine.review.resume_file import ResumeFile

DEFAULT_NODES = 200_000
DEFAULT_OUT = Path("annotated.pgn")
_PRINTED_TOPICS = 3


@click.command()
@click.argument("file", metavar="GAMES.pgn", type=click.Path(allow_dash=True, path_type=Path))
@click.option(
    "--out",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help=f"The annotated games.  [default: {DEFAULT_OUT}, with a number if that exists]",
)
@limit_options(DEFAULT_NODES)
@click.option(
    "--html",
    "html_name",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Also write a page to replay the games and try each mistake again, by default beside --out.",
)
@click.option(
    "--player",
    metavar="NAME",
    help="Say what this player should practise. A surname is enough.  [default: whoever is in every game]",
)
@click.option(
    "--opening-names",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="More opening names: a TSV file as Lichess publishes them, a PGN or EPD file, or a folder of such.",
)
@click.option(
    "--concurrency",
    type=click.IntRange(1, 4096),
    metavar="N",
    help="Searches at once.  [default: one a core]",
)
def command(
    file: Path,
    out: Path | None,
    depth: int | None,
    nodes: int | None,
    movetime: float | None,
    html_name: str | None,
    player: str | None,
    opening_names: Path | None,
    concurrency: int | None,
) -> None:
    """Score every move of some games, mark the bad ones, and say why they are bad.

    GAMES.pgn may be compressed (.gz, .bz2, .xz, .zst, .zip), or - for standard input. If a run is stopped,
    the same command resumes it.
    """
    from uci_engine.formats.archives import input_name
    from uci_engine.formats.outputs import check_not_pgn, check_outputs, unused_path
    from uci_engine.formats.pgn import read_games
    from uci_engine.lab.executors import open_executor
    from uci_engine.review.annotated_games import AnnotatedGames, resumed_reviews
    from uci_engine.review.annotation import review_games
    from uci_engine.review.opening_names import OpeningNames
    from uci_engine.review.resume_file import ResumeFile, resume_path
    from uci_engine.review.review_pages import games_page

    out = out or unused_path(DEFAULT_OUT)
    html = None if html_name is None else Path(html_name or out.with_suffix(".html"))
    check_outputs(
        list(filter(None, [out, html, resume_path(out)])), list(filter(None, [file, opening_names]))
    )
    check_not_pgn(html, "a page")
    limits, openings = chosen_limits(depth, nodes, movetime, DEFAULT_NODES), OpeningNames(opening_names, warn)
    settings = {"depth": limits.depth, "nodes": limits.nodes, "movetime": limits.movetime}
    names = opening_names and opening_names.name
    resume = ResumeFile(resume_path(out), {**settings, "page": bool(html), "opening_names": names})
    total = _moves_to_review(file, player, resume)
    _say_resumed(resume)
    if total != 0:
        await_kernel()

    annotated = AnnotatedGames(has_page=bool(html))
    with (
        _keeping(annotated, out, resume),
        open_executor(concurrency) as pool,
        Progress("Moves", total) as bar,
    ):
        for review in resumed_reviews(
            read_games(file, warn),
            lambda games: review_games(games, limits, pool, pool.slots, bar.advance, openings, bool(html)),
            resume,
            openings,
        ):
            annotated.add(review)
            say(f"{len(annotated.texts)}. {_summary(review)}")
    if not annotated.texts:
        raise InputError(f"{input_name(file)}: it holds no game that can be read")

    practice = [annotated.practice(name) for name in _players(annotated, player)]
    with _keeping(annotated, out, resume):
        if html:  # first, so that the default --out is still free if this fails
            title = click.format_filename(Path(input_name(file)).name)
            write_atomically(html, games_page(title, annotated.page_games, practice))
        write_atomically(out, "".join(annotated.texts))
    resume.remove()
    for plan in practice:
        _say_practice(plan)
    for path in filter(None, [out, html]):
        say(f"Wrote {path}")


def _moves_to_review(file: Path, player: str | None, resume: "ResumeFile") -> int | None:
    """None for a pipe, which can be read only once. Also checks the player's name before the long work."""
    from uci_engine.formats.archives import is_pipe
    from uci_engine.formats.pgn import read_games
    from uci_engine.review.player_names import find_player, pairing_of

    if is_pipe(file):
        return None
    total, pairings = 0, []
    for game in read_games(file, lambda _: None):
        pairings.append(pairing_of(game))
        total += 0 if resume.find(game) else sum(1 for _ in game.mainline())
    if player and pairings:
        find_player(pairings, player)
    return total


def _players(annotated: "AnnotatedGames", wanted: str | None) -> list[str]:
    from uci_engine.review.player_names import common_players, find_player

    try:
        return [find_player(annotated.pairings, wanted)] if wanted else common_players(annotated.pairings)
    except InputError as error:  # a pipe's names are known only now, which must not cost the work
        warn(str(error))
        return []


@contextmanager
def _keeping(annotated: "AnnotatedGames", out: Path, resume: "ResumeFile") -> Iterator[None]:
    """If the work is stopped or fails, leaves the finished games readable and says how to go on."""
    from uci_engine.formats.outputs import unused_path

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except (KeyboardInterrupt, InputError, OSError) as stop:
        if annotated.texts:  # --out may hold an earlier, whole result, which a part must not replace
            partial = unused_path(out.with_stem(f"{out.stem}-partial"))
            with suppress(OSError):  # the disk may be full
                write_atomically(partial, "".join(annotated.texts))
                click.echo(f"\nThe finished games are in {click.format_filename(partial)}", err=True)
        if resume.path and resume.path.exists():
            click.echo("The work so far is kept, and the same command resumes it.", err=True)
        if isinstance(stop, KeyboardInterrupt):
            click.echo("Stopped.", err=True)
            sys.exit(130)
        raise


def _say_resumed(resume: "ResumeFile") -> None:
    if count := len(resume):
        click.echo(
            f"Resuming from {resume.path}, which holds {count} finished game{'s' * (count > 1)}.", err=True
        )
    elif resume.has_other_settings:
        warn(f"{resume.path} is from a run with other limits or flags, so its games are reviewed again")


def _say_practice(plan: "PracticePlan") -> None:
    say(f"\n{plan.overview}", bold=True)
    for topic in plan.topics[:_PRINTED_TOPICS]:
        say(f"  {topic.title}. {topic.kind.advice}")


def _summary(review: "GameReview") -> str:
    from uci_engine.review.move_comparison import Mark
    from uci_engine.review.player_names import pairing_of
    from uci_engine.review.words import side_name

    sides = []
    for color, name in zip((True, False), pairing_of(review.game), strict=True):
        accuracy, marks = review.accuracy(color), review.marks(color)
        facts = ["no move to judge" if accuracy is None else f"accuracy {accuracy:.1f}%"]
        facts += [f"{marks[mark]} {mark.noun(marks[mark])}" for mark in Mark if marks[mark]]
        sides.append(f"{name or side_name(color)} ({', '.join(facts)})")
    return f"{' against '.join(sides)}, {review.game.headers['Result']}"
