import random

import chess
import pytest

from tests.pages.contrast import low_contrast
from tests.review.boards_on_pages import board_after, fits_the_width, is_in_view, shown_board, square
from tests.review.commands import run
from uci_engine.review.page_data import line_data, position_data

MARKUP = "</script><script>window.ran=1</script><img src=x onerror=ran=1>{{7*7}} Réti"
BEFORE_NF6 = "e4 e5 Bc4 Nc6 Qh5"
PROMOTION = "8/5P1k/5K2/8/8/8/8/8 w - - 0 1"  # a queen stalemates, and a rook mates
CASTLING = "3k4/8/8/8/8/8/1r6/R3K3 w Q - 0 1"  # O-O-O+ wins the rook
GAMES = f"""\
[White "{MARKUP}"]
[Black "Ann Oja"]
[Event "{MARKUP}"]
[Round "1"]
[Date "2024.05.01"]

1. e4 {{<b onmouseover=ran=1>bold</b> {"A long note. " * 60}The end.}} e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0

[White "Oja, Ann"]
[Black "Bo"]
[Round "2"]
[FEN "{PROMOTION}"]

1. f8=Q 1/2-1/2

[White "Ann Oja"]
[Black "Bo"]
[Round "3"]
[FEN "{CASTLING}"]

1. Ra3 Rb4 *

[White "Ann Oja"]
[Black "Bo"]
[Round "4"]

1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. Nxe5 Nxe5 10. Qh5 Nxh5 *

[White "Ann Oja"]

*
"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("game_page")
    (folder / "in.pgn").write_text(GAMES, encoding="utf-8")
    run("annotate", "in.pgn", "--nodes", 10_000, "--out", "out.pgn", "--html", "--concurrency", 1, cwd=folder)
    return (folder / "out.html").as_uri()


def title(page):
    return page.inner_text("#note h2 span >> nth=0")


def focused(page):
    return page.evaluate("document.activeElement.id || document.activeElement.textContent")


def change_address(page, fragment):
    """`goto` returns before the page hears of a new fragment, so the next key could meet the old view."""
    page.evaluate(
        """fragment => new Promise(done => {
          addEventListener("hashchange", () => done(), { once: true });
          location.hash = fragment;
        })""",
        fragment,
    )


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def test_stepping_and_users_text(url, page):
    page.goto(url)
    assert shown_board(page) == chess.STARTING_BOARD_FEN
    press(page, "ArrowRight")
    assert shown_board(page) == board_after("e4")
    assert "<b onmouseover=ran=1>bold</b>" in page.inner_text("#note")
    page.click("#moves .blunder >> text=Nf6??")
    assert "mate" in page.inner_text("#note")
    page.click("#graph", position={"x": page.locator("#graph").bounding_box()["width"] - 5, "y": 20})
    assert (page.inner_text("#moves .current"), shown_board(page)) == (
        "4. Qxf7#",
        board_after(f"{BEFORE_NF6} Nf6 Qxf7"),
    )
    assert all(MARKUP in page.inner_text(part) for part in ("h1", "#players", "#about", "#games"))
    assert page.evaluate("[window.ran, document.images.length]") == [None, 0]

    labels = page.locator("#games option").all_inner_texts()
    assert labels[0].startswith("1. Round 1, 2024.05.01: ")
    assert labels[2] == "3. Round 3: Ann Oja \u2013 Bo"
    page.select_option("#games", index=4)
    press(page, "ArrowRight ArrowDown t v End")
    assert (title(page), shown_board(page)) == ("Start", chess.STARTING_BOARD_FEN)


def test_the_script_plays_moves_as_python_chess_does(url, page):
    page.goto(url)
    dice, special = random.Random(1), set()
    for number in range(30):
        board = chess.Board.from_chess960_pos(dice.randrange(960)) if number % 2 else chess.Board()
        start, expected = board.copy(), []
        while board.ply() < 160 and (moves := list(board.legal_moves)):
            rare = [
                move
                for move in moves
                if board.is_castling(move) or board.is_en_passant(move) or move.promotion
            ]
            move = dice.choice(rare or moves)
            special.add((board.is_castling(move), board.is_en_passant(move), move.promotion))
            board.push(move)
            pieces = "".join(str(board.piece_at(square) or " ") for square in chess.SQUARES)
            expected.append([pieces, board.turn, board.fullmove_number, board.is_check()])
        script = """([start, line]) => positionsAlong(positionFrom(start), line)
            .map((p) => [p.pieces.join(""), p.white, p.number, p.check])"""
        assert page.evaluate(script, [position_data(start), line_data(start, board.move_stack)]) == expected
    assert len(special) == 7


def test_trying_again_with_the_mouse(url, any_browser_page):
    page = any_browser_page
    page.goto(f"{url}#game=1&move=3b")
    answer = page.inner_text("#note .better .move >> nth=0")
    page.click("#note >> text=Try again")
    assert shown_board(page) == board_after(BEFORE_NF6)
    assert answer not in page.inner_text("#note")
    assert page.locator("#board .arrow").count() == 0

    for name in ("a7", "a4", "h5", "a7", "a6"):  # no such move, then not her piece, then a move
        square(page, name).click()
    assert (title(page), shown_board(page)) == ("3... a6 is a blunder", board_after(f"{BEFORE_NF6} a6"))
    assert "Qxf7#" in page.inner_text("#note")
    assert answer not in page.inner_text("#note")
    page.click("#note >> text=Show the answer")
    assert title(page) == f"The answer: {answer}"

    change_address(page, "game=3&move=0")  # the position before a mark takes a move at once
    square(page, "e1").drag_to(square(page, "c1"))
    assert (title(page), shown_board(page)) == ("1. O-O-O+ is the best move", board_after("O-O-O", CASTLING))
    assert "Kxb2" in page.inner_text("#note .better")
    page.click("#note >> text=Try another move")
    square(page, "e1").click()
    square(page, "a1").click()
    assert title(page) == "1. O-O-O+ is the best move"


def test_trying_again_with_the_keyboard(url, any_browser_page):
    page = any_browser_page
    page.goto(f"{url}#game=3")
    for typed in ("0-0-0", "e1c1", "1. o-o-o+"):
        press(page, "t")
        page.keyboard.type(f"{typed}\n")
        assert title(page) == "1. O-O-O+ is the best move"
    press(page, "t")
    page.keyboard.type("Rf5\n")
    assert "Rf5 is not a legal move" in page.inner_text("#note")
    page.keyboard.type("ra3\n")
    assert title(page) == "1. Ra3 is a blunder"
    press(page, "Escape")
    assert (title(page), focused(page)) == ("1. Ra3??", "1. Ra3??")

    press(page, "p t")
    page.keyboard.type("f8\n")
    press(page, "Enter")
    assert title(page) == "1. f8=Q is a blunder"
    press(page, "t")
    page.focus("#board")
    press(page, "Enter")
    while page.inner_text("#announcer") != "f7":  # the cursor starts on the king or the pawn
        press(page, "ArrowUp")
    press(page, "Enter ArrowUp Enter ArrowRight Enter")
    assert title(page) == "1. f8=R is the best move"


def test_trying_again_by_touch(url, phone):
    phone.goto(f"{url}#game=2&move=1w")
    phone.tap("#note >> text=Try again")
    square(phone, "f7").tap()
    square(phone, "f8").tap()
    phone.tap("#promotion [aria-label=rook]")
    assert (title(phone), shown_board(phone)) == ("1. f8=R is the best move", board_after("f8=R", PROMOTION))
    assert is_in_view(phone, "#board")
    assert is_in_view(phone, "#note h2")


def test_reload_and_back_keep_the_place(url, any_browser_page):
    page = any_browser_page

    def place():
        picked = page.evaluate("document.querySelector('#games').selectedIndex")
        return (
            picked,
            page.inner_text("h1"),
            page.inner_text("#note"),
            shown_board(page),
            square(page, "a1").bounding_box(),
        )

    page.goto(url)
    press(page, "End ArrowLeft")
    first = place()
    page.select_option("#games", index=2)
    for keys in ("ArrowRight f", "v ArrowRight", "t", "R a 2 Enter"):
        press(page, keys)
        before = place()
        page.reload()
        assert place() == before
    assert page.url.endswith("#game=3&move=1w&side=black&try=a1a2&line=attempt&step=1")
    page.goto("about:blank")
    page.go_back()
    assert place() == before
    page.go_back()
    page.wait_for_function("document.querySelector('#games').selectedIndex === 0")
    assert place() == first

    change_address(page, "game=99&move=x&line=constructor&try=1&step=-4")
    assert (place()[0], title(page)) == (0, "Start")


def test_the_better_line_is_a_variation_with_a_way_back(url, any_browser_page):
    page = any_browser_page
    page.goto(url)
    page.focus("#games")
    page.select_option("#games", index=2)
    press(page, "ArrowDown")
    assert title(page) == "1. Ra3??"
    press(page, "v")
    assert (title(page), focused(page)) == ("Better line: 1. O-O-O+", "1. O-O-O+")
    assert shown_board(page) == board_after("O-O-O", CASTLING)
    press(page, "ArrowRight ArrowRight")
    assert (title(page), focused(page)) == ("Better line: 2. Kxb2", "2. Kxb2")
    press(page, "Escape")
    assert (title(page), focused(page), shown_board(page)) == (
        "1. Ra3??",
        "1. Ra3??",
        board_after("Ra3", CASTLING),
    )

    change_address(page, "game=4&move=10w")
    press(page, "r")
    assert title(page) == "Refutation: 10... Nxh5"
    assert page.locator("#moves [tabindex='0']").count() == 1


def test_a_double_click_selects_its_move(url, page):
    page.set_viewport_size({"width": 400, "height": 800})
    page.goto(f"{url}#game=4")
    frame = page.locator("#moves").bounding_box()
    x, y = (
        frame["x"] + frame["width"] - 2,
        frame["y"] + 10,
    )  # a move that is cut off, and so scrolls into view
    under = page.evaluate("([x, y]) => document.elementFromPoint(x, y).textContent", [x, y])
    page.mouse.dblclick(x, y)
    assert page.inner_text("#moves .current") == under


def test_the_practice_summary_links_to_its_positions(url, page):
    page.goto(url)
    assert "In 5 games, Ann Oja made" in page.inner_text("#practice")
    assert square(page, "a1").bounding_box()["y"] < square(page, "a8").bounding_box()["y"]  # she has Black
    page.click("#to-practice")
    topic = page.locator(".topic", has_text="Game 2, 1. f8=Q??")
    assert "Stalemate" in topic.inner_text()
    assert "Ending (1)" in topic.inner_text()
    topic.locator("a").click()
    assert (title(page), shown_board(page)) == ("Try again: White to move", board_after("", PROMOTION))
    assert is_in_view(page, "#board")


def test_on_a_phone(url, phone):
    phone.set_viewport_size({"width": 390, "height": 660})
    phone.goto(url)
    phone.tap("#moves >> text=e4")
    assert phone.evaluate("(note = document.querySelector('#note')).scrollHeight <= note.clientHeight")
    assert fits_the_width(phone)
    for target in ("#players", "#graph", "#moves >> text=Nf6??"):
        phone.tap(target)
        assert is_in_view(phone, "#board")
    sizes = phone.locator("button:visible, select:visible, a:visible").evaluate_all(
        "all => all.map(node => Math.min(node.offsetWidth, node.offsetHeight))"
    )
    assert min(sizes) >= 44

    phone.set_viewport_size({"width": 740, "height": 360})
    phone.evaluate("scrollTo(0, 0)")
    phone.tap("#graph")
    assert is_in_view(phone, "#board")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_has_enough_contrast(url, page, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto(f"{url}#game=4&move=10w")
    page.evaluate("""["inaccuracy", "mistake"].forEach((mark, index) =>
        Object.assign(games[0].steps[index + 1], { mark, glyph: "?" }))""")
    for keys in ("f", "r", "v", "t", "z Enter", "a 3 Enter", "v", "p p p ArrowRight", "ArrowRight"):
        press(page, keys)
        assert not low_contrast(page)
