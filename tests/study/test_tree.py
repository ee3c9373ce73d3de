import re

import pytest

from tests.study.commands import run

LEAVES = "3,12,8,2,4,6,14,5,2"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "arguments",
    [
        ["--leaves", LEAVES, "--branching", 3, "--depth", 2],
        ["--leaves", LEAVES],
        ["--leaves", "[[3, 12, 8], [2; 4; 6], [14 5 +2.0]],", "--depth", 2],
    ],
)
def test_the_counts_of_a_small_tree(arguments):
    assert run("tree", *arguments).splitlines()[:2] == [
        "Minimax:    value 3, 13 nodes, 9 leaves",
        "Alpha-beta: value 3, 11 nodes, 7 leaves",
    ]


def test_leaves_are_max_s_values_at_an_odd_depth_too():
    assert "value -1.5, 15 nodes" in run("tree", "--leaves", "-7,-1.5,0,4,\N{MINUS SIGN}3,-9,8,8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--leaves", "1,2,x"], "'x' is not a number"),
        (["--leaves", "1,nan"], "not a finite number"),
        (["--leaves", ""], "at least two leaves"),
        (["--leaves", LEAVES, "--branching", 2], "9 leaves fit only --branching 3 --depth 2 or"),
        (["--leaves", ",".join("1" * 2048)], "--depth 9 (512 leaves) fits"),
        (["7k/5Q2/6K1/8/8/8/8/8 b - -", "--heuristic", "material"], "stalemate"),
        (["8/8/8/8/8/8/8/8 w - -"], "king"),
    ],
)
def test_bad_input_is_named(tmp_path, arguments, message):
    assert message in run("tree", *arguments, status=1)
    assert not list(tmp_path.iterdir())


def test_a_tree_too_large_is_refused_with_sizes_that_do_fit():
    refusal = run("tree", "--depth", 4, "--heuristic", "material", status=1)
    sizes = re.findall(r"--depth \d+(?: --branching \d+)?", refusal)
    assert sizes == ["--depth 2", "--depth 4 --branching 5"]
    assert "421 nodes" in run("tree", *sizes[0].split(), "--heuristic", "material")


def test_the_page_never_replaces_the_heuristic(tmp_path):
    source = "def evaluate(board): return 0\n"
    (tmp_path / "mine.py").write_text(source)
    assert "never overwritten" in run("tree", "--heuristic", "mine.py", "--out", "mine.py", status=1)
    assert (tmp_path / "mine.py").read_text() == source
