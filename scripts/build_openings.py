"""Make books/openings.epd, the balanced positions that matches start from.

    python scripts/build_openings.py [--count N] [--out FILE]

Each one leaves a main line of books/lines.txt at a random point, and goes on for three plies that the
engine's own search finds reasonable. It is kept if a deeper search calls it about level.
"""

import random
from pathlib import Path

import chess
import click
from build_book import named_lines

from uci_engine.cli.progress import Progress
from uci_engine.engine import Engine
from uci_engine.formats.files import write_atomically
from uci_engine.formats.moves import read_move
from uci_engine.lab.games.openings import DEFAULT_OPENINGS
from uci_engine.search.limits import Limits

MAIN_LINE_PLIES = (6, 14)
FREE_PLIES = 3
CANDIDATES, CANDIDATE_DEPTH, MAX_LOSS = 4, 4, 30  # a free move is one of these, within so many centipawns
CHECK_NODES = 15_000
WHITE_SCORES = range(-25, 66)  # centipawns, about the advantage of the first move


class Wanderer:
    """Plays on from a main line. Many walks share their first positions, so each is searched once."""

    def __init__(self, engine: Engine, rng: random.Random) -> None:
        self._engine, self._rng = engine, rng
        self._candidates: dict[str, list[chess.Move]] = {}

    def walk(self, line: list[chess.Move]) -> chess.Board:
        board = chess.Board()
        for move in line[: self._rng.randint(*MAIN_LINE_PLIES)]:
            board.push(move)
        for _ in range(FREE_PLIES):
            if moves := self._reasonable_moves(board):
                board.push(self._rng.choice(moves))
        return board

    def _reasonable_moves(self, board: chess.Board) -> list[chess.Move]:
        position = board.epd()
        if position not in self._candidates:
            lines = self._engine.search(board, Limits(depth=CANDIDATE_DEPTH)).lines
            self._candidates[position] = [
                each.move for each in lines if each.move and each.value >= lines[0].value - MAX_LOSS
            ]
        return self._candidates[position]


def main_lines() -> list[list[chess.Move]]:
    lines = []
    for _, words in named_lines():
        board = chess.Board()
        for word in words:
            board.push(read_move(board, word))
        lines.append(board.move_stack)
    return lines


def is_tidy(board: chess.Board) -> bool:
    """No check, at most a pawn given up, and no piece that has just gone there and back."""
    recent = {(move.from_square, move.to_square) for move in board.move_stack[-FREE_PLIES:]}
    if board.is_check() or any((end, start) in recent for start, end in recent):
        return False
    pawns = [chess.popcount(board.pawns & side) for side in board.occupied_co]
    pieces = [chess.popcount(~board.pawns & side) for side in board.occupied_co]
    return abs(pawns[0] - pawns[1]) <= 1 and pieces[0] == pieces[1]


def is_level(board: chess.Board, engine: Engine) -> bool:
    value = engine.search(board, Limits(nodes=CHECK_NODES)).lines[0].value  # exactly 0 may be a forced draw
    return value != 0 and (value if board.turn == chess.WHITE else -value) in WHITE_SCORES


@click.command(help=__doc__)
@click.option("--count", type=click.IntRange(min=1), default=4096)
@click.option("--out", type=click.Path(path_type=Path), default=DEFAULT_OPENINGS)
def main(count: int, out: Path) -> None:
    rng = random.Random(1)
    lines = main_lines()
    tried, kept = set(), list[str]()
    with (
        Engine({"MultiPV": CANDIDATES}) as chooser,
        Engine() as judge,
        Progress("Openings", count) as progress,
    ):
        wanderer = Wanderer(chooser, rng)
        while len(kept) < count:
            board = wanderer.walk(rng.choice(lines))
            if board.epd() not in tried and is_tidy(board) and is_level(board, judge):
                kept.append(f"{board.epd()} hmvc {board.halfmove_clock}; fmvn {board.fullmove_number};\n")
                progress.advance()
            tried.add(board.epd())
    write_atomically(out, "".join(kept))


if __name__ == "__main__":
    main()
