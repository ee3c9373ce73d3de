import json
import os

import pytest

from tests.review.commands import run

PASSER = "6k1/5ppp/3P4/8/8/r7/5PPP/3R2K1 w - - 0 1"
OPENING = "rnbqkb1r/pppp1ppp/5n2/4p3/4P3/2N5/PPPP1PPP/R1BQKBNR w KQkq - 2 3"


def test_the_terminal_shows_the_board_the_line_and_the_terms():
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    text = run("explain", *OPENING.split(), "--move", "qh5", "--depth", 5, env=ascii_only).stdout
    assert "8  r  n  b  q  k  b  .  r" in text
    assert "3. Qh5?? (blunder): Loses the queen on h5" in text
    order = [text.index(words) for words in ("Material is level", "The best move", "Best line", "Evaluation")]
    assert order == sorted(order)
    assert "knight mobility" in text


def test_json_gives_terms_with_squares():
    report = json.loads(run("explain", PASSER, "--depth", 4, "--json").stdout)
    assert sum(term["centipawns"] for term in report["terms"]) == report["evaluation"]
    assert any("passed pawn" in term["text"] and "on d6, " in term["text"] for term in report["terms"])
    assert report["best"]["pv"]
    assert report["move"] is None


def test_the_json_keys():
    before_mate = "r5k1/8/8/8/8/8/5PPP/6K1 b - -"
    report = json.loads(run("explain", before_mate, "--move", "Kh8", "--depth", 3, "--json").stdout)
    line_keys = ["san", "line", "pv", "score", "depth"]
    assert list(report) == [
        "version",
        "fen",
        "status",
        "evaluation",
        "terms",
        "best",
        "tactic",
        "move",
        "verdict",
        "threat",
        "advice",
    ]
    assert list(report["terms"][0]) == ["name", "group", "color", "squares", "centipawns", "text"]
    assert list(report["best"]) == line_keys
    assert list(report["move"]) == [*line_keys, "mark", "chances_lost", "reason", "changes", "kind"]
    assert (report["version"], report["best"]["score"]) == (1, {"cp": None, "mate": -1})

    move = json.loads(run("explain", OPENING, "--move", "Qh5", "--depth", 3, "--json").stdout)["move"]
    assert (move["mark"], move["pv"][0], move["score"]["mate"]) == ("blunder", "d1h5", None)
    assert 0.15 < move["chances_lost"] < 1
    assert list(move["changes"][0]) == ["group", "centipawns"]


@pytest.mark.parametrize(
    ("fen", "words"),
    [
        ("R5k1/5ppp/8/8/8/8/8/6K1 b - -", "Black is checkmated"),
        ("7k/8/5KQ1/8/8/8/8/8 b - -", "stalemate"),
        ("r5k1/8/8/8/8/8/5PPP/6K1 b - -", "Black mates in 1"),
    ],
)
def test_the_end_of_a_game(fen, words, tmp_path):
    text = run("explain", fen, "--depth", 3, "--html", cwd=tmp_path).stdout
    assert (text.count(words), "Material" in text.partition("Every term")[0]) == (1, False)
    assert words in (tmp_path / "explain.html").read_text(encoding="utf-8")


def test_refusals_name_their_cause():
    assert "8 ranks" in run("explain", "8/8 w", status=1).stderr
    assert "no knight that can move to f6" in run("explain", "startpos", "--move", "Nf6", status=1).stderr


def test_the_page(tmp_path, page):
    run("explain", OPENING, "--move", "Qh5", "--depth", 5, "--html", tmp_path / "page.html")
    page.goto((tmp_path / "page.html").as_uri())
    assert "Loses the queen on h5" in page.inner_text("#verdict")
    assert page.locator("#position use").count() == 32
