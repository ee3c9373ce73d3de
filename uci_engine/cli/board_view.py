"""A board in the terminal: coloured squares where they can be shown, letters elsewhere."""

import sys
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

if TYPE_CHECKING:
    import chess

_SQUARES = ("#7f9cb0", "#b9c4c4")  # dark, light; both must carry white and black pieces
_MOVED_SQUARES = ("#afa55f", "#cfc07f")
_CHECK = "#d7705f"


def plain_console() -> Console:
    """A console that prints text as it is. Only in a terminal are long lines wrapped, between words."""
    return Console(markup=False, highlight=False, emoji=False, soft_wrap=not sys.stdout.isatty())


def print_board(console: Console, board: "chess.Board", bottom: bool, *, letters: bool = False) -> None:
    import chess

    rich_colors = console.color_system in ("256", "truecolor") and not console.no_color
    pictures = rich_colors and console.encoding.startswith("utf") and not letters
    files = range(8) if bottom == chess.WHITE else range(7, -1, -1)
    for rank in reversed(files):
        cells = (_cell(board, chess.square(file, rank), pictures) for file in files)
        console.print(Text.assemble((f" {rank + 1} ", "dim"), *cells))
    console.print("   " + "".join(f" {chess.FILE_NAMES[file]} " for file in files), style="dim")


def _cell(board: "chess.Board", square: int, picture: bool) -> Text:
    import chess

    piece = board.piece_at(square)
    if not picture:
        return Text(f" {piece.symbol() if piece else '.'} ")
    moved = board.move_stack and square in (board.peek().from_square, board.peek().to_square)
    light = bool(chess.BB_SQUARES[square] & chess.BB_LIGHT_SQUARES)
    ground = (_MOVED_SQUARES if moved else _SQUARES)[light]
    if square == board.king(board.turn) and board.is_check():
        ground = _CHECK
    if not piece:
        return Text("   ", style=f"on {ground}")
    # The solid figures, in either ink, read better than the outlined ones.
    figure = chess.UNICODE_PIECE_SYMBOLS[piece.symbol().lower()]
    return Text(f" {figure} ", style=f"{'#ffffff' if piece.color else '#000000'} on {ground}")
