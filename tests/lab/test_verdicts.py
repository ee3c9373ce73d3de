"""Whatever the results, each verdict is true of the intervals in its result.json."""

import itertools
import math
import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.lab import made_up
from uci_engine.lab.stats.elo import estimate
from uci_engine.lab.stats.ratings import fit_ratings
from uci_engine.lab.stats.sprt import BOUND, Sprt
from uci_engine.lab.stats.standings import leader_verdict

few, some = st.integers(0, 2), st.integers(0, 25)
lopsided = st.tuples(few, few, few, some, some)
all_alike = st.builds(
    lambda kind, pairs: tuple(pairs * (k == kind) for k in range(5)), st.integers(0, 4), some
)
results = st.tuples(*[some] * 5) | lopsided | lopsided.map(lambda counts: counts[::-1]) | all_alike
seldom = st.sampled_from([False, False, False, True])
NUMBER = r"([-+]?[\d.]+)"


def interval(entry):
    low, high = entry["elo_low"], entry["elo_high"]
    return -math.inf if low is None else low, math.inf if high is None else high


def ends_read(text):
    """The interval that a reader takes from the first figure in a text."""
    forms = {
        rf"\({NUMBER} to {NUMBER}\)": lambda low, high: (low, high),
        rf"{NUMBER} ± {NUMBER}": lambda value, margin: (value - margin, value + margin),
        rf"(?:above|at least) {NUMBER}": lambda low: (low, math.inf),
        rf"below {NUMBER}": lambda high: (-math.inf, high),
    }
    found = [(match, ends) for form, ends in forms.items() if (match := re.search(form, text))]
    match, ends = min(found, key=lambda each: each[0].start())
    return ends(*map(float, match.groups()))


def assert_reads_as(text, ends):
    assert ends_read(text) == pytest.approx(ends, abs=3)


@settings(max_examples=300)
@given(results.filter(any))
def test_an_interval_as_printed_has_the_true_ends_and_the_true_side_of_zero(counts):
    found = estimate(counts)
    low, high = ends_read(str(found))
    assert_reads_as(str(found), (found.low, found.high))
    assert (low > 0, high < 0) == (found.low > 0, found.high < 0)


@settings(max_examples=120)
@given(results, st.sampled_from([None, None, (0, 10), (0, 200), (-150, 0), (100, 200)]), seldom)
def test_a_match(counts, bounds, forfeits):
    result = made_up.match(counts, bounds and Sprt(*bounds), ["old"] * forfeits)
    summary = result.as_json()
    verdict, (low, high) = summary["verdict"], interval(summary)
    if not any(counts) or forfeits:
        assert (summary["elo"], low, high) == (None, -math.inf, math.inf)
        assert verdict.startswith("withheld" if any(counts) else "cannot tell yet")
        return
    decision = bounds and summary["sprt"]["decision"]
    assert ("passed" in verdict, "failed" in verdict) == (decision == "H1", decision == "H0")
    if decision:
        assert summary["sprt"]["llr"] * (1 if decision == "H1" else -1) >= BOUND
        assert low > 0 or "is stronger" not in verdict
        assert high < 0 or "is weaker" not in verdict
        assert_reads_as(verdict, (low, high))
        return
    assert ("is stronger" in verdict, "is weaker" in verdict) == (low > 0, high < 0)
    assert verdict.startswith("cannot tell") == (low <= 0 <= high)
    assert not bounds or re.search(r"SPRT is open .* about [\d,]+ more games", verdict)
    if low > 0 or high < 0:
        assert_reads_as(verdict, (low, high) if low > 0 else (-high, -low))
    elif within := re.search(r"within (\d+)", verdict):
        assert max(high, -low) <= int(within[1])


@given(st.dictionaries(st.sampled_from(made_up.LEVELS), results, max_size=3), seldom)
def test_a_rating(by_level, forfeits):
    result = made_up.rating(by_level, ["new"] * forfeits)
    summary = result.as_json()
    if forfeits or not summary["games"]:
        assert (summary["elo"], summary["elo_low"], summary["elo_high"]) == (None, None, None)
        assert "rated" not in summary["verdict"]
        assert result.rating in ("withheld", "unknown")
    else:
        assert f"new is rated {result.rating}" in summary["verdict"]
        assert_reads_as(result.rating, interval(summary))


@settings(max_examples=120)
@given(st.lists(results, min_size=1, max_size=4), seldom)
@example([(1, 0, 2, 0, 6), (0, 0, 4, 3, 2)], False)  # only the second is clear of zero
@example([(0, 0, 0, 0, 25), (0, 0, 25, 0, 0), (25, 0, 0, 0, 0)], False)
def test_an_ablation(counts, forfeits):
    by_part = {f"part{number}": each for number, each in enumerate(counts)}
    summary = made_up.ablation(by_part, ["part0"] * forfeits).as_json()
    verdict, ends = summary["verdict"], {entry["group"]: interval(entry) for entry in summary["groups"]}

    def named(words):
        return {part for clause in verdict.split(";") if words in clause for part in ends if part in clause}

    losses = {part for part, (low, _) in ends.items() if low > 0}
    gains = {part for part, (_, high) in ends.items() if high < 0}
    largest = {a for a in losses if len(ends) > 1 and all(ends[a][0] > ends[b][1] for b in ends if b != a)}
    assert (named("loss"), named("better without"), named("largest")) == (losses, gains, largest)
    assert ("withheld" in verdict) == (forfeits and any(counts[0]))
    if not verdict.startswith("withheld"):
        assert verdict.startswith("cannot tell") == (not losses and not gains)
    for part in re.findall(r"(part\d) is [a-z ]+ loss", verdict):
        assert_reads_as(verdict.partition(part)[2], ends[part])


@given(st.lists(results, min_size=6, max_size=6).filter(lambda counts: any(map(any, counts))))
@example([(0, 0, 0, 1, 1), (0, 0, 0, 0, 25), (0,) * 5, (0, 0, 0, 0, 25), (0,) * 5, (0,) * 5])
@example([(0, 0, 1, 0, 25), *[(0,) * 5] * 4, (5, 5, 5, 5, 5)])  # two sets that never met
@example([(0, 0, 3, 0, 0)] * 6)
def test_a_round_robin(counts):
    scores = made_up.tally(dict(zip(itertools.combinations("ABCD", 2), counts, strict=True))).scores
    ratings = fit_ratings({names: score for names, score in scores.items() if names[0] < names[1]})
    leader, *others = ratings.players
    verdict = leader_verdict(ratings, scores)
    level = [other for other in others if (other.points, other.games) == (leader.points, leader.games)]
    assert verdict.startswith(leader.name)
    assert ("share the lead" in verdict) == any(other.name in verdict for other in level)
    for other in others:
        met = scores.get((leader.name, other.name))
        apart = other.group == leader.group and other.estimate.high < leader.estimate.low
        assert (other.name not in verdict) == bool(apart or (met and met.elo.low > 0))
    assert ("clearly" in verdict) != ("cannot tell" in verdict)
