"""The Elo difference between two engines, from pairs of games on one opening."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from scipy.optimize import brentq, minimize_scalar

Z95 = 1.959963984540054
PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)  # LL, LD, DD or WL, WD, WW

# The normal approximation needs this many pairs, and this many that differ from the commonest kind.
_LEAST_PAIRS, _LEAST_UNUSUAL = 10, 5
_MOST_SKEW = 2.0  # Elo by which ± may misplace the ends of an interval


def elo_from_score(score: float) -> float:
    """Logistic Elo; infinite at 0 and 1."""
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


@dataclass(frozen=True)
class Estimate:
    """A value in Elo with its 95% interval. Any of them may be infinite."""

    elo: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    def __neg__(self) -> "Estimate":
        return Estimate(-self.elo, -self.high, -self.low)

    @property
    def is_clear(self) -> bool:
        """Whether zero lies outside the interval."""
        return self.low > 0 or self.high < 0

    @property
    def is_lopsided(self) -> bool:
        """Whether ± would misplace the ends, or seem to put zero on the wrong side of one."""
        if not math.isfinite(self.margin) or abs(self.high - self.margin - self.elo) > _MOST_SKEW:
            return True
        return self.is_clear != (abs(round(self.elo)) > float(_rounded_margin(self.margin)))

    def parts(self, signed: bool = True) -> tuple[str, str]:
        """The value and its interval, as `+56` and `± 28`, or `+280` and `(-57 to +776)`."""
        sign = "+" if signed else ""
        if not math.isfinite(self.margin):
            if math.isfinite(self.low):
                return f"above {math.floor(self.low):{sign}}", ""
            return f"below {math.ceil(self.high):{sign}}" if math.isfinite(self.high) else "unknown", ""
        value = f"{round(self.elo):{sign}}"
        if self.is_lopsided:
            return value, f"({_rounded_end(self.low):{sign}} to {_rounded_end(self.high):{sign}})"
        return value, f"± {_rounded_margin(self.margin)}"

    def text(self, signed: bool = True) -> str:
        return " ".join(self.parts(signed)).strip()

    def __str__(self) -> str:
        return self.text()

    def as_json(self) -> dict[str, float | None]:
        values = {"elo": self.elo, "elo_low": self.low, "elo_high": self.high}
        return {key: round(value, 2) if math.isfinite(value) else None for key, value in values.items()}


UNKNOWN = Estimate(math.nan, -math.inf, math.inf)


def _rounded_margin(margin: float) -> str:
    return f"{margin:.0f}" if margin >= 1 else f"{max(margin, 0.1):.1f}"


def _rounded_end(end: float) -> float:
    """Never rounded to zero, so that it shows on which side of zero it lies."""
    return round(end) or (end and math.copysign(max(round(abs(end), 1), 0.1), end)) or 0


def mean_and_variance(weights: Sequence[float]) -> tuple[float, float]:
    """Of one pair's score, given how often each of the five kinds occurs."""
    total = sum(weights)
    mean = sum(weight * score for weight, score in zip(weights, PAIR_SCORES, strict=True)) / total
    squares = sum(weight * (score - mean) ** 2 for weight, score in zip(weights, PAIR_SCORES, strict=True))
    return mean, squares / total


def estimate(pentanomial: Sequence[int]) -> Estimate:
    """The first engine's Elo over the second, from the counts of LL, LD, DD or WL, WD and WW pairs."""
    pairs = sum(pentanomial)
    if not pairs:
        return UNKNOWN
    mean, variance = mean_and_variance(pentanomial)
    spread = Z95 * math.sqrt(variance / pairs)
    low, high = mean - spread, mean + spread
    if pairs < _LEAST_PAIRS or pairs - max(pentanomial) < _LEAST_UNUSUAL or low <= 0 or high >= 1:
        low, high = (_likelihood_bound(pentanomial, mean, end) for end in (0.0, 1.0))
    return Estimate(elo_from_score(mean), elo_from_score(low), elo_from_score(high))


def _likelihood_bound(pentanomial: Sequence[int], mean: float, end: float) -> float:
    """The score towards `end` that a likelihood-ratio test just rejects.

    It allows for kinds of pair not yet seen, so that a run of wins or draws still has an honest interval.
    """
    seen = [(count, score) for count, score in zip(pentanomial, PAIR_SCORES, strict=True) if count]

    def excess(supposed: float) -> float:
        # The dual of finding the likeliest distribution with the supposed mean.
        def loss(share: float) -> float:
            tilt = share / (supposed - end)
            return -sum(count * math.log1p(tilt * (score - supposed)) for count, score in seen)

        best = minimize_scalar(loss, bounds=(0, 1), method="bounded", options={"xatol": 1e-9})
        return -2 * float(best.fun) - Z95**2

    return (
        end if mean == end else float(brentq(excess, mean + (end - mean) * 1e-9, end + (mean - end) * 1e-9))
    )


def games_to_decide(pentanomial: Sequence[int]) -> int | None:
    """About how many more games would put zero outside the interval, if the score stayed as it is."""
    pairs = sum(pentanomial)
    if not pairs:
        return None
    mean, _ = mean_and_variance(pentanomial)
    if mean == 0.5:
        return None
    # One imagined pair of each kind keeps a short run from claiming to have no variance.
    _, variance = mean_and_variance([count + 1 for count in pentanomial])
    return round_games(max(2 * (variance * (Z95 / (mean - 0.5)) ** 2 - pairs), pairs / 5))


def round_games(games: float) -> int:
    """Up to two significant digits, and to at least 10."""
    step = max(10, 10 ** (int(math.log10(max(games, 1))) - 1))
    return int(math.ceil(max(games, 1) / step) * step)
