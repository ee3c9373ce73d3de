#!/usr/bin/env python3
"""Play random won positions of the basic endings, without tables, against Stockfish with them."""

import random
from collections.abc import Iterator
from pathlib import Path

import chess.engine
import chess.syzygy
import click

from uci_engine import Engine, Limits

ENDINGS = ("KQk", "KRk", "KPk", "KBBk", "KBNk")
WIN = 2  # within the fifty-move rule


def won_positions(men: str, tables: chess.syzygy.Tablebase, rng: random.Random) -> Iterator[chess.Board]:
    while True:
        board = chess.Board(None)
        for square, symbol in zip(rng.sample(chess.SQUARES, len(men)), men, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        if board.is_valid() and tables.probe_wdl(board) == WIN:
            yield board


def wins(board: chess.Board, defender: chess.engine.SimpleEngine, seconds: float) -> bool:
    engine = Engine()
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
        if board.turn == chess.WHITE:
            move = engine.search(board, Limits(movetime=seconds)).move
        else:
            move = defender.play(board, chess.engine.Limit(time=seconds)).move
        assert move
        board.push(move)
    return board.is_checkmate()


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("syzygy", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--games", default=10, help="Of each ending.")
@click.option("--seconds", default=0.1, help="For each move.")
@click.option("--seed", default=1)
@click.option("--stockfish", default="stockfish")
def main(syzygy: Path, games: int, seconds: float, seed: int, stockfish: str) -> None:
    rng = random.Random(seed)
    with (
        chess.syzygy.open_tablebase(str(syzygy)) as tables,
        chess.engine.SimpleEngine.popen_uci(stockfish) as defender,
    ):
        defender.configure({"SyzygyPath": str(syzygy.resolve())})
        for men in ENDINGS:
            positions = won_positions(men, tables, rng)
            boards = [next(positions) for _ in range(games)]
            missed = [board.fen() for board in boards if not wins(board.copy(), defender, seconds)]
            click.echo("\n  not won: ".join([f"{men.upper()}: {games - len(missed)} of {games}", *missed]))


if __name__ == "__main__":
    main()
