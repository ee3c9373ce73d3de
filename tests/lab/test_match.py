import re
from pathlib import Path

import pytest

from tests.lab import made_up
from tests.lab.made_up import pair
from uci_engine.lab.match import MatchResult
from uci_engine.lab.runs.tally import Tally
from uci_engine.lab.stats.sprt import Sprt


def match(pairs, sprt=None):
    result = MatchResult("new", "old", Path(), Tally({k: v for each in pairs for k, v in each.items()}), sprt)
    result.catch_up(10_000)
    return result


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ((34, 54, 63, 64, 75), "new is stronger than old by 56 ± 28 Elo"),
        ((75, 64, 63, 54, 34), "new is weaker than old by 56 ± 28 Elo"),
        ((0, 0, 0, 0, 10), "new is stronger than old by at least 269 Elo"),
        ((0, 0, 1, 0, 4), "new is stronger than old by 382 Elo (65 to 879)"),
        ((0, 0, 0, 0, 0), "cannot tell yet; no pair of games has finished"),
        ((2, 2, 7, 3, 1), "cannot tell yet; about 2,300 more games would"),
        ((0, 0, 50, 0, 0), "cannot tell yet; the score is level, and any difference is within 14 Elo"),
    ],
)
def test_verdicts(counts, verdict):
    assert made_up.match(counts).verdict.startswith(verdict)


def test_the_sprt_waits_for_a_slow_pair_and_counts_none_after_its_decision():
    result = match([pair(number, "WW") for number in range(1, 100)], Sprt(0, 50))
    assert (result.score.games, result.decision) == (0, None)
    result.tally.records.update(pair(0, "DD"))
    result.catch_up(100)
    assert result.decision == "H1"
    assert result.score.games < 60
    assert max(result.llr_path[:-1]) < 2.945


def test_an_open_sprt_beside_a_clear_lead_says_why_and_how_long():
    verdict = made_up.match((0, 0, 2, 1, 7), Sprt(0, 10)).verdict
    assert verdict.startswith("the SPRT is open after 20 games: so far new is stronger than old by 338 Elo (")
    assert "whether the lead is nearer 0 or 10" in verdict
    more = int(re.search(r"about (\d+) more games", verdict)[1])
    assert made_up.match((0, 0, 200, 100, 700), Sprt(0, 10)).score.games == pytest.approx(20 + more, rel=0.15)


def test_a_repeated_pair_counts_once():
    result = match([pair(number, "WD", moves="same") for number in range(5)])
    assert (result.score.games, result.tally.repeated) == (2, 8)


def test_forfeits_beyond_two_percent_withhold_the_verdict():
    def with_forfeits(count):
        return match([pair(number, "WW", "crash" if number < count else "checkmate") for number in range(50)])

    assert "stronger" in with_forfeits(2).verdict
    assert with_forfeits(3).verdict.startswith("withheld, as 3 of 100 games")
    assert with_forfeits(3).as_json()["forfeits"] == {"old": {"crash": 3}}
