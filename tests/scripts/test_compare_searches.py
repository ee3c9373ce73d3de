import runpy

import pytest

from tests.needs import ROOT
from uci_engine.lab.engines.move_limits import MoveLimits
from uci_engine.lab.stats.elo import Estimate


@pytest.fixture(scope="module")
def script():
    return runpy.run_path(str(ROOT / "scripts" / "compare_searches.py"))


@pytest.mark.parametrize(
    ("low", "high", "stronger", "alike"),
    [
        (20, 300, "holds", "fails"),
        (-300, -20, "fails", "fails"),
        (-90, 90, "cannot tell", "holds"),
        (-90, 200, "cannot tell", "cannot tell"),
    ],
)
def test_a_finding_follows_from_the_interval(script, low, high, stronger, alike):
    lead = Estimate((low + high) / 2, low, high)
    assert (script["TRIALS"][0].finding(lead), script["TRIALS"][-1].finding(lead)) == (stronger, alike)


def test_each_part_runs(script):
    quick = [trial._replace(seconds=0.001, first_move=0) for trial in script["TRIALS"]]
    rows = [script["play_trial"]("k-in-a-row", trial, 1) for trial in quick]
    assert "| AlphaBeta (standard) against AlphaBeta (flat) | +" in rows[-1]
    assert len(script["measure_work"]("k-in-a-row", 0.001)) == 6
    standings = script["standings"](
        script["play_on_the_clock"](["Minimax", "MCTS-Heuristic"], 2, MoveLimits(nodes=10))
    )
    assert standings.count("/2 | 0 |") == 2
