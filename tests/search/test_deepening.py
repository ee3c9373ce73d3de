import chess
import pytest

from tests.search.fake_search import FakeSearcher, Unwatched, think
from uci_engine import Limits
from uci_engine.core.scores import MATE
from uci_engine.search.deepening import Deepening, Plan
from uci_engine.search.searcher import Line
from uci_engine.search.time_manager import Budget

E4, D4 = chess.Move.from_uci("e2e4"), chess.Move.from_uci("d2d4")


@pytest.mark.parametrize(
    ("partial", "move", "value"),
    [
        (None, E4, 10),
        (Line((D4,), 25, 99, "lower"), D4, 25),
        (Line((E4,), 25, 99, "lower"), E4, 10),
        (Line((E4,), MATE - 9, 99, "lower"), E4, MATE - 9),
        (Line((D4,), -MATE + 8, 99, "lower"), E4, 10),
    ],
)
def test_what_an_interrupted_iteration_may_change(partial, move, value):
    result = think(FakeSearcher(lambda depth, moves: (E4, 10), partial=partial), Limits(movetime=1))
    assert (result.move, result.lines[0].value, result.lines[0].bound) == (move, value, "exact")


def test_with_no_iteration_the_move_is_sensible_and_the_score_is_the_static_one():
    board = chess.Board("4k3/8/2p5/3p4/7r/8/8/3QK1NR w - - 0 1")
    result = think(FakeSearcher(growth=1e9), Limits(movetime=0), board)
    assert (result.move.uci(), result.lines[0].value, result.depth) == ("h1h4", 42, 0)


def test_an_interrupted_multipv_iteration_keeps_every_line_once():
    result = think(FakeSearcher(), Limits(nodes=500), multi_pv=3)
    assert result.nodes == 500
    assert [line.depth for line in result.lines] == [2, 2, 1]
    assert len({line.move for line in result.lines}) == 3


def test_a_line_left_from_the_depth_before_never_outscores_a_fresh_one():
    falling = FakeSearcher(lambda depth, moves: (moves[0], len(moves) - 100 * depth))
    result = think(falling, Limits(nodes=400), multi_pv=3)
    assert [(line.depth, line.value) for line in result.lines] == [(2, -180), (1, -180), (1, -180)]


def test_go_mate_ends_at_the_mate_or_at_the_depth_that_rules_it_out():
    finds = FakeSearcher(lambda depth, moves: (E4, MATE - 3 if depth >= 3 else 0))
    assert think(finds, Limits(mate=5)).depth == 3
    assert think(FakeSearcher(), Limits(mate=3)).depth == 6


def test_a_confirmed_mate_is_played_without_using_the_clock():
    assert think(FakeSearcher(lambda depth, moves: (E4, MATE - 1)), Limits(white_time=600)).time < 0.01


def start(searcher, limits, on_iteration):
    steering = Unwatched(limits, searcher.now)
    steering.allow(Budget(soft=1, hard=5))
    return steering, Deepening(chess.Board(), Plan([E4, D4]), steering, on_iteration)


@pytest.mark.parametrize(("hit_at", "ends_by"), [(0.01, 2), (100, 200)])
def test_pondering_ignores_the_clock_and_counts_as_thought(hit_at, ends_by):
    searcher = FakeSearcher()

    def on_iteration(result):
        if searcher.time >= hit_at:
            steering.ponderhit()

    steering, search = start(searcher, Limits(white_time=20, ponder=True), on_iteration)
    search.run(searcher, steering.next_control())
    steering.finish()
    assert max(hit_at, 0.5) <= searcher.time < ends_by


def test_a_new_searcher_goes_on_under_the_same_deadline_and_regains_the_depth():
    searcher, depths = FakeSearcher(), []

    def on_iteration(result):
        depths.append(result.depth)
        if len(depths) == 6:
            searcher.time = 4.0  # past the soft limit
            steering.hand_over()

    steering, search = start(searcher, Limits(white_time=20), on_iteration)
    search.run(searcher, steering.next_control())
    assert steering.handing_over
    control = steering.next_control()
    search.run(searcher, control)
    steering.finish()
    assert depths == [1, 2, 3, 4, 5, 6] * 2
    assert control.hard_deadline == 5
    assert search.final_result(search.lines).nodes == 1200
