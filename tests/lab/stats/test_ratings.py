import itertools
import math

import numpy as np
import pytest

from uci_engine.errors import InputError
from uci_engine.lab.stats.ratings import fit_ratings
from uci_engine.lab.stats.score import Score

PLANTED = {"a": 250, "b": 100, "c": 0, "d": -50, "e": -300}


def round_robin(rng, games):
    scores = {}
    for name, opponent in itertools.combinations(PLANTED, 2):
        expected = 1 / (1 + 10 ** ((PLANTED[opponent] - PLANTED[name]) / 400))
        drawn = 1.4 * expected * (1 - expected)
        chances = [expected - drawn / 2, drawn, 1 - expected - drawn / 2]
        scores[name, opponent] = Score(*rng.multinomial(games, chances).tolist())
    return scores


def test_planted_ratings_are_recovered():
    ratings = fit_ratings(round_robin(np.random.default_rng(1), 5000), anchor=("c", 2000))
    assert [player.name for player in ratings.players] == list(PLANTED)
    assert all(abs(ratings[name].estimate.elo - 2000 - elo) < 10 for name, elo in PLANTED.items())
    assert (ratings["c"].text, ratings.notes) == ("2000 (anchor)", [])


def test_intervals_cover_about_95_percent():
    rng = np.random.default_rng(2)
    players = [player for _ in range(200) for player in fit_ratings(round_robin(rng, 40)).players]
    covered = [player.estimate.low <= PLANTED[player.name] <= player.estimate.high for player in players]
    assert 0.93 <= np.mean(covered) <= 0.97


def test_perfect_scores_get_a_place_but_no_number():
    scores = {("top", "b"): Score(wins=4), ("b", "c"): Score(3, 0, 1), ("c", "end"): Score(wins=2)}
    ratings = fit_ratings(scores)
    assert [player.name for player in ratings.players] == ["top", "b", "c", "end"]
    assert ratings["b"].estimate.elo - ratings["c"].estimate.elo == pytest.approx(400 * math.log10(3))
    assert ratings["top"].as_json()["elo"] is None
    assert "top won every game" in ratings.notes[0]
    assert "end lost every game" in ratings.notes[1]


def test_unconnected_players_are_rated_apart():
    ratings = fit_ratings({("a", "b"): Score(2, 1, 1), ("c", "d"): Score(draws=6)})
    assert ratings["a"].group == ratings["b"].group != ratings["c"].group
    assert "not connected" in ratings.notes[0]
    assert ratings["c"].estimate.margin > 20


def test_an_unknown_anchor_is_refused():
    with pytest.raises(InputError, match="not among the players: a and b"):
        fit_ratings({("a", "b"): Score(1, 1, 1)}, anchor=("z", 0))


@pytest.mark.parametrize("draws", [0, 600, 1600])
def test_against_an_anchor_the_interval_is_that_of_the_games_between_the_two(draws):
    decisive = (2000 - draws) // 2
    ratings = fit_ratings({("a", "b"): Score(decisive, draws, decisive)}, anchor=("b", 0))
    error_of_score = math.sqrt((1 - draws / 2000) / 4 / 2000)
    assert ratings["a"].estimate.margin == pytest.approx(
        1.96 * error_of_score * 1600 / math.log(10), rel=0.01
    )
