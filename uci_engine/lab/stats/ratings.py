"""A maximum-likelihood rating list. A draw counts as half a win."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse.csgraph import connected_components
from scipy.special import expit

from uci_engine.errors import InputError
from uci_engine.lab.stats.elo import UNKNOWN, Z95, Estimate
from uci_engine.lab.stats.score import Score
from uci_engine.lab.stats.wording import listed

MAX_PLAYERS = 3000  # the fit holds several tables of players by players
_ELO_PER_LOGIT = 400 / math.log(10)
_DECISIVE_GAMES_ASSUMED = 4  # so that a few draws cannot claim a narrow interval

Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class Rating:
    """Ratings compare only within a group. A player alone in a group has no number."""

    name: str
    estimate: Estimate
    group: int
    games: int
    points: float
    is_anchor: bool = False

    def parts(self) -> tuple[str, str]:
        """The rating and its interval, as text."""
        if not math.isfinite(self.estimate.elo):
            return "no rating", ""
        value, interval = self.estimate.parts(signed=False)
        return value, "(anchor)" if self.is_anchor else interval

    @property
    def text(self) -> str:
        return " ".join(self.parts()).strip()

    def as_json(self) -> dict[str, Any]:
        counts = {"games": self.games, "points": self.points, "group": self.group}
        return {"name": self.name, **self.estimate.as_json(), **counts}


@dataclass(frozen=True)
class RatingList:
    players: list[Rating]  # best first
    notes: list[str]

    def __getitem__(self, name: str) -> Rating:
        return {player.name: player for player in self.players}[name]

    @property
    def groups(self) -> int:
        return len({player.group for player in self.players})

    def by_group(self) -> list[list[Rating]]:
        return [list(group) for _, group in itertools.groupby(self.players, lambda player: player.group)]


def fit_ratings(
    scores: Mapping[tuple[str, str], Score], anchor: tuple[str, float] | None = None
) -> RatingList:
    """Rate the players from each one's score against another. Give each game once, from either side.

    Ratings average 0 and intervals are against that average, unless an anchor fixes one player's rating.
    """
    names = sorted({name for pairing in scores for name in pairing})
    if len(names) > MAX_PLAYERS:
        raise InputError(f"there are {len(names):,} players, and at most {MAX_PLAYERS:,} can be rated")
    index = {name: number for number, name in enumerate(names)}
    if anchor and anchor[0] not in index:
        raise InputError(f"the anchor {anchor[0]!r} is not among the players: {listed(names)}")
    points, draws = np.zeros((2, len(names), len(names)))
    for (name, opponent), score in scores.items():
        own, other = index[name], index[opponent]
        points[own, other] += score.points
        points[other, own] += score.games - score.points
        draws[[own, other], [other, own]] += score.draws
    games, totals = (points + points.T).sum(axis=1), points.sum(axis=1)

    players = []
    for group, members in enumerate(_groups(points), 1):
        member_names = [names[member] for member in members]
        fixed = member_names.index(anchor[0]) if anchor and anchor[0] in member_names else None
        block = np.ix_(members, members)
        estimates = _fit(points[block], draws[block], fixed, anchor[1] if anchor and fixed is not None else 0)
        rated = [
            Rating(
                names[member], estimate, group, round(games[member]), float(totals[member]), place == fixed
            )
            for place, (member, estimate) in enumerate(zip(members, estimates, strict=True))
        ]
        players += sorted(rated, key=lambda rating: -rating.estimate.elo)
    return RatingList(players, _notes(players, points, names))


def _groups(points: Matrix) -> list[list[int]]:
    """The sets of players whose differences are finite. A set comes before any that it always beat."""
    if not len(points):
        return []
    count, labels = connected_components(points > 0, connection="strong")
    beat = np.zeros((count, count), dtype=bool)
    winners, losers = np.nonzero(points)
    beat[labels[winners], labels[losers]] = True
    np.fill_diagonal(beat, False)
    sizes, beaten_by = np.bincount(labels), beat.sum(axis=0)
    order = []
    for _ in range(count):
        leader = int(np.argmax(np.where(beaten_by == 0, sizes, 0)))
        order.append([int(member) for member in np.flatnonzero(labels == leader)])
        beaten_by -= beat[leader]
        beaten_by[leader] = -1
    return order


def _fit(points: Matrix, draws: Matrix, fixed: int | None, origin: float) -> list[Estimate]:
    size = len(points)
    if size == 1:
        return [UNKNOWN]
    games = points + points.T

    def expected(logits: Matrix) -> Matrix:
        return np.asarray(expit(logits[:, None] - logits[None, :]))

    def loss(logits: Matrix) -> tuple[float, Matrix]:
        # The square holds the mean at zero, which the likelihood leaves free.
        value = (points * np.logaddexp(0, logits[None, :] - logits[:, None])).sum() + logits.sum() ** 2 / 2
        return float(value), (games * expected(logits) - points).sum(axis=1) + logits.sum()

    def information(logits: Matrix) -> Matrix:
        weights = games * expected(logits) * (1 - expected(logits))
        return np.asarray(np.diag(weights.sum(axis=1)) - weights)

    found = minimize(
        loss, np.zeros(size), jac=True, hess=lambda x: information(x) + 1, method="Newton-CG", tol=1e-9
    )
    logits = np.asarray(found.x)
    # A draw varies less than a win or a loss: each takes a quarter from the variance of the total score.
    curvature = information(logits)
    without_draws = np.trace(curvature) / 2
    assumed = _DECISIVE_GAMES_ASSUMED / 4
    dispersion = (max(0.0, without_draws - draws.sum() / 8) + assumed) / (without_draws + assumed)
    covariance = dispersion * (np.linalg.inv(curvature + 1 / size) - 1 / size)
    variances = np.diag(covariance)
    if fixed is not None:
        variances = variances + variances[fixed] - 2 * covariance[fixed]
        logits = logits - logits[fixed]
    margins = Z95 * _ELO_PER_LOGIT * np.sqrt(np.maximum(variances, 0))
    ratings = origin + _ELO_PER_LOGIT * logits
    return [
        Estimate(float(rating), float(rating - margin), float(rating + margin))
        for rating, margin in zip(ratings, margins, strict=True)
    ]


def _notes(players: list[Rating], points: Matrix, names: list[str]) -> list[str]:
    notes = []
    winners = [player.name for player in players if player.points == player.games]
    losers = [player.name for player in players if player.points == 0]
    if winners:
        notes.append(f"a perfect score has no finite rating: {listed(winners)} won every game")
    if losers:
        notes.append(f"a score of zero has no finite rating: {listed(losers)} lost every game")
    parts = connected_components(points > 0, directed=False)[0] if names else 0
    if parts > 1:
        notes.append(f"the players are not connected: they form {parts} sets with no game between them")
    ordinary = {player.group for player in players if 0 < player.points < player.games}
    if len(ordinary) > 1:
        notes.append(
            "ratings compare only within a group, because between groups there are no games or only wins "
            "for one side"
        )
    for player in players:
        if player.is_anchor and not math.isfinite(player.estimate.elo):
            notes.append(f"the anchor {player.name} has no finite rating, so each group averages 0")
        elif player.is_anchor and len(ordinary) > 1:
            notes.append(f"the anchor holds for group {player.group} only; each other group averages 0")
    return notes
