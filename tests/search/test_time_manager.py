"""The time manager, over whole games on a fake clock."""

import random

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.search.fake_search import FakeSearcher, think
from uci_engine import Limits
from uci_engine.search.time_manager import LEAST_HARD, budget, stretch

OVERHEAD = 0.01


def searcher_of(temper):
    rng = random.Random(4)
    return {
        "steady": FakeSearcher(),
        "wavering": FakeSearcher(lambda depth, moves: (rng.choice(moves), -30 * depth)),
        "explosive": FakeSearcher(growth=30),
    }[temper]


def play_game(searcher, base, increment, session, moves, lag):
    """The clock after each move, before any time is added."""
    left, clocks = base, []
    for number in range(moves):
        to_go = session - number % session if session else None
        limits = Limits(white_time=left, black_time=base, white_increment=increment, moves_to_go=to_go)
        left -= think(searcher, limits, overhead=OVERHEAD).time + lag
        clocks.append(left)
        left += increment + (base if to_go == 1 else 0)
    return clocks


@pytest.mark.parametrize("temper", ["steady", "wavering", "explosive"])
@pytest.mark.parametrize(
    ("base", "increment", "session", "moves", "lag"),
    [
        (1, 0.01, None, 200, OVERHEAD / 2),
        (4, 0.04, None, 200, OVERHEAD),
        (60, 0, None, 100, 0.002),
        (0.3, 10, None, 20, OVERHEAD),
        (2, 0, 40, 120, OVERHEAD),
        (0.5, 0, 1, 20, OVERHEAD),
    ],
)
def test_a_game_never_oversteps(temper, base, increment, session, moves, lag):
    assert min(play_game(searcher_of(temper), base, increment, session, moves, lag)) > 0


@pytest.mark.parametrize("session", [5, 40, 80])
def test_time_is_not_left_unspent_at_a_control(session):
    assert play_game(searcher_of("steady"), 60, 0, session, session, 0)[-1] < 60 * 0.15


def test_the_clock_lasts_into_the_endgame_and_is_then_nearly_spent():
    clocks = play_game(FakeSearcher(node_share=0.5), 4, 0.04, None, 100, 0)
    assert clocks[19] > 4 / 3
    assert clocks[59] < 4 / 4
    assert min(clocks) > 3 * 0.04


def test_rival_moves_get_more_time():
    limits = Limits(white_time=60)
    assert think(FakeSearcher(node_share=0.2), limits).time > think(FakeSearcher(node_share=1), limits).time


def test_an_unsteady_move_gets_more_time():
    limits = Limits(white_time=60)
    assert think(searcher_of("wavering"), limits).time > 2 * think(searcher_of("steady"), limits).time


def test_a_forced_move_is_played_quickly():
    limits = Limits(white_time=60, black_time=60)
    forced = think(FakeSearcher(), limits, chess.Board("7k/8/6K1/8/8/8/8/R7 b - - 0 1"))
    assert 0 < forced.time < think(FakeSearcher(), limits).time / 10


def test_movetime_is_used_but_never_overstepped():
    assert 0.9 < think(FakeSearcher(), Limits(movetime=1), overhead=OVERHEAD).time <= 1 - OVERHEAD


@given(
    st.floats(-100, 1e5), st.floats(-1, 100), st.none() | st.integers(1, 500), st.floats(0, 10), st.booleans()
)
def test_no_budget_exceeds_the_clock(left, increment, to_go, overhead, may_ponder):
    limits = Limits(white_time=1e6, black_time=left, black_increment=increment, moves_to_go=to_go)
    allowed = budget(limits, chess.BLACK, overhead, may_ponder=may_ponder)
    assert 0 <= allowed.soft <= allowed.hard <= max(left - overhead, LEAST_HARD)


@pytest.mark.parametrize("limits", [Limits(depth=5), Limits(nodes=5), Limits(white_time=1, infinite=True)])
def test_no_budget_where_time_is_no_limit(limits):
    assert budget(limits, chess.WHITE, OVERHEAD) is None


def test_an_engine_that_may_ponder_thinks_longer():
    limits = Limits(white_time=60)
    assert (
        budget(limits, chess.WHITE, OVERHEAD, may_ponder=True).soft
        > budget(limits, chess.WHITE, OVERHEAD).soft
    )


def test_the_opening_gets_less_time_unless_the_moves_to_go_are_known():
    def soft(move_number, **limits):
        return budget(Limits(white_time=60, **limits), chess.WHITE, OVERHEAD, move_number=move_number).soft

    assert soft(5) < soft(15) < soft(30) == soft(80)
    assert soft(5, moves_to_go=20) == soft(30, moves_to_go=20)


def test_a_lopsided_game_gets_more_time_for_either_side():
    level, ahead, behind, won = (stretch(3, score, 0, 0.5) for score in (0, 250, -250, 5000))
    assert level < ahead == behind < won < 1.5 * level
