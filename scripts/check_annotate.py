"""Measure how often `annotate` marks planted blunders, and how often it marks sound moves.

    python scripts/check_annotate.py [--cases N] [--nodes N] [--seed N] [--stockfish PATH]

Stockfish is the judge. Each case is a level position, some way past the end of a book line, with a move that
it scores within 0.20 pawns of its best and a random one that it scores at least 3 pawns worse.
"""

import os
import random
import shutil
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import chess
import chess.engine
import click

from uci_engine.cli.annotate import DEFAULT_NODES
from uci_engine.engine import Engine
from uci_engine.play.book import Book
from uci_engine.review.move_review import review_move
from uci_engine.search.limits import Limits

JUDGING = chess.engine.Limit(depth=10)
PLAYING_ON = chess.engine.Limit(depth=4)
MAX_PLIES_PAST_BOOK = 30
DEFAULT_SEED = 5
LEVEL, SOUND, RUINOUS = 150, 20, 300  # centipawns


class Case(NamedTuple):
    board: chess.Board
    sound: chess.Move
    blunder: chess.Move


def planted_cases(judge: chess.engine.SimpleEngine, rng: random.Random) -> Iterator[Case]:
    def scores(board: chess.Board, moves: list[chess.Move] | None = None) -> dict[chess.Move, int]:
        lines = judge.analyse(board, JUDGING, root_moves=moves, multipv=1 if moves else 3)
        return {line["pv"][0]: line["score"].relative.score(mate_score=10_000) for line in lines}

    book = Book()
    while True:
        board = chess.Board()
        while move := book.choose(board, rng):
            board.push(move)
        for _ in range(rng.randrange(MAX_PLIES_PAST_BOOK)):
            if not board.is_game_over() and (move := judge.play(board, PLAYING_ON).move):
                board.push(move)
        if board.is_game_over() or abs(best := max((top := scores(board)).values())) > LEVEL:
            continue
        sound = rng.choice([move for move, score in top.items() if score >= best - SOUND])
        for move in rng.sample(list(board.legal_moves), board.legal_moves.count()):
            if scores(board, [move])[move] <= best - RUINOUS:
                yield Case(board, sound, move)
                break


def marked(
    stockfish: str, cases: int, nodes: int, engine: Engine, seed: int = DEFAULT_SEED
) -> tuple[int, int]:
    """How many of the blunders, and how many of the sound moves, get any mark."""
    with chess.engine.SimpleEngine.popen_uci(stockfish, timeout=120) as judge:
        planted = list(islice(planted_cases(judge, random.Random(seed)), cases))

    def is_marked(board: chess.Board, move: chess.Move) -> bool:
        return review_move(engine, board, move, Limits(nodes=nodes)).mark is not None

    return (
        sum(is_marked(case.board, case.blunder) for case in planted),
        sum(is_marked(case.board, case.sound) for case in planted),
    )


@click.command(help=__doc__)
@click.option("--cases", default=100, type=click.IntRange(min=1), show_default=True)
@click.option("--nodes", default=DEFAULT_NODES, type=click.IntRange(min=1), show_default=True)
@click.option("--seed", default=DEFAULT_SEED, show_default=True)
@click.option("--stockfish", default="stockfish", show_default=True)
def main(cases: int, nodes: int, seed: int, stockfish: str) -> None:
    path = shutil.which(stockfish, path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"]))
    if not path:
        raise click.ClickException(f"{stockfish} was not found; name it with --stockfish")
    with Engine() as engine:
        blunders, sound = marked(path, cases, nodes, engine, seed)
    print(f"At {nodes:,} nodes, annotate marks")
    print(f"  {blunders} of {cases} planted blunders ({blunders / cases:.0%})")
    print(f"  {sound} of {cases} sound moves ({sound / cases:.0%})")


if __name__ == "__main__":
    main()
