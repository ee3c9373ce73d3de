"""The second half of `check-heuristic`: what to add next, and the positions that show it."""

import textwrap

from rich.console import Console

from uci_engine.cli.board_view import print_board
from uci_engine.review.factors import entry_words, group_label
from uci_engine.review.words import line_words, pawns, side_name, white_view
from uci_engine.study.misjudgements import PIECE_VALUES, Lesson, Misjudgement

SHOWN_PLIES, SHOWN_ENTRIES = 6, 3
# For each group of our terms, the simplest thing that does some of its work.
FIRST_STEPS = {
    PIECE_VALUES: "`uci-engine tune` fits them, if they are in WEIGHTS. Two bishops deserve a bonus.",
    "squares": "Reward knights near the centre, and a king that hides early and comes out in the ending.",
    "mobility": "Count the squares that each piece attacks, with a weight for each kind of piece.",
    "pawns": "Reward pawns that stand abreast or defend each other; charge for isolated and doubled ones.",
    "passed_pawns": "Reward a pawn with no enemy pawn ahead on its file or those beside it, steeply by rank.",
    "pieces": "Reward a rook on a file without pawns, and a knight that no pawn can drive off.",
    "king_safety": "Count the attacks on the squares around each king, and the pawns in front of it.",
    "threats": "Charge for a piece that is attacked and undefended, or attacked by a cheaper one.",
    "space": "Count the central squares that each side attacks.",
    "tempo": "Add a few centipawns for the side to move.",
    "scaling": "Shrink a lead that seldom wins: a minor piece ahead with no pawns, or opposite bishops.",
    "mating": "Against a lone king, reward driving it to the edge and bringing your own king close.",
}


def print_lessons(console: Console, lessons: list[Lesson], typical_gap: float, positions: int) -> None:
    console.print("\nWhat to add next", style="bold")
    console.print(
        f"In {positions:,} quiet positions it differs from Karsinta's search by "
        f"{typical_gap / 100:.2f} pawns on average."
    )
    if not lessons:
        console.print("No one group of Karsinta's terms accounts for that.")
        return
    console.print("These of Karsinta's own terms explain the largest parts of that gap:")
    for lesson in lessons:
        console.print(f"{lesson.share:>6.0%}  {_label(lesson.group).capitalize()}", style="bold")
        about = [FIRST_STEPS[lesson.group]] if lesson.group in FIRST_STEPS else []
        if lesson.terms:
            about.append(f"Karsinta's terms for it: {'; '.join(term.label for term in lesson.terms)}.")
        console.print(textwrap.indent(textwrap.fill(" ".join(about), min(console.width, 100) - 8), " " * 8))


def _label(group: str) -> str:
    return "piece values" if group == PIECE_VALUES else group_label(group)


def print_misjudgements(console: Console, cases: list[Misjudgement]) -> None:
    if cases:
        console.print("\nThe positions that it misjudges most, in pawns from White's side", style="bold")
    for case in cases:
        console.print(f"\n{side_name(case.board.turn)} to move: {case.board.fen()}")
        print_board(console, case.board, True)
        console.print(f"  The heuristic  {pawns(case.score)}")
        moves = line_words(case.board, case.line.pv[:SHOWN_PLIES])
        console.print(f"  Deep search    {pawns(white_view(case.line))}  (depth {case.line.depth}: {moves})")
        console.print(f"  Accounted for  by {_label(case.group)}")
        for entry in case.entries[: 0 if case.group == PIECE_VALUES else SHOWN_ENTRIES]:
            owner = "" if entry.color is None else f"{side_name(entry.color)}: "
            console.print(f"                   {owner}{entry_words(entry)}")
    console.print()
