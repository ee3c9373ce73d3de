"""The result.json and report.html of an ablation."""

import math
from collections.abc import Sequence

from markupsafe import Markup

from uci_engine.evaluation.terms import TERMS
from uci_engine.formats.files import write_atomically
from uci_engine.lab.ablation_result import Ablation
from uci_engine.lab.runs.folder import RESULT
from uci_engine.lab.runs.runner import Run
from uci_engine.lab.stats.elo import Estimate
from uci_engine.pages import render
from uci_engine.pages.plots import BLUE, GREY, INK, MUTED, figure, inline_svg


def write_ablation(run: Run, result: Ablation) -> None:
    run.folder.write_json(RESULT, result.as_json() | run.as_json())
    ranking = result.ranking()
    page = render(
        "uci_engine.lab",
        "ablation.html",
        title="What each group of terms is worth",
        result=result,
        ranking=ranking,
        limits=str(run.engines[0].limits),
        notes=[*run.cautions, *result.tally.notes()],
        terms={group: dict.fromkeys(t.label for t in TERMS if t.group == group) for group in result.groups},
        plot=_plot([(group, score.elo) for group, score in ranking], "Elo lost without the group"),
    )
    write_atomically(result.folder / "report.html", page)


def _plot(rows: Sequence[tuple[str, Estimate]], label: str) -> Markup:
    """One row each, from the top. An interval that is clear of zero is blue, and an open end is an arrow."""
    finite = [0.0] + [x for _, row in rows for x in (row.low, row.elo, row.high) if math.isfinite(x)]
    room = max(20.0, 0.12 * (max(finite) - min(finite)))
    left, right = min(finite) - room, max(finite) + room
    with figure(height=0.8 + 0.38 * len(rows)) as drawing:
        axes = drawing.subplots()
        for place, (_, row) in enumerate(rows):
            color = BLUE if row.low > 0 or row.high < 0 else GREY
            low, high = max(row.low, left), min(row.high, right)
            axes.plot([low, high], [place, place], color=color, linewidth=2.5, solid_capstyle="butt")
            axes.plot(low, place, "|" if low == row.low else "<", color=color, markersize=9, clip_on=False)
            axes.plot(high, place, "|" if high == row.high else ">", color=color, markersize=9, clip_on=False)
            if math.isfinite(row.elo):
                axes.plot(row.elo, place, "o", color=BLUE if color == BLUE else MUTED, markersize=7)
        axes.axvline(0, color=INK, linewidth=0.8)
        axes.set_yticks(range(len(rows)), [name for name, _ in rows], color=INK)
        axes.set(xlabel=f"{label}, with 95% intervals", xlim=(left, right), ylim=(len(rows) - 0.5, -0.5))
        axes.grid(False, axis="y")
        return inline_svg(drawing, label)
