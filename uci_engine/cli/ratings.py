"""uci-engine ratings"""

from pathlib import Path

import click

from uci_engine.cli.progress import warn
from uci_engine.cli.rating_table import say_ratings
from uci_engine.cli.run_options import say
from uci_engine.cli.search_options import print_json

FORMAT_VERSION = 1


def _anchor(
    _context: click.Context, _parameter: click.Parameter, text: str | None
) -> tuple[str, float] | None:
    if text is None:
        return None
    name, _, number = text.rpartition("=")
    try:
        if name.strip() and abs(float(number)) < 100_000:
            return name.strip(), float(number)
    except ValueError:
        pass
    raise click.BadParameter("write it as NAME=ELO, such as stockfish=2000")


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="GAMES.pgn...")
@click.option(
    "--anchor", metavar="NAME=ELO", callback=_anchor, help="Fix one rating.  [default: the mean is 0]"
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(files: tuple[Path, ...], anchor: tuple[str, float] | None, as_json: bool) -> None:
    """Rate the players of any games, by maximum likelihood.

    GAMES.pgn may be compressed (.gz, .bz2, .xz, .zst, .zip), or - for standard input.
    """
    from uci_engine.formats.archives import check_inputs
    from uci_engine.lab.pgn_scores import read_scores
    from uci_engine.lab.stats.ratings import fit_ratings

    check_inputs(files)
    scores = read_scores(files, warn)
    ratings = fit_ratings(scores, anchor)
    if as_json:
        games = sum(score.games for score in scores.values())
        players = [player.as_json() for player in ratings.players]
        print_json({"format": FORMAT_VERSION, "games": games, "ratings": players, "notes": ratings.notes})
        return
    say_ratings(ratings)
    for note in ratings.notes:
        say(f"Note: {note}.")
