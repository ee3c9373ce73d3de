#!/usr/bin/env python3
"""How often a short search, with no tablebase, judges an ending of three or four pieces rightly.

Positions are random and legal, and the Syzygy tables in FOLDER are the judge. A win must score 400 or more
for the winner, and a draw within 100. Material that always gives one result, such as a lone bishop or two
queens against a king, is left out. No mate score may be false.
"""

import random
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.syzygy
import click

from uci_engine import Engine, Limits

MATERIAL = "P/ PP/ NP/ BP/ BN/ BB/ NN/ Q/Q Q/R Q/B Q/N Q/P R/R R/B R/N R/P B/P N/P P/P"
WON, LEVEL = 400, 100


def random_positions(material: str, rng: random.Random) -> Iterator[chess.Board]:
    white, black = material.split("/")
    pieces = [chess.Piece.from_symbol(symbol) for symbol in f"K{white}k{black.lower()}"]
    while True:
        board = chess.Board(None)
        board.set_piece_map(dict(zip(rng.sample(chess.SQUARES, len(pieces)), pieces, strict=True)))
        board.turn = rng.random() < 0.5
        if board.is_valid() and any(board.legal_moves):
            yield board


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--positions", default=100, help="For each kind of material.")
@click.option("--nodes", default=20_000)
@click.option("--seed", default=1)
@click.option("--verbose", is_flag=True, help="List the positions that are misjudged.")
def main(folder: Path, positions: int, nodes: int, seed: int, verbose: bool) -> None:
    rng, wrong, false_mates = random.Random(seed), dict.fromkeys(MATERIAL.split(), 0), 0
    with Engine({"Hash": 1}) as engine, chess.syzygy.open_tablebase(str(folder)) as tables:
        for material in wrong:
            for _, board in zip(range(positions), random_positions(material, rng), strict=False):
                engine.new_game()
                score = engine.search(board, Limits(nodes=nodes)).score.relative
                value, winner = score.score(mate_score=32_000), int(tables.probe_wdl(board) / 2)
                if not (value * winner >= WON if winner else abs(value) <= LEVEL):
                    wrong[material] += 1
                    false_mates += score.is_mate()
                    if verbose:
                        click.echo(f"{board.fen()}  is {('drawn', 'won', 'lost')[winner]} and scores {score}")
    click.echo(
        "Misjudged: " + ", ".join(f"K{name.replace('/', 'K')} {count}" for name, count in wrong.items())
    )
    total = positions * len(wrong)
    click.echo(
        f"{1 - sum(wrong.values()) / total:.1%} of {total} are right; {false_mates} mate scores are false."
    )


if __name__ == "__main__":
    main()
