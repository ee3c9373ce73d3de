import runpy
import subprocess
import sys

import pytest

from tests import needs
from uci_engine.play import levels

SCRIPT = needs.ROOT / "scripts" / "calibrate_levels.py"


@pytest.fixture(scope="module")
def correct():
    return runpy.run_path(str(SCRIPT))["corrected_table"]


def test_a_true_table_stays(correct):
    assert correct({1500: 0, 2100: 0}, {800: 200, 1000: 200}) == {
        elo: levels.level_at(elo) for elo in levels.ANCHORS
    }


def test_an_anchor_that_is_too_strong_is_weakened_and_the_rest_is_pinned(correct):
    table = correct({1500: 150}, {})
    assert table[1500].nodes < levels.ANCHORS[1500].nodes
    assert all(table[elo] == levels.level_at(elo) for elo in (600, 2100, 2600))


def test_a_step_that_is_too_small_is_widened(correct):
    table = correct({}, {800: -30, 1000: 60, 1200: 300, 1400: 300})
    assert table[900].candidates > levels.ANCHORS[900].candidates
    assert table[1500] == levels.level_at(1500)


def test_the_script_plays_both_kinds_of_match_and_prints_a_table_to_paste():
    flags = "--anchors 1500 --anchor-games 2 --stockfish-nodes 300 --steps 800 --step-games 2 --concurrency 1"
    command = [sys.executable, SCRIPT, *flags.split(), "--stockfish", needs.program("stockfish")]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "| 1500 | Stockfish 1500 | 2 |" in done.stdout, done.stderr
    assert "| 800 | Karsinta 600 | 2 |" in done.stdout
    pasted = {"Level": levels.Level}
    exec(done.stdout[done.stdout.index("ANCHORS = ") :], pasted)
    assert pasted["ANCHORS"].keys() == levels.ANCHORS.keys()
