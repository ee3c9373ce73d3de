"""The tables and plots of a comparison."""

import time
from itertools import cycle, groupby
from statistics import mean
from typing import Any, NamedTuple

from markupsafe import Markup
from matplotlib import colormaps
from matplotlib.ticker import MaxNLocator

from uci_engine.lab.runs.charts import rating_bars
from uci_engine.lab.stats.ratings import RatingList, fit_ratings
from uci_engine.lab.stats.score import Score
from uci_engine.pages import render
from uci_engine.pages.plots import INK, PALETTE, figure, inline_svg
from uci_engine.study.comparison import MAX_PLIES, SearchComparison

VALUE_LIMIT = 1000  # wins and greater leads are drawn at the edge of the plot


class Workload(NamedTuple):
    """Means over the positions of the sample game."""

    name: str
    time_share: float
    nodes: float
    least_depth: float
    greatest_depth: float


def workloads(comparison: SearchComparison[Any]) -> list[Workload]:
    return [
        Workload(
            name,
            mean(thought.seconds / comparison.allowance(ply) for ply, thought in enumerate(thoughts)),
            mean(thought.nodes for thought in thoughts),
            mean(thought.least_depth for thought in thoughts),
            mean(thought.greatest_depth for thought in thoughts),
        )
        for name, thoughts in comparison.thoughts.items()
    ]


def ratings(comparison: SearchComparison[Any]) -> RatingList:
    return fit_ratings(
        {(one, other): score for (one, other), score in comparison.scores.items() if one < other}
    )


def head_to_head(comparison: SearchComparison[Any]) -> list[tuple[str, str, Score]]:
    """Each pairing once, from the side of the higher rated."""
    order = [player.name for player in ratings(comparison).players]
    return [
        (name, opponent, comparison.scores[name, opponent])
        for place, name in enumerate(order)
        for opponent in order[place + 1 :]
        if (name, opponent) in comparison.scores
    ]


def comparison_page(comparison: SearchComparison[Any], heuristic: str | None) -> str:
    rated = ratings(comparison)
    plots = {}
    if comparison.thoughts:
        plots = {"value": _values(comparison), "time": _times(comparison), "depth": _depths(comparison)}
    groups = groupby(rated.players, key=lambda player: player.group)
    return render(
        __package__,
        "comparison.html",
        title="Comparing searches",
        comparison=comparison,
        heuristic=heuristic,
        cpu_time=comparison.now is time.process_time,
        workloads=workloads(comparison),
        ratings=rated,
        rating_plots=[plot for _, players in groups if (plot := rating_bars(list(players)))],
        head_to_head=head_to_head(comparison),
        plots=plots,
        max_plies=MAX_PLIES,
        value_limit=VALUE_LIMIT,
    )


def _values(comparison: SearchComparison[Any]) -> Markup:
    with figure(height=3.4) as drawing:
        axes = drawing.subplots()
        for (name, thoughts), style in zip(comparison.thoughts.items(), _styles(comparison), strict=False):
            values = [(-1) ** ply * thought.value for ply, thought in enumerate(thoughts)]
            clipped = [max(-VALUE_LIMIT, min(VALUE_LIMIT, value)) for value in values]
            axes.plot(_moves(comparison, len(values)), clipped, label=name, **style)
        axes.axhline(0, color=INK, linewidth=0.6)
        axes.set(xlabel="Move", ylabel=f"Value for {comparison.arena.first_player}")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        drawing.legend(loc="outside right upper")
        return inline_svg(drawing, "The value that each search gives, by move")


def _times(comparison: SearchComparison[Any]) -> Markup:
    with figure(height=3.0) as drawing:
        axes = drawing.subplots()
        for (name, thoughts), style in zip(comparison.thoughts.items(), _styles(comparison), strict=False):
            used = [1000 * thought.seconds for thought in thoughts]
            axes.plot(_moves(comparison, len(used)), used, label=name, **style)
        allowed = [1000 * comparison.allowance(ply) for ply in range(len(comparison.positions))]
        axes.plot(_moves(comparison, len(allowed)), allowed, "--", label="allowed", color=INK, linewidth=1)
        axes.set(xlabel="Move", ylabel="Milliseconds")
        if comparison.first_move_extra > 2 * comparison.seconds:
            axes.set_yscale("log")  # or the long first move would flatten all the others
            axes.yaxis.set_major_formatter("{x:g}")
            axes.minorticks_off()
        else:
            axes.set_ylim(bottom=0)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        drawing.legend(loc="outside right upper")
        return inline_svg(drawing, "The time that each search uses and is allowed, by move")


def _depths(comparison: SearchComparison[Any]) -> Markup:
    count = len(comparison.thoughts)
    columns = 2 if count == 4 else min(count, 3)
    rows = -(-count // columns)
    with figure(height=0.5 + 1.8 * rows) as drawing:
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
            axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        grid[0].set_ylim(bottom=0)
        for unused in grid[count:]:
            unused.set_visible(False)
        drawing.supxlabel("Move", fontsize=10)
        drawing.supylabel("Plies", fontsize=10)
        return inline_svg(drawing, "The least and the greatest depth of each search, by move")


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
