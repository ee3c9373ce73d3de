"""What a comparison found: each search's work, the ratings, and the verdict."""

from statistics import mean
from typing import Any, NamedTuple

from uci_engine.lab.stats.ratings import RatingList, fit_ratings
from uci_engine.lab.stats.score import Score
from uci_engine.lab.stats.standings import leader_verdict
from uci_engine.study.comparison import SearchComparison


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


def verdict(comparison: SearchComparison[Any]) -> str:
    if not comparison.scores:
        return f"{comparison.shortfall or 'no games were played'}, so nothing says which search is stronger"
    rated = ratings(comparison)
    standing = leader_verdict(rated, comparison.scores)
    if not comparison.shortfall:
        return standing
    if len(rated.players) < len(comparison.contenders):
        return f"{comparison.shortfall}, before every search had played"
    return f"{comparison.shortfall}; so far {standing}"
