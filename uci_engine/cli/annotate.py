"""uci-engine annotate"""

import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from uci_engine.cli.progress import Progress, warn
from uci_engine.cli.run_options import say
from uci_engine.cli.search_options import await_kernel, chosen_limits, limit_options
from uci_engine.errors import InputError
from uci_engine.formats.files import write_atomically

if TYPE_CHECKING:
    from uci_engine.review.annotation import GameReview
    from uci_engine.search.limits import Limits

DEFAULT_NODES = 200_000


@click.command()
@click.argument("file", metavar="GAMES.pgn", type=click.Path(path_type=Path))
@click.option(
    "--out",
    required=True,
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The annotated games.",
)
@limit_options(DEFAULT_NODES)
@click.option(
    "--html",
    "html_name",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Also write a page with a board and a graph, by default beside --out.",
)
@click.option(
    "--concurrency",
    type=click.IntRange(1, 4096),
    metavar="N",
    help="Searches at once.  [default: one a core]",
)
def command(
    file: Path,
    out: Path,
    depth: int | None,
    nodes: int | None,
    movetime: float | None,
    html_name: str | None,
    concurrency: int | None,
) -> None:
    """Score every move of some games, mark the bad ones, and say why they are bad."""
    from uci_engine.formats.outputs import check_not_pgn, check_outputs, unused_path
    from uci_engine.formats.pgn import game_text
    from uci_engine.review.notes import write_notes
    from uci_engine.review.review_pages import game_data, games_page

    html = None if html_name is None else Path(html_name or out.with_suffix(".html"))
    check_outputs([out, html] if html else [out], [file])
    check_not_pgn(html, "a page")
    texts: list[str] = []
    page_games: list[dict[str, Any]] = []
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        for review in _reviews(file, chosen_limits(depth, nodes, movetime, DEFAULT_NODES), concurrency):
            write_notes(review)
            texts.append(game_text(review.game))
            if html:
                page_games.append(game_data(review))
            say(f"{len(texts)}. {_summary(review)}")
    except (KeyboardInterrupt, InputError, OSError) as stop:
        if texts:  # --out may hold an earlier, whole result, which a part must not replace
            partial = unused_path(out.with_stem(f"{out.stem}-partial"))
            write_atomically(partial, "".join(texts))
            click.echo(f"\nThe finished games are in {click.format_filename(partial)}", err=True)
        if isinstance(stop, KeyboardInterrupt):
            click.echo("Stopped.", err=True)
            sys.exit(130)
        raise
    if not texts:
        raise InputError(f"{file}: it holds no game that can be read")
    write_atomically(out, "".join(texts))
    say(f"Wrote {out}")
    if html:
        write_atomically(html, games_page(click.format_filename(file.name), page_games))
        say(f"Wrote {html}")


def _reviews(file: Path, limits: "Limits", concurrency: int | None) -> Iterator["GameReview"]:
    from uci_engine.formats.pgn import read_games
    from uci_engine.lab.executors import open_executor
    from uci_engine.review.annotation import review_games

    total = None
    if file.is_file() or not file.exists():  # a pipe can be read only once
        total = sum(1 for game in read_games(file, lambda _: None) for _ in game.mainline())
    if total != 0:
        await_kernel()
    with open_executor(concurrency) as pool, Progress("Moves", total) as bar:
        yield from review_games(read_games(file, warn), limits, pool, pool.slots, bar.advance)


def _summary(review: "GameReview") -> str:
    from uci_engine.review.move_comparison import Mark
    from uci_engine.review.words import side_name

    sides = []
    for color in (True, False):
        name = review.game.headers[side_name(color)].strip("? ") or side_name(color)
        accuracy, marks = review.accuracy(color), review.marks(color)
        facts = ["no move to judge" if accuracy is None else f"accuracy {accuracy:.1f}%"]
        facts += [f"{marks[mark]} {mark.noun(marks[mark])}" for mark in Mark if marks[mark]]
        sides.append(f"{name} ({', '.join(facts)})")
    return f"{' against '.join(sides)}, {review.game.headers['Result']}"
