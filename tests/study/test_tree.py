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


def test_stepping_in_a_browser(page, tmp_path):
    run("tree", "--leaves", LEAVES)
    page.goto((tmp_path / "tree.html").as_uri())
    pruned, whole = page.locator("#alpha-beta"), page.locator("#minimax")
    assert pruned.locator(".bounds").first.text_content() == "[\N{MINUS SIGN}∞, ∞]"

    page.keyboard.press("ArrowRight")
    assert whole.locator(".counts").inner_text().startswith("Step 2 ")

    for _ in range(11):
        pruned.get_by_text("Next").click()
    assert "the other 2 branches are cut" in pruned.locator(".narration").inner_text()
    assert pruned.locator(".node.current text").all_text_contents() == ["", "≤2", "[3, 2]"]
    assert pruned.locator(".node.cut .value").all_text_contents() == ["4", "6"]
    page.keyboard.press("ArrowLeft")
    assert pruned.locator(".node.cut").count() == 0

    pruned.get_by_text("End", exact=True).click()
    assert "nodes visited: 11 · leaves: 7 · nodes cut: 2" in pruned.locator(".counts").inner_text()
    page.keyboard.press("ArrowLeft")
    assert pruned.get_by_text("End", exact=True).is_enabled()
    whole.locator("input").fill("22")
    whole.get_by_text("Play", exact=True).click()
    whole.get_by_text("the root is worth 3").wait_for()
    assert "nodes visited: 13 · leaves: 9 · nodes cut: 0" in whole.locator(".counts").inner_text()

    run("tree", "r5k1/5ppp/8/8/8/8/5PPP/6K1", "b", "--depth", 3, "--branching", 3)
    page.reload()
    assert page.locator("#root-value").inner_text() == "#1"
    assert pruned.locator(".board svg").count() == 9
    pruned.get_by_text("End", exact=True).click()
    assert "MAX plays Ra1#" in pruned.locator(".narration").inner_text()

    run("tree", "--heuristic", "mobility", "--depth", 3, "--branching", 3)  # the tutorial's size fits whole
    page.reload()
    assert pruned.locator(".scroller").evaluate("box => box.scrollWidth <= box.clientWidth")
