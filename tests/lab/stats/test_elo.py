import json
import math

import numpy as np
import pytest

from uci_engine.lab.stats.elo import PAIR_SCORES, Estimate, elo_from_score, estimate, games_to_decide


@pytest.mark.parametrize(
    ("pentanomial", "elo", "margin"), [((34, 54, 63, 64, 75), 55.58, 27.65), ((2, 2, 7, 3, 1), -11.59, 95.88)]
)
def test_figures_match_those_of_fastchess(pentanomial, elo, margin):
    found = estimate(pentanomial)
    assert (round(found.elo, 2), round(found.margin, 2)) == (elo, margin)


@pytest.mark.parametrize(
    ("chances", "pairs"),
    [
        ((0.1, 0.2, 0.3, 0.25, 0.15), 100),
        ((0.01, 0.2, 0.55, 0.22, 0.02), 500),
        ((0.02, 0.03, 0.2, 0.15, 0.6), 8),
    ],
)
def test_intervals_cover_about_95_percent(chances, pairs):
    truth = elo_from_score(np.dot(chances, PAIR_SCORES))
    samples = np.random.default_rng(1).multinomial(pairs, chances, size=2000)
    kinds, counts = np.unique(samples, axis=0, return_counts=True)
    covered = [found.low <= truth <= found.high for found in map(estimate, kinds.tolist())]
    assert 0.93 <= np.average(covered, weights=counts) <= 0.98


@pytest.mark.parametrize(
    "pentanomial", [(0, 0, 0, 0, 9), (9, 0, 0, 0, 0), (0, 0, 50_000, 0, 0), (0, 0, 0, 7, 0)]
)
def test_uniform_results_still_have_an_interval(pentanomial):
    found = estimate(pentanomial)
    assert found.low < found.high
    assert not str(found).endswith(("± 0", "± 0.0"))
    assert json.loads(json.dumps(found.as_json(), allow_nan=False)).keys() == {"elo", "elo_low", "elo_high"}


def test_a_few_wins_prove_nothing_and_many_do():
    assert estimate((0, 0, 0, 1, 1)).low < 0
    assert 0 < estimate((0, 0, 0, 0, 10)).low < math.inf


def test_the_games_still_needed_would_decide():
    pentanomial = np.array([10, 20, 38, 21, 11])
    growth = 1 + games_to_decide(pentanomial.tolist()) / 200
    assert estimate((pentanomial * growth).round().tolist()).low > 0
    assert estimate((pentanomial * growth * 0.8).round().tolist()).low < 0


@pytest.mark.parametrize(
    ("values", "text"),
    [
        ((55.6, 28.3, 83.6), "+56 ± 28"),
        ((280, -57, 776), "+280 (-57 to +776)"),
        ((319, 221, 489), "+319 (+221 to +489)"),
        ((-191, -361, 1), "-191 (-361 to +1)"),
        ((20, -0.4, 39.1), "+20 ± 20"),
        ((20, 0.3, 41), "+20 (+0.3 to +41)"),
        ((21, -0.02, 40), "+21 (-0.1 to +40)"),
        ((math.inf, 269.9, math.inf), "above +269"),
        ((-math.inf, -math.inf, -269.9), "below -269"),
    ],
)
def test_plus_or_minus_stands_only_where_it_gives_the_ends(values, text):
    assert str(Estimate(*values)) == text


def test_an_interval_is_open_only_at_a_perfect_score():
    """Here the normal approximation would reach past a score of 100%."""
    assert math.isfinite(estimate((1, 0, 0, 4, 100)).high)
    assert math.isfinite(estimate((100, 4, 0, 0, 1)).low)
