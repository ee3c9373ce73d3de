import chess
import pytest

from tests.pages.contrast import low_contrast
from tests.study.commands import run
from uci_engine.study.tree_page import TreeStudy
from uci_engine.study.trees import chess_tree, uniform_tree

IS_INSIDE = """(inner, outer) => {
  const a = inner.getBoundingClientRect(), b = inner.closest(outer).getBoundingClientRect();
  return a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
}"""


@pytest.fixture(scope="module")
def trees(tmp_path_factory):
    """The addresses of a wide chess tree and of a deep made-up one."""
    roots = {
        "wide": chess_tree(chess.Board(), lambda board: board.legal_moves.count() * 7 - 150, None, 2),
        "deep": uniform_tree([leaf * 37 % 101 for leaf in range(512)], 2, 9),
    }
    folder = tmp_path_factory.mktemp("trees")
    for name, root in roots.items():
        (folder / f"{name}.html").write_text(TreeStudy(root).page(name), "utf-8")
    return {name: (folder / f"{name}.html").as_uri() for name in roots}


def steps(page):
    """Each search's step, on which its words and its slider must agree."""
    told = [int(text.split()[1]) for text in page.locator(".counts").all_inner_texts()]
    assert [int(slider.input_value()) + 1 for slider in page.locator("input").all()] == told
    return told


@pytest.mark.parametrize("tree", ["wide", "deep"])
def test_a_large_tree_fits_a_phone_and_follows_the_current_node(phone, trees, tree):
    phone.goto(trees[tree])
    pruned = phone.locator("#alpha-beta")
    for step in (9, 37, 100):
        pruned.locator("input").fill(str(step))
        assert pruned.locator(".node.current").evaluate(IS_INSIDE, ".scroller")
        assert pruned.locator(".node").evaluate_all(f"all => all.every(node => ({IS_INSIDE})(node, '.tree'))")
        assert pruned.locator(".node.current rect").bounding_box()["height"] >= 20
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    assert low_contrast(phone) == []
    controls, stage = (pruned.locator(part).bounding_box() for part in (".controls", ".stage"))
    assert stage["y"] + stage["height"] - controls["y"] < 844


def test_the_board_is_that_of_the_node_that_is_tapped(phone, trees):
    phone.goto(trees["wide"])
    whole = phone.locator("#minimax")
    whole.locator(".node", has_text="Nf3").tap()
    whole.locator(".node", has_text="Nh6").tap()
    assert whole.locator(".position figcaption").inner_text() == "After Nf3 Nh6"
    moved = whole.locator(".board > div").evaluate_all("all => all.map(square => square.matches('.moved'))")
    assert [chess.square_name(place ^ 56) for place in range(64) if moved[place]] == ["g8", "h6"]


def test_the_keys_step_the_tree_in_view_and_the_page_keeps_its_place(any_browser_page, trees):
    page = any_browser_page
    page.goto(trees["wide"])
    page.locator("#minimax input").focus()
    page.keyboard.press("ArrowRight")
    assert steps(page) == [2, 1]
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    assert steps(page) == [2, 4]

    page.reload()
    assert steps(page) == [2, 4]
    page.locator("#alpha-beta input").fill("30")
    page.goto(trees["deep"])
    page.go_back()
    assert steps(page) == [2, 31]

    page.locator("#minimax .last").press("Enter")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    assert page.inner_text(":focus") == "Back"
    assert steps(page) == [840, 31]


def test_stepping_in_a_browser(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("tree", "--leaves", "3,12,8,2,4,6,14,5,2")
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
    page.goto((tmp_path / "tree.html").as_uri())
    assert page.locator("#root-value").inner_text() == "#1"
    assert pruned.locator(".board svg").count() == 9
    pruned.get_by_text("End", exact=True).click()
    assert "MAX plays Ra1#" in pruned.locator(".narration").inner_text()

    run("tree", "--heuristic", "mobility", "--depth", 3, "--branching", 3)  # the tutorial's size fits whole
    page.reload()
    assert pruned.locator(".node").count() == 40
