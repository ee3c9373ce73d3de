import math
import random

import numpy as np
import pytest

from uci_engine.lab.stats.ladder import NEAR, fit_ladder, next_level
from uci_engine.lab.stats.score import Score

LADDER = list(range(600, 2851, 50))


def even(level):
    return level


def uneven(level):
    """Elo in play: steep in the middle and flatter at the top, as Stockfish's levels are at a fast clock."""
    return np.interp(level, [600, 1700, 2000, 2300, 2850], [600, 1700, 2250, 2590, 2900])


def stepped(level):
    """Strength that rises in jumps, as when a level is a search depth."""
    return 90 * (level // 90) + 0.2 * (level % 90)


def simulate(strength, worth, seed, games=120, draws=0.1):
    """A rating run against levels that are really worth `worth(level)`, each chosen a pair late."""
    rng, scores = random.Random(seed), {}
    upcoming = next_level(LADDER, scores, 0)
    for pair in range(games // 2):
        level, upcoming = upcoming, next_level(LADDER, scores, pair + 1)
        expected = 1 / (1 + 10 ** ((worth(level) - strength) / 400))
        drawn = draws * 4 * expected * (1 - expected)
        weights = [1 - expected - drawn / 2, drawn, expected - drawn / 2]
        scores.setdefault(level, Score()).add_pair(*rng.choices([0, 0.5, 1], weights, k=2))
    return fit_ladder(LADDER, scores), scores


@pytest.mark.parametrize("worth", [even, uneven, stepped])
def test_a_hidden_level_lies_within_a_narrow_interval(worth):
    hidden = [900, 1370, 1530, 1700, 1840, 2010, 2190]
    estimates = [simulate(worth(level), worth, seed=level)[0].estimate for level in hidden]
    assert sum(each.low <= level <= each.high for each, level in zip(estimates, hidden, strict=True)) >= 6
    assert max(each.high - each.low for each in estimates) < 200


def test_the_interval_allows_for_levels_that_share_a_depth():
    """At either end of a step, where the luck of the games is too small to hide the error."""
    for hidden in (1711, 1799):
        scores = {}
        for level in range(1650, 1851, 50):
            wins = round(1000 / (1 + 10 ** ((stepped(level) - stepped(hidden)) / 400)))
            scores[level] = Score(wins=wins, losses=1000 - wins)
        estimate = fit_ladder(LADDER, scores).estimate
        assert abs(estimate.elo - hidden) > 20
        assert estimate.low < hidden < estimate.high


def test_most_games_go_to_the_levels_near_the_answer():
    fit, scores = simulate(2200, even, seed=1)
    assert sum(score.games for level, score in scores.items() if abs(level - 2200) <= NEAR) >= 90
    assert min(scores) not in fit.levels


def test_a_short_run_uses_the_levels_on_both_sides():
    scores = {600: Score(wins=2), 700: Score(wins=1, losses=1), 1650: Score(losses=2), 1750: Score(losses=2)}
    fit = fit_ladder(LADDER, scores)
    assert 600 in fit.levels
    assert fit.estimate.elo > 800


def test_beyond_the_ladder_there_is_no_number():
    above, below = (simulate(strength, even, seed=2, games=40)[0].estimate for strength in (3400, 0))
    assert (above.elo, above.low, above.high) == (math.inf, 2850, math.inf)
    assert (below.elo, below.low, below.high) == (-math.inf, -math.inf, 600)


def test_only_wins_give_only_a_lower_bound():
    estimate = fit_ladder(LADDER, {1500: Score(wins=4)}).estimate
    assert estimate.elo == math.inf
    assert 1500 < estimate.low < 1650
    assert 1350 < fit_ladder(LADDER, {1500: Score(losses=4)}).estimate.high < 1500
