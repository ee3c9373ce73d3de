"""uci-engine explain"""

from pathlib import Path
from typing import TYPE_CHECKING

import click
from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table

from uci_engine.cli.board_view import plain_console, print_board
from uci_engine.cli.progress import warn
from uci_engine.cli.search_options import (
    await_kernel,
    chosen_limits,
    limit_options,
    page_afterwards,
    print_json,
)

if TYPE_CHECKING:
    from uci_engine.review.explanation import Explanation

DEFAULT_NODES = 1_000_000


@click.command()
@click.argument("fen", nargs=-1, required=True, metavar="FEN")
@click.option("--move", metavar="MOVE", help="Say what this move, in SAN or UCI, loses against the best.")
@click.option("--heuristic", metavar="FILE", help="Explain this heuristic's score, weight by weight.")
@limit_options(DEFAULT_NODES)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object in place of the text.")
@click.option(
    "--html",
    is_flag=False,
    flag_value="explain.html",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="[FILE]",
    help="Also write a page with diagrams, by default explain.html.",
)
def command(
    fen: tuple[str, ...],
    move: str | None,
    heuristic: str | None,
    depth: int | None,
    nodes: int | None,
    movetime: float | None,
    as_json: bool,
    html: Path | None,
) -> None:
    """Explain a position: who stands better and why, the threat, the best move, and every term.

    FEN may be `startpos`. Scores are in pawns, from White's side.
    """
    from uci_engine.engine import Engine
    from uci_engine.formats.fen import read_fen
    from uci_engine.formats.moves import read_move
    from uci_engine.formats.outputs import check_outputs
    from uci_engine.review.explanation import explain

    board = read_fen(" ".join(fen), warn=warn)
    compared = None if move is None else read_move(board, move)
    check_outputs([html] if html else [])
    await_kernel()
    if heuristic:
        from uci_engine.cli.explain_heuristic import HEURISTIC_NODES, show_heuristic

        limits = chosen_limits(depth, nodes, movetime, HEURISTIC_NODES)
        return show_heuristic(heuristic, board, compared, limits, as_json, html)
    with Engine() as engine:
        explanation = explain(engine, board, chosen_limits(depth, nodes, movetime, DEFAULT_NODES), compared)

    with page_afterwards(html, lambda: _page(explanation)):
        if as_json:
            print_json(explanation.as_json())
        else:
            _print_text(explanation)


def _page(explanation: "Explanation") -> str:
    from uci_engine.review.review_pages import explanation_page

    return explanation_page(explanation)


def _print_text(explanation: "Explanation") -> None:
    console, board = plain_console(), explanation.board
    print_board(console, board, board.turn)
    console.print(f"\n{explanation.status}.", style="bold")
    print_outlook(console, explanation)
    _print_comparison(console, explanation)
    _print_terms(console, explanation)


def print_outlook(console: Console, explanation: "Explanation") -> None:
    """Who stands better and why, the threat, and the best move with its line."""
    from uci_engine.review.words import line_words

    if explanation.verdict:
        console.print(" ".join(explanation.verdict))
    if explanation.threat:
        console.print(explanation.threat.text)
    if explanation.advice:
        console.print(explanation.advice, style="bold")
    if best := explanation.best:
        console.print(f"Best line (depth {best.depth}): {line_words(explanation.board, best.pv)}")


def _print_terms(console: Console, explanation: "Explanation") -> None:
    from uci_engine.review.factors import square_names
    from uci_engine.review.words import pawns

    table = Table(box=box.SIMPLE, show_footer=True, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("Term", "Evaluation as it stands")
    for side in ("White", "Black"):
        table.add_column(side, justify="right", no_wrap=True)
        table.add_column("on", style="dim", max_width=14)
    table.add_column("Sum", pawns(explanation.evaluation), justify="right", no_wrap=True)
    for group in explanation.groups:
        table.add_row(group.label.capitalize(), "", "", "", "", pawns(group.centipawns), style="bold")
        for factor in group.factors:
            cells = []
            for entry in (factor.entry_of(True), factor.entry_of(False)):
                cells += [pawns(entry.centipawns), " ".join(square_names(entry))] if entry else ["", ""]
            shared = pawns(factor.centipawns) if factor.entry_of(None) else ""
            table.add_row(Padding.indent(factor.term.label, 2), *cells, shared)
    console.print("\nEvery term, in pawns from White's side:")
    console.print(table, soft_wrap=False)


def _print_comparison(console: Console, explanation: "Explanation") -> None:
    from uci_engine.review.words import line_words, score_words, white_view

    if not (comparison := explanation.comparison):
        return
    console.print(f"\n{explanation.move_title}: {explanation.reason}", style="bold")
    if not comparison.is_best:
        moves = line_words(explanation.board, comparison.played.pv)
        console.print(f"Its line ({score_words(white_view(comparison.played))}): {moves}")
