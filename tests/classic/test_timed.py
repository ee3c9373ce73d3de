import pytest
from hypothesis import given
from hypothesis import strategies as st

from uci_engine.classic.k_in_a_row import KInARow, evaluate
from uci_engine.classic.meter import Meter
from uci_engine.classic.timed import TimeShared, TimeSliced


class FakeClock:
    """Each call of the heuristic takes one tick."""

    def __init__(self):
        self.ticks = 0

    def now(self):
        return self.ticks

    def heuristic(self, state):
        self.ticks += 1
        return evaluate(state)


def run(method, state, deadline):
    clock, meter = FakeClock(), Meter()
    choice = method(clock.heuristic, clock.now, meter).search(state, deadline)
    return clock.ticks, choice, meter


@given(st.lists(st.sampled_from(KInARow(4, 4).moves()), unique=True, max_size=6), st.integers(17, 700))
def test_both_keep_their_deadline_and_sharing_uses_no_less_of_it(opening, deadline):
    state = KInARow(4, 4)
    for move in opening:
        state = state.advance(move)
    sliced, shared = (run(method, state, deadline)[0] for method in (TimeSliced, TimeShared))
    assert sliced <= shared <= deadline


@pytest.mark.parametrize("deadline", [100, 200, 1000, 2000])
def test_sharing_spends_what_slicing_loses(deadline):
    sliced, _, even = run(TimeSliced, KInARow(4, 4), deadline)
    shared, _, uneven = run(TimeShared, KInARow(4, 4), deadline)
    assert sliced < 0.8 * deadline < shared
    assert even.least_depth == even.greatest_depth == uneven.least_depth < uneven.greatest_depth


def test_the_deadlines_of_three_children_when_the_first_takes_no_time():
    def deadlines(method):
        clock = FakeClock()
        drawn = method(clock.heuristic, clock.now, Meter()).deadlines(90, 3)
        first, clock.ticks = next(drawn), 0
        clock.ticks = second = next(drawn)
        return first, second, next(drawn)

    assert deadlines(TimeSliced) == (30, 30, 60)
    assert deadlines(TimeShared) == (30, 45, 90)


@pytest.mark.parametrize("method", [TimeSliced, TimeShared])
def test_with_no_time_at_all_the_root_s_children_are_still_compared(method):
    _, choice, meter = run(method, KInARow(3, 3), 0)
    assert choice.line == (5,)  # the centre
    assert meter.greatest_depth == 1
