import math

import numpy as np
import pytest

from uci_engine.errors import InputError
from uci_engine.lab.stats.elo import PAIR_SCORES, mean_and_variance
from uci_engine.lab.stats.sprt import BOUND, MAX_ELO, Sprt


@pytest.mark.parametrize(
    ("pentanomial", "bounds", "llr"),
    [
        ((2, 2, 7, 3, 1), (0, 10), -0.05),
        ((365, 16618, 36229, 16974, 390), (0, 2), 2.25),
        ((127, 4883, 10712, 5150, 104), (-1.75, 0.25), 3.01),
    ],
)
def test_figures_match_those_of_fastchess(pentanomial, bounds, llr):
    assert round(Sprt(*bounds).llr(pentanomial), 2) == llr


@pytest.mark.parametrize("bounds", [(0, 5), (0, 50), (0, MAX_ELO)])
@pytest.mark.parametrize("pairs", [1, 50, 100_000])
def test_uniform_results_give_a_finite_ratio_of_the_right_sign(bounds, pairs):
    losses, _, draws, _, wins = (Sprt(*bounds).llr((pairs * row).tolist()) for row in np.eye(5, dtype=int))
    assert all(map(math.isfinite, (losses, draws, wins)))
    assert max(losses, draws) < 0 < wins


def chances_at(normalised_elo):
    def tilted(tilt):
        weights = np.array([0.08, 0.24, 0.36, 0.24, 0.08]) * np.exp(tilt * np.array(PAIR_SCORES))
        return weights / weights.sum()

    def error(chances):
        mean, variance = mean_and_variance(chances)
        return abs((mean - 0.5) / math.sqrt(2 * variance) * 800 / math.log(10) - normalised_elo)

    return min(map(tilted, np.linspace(0, 4, 801)), key=error)


@pytest.mark.parametrize(("truth", "wrong"), [(0, "H1"), (100, "H0")])
def test_it_errs_at_its_stated_rate(truth, wrong):
    sprt, chances, rng = Sprt(0, 100), chances_at(truth), np.random.default_rng(truth)
    llrs, decisions = {}, []
    for _ in range(300):
        counts, llr = [0] * 5, 0.0
        for kind in rng.choice(5, size=1000, p=chances):
            counts[kind] += 1
            if (llr := llrs.get(tuple(counts))) is None:
                llr = llrs[tuple(counts)] = sprt.llr(counts)
            if sprt.decision(llr):
                break
        decisions.append(sprt.decision(llr))
    assert 0.015 <= decisions.count(wrong) / len(decisions) <= 0.075


@pytest.mark.parametrize("bounds", [(5, 0), (0, 0), (0, math.nan), (0, math.inf)])
def test_senseless_bounds_are_refused(bounds):
    with pytest.raises(InputError, match="ELO0 below ELO1"):
        Sprt(*bounds)


def test_the_games_to_go_are_those_of_the_theory():
    sprt = Sprt(0, 10)
    assert sprt.games_to_go(0, 100) == 11_000  # 1,050,000 / 10², for a truth midway
    assert sprt.games_to_go(1e-4, 100) == 11_000
    assert sprt.games_to_go(BOUND / 2, 45) == sprt.games_to_go(-BOUND / 2, 45) == pytest.approx(90, abs=10)
