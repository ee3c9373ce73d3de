"""The tables and plots of a comparison."""

import math
import time
from functools import partial
from itertools import cycle
from typing import Any

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from uci_engine.classic.mcts import ODDS_SCALE
from uci_engine.lab.runs.charts import rating_bars
from uci_engine.pages import render
from uci_engine.pages.plots import INK, PALETTE, is_narrow, plot
from uci_engine.study.comparison import MAX_PLIES, SearchComparison
from uci_engine.study.comparison_result import head_to_head, ratings, verdict, workloads

VALUE_LIMIT = 1000  # wins and greater leads are drawn at the edge of the plot


def comparison_page(comparison: SearchComparison[Any], heuristic: str | None) -> str:
    rated = ratings(comparison)
    plots = {}
    if comparison.thoughts:
        plots = {
            "value": plot("The value that each search gives, by move", partial(_values, comparison)),
            "time": plot("The time that each search uses and is allowed", partial(_times, comparison)),
            "depth": plot("The least and the greatest depth of each search", partial(_depths, comparison)),
        }
    return render(
        __package__,
        "comparison.html",
        title="Comparing searches",
        comparison=comparison,
        verdict=verdict(comparison),
        heuristic=heuristic,
        cpu_time=comparison.now is time.process_time,
        workloads=workloads(comparison),
        ratings=rated,
        rating_plots=[bars for group in rated.by_group() if (bars := rating_bars(group))],
        head_to_head=head_to_head(comparison),
        plots=plots,
        max_plies=MAX_PLIES,
        value_limit=VALUE_LIMIT,
        odds_scale=ODDS_SCALE,
    )


def _values(comparison: SearchComparison[Any], drawing: Figure) -> None:
    axes = drawing.subplots()
    for (name, thoughts), style in zip(comparison.thoughts.items(), _styles(comparison), strict=False):
        values = [(-1) ** ply * thought.value for ply, thought in enumerate(thoughts)]
        clipped = [max(-VALUE_LIMIT, min(VALUE_LIMIT, value)) for value in values]
        axes.plot(_moves(comparison, len(values)), clipped, label=name, **style)
    axes.axhline(0, color=INK, linewidth=0.6)
    _label(drawing, axes, f"Value for {comparison.arena.first_player},\nin {comparison.arena.unit}")


def _times(comparison: SearchComparison[Any], drawing: Figure) -> None:
    axes = drawing.subplots()
    for (name, thoughts), style in zip(comparison.thoughts.items(), _styles(comparison), strict=False):
        used = [1000 * thought.seconds for thought in thoughts]
        axes.plot(_moves(comparison, len(used)), used, label=name, **style)
    allowed = [1000 * comparison.allowance(ply) for ply in range(len(comparison.positions))]
    axes.plot(_moves(comparison, len(allowed)), allowed, "--", label="allowed", color=INK, linewidth=1)
    if comparison.first_move_extra > 2 * comparison.seconds:
        axes.set_yscale("log")  # or the long first move would flatten all the others
        axes.yaxis.set_major_formatter("{x:g}")
        axes.minorticks_off()
    else:
        axes.set_ylim(bottom=0)
    _label(drawing, axes, "Milliseconds")


def _label(drawing: Figure, axes: Axes, quantity: str) -> None:
    """Name the axes, and put the legend beside them, or on a phone below."""
    axes.set(xlabel="Move", ylabel=quantity)
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
    names = axes.get_legend_handles_labels()[1]
    if is_narrow(drawing):
        columns = 2 if max(map(len, names)) <= 16 else 1
        drawing.legend(loc="outside lower center", ncols=columns)
        drawing.set_figheight(2.8 + 0.22 * math.ceil(len(names) / columns))
    else:
        drawing.legend(loc="outside right upper")
        drawing.set_figheight(max(3.2, 0.3 + 0.22 * len(names)))


def _depths(comparison: SearchComparison[Any], drawing: Figure) -> None:
    count = len(comparison.thoughts)
    columns = 1 if is_narrow(drawing) else 2 if count == 4 else min(count, 3)
    rows = math.ceil(count / columns)
    drawing.set_figheight(0.5 + rows * (1.3 if is_narrow(drawing) else 1.8))
    grid = list(drawing.subplots(rows, columns, sharey=True, squeeze=False).flat)
    for (name, thoughts), color, axes in zip(
        comparison.thoughts.items(), _colors(comparison), grid, strict=False
    ):
        moves = _moves(comparison, len(thoughts))
        least = [thought.least_depth for thought in thoughts]
        greatest = [thought.greatest_depth for thought in thoughts]
        axes.fill_between(moves, least, greatest, step="mid", color=color, alpha=0.18, linewidth=0)
        axes.step(moves, greatest, where="mid", color=color, linewidth=1.5)
        axes.step(moves, least, where="mid", color=color, linewidth=1, linestyle="--")
        axes.set_title(name, loc="left", fontsize=10)
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    grid[0].set_ylim(bottom=0)
    for unused in grid[count:]:
        unused.set_visible(False)
    drawing.supxlabel("Move", fontsize=10)
    drawing.supylabel("Plies", fontsize=10)


def _moves(comparison: SearchComparison[Any], plies: int) -> list[float]:
    return [comparison.arena.first_move + ply / 2 for ply in range(plies)]


def _styles(comparison: SearchComparison[Any]) -> list[dict[str, Any]]:
    """Searches often agree exactly, so each has a hollow marker of its own that others show through."""
    return [
        {"color": color, "marker": marker, "markersize": 5, "fillstyle": "none", "linewidth": 1.1}
        for color, marker in zip(_colors(comparison), cycle("osx+^d"), strict=False)
    ]


def _colors(comparison: SearchComparison[Any]) -> list[Any]:
    count = len(comparison.contenders)
    return list(PALETTE) if count <= len(PALETTE) else [colormaps["tab20"](index) for index in range(count)]
