"""The fit of a heuristic: measure the slopes of its weights, regress, and check on its real scores."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.sparse import csr_array
from scipy.special import expit

from uci_engine.errors import InputError
from uci_engine.heuristics.loading import HeuristicError
from uci_engine.lab.heuristic_tuning.regression import USUAL_SPREAD, Evidence, Regression, effects, estimate
from uci_engine.lab.heuristic_tuning.scale import find_anchor, material_leads
from uci_engine.lab.heuristic_tuning.slopes import (
    Floats,
    Probe,
    Scorer,
    Values,
    measure_slopes,
    typical,
)
from uci_engine.lab.training.samples import Samples
from uci_engine.lab.training.stock_games import boards_of
from uci_engine.lab.training.tune_settings import TuneSettings
from uci_engine.lab.training.tuner import look_ahead_targets, split_by_game

LEAST_GAMES = 5  # a weight that counts in fewer is left as it is
MAX_ROUNDS = 4  # of measuring slopes, which change with the weights unless the heuristic is linear
STRIDES = (1, 0.5, 0.25, 0.1)  # parts of the way to an estimate, tried in turn
FORESEEN = 4  # centipawns between the real scores and those that the slopes foretold
COARSEST = 40  # centipawns; a whole number whose unit is worth more gets decimals
FINEST = 3  # centipawns that the last decimal is worth, at most


@dataclass(frozen=True)
class Fit:
    values: dict[str, float]  # of every weight that was probed
    margins: dict[str, float]  # 95%, of those that were fitted
    units: dict[str, float]  # centipawns that a unit of each of those is worth where it counts
    partners: dict[str, str]  # a weight that can stand in for this one
    games_seen: dict[str, int]  # in how many games each weight made a difference
    pawn: str | None  # the weight that holds the scale
    loss_before: float  # mean squared errors in points, on the held-out games
    loss_after: float


def rounds_for(found: Sequence[Probe], settings: TuneSettings) -> int:
    return 1 if all(probe.is_linear for probe in found) else min(MAX_ROUNDS, settings.epochs)


class HeuristicFitter:
    def __init__(self, score: Scorer, samples: Samples, positions: int, settings: TuneSettings) -> None:
        """Takes `positions` of the samples, spread evenly over the games."""
        chosen = np.unique(np.linspace(0, len(samples) - 1, min(positions, len(samples))).astype(int))
        self._targets = look_ahead_targets(samples, USUAL_SPREAD, settings.horizon)[chosen]
        self._games, self._boards = samples["game"][chosen], boards_of(samples[chosen])
        self._leads = material_leads(self._boards)
        self._score, self._settings = score, settings
        training, self._held_out = split_by_game(
            self._games, settings.holdout, np.random.default_rng(settings.seed)
        )
        self._training = np.sort(training)

    def fit(self, start: Values, found: Sequence[Probe], advance: Callable[[int], None]) -> Fit:
        """`advance` hears how many more slopes have been measured."""
        probe_of = {name: probe for probe in found if not probe.error for name in probe.names}
        values = {name: start[name] for probe in found for name in probe.names}
        (first_scores,) = (scores,) = self._score(self._boards, [{}])

        def slopes_of(names: Sequence[str]) -> csr_array:
            steps = {name: probe_of[name].step for name in names}
            return measure_slopes(self._score, self._boards, scores, values, steps, advance)

        slopes = slopes_of(list(probe_of))
        games_seen = dict(zip(probe_of, self._games_seen(slopes), strict=True))
        names = [name for name in probe_of if games_seen[name] >= LEAST_GAMES]
        if not names:
            raise InputError(
                f"none of the weights changes a score in {LEAST_GAMES} games or more; "
                "does evaluate() use WEIGHTS, and is there enough data?"
            )
        slopes = slopes[:, [column for column, name in enumerate(probe_of) if name in names]]
        families = np.unique([probe_of[name].label for name in names], return_inverse=True)[1]
        origin = np.array([start[name] for name in names], float)

        for number in range(min(MAX_ROUNDS, self._settings.epochs)):
            slopes = slopes_of(names) if number else slopes
            current, units = np.array([values[name] for name in names], float), effects(slopes)
            at_origin = scores - slopes @ (current - origin)
            anchor = find_anchor(self._leads, at_origin, slopes, origin)
            rows = self._training
            evidence = Evidence(origin, at_origin[rows], slopes[rows], self._targets[rows], self._games[rows])
            best = estimate(
                evidence, families, anchor, self._settings.regularisation / TuneSettings.regularisation
            )
            if not best.spread > 0:
                raise InputError(
                    "the side that the heuristic prefers tends to lose; run check-heuristic on it"
                )
            for stride in STRIDES:
                aim = current + stride * (origin + best.changes - current)
                trial = values | {
                    name: _rounded(value, start[name], unit, probe_of[name].takes_fractions)
                    for name, value, unit in zip(names, aim.tolist(), units.tolist(), strict=True)
                }
                real = self._scores_if_better(trial, scores)
                if real is not None:
                    break
            if real is None:
                break
            foretold = scores + slopes @ (np.array([trial[name] for name in names]) - current)
            values, scores = trial, real
            if typical(real - foretold) <= FORESEEN and stride == 1:
                break

        return Fit(
            values,
            dict(zip(names, (1.96 * np.sqrt(abs(np.diag(best.covariance)))).tolist(), strict=True)),
            dict(zip(names, units.tolist(), strict=True)),
            _partners(names, best),
            games_seen,
            names[anchor.column] if anchor and anchor.column is not None else None,
            self._loss(first_scores, self._held_out),
            self._loss(scores, self._held_out),
        )

    def _games_seen(self, slopes: csr_array) -> list[int]:
        rows = self._training
        in_game = csr_array((np.ones(len(rows)), (self._games[rows], np.arange(len(rows)))))
        return [int(count) for count in ((in_game @ abs(slopes[rows])) > 0).sum(axis=0)]

    def _scores_if_better(self, trial: Values, scores: Floats) -> Floats | None:
        try:
            (real,) = self._score(self._boards, [trial])
        except HeuristicError:  # such as a divisor that has become zero
            return None
        # A change of scale alone, or rounding, may cost a trifle.
        return (
            real if self._loss(real, self._training) <= 1.002 * self._loss(scores, self._training) else None
        )

    def _loss(self, scores: Floats, rows: np.ndarray) -> float:
        """At the spread that suits these scores best, so that their scale does not count."""

        def loss(log_spread: float) -> float:
            return float(np.mean((expit(scores[rows] / math.exp(log_spread)) - self._targets[rows]) ** 2))

        middle = math.log(max(float(np.std(scores)), 1e-9))
        return float(minimize_scalar(loss, bounds=(middle - 3, middle + 5)).fun)


def _rounded(value: float, start: float, unit: float, takes_fractions: bool) -> float:
    """No more digits than matter, and a whole number stays one if it can."""
    if isinstance(start, int) and (unit <= COARSEST or not takes_fractions):
        return round(value)
    decimals = max(math.ceil(math.log10(max(unit, FINEST) / FINEST)), 1)
    return start if round(value, decimals) == round(start, decimals) else round(value, decimals) + 0.0


def _partners(names: Sequence[str], best: Regression) -> dict[str, str]:
    deviations = np.sqrt(abs(np.diag(best.covariance))) + 1e-12
    likeness = abs(best.covariance) / np.outer(deviations, deviations)
    np.fill_diagonal(likeness, 0)
    return {name: names[row.argmax()] for name, row in zip(names, likeness, strict=True) if row.max() > 0.9}
