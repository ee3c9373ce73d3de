"""The sequential probability ratio test on pairs of games, with hypotheses in normalised Elo."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from scipy.optimize import brentq

from uci_engine.errors import InputError
from uci_engine.lab.stats.elo import PAIR_SCORES, mean_and_variance, round_games

ERROR_RATE = 0.05  # of each kind
BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)
MAX_ELO = 200  # beyond this the likeliest distribution is no longer well defined

_UNSEEN = 1e-3  # the count given to a kind of pair that has not occurred, which keeps the ratio finite
_T_PER_ELO = math.sqrt(2) * math.log(10) / 800  # a pair's (mean - 1/2) / deviation, at one normalised Elo


@dataclass(frozen=True)
class Sprt:
    """H0 says that the first engine leads by `elo0`, and H1 by `elo1`."""

    elo0: float
    elo1: float

    def __post_init__(self) -> None:
        if not -MAX_ELO <= self.elo0 < self.elo1 <= MAX_ELO:
            raise InputError(f"the SPRT needs ELO0 below ELO1, both within ±{MAX_ELO}, such as 0 10")

    def llr(self, pentanomial: Sequence[int]) -> float:
        """The generalised log-likelihood ratio of H1 to H0."""
        if not any(pentanomial):
            return 0.0
        counts = [count or _UNSEEN for count in pentanomial]
        return _log_likelihood(counts, self.elo1 * _T_PER_ELO) - _log_likelihood(
            counts, self.elo0 * _T_PER_ELO
        )

    def games_to_go(self, llr: float, pairs: int) -> int:
        """About how many more games an open test takes, if the score stays as it is.

        The ratio is taken for a random walk with its drift so far, and this is its mean time to a bound.
        """
        variance = ((self.elo1 - self.elo0) * _T_PER_ELO) ** 2  # of one pair's step
        place, drift = abs(llr), abs(llr) / max(pairs, 1)
        pull = 2 * drift / variance
        if pull < 1e-6:
            return round_games(2 * (BOUND**2 - place**2) / variance)
        chance_of_nearer = math.expm1(-pull * (BOUND + place)) / math.expm1(-pull * 2 * BOUND)
        return round_games(2 * (2 * BOUND * chance_of_nearer - BOUND - place) / drift)

    @staticmethod
    def decision(llr: float) -> Literal["H0", "H1"] | None:
        return "H1" if llr >= BOUND else "H0" if llr <= -BOUND else None


def _log_likelihood(counts: list[float], t: float) -> float:
    """Under the likeliest distribution whose mean lies `t` deviations above one half, less a constant.

    That constraint is not linear. So linearise it at the current guess, solve, and repeat.
    """
    guess = [1.0] * len(counts)
    likelihood = math.inf
    for _ in range(20):
        mean, variance = mean_and_variance(guess)
        slopes = [
            score - 0.5 - t * (variance + (score - mean) ** 2) / (2 * math.sqrt(variance))
            for score in PAIR_SCORES
        ]
        terms = list(zip(counts, slopes, strict=True))
        inside = 1 - 1e-13  # the multiplier must leave every probability positive
        multiplier = brentq(_constraint, -inside / max(slopes), -inside / min(slopes), args=(terms,))
        guess = [count / (1 + multiplier * slope) for count, slope in terms]
        previous = likelihood
        likelihood = -sum(count * math.log1p(multiplier * slope) for count, slope in terms)
        if abs(likelihood - previous) < 1e-5:
            break
    return likelihood


def _constraint(multiplier: float, terms: list[tuple[float, float]]) -> float:
    return sum(count * slope / (1 + multiplier * slope) for count, slope in terms)
