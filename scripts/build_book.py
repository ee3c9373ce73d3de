"""Check the lines of books/lines.txt with the engine's own search, and build books/karsinta.bin.

    python scripts/build_book.py [--nodes N] [--out FILE]

A line is cut at the first move that the search finds a mistake, and the cut is printed.
"""

from collections.abc import Callable, Iterator
from pathlib import Path

import chess
import click

from uci_engine.engine import Engine
from uci_engine.formats.files import write_atomically
from uci_engine.formats.moves import read_move
from uci_engine.formats.text import is_comment_line, read_lines
from uci_engine.play.book import DEFAULT_BOOK
from uci_engine.review.book_builder import BookBuilder, book_bytes
from uci_engine.review.move_comparison import compare
from uci_engine.review.words import line_words
from uci_engine.search.limits import Limits

LINES = DEFAULT_BOOK.with_name("lines.txt")
MAX_LOSS = 80  # centipawns behind the search's own move
SECOND_LOOK = 10  # a doubted move is searched this many times longer before it is cut


def named_lines() -> Iterator[tuple[str, list[str]]]:
    for line in read_lines(LINES):
        if line and not is_comment_line(line):
            name, _, moves = line.partition(": ")
            yield name, moves.split()


def build(is_sound: Callable[[chess.Board, chess.Move], bool]) -> dict[int, dict[int, int]]:
    builder = BookBuilder()
    for name, words in named_lines():
        board = chess.Board()
        strayed = None  # the side that has made a move which the book only answers
        for word in words:
            move = read_move(board, word)
            if word.endswith("?!"):
                strayed = board.turn
            elif board.turn != strayed:
                if not is_sound(board, move):
                    print(f"{name}: cut at {line_words(board, [move])}", flush=True)
                    break
                builder.add_move(board, move, 1)
            board.push(move)
    return builder.positions()


@click.command(help=__doc__)
@click.option("--nodes", default=20_000, show_default=True, help="Nodes for each search.")
@click.option("--out", default=DEFAULT_BOOK, type=Path)
def main(nodes: int, out: Path) -> None:
    verdicts: dict[tuple[str, chess.Move], bool] = {}

    def passes(board: chess.Board, move: chess.Move, budget: int) -> bool:
        comparison = compare(engine, board, move, Limits(nodes=budget))
        return comparison.best.value - comparison.played.value <= MAX_LOSS

    def is_sound(board: chess.Board, move: chess.Move) -> bool:
        key = board.epd(), move
        if key not in verdicts:
            verdicts[key] = passes(board, move, nodes) or passes(board, move, nodes * SECOND_LOOK)
        return verdicts[key]

    with Engine({"Hash": 2}) as engine:
        positions = build(is_sound)
    write_atomically(out, book_bytes(positions))
    print(f"{out}: {len(positions):,} positions, {sum(map(len, positions.values())):,} moves")


if __name__ == "__main__":
    main()
