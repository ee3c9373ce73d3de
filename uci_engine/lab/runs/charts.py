"""The plots in a run's report."""

import math
from collections.abc import Iterable, Mapping, Sequence

from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from uci_engine.lab.runs.tally import Pair
from uci_engine.lab.stats.elo import Estimate
from uci_engine.lab.stats.ladder import LadderFit
from uci_engine.lab.stats.ratings import Rating
from uci_engine.lab.stats.score import Score
from uci_engine.lab.stats.sprt import BOUND
from uci_engine.pages.plots import BLUE, GREEN, GREY, INK, MUTED, RED, is_narrow, plot, shortened

_POINTS = 150  # on a line, however long the run
_ARROWS = 8  # along a band that has an open end

Span = tuple[float, float]


def elo_over_games(pairs: Sequence[Pair], name: str) -> Markup:
    score, path = Score(), {}
    stride = max(1, len(pairs) // _POINTS)
    for number, (first, second) in enumerate(pairs, 1):
        score.add_pair(first.points(name), second.points(name))
        if number % stride == 0 or number == len(pairs):
            path[score.games] = score.elo
    return estimate_over_games(path, "Elo", reference=0)


def estimate_over_games(path: Mapping[int, Estimate], label: str, reference: float | None = None) -> Markup:
    """The estimate as a line in its band. The last interval, which the verdict gives, stands as a bar."""
    games, estimates = list(path), list(path.values())
    # The first estimates swing so widely that they would flatten the rest.
    span = _span(estimates[len(estimates) // 6 :], reference)

    def draw(drawing: Figure) -> None:
        axes = drawing.subplots()
        lows, highs = zip(*(_ends(each, span) for each in estimates), strict=True)
        axes.fill_between(games, lows, highs, color=BLUE, alpha=0.16, linewidth=0)
        values = [each.elo if math.isfinite(each.elo) else math.nan for each in estimates]
        axes.plot(games, values, color=BLUE, marker="o" if len(games) < 15 else "", markersize=4)
        axes.plot(games, [_only_end(each) for each in estimates], "--", color=BLUE, linewidth=1.2)
        for place in range(len(games) - 1, -1, -math.ceil(len(games) / _ARROWS)):
            each = estimates[place]
            if place == len(games) - 1 or span[0] < _only_end(each) < span[1]:
                _interval(axes, each, games[place], span, upright=True)
        if reference is not None:
            axes.axhline(reference, color=MUTED, linewidth=1)
        axes.set_ylim(*span)
        _games_axis(axes, games[-1], label)

    return plot(f"{label} over the games, ending at {estimates[-1].text(reference is not None)}", draw)


def sprt_path(llrs: Sequence[float]) -> Markup:
    def draw(drawing: Figure) -> None:
        axes = drawing.subplots()
        axes.plot(range(0, 2 * len(llrs) + 1, 2), [0.0, *llrs], color=BLUE)
        for level, colour, word, side in ((BOUND, GREEN, "pass", "bottom"), (-BOUND, RED, "fail", "top")):
            axes.axhline(level, color=colour, linewidth=1.2, linestyle="--")
            axes.text(0.01, 1.04 * level, word, color=colour, va=side, transform=axes.get_yaxis_transform())
        reach = max([1.35 * BOUND, *(1.05 * abs(llr) for llr in llrs)])
        axes.set_ylim(-reach, reach)
        _games_axis(axes, max(2, 2 * len(llrs)), "Log-likelihood ratio")

    return plot("The path of the SPRT between its bounds", draw)


def rating_bars(ratings: Sequence[Rating]) -> Markup | None:
    """Each rating with its interval, or None if there are none."""
    rated = [(rating.name, rating.estimate) for rating in ratings if math.isfinite(rating.estimate.elo)]
    return interval_rows(rated, "Elo") if rated else None


def interval_rows(rows: Sequence[tuple[str, Estimate]], label: str, against_zero: bool = False) -> Markup:
    """One named interval a row, from the top. Against zero, those that are not clear of it are grey."""
    span = _span([estimate for _, estimate in rows], 0 if against_zero else None)

    def draw(drawing: Figure) -> None:
        axes = drawing.subplots()
        for place, (_, estimate) in enumerate(rows):
            _interval(axes, estimate, place, span, MUTED if against_zero and not estimate.is_clear else BLUE)
        if against_zero:
            axes.axvline(0, color=INK, linewidth=0.8, zorder=1)
        axes.set(xlabel=f"{label}, with 95% intervals", xlim=span, ylim=(len(rows) - 0.5, -0.7))
        axes.grid(False, axis="y")
        _name_rows(drawing, axes, [shortened(name) for name, _ in rows])

    return plot(f"{label}, with 95% intervals", draw, height=0.8 + 0.42 * len(rows))


def scores_by_level(scores: Mapping[int, Score], fit: LadderFit) -> Markup:
    rating = fit.estimate
    span = _span([rating, *(Estimate(level, level, level) for level in scores)], None)

    def draw(drawing: Figure) -> None:
        axes = drawing.subplots()
        for level, score in scores.items():
            colour = BLUE if level in fit.levels else GREY
            size = (25 + 5 * min(score.games, 100)) / (2 if is_narrow(drawing) else 1)
            axes.scatter(level, score.share, s=size, color=colour, zorder=3, alpha=0.85)
        axes.axhline(0.5, color=MUTED, linewidth=1)
        axes.axvspan(*_ends(rating, span), color=BLUE, alpha=0.16, linewidth=0)
        _interval(axes, rating, 0.5, span, INK)
        axes.set(xlabel="Opponent's level", ylabel="Score", xlim=span, ylim=(-0.1, 1.1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))

    return plot(f"The score against each level, and the rating: {rating.text(signed=False)}", draw)


def _span(estimates: Iterable[Estimate], reference: float | None) -> Span:
    """An axis that holds every finite value, with more room on a side where an interval is open."""
    values = [value for each in estimates for value in (each.low, each.elo, each.high)]
    shown = [value for value in (*values, reference) if value is not None and math.isfinite(value)] or [0]
    room = max(10.0, (max(shown) - min(shown)) / 8)
    below, above = (max(50.0, 3 * room) if end in values else room for end in (-math.inf, math.inf))
    return min(shown) - below, max(shown) + above


def _ends(estimate: Estimate, span: Span) -> Span:
    """The ends of an interval, with an open one at the edge of the axis."""
    low = estimate.low if math.isfinite(estimate.low) else min(span[0], estimate.high)
    return low, estimate.high if math.isfinite(estimate.high) else max(span[1], low)


def _only_end(estimate: Estimate) -> float:
    """The finite end of an interval that is open at the other; NaN for any other interval."""
    finite = [end for end in (estimate.low, estimate.high) if math.isfinite(end)]
    return finite[0] if len(finite) == 1 else math.nan


def _interval(
    axes: Axes, estimate: Estimate, place: float, span: Span, colour: str = BLUE, upright: bool = False
) -> None:
    """A bar with a dot at the value. An open end is an arrow."""

    def mark(values: Sequence[float], style: str, gid: str | None = None) -> None:
        places = [place] * len(values)
        points = (places, values) if upright else (values, places)
        axes.plot(*points, style, color=colour, markersize=7, clip_on=False, zorder=4, gid=gid)

    ends = _ends(estimate, span)
    mark(ends, "-")
    cap, arrows = ("_", "v^") if upright else ("|", "<>")
    for drawn, end, arrow in zip(ends, (estimate.low, estimate.high), arrows, strict=True):
        if math.isfinite(end):
            mark([drawn], cap)
        else:
            mark([drawn], arrow, gid=f"open-{'above' if end > 0 else 'below'}-{len(axes.lines)}")
    if math.isfinite(estimate.elo):
        mark([estimate.elo], "o")


def _name_rows(drawing: Figure, axes: Axes, names: Sequence[str]) -> None:
    """Beside the rows, or on a phone above them."""
    if not is_narrow(drawing):
        axes.set_yticks(range(len(names)), names, color=INK)
        return
    axes.set_yticks([])
    axes.spines["left"].set_visible(False)
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}
    for place, name in enumerate(names):
        axes.text(0, place - 0.24, name, transform=axes.get_yaxis_transform(), bbox=backing, in_layout=False)


def _games_axis(axes: Axes, games: int, label: str) -> None:
    axes.set(xlabel="Games", ylabel=label, xlim=(0, games * 1.03))
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
