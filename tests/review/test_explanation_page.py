import chess
import pytest

from tests.pages.contrast import low_contrast
from tests.review.boards_on_pages import board_after, fits_the_width, is_in_view, shown_board
from uci_engine.review.explanation import explain
from uci_engine.review.review_pages import explanation_page
from uci_engine.search.limits import Limits

THREATENED = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3"  # by Qxf7#


@pytest.fixture(scope="module")
def explanation(engine):
    return explain(engine, chess.Board(THREATENED), Limits(depth=6), chess.Move.from_uci("g8f6"))


@pytest.fixture
def url(tmp_path, explanation):
    (tmp_path / "page.html").write_text(explanation_page(explanation), encoding="utf-8")
    return (tmp_path / "page.html").as_uri()


def test_it_opens_with_the_summary_and_steps_through_each_line(url, explanation, page):
    page.goto(url)
    summary = page.locator("main > :first-child p").all_inner_texts()
    assert summary[:3] == [" ".join(explanation.verdict), explanation.threat.text, explanation.advice]
    assert "Nf6?? (blunder)" in page.inner_text("#verdict")
    assert [page.locator(f".arrow.{kind}").count() for kind in ("best", "threat", "played")] == [1, 1, 1]

    board = chess.Board(THREATENED)
    for move in explanation.best.pv:
        page.keyboard.press("ArrowRight")
        board.push(move)
        assert shown_board(page) == board.board_fen()
    page.click(".line.played .move >> nth=0")
    assert shown_board(page) == board_after("Nf6", THREATENED)
    page.click("#forward")
    assert shown_board(page) == board_after("Nf6 Qxf7#", THREATENED)
    page.keyboard.press("v")
    assert shown_board(page) == board_after("-- Qxf7#", THREATENED)
    assert not low_contrast(page)
    page.keyboard.press("Escape")
    assert shown_board(page) == board_after("", THREATENED)

    sums = [float(text) for text in page.locator("#terms .sum").all_inner_texts()]
    assert sum(sums) == pytest.approx(float(page.inner_text("#evaluation")))
    page.hover(".term >> text=/^queen$/")
    assert page.locator("#position .lit").count() == 2
    assert not low_contrast(page)


def test_on_a_phone_the_table_is_whole_and_a_terms_squares_are_in_view(url, phone):
    phone.goto(url)
    assert fits_the_width(phone)
    phone.tap("#last")
    row = phone.locator(".term", has=phone.locator(".squares", has_text="h5")).last
    row.tap()
    assert is_in_view(phone, "#position")
    assert shown_board(phone) == board_after("", THREATENED)
    assert phone.locator("#position .lit").count() > 0


def test_a_finished_game_has_no_line_to_step_through(tmp_path, engine, page):
    mate = "7k/6Q1/5K2/8/8/8/8/8 b - - 0 1"
    text = explanation_page(explain(engine, chess.Board(mate), Limits(depth=1)))
    (tmp_path / "page.html").write_text(text, encoding="utf-8")
    page.goto((tmp_path / "page.html").as_uri())
    for key in ("ArrowRight", "End", "v", "f"):
        page.keyboard.press(key)
    assert (shown_board(page), page.locator("#position .check").count()) == (board_after("", mate), 1)
