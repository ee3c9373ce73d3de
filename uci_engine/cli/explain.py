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
from uci_engine.cli.search_options import await_kernel, chosen_limits, limit_options, print_json

if TYPE_CHECKING:
    from uci_engine.review.explanation import Explanation

DEFAULT_NODES = 1_000_000
_SHOWN_CHANGES = 6


@click.command()
@click.argument("fen", nargs=-1, required=True, metavar="FEN")
@click.option("--move", metavar="MOVE", help="Say what this move, in SAN or UCI, loses against the best.")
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
    depth: int | None,
    nodes: int | None,
    movetime: float | None,
    as_json: bool,
    html: Path | None,
) -> None:
    """Explain a position: its best line, and its evaluation term by term.

    FEN may be `startpos`. Scores are in pawns, from White's side.
    """
    from uci_engine.engine import Engine
    from uci_engine.formats.fen import read_fen
    from uci_engine.formats.files import write_atomically
    from uci_engine.formats.moves import read_move
    from uci_engine.formats.outputs import check_outputs
    from uci_engine.review.explanation import explain

    board = read_fen(" ".join(fen), warn=warn)
    compared = None if move is None else read_move(board, move)
    check_outputs([html] if html else [])
    await_kernel()
    with Engine() as engine:
        explanation = explain(engine, board, chosen_limits(depth, nodes, movetime, DEFAULT_NODES), compared)

    if as_json:
        print_json(explanation.as_json())
    else:
        console = plain_console()
        print_board(console, board, board.turn)
        console.print(f"\n{explanation.status}.", style="bold")
        print_outlook(console, explanation)
        _print_terms(console, explanation)
        _print_comparison(console, explanation)
    if html:
        from uci_engine.review.review_pages import explanation_page

        write_atomically(html, explanation_page(explanation))
        click.echo(f"Wrote {click.format_filename(html)}", err=True)


def print_outlook(console: Console, explanation: "Explanation") -> None:
    from uci_engine.review.words import line_words, score_words, white_view

    best, tactic = explanation.best, explanation.tactic
    if best:
        moves = line_words(explanation.board, best.pv)
        console.print(f"Best line ({score_words(white_view(best))}, depth {best.depth}): {moves}")
        if tactic and not best.score.is_mate():  # a mate is all in the line above
            console.print(tactic, style="bold")
    if summary := explanation.summary:
        console.print(f"\nWhat counts most{', before that line is played' if tactic else ''}:")
        console.print("\n".join(f"  {words}" for words in summary))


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
    from uci_engine.review.words import line_words, pawns, score_words, white_view

    if not (comparison := explanation.comparison):
        return
    console.print(f"\n{explanation.move_title}: {explanation.reason}", style="bold")
    if not comparison.is_best:
        for name, line in (("Its line", comparison.played), ("Best line", comparison.best)):
            console.print(
                f"{name} ({score_words(white_view(line))}): {line_words(explanation.board, line.pv)}"
            )
    if changes := explanation.end_changes():
        console.print("At the quiet end of its line, against that of the best, from White's side:")
    for _, label, change in changes[:_SHOWN_CHANGES]:
        console.print(f"  {label}, {pawns(change)}")
