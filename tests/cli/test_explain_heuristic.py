import json

import pytest

from tests.study.commands import run

SOURCE = """import chess
WEIGHTS = {"<b>pawn</b>": 100, "pieces": [300, 310]}
def evaluate(board):
    leads = [len(board.pieces(k, board.turn)) - len(board.pieces(k, not board.turn)) for k in (1, 2, 3)]
    pieces = WEIGHTS["pieces"]
    return WEIGHTS["<b>pawn</b>"] * leads[0] + pieces[0] * leads[1] + pieces[1] * leads[2] + 7
"""
FREE_KNIGHT = "4k3/7p/8/3p4/4N3/8/7P/4K3 b - -"


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine.py").write_text(SOURCE)
    return tmp_path / "mine.py"


def test_the_json_gives_each_weight_s_share_and_what_a_move_loses(mine):
    found = json.loads(
        run("explain", FREE_KNIGHT, "--heuristic", mine, "--move", "d4", "--depth", 2, "--json")
    )
    shares = {term["name"]: term["centipawns"] for term in found["terms"]}
    assert shares == {"pieces[0]": 300, "<b>pawn</b>": -100, "(the rest)": -7}
    assert (found["evaluation"], found["best"]["san"], found["move"]["san"]) == (193, "dxe4", "d4")
    assert found["move"]["changes"][0] == {"group": "pieces", "centipawns": 300}


def test_the_text_and_the_page_keep_a_weight_s_name_as_text(mine):
    page = mine.with_name("page.html")
    text = run("explain", FREE_KNIGHT, "--heuristic", mine, "--depth", 1, "--html", page)
    assert "<b>pawn</b>" in text and "100 x -1" in text
    assert "&lt;b&gt;pawn" in page.read_text("utf-8") and "<b>pawn" not in page.read_text("utf-8")


def test_a_heuristic_without_weights_in_a_finished_game():
    text = run("explain", "7k/5Q2/6K1/8/8/8/8/8 b - -", "--heuristic", "material")
    assert "stalemate" in text and "has no WEIGHTS" in text and "+9.00" in text
