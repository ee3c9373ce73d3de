#!/usr/bin/env python3
"""Check that the engine keeps tablebase wins when the fifty moves run short and positions have repeated.

Each random won position is played out, up to the next capture, pawn move or mate, against a defender who
takes any draw and otherwise holds out longest. It is a fault if a position that was shown as won is not won,
or if the engine fails where simply following the tables succeeds.
"""

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

import chess
import chess.syzygy
import click

from uci_engine import Engine, Limits
from uci_engine.core.scores import MAX_EVAL
from uci_engine.formats.game_end import FIFTY_MOVES, claimable_draw, game_ending

MATERIAL = ("KQk", "KRk", "KPk", "KBBk", "KBNk", "KRRk", "KQkr", "KQkn", "KQkp", "KRkn", "KRkp", "KPkp")
SPARE_PLIES = (-2, -1, 0, 0, 1, 1, 2, 4, 10)

Tables = chess.syzygy.Tablebase


def random_wins(tables: Tables, rng: random.Random, least_counter: int) -> Iterator[chess.Board]:
    while True:
        start, pieces = chess.Board.empty(), rng.choice(MATERIAL)
        for square, symbol in zip(rng.sample(chess.SQUARES, len(pieces)), pieces, strict=True):
            start.set_piece_at(square, chess.Piece.from_symbol(symbol))
        start = start.mirror() if rng.random() < 0.5 else start
        board = shuffled(start, rng) if start.is_valid() else None
        if board and (distance := tables.probe_dtz(board)) > 1:
            clock = FIFTY_MOVES - distance - rng.choice(SPARE_PLIES)
            if least_counter <= clock < FIFTY_MOVES:
                start.halfmove_clock = max(clock - len(board.move_stack), 0)
                for move in board.move_stack:
                    start.push(move)
                yield start


def shuffled(start: chess.Board, rng: random.Random) -> chess.Board | None:
    """The position after some random moves, most of which are taken back, or None if that fails."""
    board = start.copy()
    for takes_back in rng.choice(([True, False], [True, True, False], [True, False, True], [False, True])):
        for ply in range(4 if takes_back else 2):
            moves = [move for move in board.legal_moves if not board.is_zeroing(move)]
            if ply >= 2:
                away = board.move_stack[-2]
                moves = [move for move in moves if move == chess.Move(away.to_square, away.from_square)]
            if not moves:
                return None
            board.push(rng.choice(moves))
            if game_ending(board):
                return None
    return board


def table_move(tables: Tables, board: chess.Board) -> chess.Move:
    """The best result by the shortest way, or the worst by the longest."""

    def worth(move: chess.Move) -> tuple[int, int]:
        board.push(move)
        dtz = -1 if board.is_checkmate() else 0 if game_ending(board) else tables.probe_dtz(board)
        plies = 0 if board.is_checkmate() or board.halfmove_clock == 0 else abs(dtz)
        board.pop()
        return (0, 0) if dtz == 0 else (1, -plies) if dtz < 0 else (-1, plies)

    return max(list(board.legal_moves), key=worth)


def is_won(tables: Tables, start: chess.Board, choose: Callable[[chess.Board], chess.Move]) -> bool:
    board = start.copy()
    while True:
        board.push(choose(board) if board.turn == start.turn else table_move(tables, board))
        if board.halfmove_clock == 0 or board.is_checkmate():
            return tables.probe_wdl(board) == (2 if board.turn == start.turn else -2)
        if claimable_draw(board) or board.is_stalemate():
            return False


def trial(tables: Tables, engine: Engine, start: chess.Board) -> str:
    scores = []

    def choose(board: chess.Board) -> chess.Move:
        line = engine.search(board, Limits(depth=1)).lines[0]
        scores.append(line.value)
        return line.pv[0]

    if is_won(tables, start, choose):
        return "won" if scores[0] >= MAX_EVAL else "won, though not shown as won at first"
    if max(scores) >= MAX_EVAL:
        return "FAULT: shown as won, and not won"
    if is_won(tables, start, lambda board: table_move(tables, board)):
        return "FAULT: a win was lost"
    return "spoilt, and not shown as won"


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("folder", type=click.Path(exists=True, file_okay=False))
@click.option("--positions", default=200, type=click.IntRange(min=1))
@click.option(
    "--least-counter",
    default=80,
    type=click.IntRange(0, FIFTY_MOVES - 1),
    help="Of the fifty-move rule, in plies. A lower one brings longer wins, which take longer to check.",
)
@click.option("--seed", default=0)
def main(folder: str, positions: int, least_counter: int, seed: int) -> None:
    findings: Counter[str] = Counter()
    with chess.syzygy.open_tablebase(folder) as tables, Engine({"SyzygyPath": folder}) as engine:
        for board in islice(random_wins(tables, random.Random(seed), least_counter), positions):
            findings[finding := trial(tables, engine, board)] += 1
            if finding.startswith("FAULT"):
                click.echo(f"{finding}: {board.root().fen()} moves {' '.join(map(str, board.move_stack))}")
            if findings.total() % 20 == 0:
                click.echo(f"{findings.total()} of {positions} positions are checked.", err=True)
    for finding, count in findings.most_common():
        click.echo(f"{count:4} {finding}")
    sys.exit(any(finding.startswith("FAULT") for finding in findings))


if __name__ == "__main__":
    main()
