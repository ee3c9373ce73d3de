"""Finding the level of a ladder of opponents at which an engine scores 50%.

The labels of the levels are only roughly Elo: 100 points of label may be worth more or less in play. So the
steepness is fitted along with the rating, and only the levels near the answer are used.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from uci_engine.lab.stats.elo import UNKNOWN, Z95, Estimate
from uci_engine.lab.stats.score import Score

NEAR = 250  # levels this close to the rating carry the fit
_STRADDLE = 50  # opponents alternate this far above and below it, which shows the steepness
_BEYOND = 800  # how far past the ends of the ladder a rating is looked for
_GRID_STEP = 8

# A level of Stockfish is mainly a search depth, which about 90 points of label share. So a level lies off
# the fitted line by a standard deviation of about this much, and more games do not shrink that.
_UNEVENNESS = 25

# Elo in play for each point of label: log-normal about 1, within a factor of 1.5 at 95%.
_DEVIATIONS = np.linspace(-3, 3, 11)[:, None]
_STEEPNESS = np.exp(0.2 * _DEVIATIONS)


@dataclass(frozen=True)
class LadderFit:
    """The estimate is infinite where it lies beyond the ladder."""

    estimate: Estimate
    levels: list[int]  # those that the fit rests on


def next_level(ladder: Sequence[int], scores: Mapping[int, Score], pair: int) -> int:
    """The level that tells most about the rating, given the scores so far."""
    centre = _near_fit(ladder, scores).estimate.elo if scores else (ladder[0] + ladder[-1]) / 2
    target = centre + (_STRADDLE if pair % 2 else -_STRADDLE)
    return min(ladder, key=lambda level: abs(level - target))


def fit_ladder(ladder: Sequence[int], scores: Mapping[int, Score]) -> LadderFit:
    if not scores:
        return LadderFit(UNKNOWN, [])
    fit = _near_fit(ladder, scores)
    elo, bottom, top = fit.estimate.elo, ladder[0], ladder[-1]
    shares = {score.share for score in scores.values()}
    above, below = elo > top or shares == {1.0}, elo < bottom or shares == {0.0}
    if not above and not below:
        return LadderFit(_widened(fit.estimate), fit.levels)
    # Here quantiles would depend on how far the grid reaches, so the bound is where the likelihood falls off.
    density = _density(ladder, scores)
    likely = _grid(bottom, top)[density >= density.max() * math.exp(-(Z95**2) / 2)]
    if above:
        return LadderFit(Estimate(math.inf, min(float(likely[0]), top), math.inf), sorted(scores))
    return LadderFit(Estimate(-math.inf, -math.inf, max(float(likely[-1]), bottom)), sorted(scores))


def _widened(estimate: Estimate) -> Estimate:
    """With the unevenness of the levels added to the luck of the games."""
    below, above = (
        math.hypot(end - estimate.elo, Z95 * _UNEVENNESS) for end in (estimate.low, estimate.high)
    )
    return Estimate(estimate.elo, estimate.elo - below, estimate.elo + above)


def _near_fit(ladder: Sequence[int], scores: Mapping[int, Score]) -> LadderFit:
    overall = _posterior(ladder, scores)
    rough, reach = overall.elo, max(NEAR, 2 * overall.margin)  # a vague rating may be near any level
    by_distance = sorted(scores, key=lambda level: abs(level - rough))
    near = {level for level in scores if abs(level - rough) <= reach}
    # The nearest level on each side is kept however far it is, since together they fence the answer in.
    near.update([level for level in by_distance if level <= rough][:1])
    near.update([level for level in by_distance if level > rough][:1])
    # A short run, or a lucky one, may have few games nearby; the fit rests on at least half of them all.
    half = sum(score.games for score in scores.values()) / 2
    for level in by_distance:
        if sum(scores[kept].games for kept in near) < half:
            near.add(level)
    return LadderFit(_posterior(ladder, {level: scores[level] for level in near}), sorted(near))


def _posterior(ladder: Sequence[int], scores: Mapping[int, Score]) -> Estimate:
    """The median and the central 95% of the rating."""
    density = _density(ladder, scores)
    cumulative = (np.cumsum(density) - density / 2) / density.sum()
    median, low, high = np.interp([0.5, 0.025, 0.975], cumulative, _grid(ladder[0], ladder[-1]))
    return Estimate(float(median), float(low), float(high))


def _density(ladder: Sequence[int], scores: Mapping[int, Score]) -> NDArray[np.float64]:
    """How well each rating of the grid explains the scores, with the steepness summed out."""
    log_density = np.tile(-(_DEVIATIONS**2) / 2, len(_grid(ladder[0], ladder[-1])))
    for level, score in scores.items():
        log_win, log_loss = _log_chances(ladder[0], ladder[-1], level)
        log_density += score.points * log_win + (score.games - score.points) * log_loss
    # A flat prior on the rating would favour a flat ladder, which leaves more ratings possible.
    return np.asarray((np.exp(log_density - log_density.max()) * _STEEPNESS).sum(axis=0))


def _grid(bottom: int, top: int) -> NDArray[np.float64]:
    return np.arange(bottom - _BEYOND, top + _BEYOND + 1, _GRID_STEP, dtype=np.float64)


@lru_cache(maxsize=128)
def _log_chances(bottom: int, top: int, level: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Of a win and of a loss against a level, for each steepness and rating. A draw is half of each."""
    lead = _STEEPNESS * (_grid(bottom, top) - level) * (math.log(10) / 400)
    return -np.logaddexp(0, -lead), -np.logaddexp(0, lead)
