import json

import pytest

from tests import needs
from tests.review.commands import run

BACK_RANK = "6k1/5ppp/8/8/8/8/5PPP/R5K1 w - -"
FREE_QUEEN = "4k3/8/8/3q4/4P3/8/7P/4K3 w - -"
SUITE = f"""\
{BACK_RANK} bm Ra8#; dm 1; id "mate";
{BACK_RANK} am Ra8#; id avoid
{FREE_QUEEN} 0 1; bm exd5 Sf3; c0 "exd5=10, h3=2";
{FREE_QUEEN} c8 "10 4"; c9 "h2h3 e4d5";
{FREE_QUEEN} dm 1;
{FREE_QUEEN} id "nothing asked";
"""


@pytest.fixture
def suite(tmp_path):
    path = tmp_path / "suite.epd"
    path.write_text(SUITE, encoding="utf-16")
    return path


def check(report):
    assert [row["solved"] for row in report["rows"]] == [True, False, True, False, False]
    assert [report[key] for key in ("positions", "solved", "points", "max_points")] == [5, 2, 14, 20]
    assert report["rows"][0]["score"] == {"cp": None, "mate": 1}


def test_json_is_all_of_standard_output(suite):
    done = run("suite", suite, "--depth", 4, "--json")
    check(json.loads(done.stdout))
    assert "suite.epd:3: in bm, 'Sf3' is ambiguous" in done.stderr
    assert "suite.epd:6: no usable" in done.stderr


def test_the_table(suite):
    lines = run("suite", suite, "--nodes", 2000).stdout.splitlines()
    assert lines[0].split()[:5] == ["mate", "solved", "Ra8#", "mate", "1"]
    assert lines[-1] == "Karsinta solved 2 of 5 (40.0%), 14 of 20 points."


def test_a_bare_heuristic_file(suite, tmp_path):
    (tmp_path / "count.py").write_text(
        "def evaluate(board):\n"
        "    own, others = board.occupied_co[board.turn], board.occupied_co[not board.turn]\n"
        "    return 100 * (own.bit_count() - others.bit_count())\n"
    )
    check(json.loads(run("suite", suite, "--depth", 2, "--json", "--engine", tmp_path / "count.py").stdout))


def test_an_old_engine(suite):
    engine = f"cmd={needs.program('glaurung')} option.Threads=1 depth=4"
    check(json.loads(run("suite", suite, "--json", "--engine", engine).stdout))


def test_an_engine_that_dies_on_one_position_answers_the_others(suite, tmp_path):
    (tmp_path / "frail.py").write_text(
        "import sys\n"
        "answers = {'uci': 'uciok', 'isready': 'readyok', 'go': 'bestmove e4d5'}\n"
        "for line in sys.stdin:\n"
        "    if '5ppp' in line or line.startswith('quit'): break\n"
        "    print(answers.get(line.split()[0], ''), flush=True)\n"
    )
    rows = json.loads(run("suite", suite, "--json", "--engine", f"cmd={tmp_path / 'frail.py'}").stdout)[
        "rows"
    ]
    assert [row["move"] for row in rows] == [None, None, "exd5", "exd5", "exd5"]
    assert "exits" in rows[0]["error"]


def test_refusals_name_their_cause(suite, tmp_path):
    (tmp_path / "empty.epd").touch()
    assert "no position" in run("suite", tmp_path / "empty.epd", status=1).stderr
    assert "no program" in run("suite", suite, "--engine", "no-such-engine", status=1).stderr
    assert "0.5s" in run("suite", suite, "--movetime", "0.5", status=2).stderr
