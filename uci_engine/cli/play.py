"""uci-engine play"""

import datetime
import random
import signal
from contextlib import suppress
from pathlib import Path

import click

from uci_engine.cli.progress import warn
from uci_engine.cli.search_options import await_kernel
from uci_engine.options import ELO, MAX_ELO, MIN_ELO


@click.command()
@click.option(
    "--elo",
    type=click.IntRange(MIN_ELO, MAX_ELO),
    default=ELO.default,
    metavar="N",
    help="The engine's level.",
)
@click.option(
    "--color",
    type=click.Choice(["white", "black", "random"], case_sensitive=False),
    help="Your side.  [default: the side to move]",
)
@click.option("--fen", default="startpos", metavar="FEN", help="The position to start from.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="The PGN file that the game is added to.  [default: game-DATE-TIME.pgn]",
)
@click.option("--letters", is_flag=True, help="Draw the pieces as letters.")
def command(elo: int, color: str | None, fen: str, out: Path | None, letters: bool) -> None:
    """Play against the engine in the terminal. Type `help` during the game."""
    from uci_engine.cli.play_dialogue import Dialogue
    from uci_engine.engine import Engine
    from uci_engine.errors import InputError
    from uci_engine.formats.fen import read_fen
    from uci_engine.formats.outputs import check_outputs, unused_path
    from uci_engine.review.sparring import GameFile, Sparring
    from uci_engine.review.words import ending

    board = read_fen(fen, warn=warn)
    if over := ending(board):
        raise InputError(f"there is nothing to play: the position is {over}")
    person = {"white": True, "black": False, "random": random.random() < 0.5}.get(color or "", board.turn)
    out = out or unused_path(Path(f"game-{datetime.datetime.now():%Y%m%d-%H%M%S}.pgn"))
    check_outputs([out])
    file = GameFile(out)
    await_kernel()
    with suppress(ImportError):
        import readline  # noqa: F401  (importing it gives `input` line editing)
    signal.signal(signal.SIGTERM, signal.default_int_handler)

    with (
        Engine({"UCI_LimitStrength": True, "UCI_Elo": elo, "OwnBook": True}) as opponent,
        Engine() as adviser,
    ):
        Dialogue(Sparring(board, person, opponent, f"Karsinta {elo}", adviser), file, letters).run()
