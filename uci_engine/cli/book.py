"""uci-engine book"""

from pathlib import Path

import click

from uci_engine.cli.progress import Progress, warn
from uci_engine.cli.run_options import say
from uci_engine.errors import InputError


@click.group()
def command() -> None:
    """Build a Polyglot opening book, or look into one."""


@command.command()
@click.argument("files", nargs=-1, required=True, metavar="GAMES.pgn...", type=click.Path(path_type=Path))
@click.option(
    "--out",
    required=True,
    metavar="FILE.bin",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The book.",
)
@click.option(
    "--plies",
    default=40,
    type=click.IntRange(1, 10_000),
    metavar="N",
    help="Half-moves taken from each game.",
)
@click.option(
    "--min-games",
    default=1,
    type=click.IntRange(min=1),
    metavar="N",
    help="Leave out moves seen in fewer games.",
)
def build(files: tuple[Path, ...], out: Path, plies: int, min_games: int) -> None:
    """Build a book from the main lines of games.

    GAMES.pgn may be compressed (.gz, .bz2, .xz, .zst, .zip), or - for standard input.
    """
    from uci_engine.formats.archives import check_inputs, input_name
    from uci_engine.formats.files import write_atomically
    from uci_engine.formats.outputs import check_not_pgn, check_outputs
    from uci_engine.formats.pgn import read_games
    from uci_engine.review.book_builder import BookBuilder, book_bytes

    check_inputs(files)
    check_outputs([out], files)
    check_not_pgn(out, "a book")
    builder, games = BookBuilder(), 0
    with Progress("Games") as bar:
        for file in files:
            chess960_games = 0
            for game in read_games(file, warn):
                if game.board().chess960:
                    chess960_games += 1
                else:
                    builder.add_game(game, plies)
                    games += 1
                bar.advance()
            if chess960_games:
                left_out = f"left out the games of Chess960 ({chess960_games:,}), where no book is used"
                warn(f"{input_name(file)}: {left_out}")
    positions = builder.positions(min_games)
    if not positions:
        cause = f"no move is in {min_games} games" if builder.positions() else "no game has a move to use"
        raise InputError(f"{', '.join(map(input_name, files))}: {cause}, so no book was written")
    write_atomically(out, book_bytes(positions))
    moves = sum(map(len, positions.values()))
    say(f"Wrote {out}. Games: {games:,}. Positions: {len(positions):,}. Moves: {moves:,}.")


@command.command()
@click.argument("fen", nargs=-1, metavar="[FEN]")
@click.option("--book", "file", metavar="FILE.bin", help="The book.  [default: Karsinta's own]")
def show(fen: tuple[str, ...], file: str | None) -> None:
    """List the book's moves for a position, by default the starting one."""
    from uci_engine.formats.fen import read_fen
    from uci_engine.play.book import DEFAULT_BOOK, Book

    if fen and (fen[0].lower().endswith(".bin") or Path(fen[0][:200]).is_file()):
        raise click.UsageError(f"to look into a file, write --book {fen[0]}")
    board = read_fen(" ".join(fen) if fen else "startpos", warn=warn)
    entries = Book(DEFAULT_BOOK if file is None else file).moves(board)
    if not entries:
        say("The book has no move for this position.")
        return
    total = sum(entry.weight for entry in entries) or 1
    say(f"{'Move':<8}{'UCI':<6}{'Weight':>7}{'Share':>8}", bold=True)
    for move, weight in entries:
        say(f"{board.san(move):<8}{move.uci():<6}{weight:>7}{weight / total:>8.1%}")
