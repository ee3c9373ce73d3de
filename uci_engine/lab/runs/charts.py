"""The plots in a run's report."""

import math
from collections.abc import Mapping, Sequence

from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from uci_engine.lab.runs.tally import Pair
from uci_engine.lab.stats.elo import Estimate
from uci_engine.lab.stats.ladder import LadderFit
from uci_engine.lab.stats.ratings import Rating
from uci_engine.lab.stats.score import Score
from uci_engine.lab.stats.sprt import BOUND
from uci_engine.pages.plots import BLUE, GREEN, GREY, MUTED, RED, figure, inline_svg

_POINTS = 150  # on a line, however long the run
_FAR = 10_000  # Elo; stands for an infinite bound, far outside the picture
_LONGEST_LABEL = 30


def elo_over_games(pairs: Sequence[Pair], name: str) -> Markup:
    score, path = Score(), {}
    stride = max(1, len(pairs) // _POINTS)
    for number, (first, second) in enumerate(pairs, 1):
        score.add_pair(first.points(name), second.points(name))
        if number % stride == 0 or number == len(pairs):
            path[score.games] = score.elo
    return estimate_over_games(path, "Elo", reference=0)


def estimate_over_games(path: Mapping[int, Estimate], label: str, reference: float | None = None) -> Markup:
    games, estimates = list(path), list(path.values())
    with figure() as drawing:
        axes = drawing.subplots()
        lows = [max(estimate.low, -_FAR) for estimate in estimates]
        highs = [min(estimate.high, _FAR) for estimate in estimates]
        axes.fill_between(games, lows, highs, color=BLUE, alpha=0.16, linewidth=0)
        values = [estimate.elo if math.isfinite(estimate.elo) else math.nan for estimate in estimates]
        axes.plot(games, values, color=BLUE, marker="o" if len(games) < 15 else "", markersize=4)
        # The first estimates swing so widely that they would flatten the rest.
        settled = estimates[len(estimates) // 6 :]
        shown = [
            value for each in settled for value in (each.low, each.elo, each.high) if math.isfinite(value)
        ]
        if reference is not None:
            axes.axhline(reference, color=MUTED, linewidth=1)
            shown.append(reference)
        if shown:
            padding = max(10.0, (max(shown) - min(shown)) / 5)
            axes.set_ylim(min(shown) - padding, max(shown) + padding)
        _games_axis(axes, max(games, default=2), label)
        return inline_svg(drawing, f"{label} with its 95% interval, over the games")


def sprt_path(llrs: Sequence[float]) -> Markup:
    with figure() as drawing:
        axes = drawing.subplots()
        axes.plot(range(0, 2 * len(llrs) + 1, 2), [0.0, *llrs], color=BLUE)
        for level, colour, word, side in ((BOUND, GREEN, "pass", "bottom"), (-BOUND, RED, "fail", "top")):
            axes.axhline(level, color=colour, linewidth=1.2, linestyle="--")
            axes.text(0.01, 1.04 * level, word, color=colour, va=side, transform=axes.get_yaxis_transform())
        axes.set_ylim(-1.35 * BOUND, 1.35 * BOUND)
        _games_axis(axes, max(2, 2 * len(llrs)), "Log-likelihood ratio")
        return inline_svg(drawing, "The path of the SPRT between its bounds")


def _games_axis(axes: Axes, games: int, label: str) -> None:
    axes.set(xlabel="Games", ylabel=label, xlim=(0, games * 1.01))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))


def rating_bars(ratings: Sequence[Rating]) -> Markup | None:
    """Each rating with its interval, or None if there are none."""
    rated = [(rating.name, rating.estimate) for rating in ratings if math.isfinite(rating.estimate.elo)]
    if not rated:
        return None
    with figure(height=0.9 + 0.32 * len(rated)) as drawing:
        axes = drawing.subplots()
        values, margins = [each.elo for _, each in rated], [each.margin for _, each in rated]
        axes.errorbar(values, range(len(rated)), xerr=margins, fmt="o", color=BLUE, capsize=3)
        labels = [name if len(name) <= _LONGEST_LABEL else name[:_LONGEST_LABEL] + "…" for name, _ in rated]
        axes.set_yticks(range(len(rated)), labels)
        axes.set(xlabel="Elo", ylim=(len(rated) - 0.5, -0.5))
        return inline_svg(drawing, "Ratings with their 95% intervals")


def scores_by_level(scores: Mapping[int, Score], fit: LadderFit) -> Markup:
    with figure() as drawing:
        axes = drawing.subplots()
        for level, score in scores.items():
            colour = BLUE if level in fit.levels else GREY
            axes.scatter(
                level, score.share, s=25 + 5 * min(score.games, 100), color=colour, zorder=3, alpha=0.85
            )
        axes.axhline(0.5, color=MUTED, linewidth=1)
        if math.isfinite(fit.estimate.margin):
            axes.axvspan(fit.estimate.low, fit.estimate.high, color=BLUE, alpha=0.16, linewidth=0)
            axes.axvline(fit.estimate.elo, color=BLUE, linewidth=1.2)
        axes.set(xlabel="Opponent's level", ylabel="Score", ylim=(-0.1, 1.1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        return inline_svg(drawing, "The score against each level")
