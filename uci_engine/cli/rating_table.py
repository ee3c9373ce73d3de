"""Plain tables for the terminal, and the rating list as one."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len

from uci_engine.cli.run_options import say

if TYPE_CHECKING:
    from uci_engine.lab.stats.ratings import RatingList


def say_table(rows: Sequence[Sequence[str]], name_column: int = 0) -> None:
    """The first row is the heading. Nothing is wrapped or cut, however narrow the terminal."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for number, row in enumerate(rows):
        cells = []
        for column, (cell, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - cell_len(cell))
            cells.append(cell + padding if column == name_column else padding + cell)
        say("  ".join(cells).rstrip(), bold=number == 0)


def say_ratings(ratings: "RatingList", cell: Callable[[str, str], str] | None = None) -> None:
    """With `cell`, which gives one player's score against another, it is also a crosstable."""
    grouped = ratings.groups > 1
    opponents = [player.name for player in ratings.players] if cell else []
    heading = ["#", "Name", "Elo (95%)", "Points", "Games", "Score", *(["Group"] if grouped else [])]
    rows = [heading + [str(place) for place in range(1, len(opponents) + 1)]]
    for place, player in enumerate(ratings.players, 1):
        counts = [f"{player.points:,.1f}", f"{player.games:,}", f"{player.points / player.games:.0%}"]
        row = [str(place), player.name, player.text, *counts, *([str(player.group)] if grouped else [])]
        rows.append(row + [cell(player.name, opponent) or "-" for opponent in opponents if cell])
    say_table(rows, name_column=1)
