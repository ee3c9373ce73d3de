from pathlib import Path

import pytest

from uci_engine.lab.games.record import GameRecord
from uci_engine.lab.match import MatchResult
from uci_engine.lab.runs.tally import Tally
from uci_engine.lab.stats.sprt import Sprt

WHITE_RESULTS = {"W": "1-0", "D": "1/2-1/2", "L": "0-1"}
BLACK_RESULTS = {"W": "0-1", "D": "1/2-1/2", "L": "1-0"}


def pair(number, results, ending="checkmate", moves=None):
    """The two games of a pair, with results such as "WD" from the view of `new`."""
    moves = moves or str(number)
    return {
        (number, 0): GameRecord(
            number, 0, "new", "old", WHITE_RESULTS[results[0]], ending, f"{moves}a", "why"
        ),
        (number, 1): GameRecord(
            number, 1, "old", "new", BLACK_RESULTS[results[1]], "checkmate", f"{moves}b", ""
        ),
    }


def match(pairs, sprt=None):
    result = MatchResult("new", "old", Path(), Tally({k: v for each in pairs for k, v in each.items()}), sprt)
    result.catch_up(10_000)
    return result


def series(*counts):
    kinds = [
        kind for kind, count in zip(("LL", "LD", "DD", "WD", "WW"), counts, strict=True) for _ in range(count)
    ]
    return [pair(number, kind) for number, kind in enumerate(kinds)]


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ((34, 54, 63, 64, 75), "new is stronger than old by 56 ± 28 Elo"),
        ((75, 64, 63, 54, 34), "new is weaker than old by 56 ± 28 Elo"),
        ((0, 0, 0, 0, 10), "new is stronger than old by at least 269 Elo"),
        ((0, 0, 1, 0, 4), "new is stronger than old by at least "),
        ((0, 0, 0, 0, 0), "cannot tell yet; no pair of games has finished"),
        ((2, 2, 7, 3, 1), "cannot tell yet; about 2,300 more games would"),
        ((0, 0, 50, 0, 0), "cannot tell yet; the score is level, and any difference is within 13 Elo"),
    ],
)
def test_verdicts(counts, verdict):
    assert match(series(*counts)).verdict.startswith(verdict)


def test_the_sprt_waits_for_a_slow_pair_and_counts_none_after_its_decision():
    result = match([pair(number, "WW") for number in range(1, 100)], Sprt(0, 50))
    assert (result.score.games, result.decision) == (0, None)
    result.tally.records.update(pair(0, "DD"))
    result.catch_up(100)
    assert result.decision == "H1"
    assert result.score.games < 60
    assert max(result.llr_path[:-1]) < 2.945


def test_a_repeated_pair_counts_once():
    result = match([pair(number, "WD", moves="same") for number in range(5)])
    assert (result.score.games, result.tally.repeated) == (2, 8)


def test_forfeits_beyond_two_percent_withhold_the_verdict():
    def with_forfeits(count):
        return match([pair(number, "WW", "crash" if number < count else "checkmate") for number in range(50)])

    assert "stronger" in with_forfeits(2).verdict
    assert with_forfeits(3).verdict.startswith("withheld, as 3 of 100 games")
    assert with_forfeits(3).as_json()["forfeits"] == {"old": {"crash": 3}}
