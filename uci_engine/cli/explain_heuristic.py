"""`uci-engine explain --heuristic`."""

from pathlib import Path

import chess
from rich import box
from rich.padding import Padding
from rich.table import Table

from uci_engine.cli.board_view import plain_console, print_board
from uci_engine.cli.progress import printable
from uci_engine.cli.search_options import page_afterwards, print_json
from uci_engine.formats.outputs import check_outputs
from uci_engine.heuristics.loading import heuristic_path
from uci_engine.review.heuristic_explanation import HeuristicExplanation, explain_heuristic
from uci_engine.review.words import pawns
from uci_engine.search.limits import Limits

HEURISTIC_NODES = 100_000  # one that is called as Python takes some seconds over these


def show_heuristic(
    file: str, board: chess.Board, move: chess.Move | None, limits: Limits, as_json: bool, html: Path | None
) -> None:
    check_outputs([html] if html else [], [heuristic_path(file)])
    explanation = explain_heuristic(file, board, limits, move)
    with page_afterwards(html, explanation.page):
        if as_json:
            print_json(explanation.as_json())
        else:
            _print_text(explanation)


def _print_text(explanation: HeuristicExplanation) -> None:
    console = plain_console()
    print_board(console, explanation.board, explanation.board.turn)
    console.print(printable(f"\n{explanation.status}, as {explanation.file} sees it."), style="bold")
    for title, moves in explanation.lines:
        console.print(f"{title}: {moves}")

    table = Table(box=box.SIMPLE, show_footer=True, show_edge=False, pad_edge=False)
    table.add_column("Weight", "Evaluation as it stands")
    table.add_column("Value x count", justify="right")
    table.add_column("Share", pawns(explanation.evaluation), justify="right")
    for share in explanation.shares:
        table.add_row(printable(share.name), share.working, pawns(share.centipawns))
        for entry in share.entries:
            name = Padding.indent(printable(entry.name), 2)
            table.add_row(name, entry.working, pawns(entry.centipawns), style="dim")
    console.print("\nEach weight's share, in pawns from White's side:")
    console.print(table, soft_wrap=False)
    console.print(printable("\n".join(explanation.notes)))

    if explanation.changes:
        console.print("\nAt the end of the move's line, against that of the best:")
    for key, change in explanation.changes:
        console.print(printable(f"  {key}, {pawns(change)}"))
