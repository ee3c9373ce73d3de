import os
import signal
import subprocess
import sys

import chess.pgn
import pytest

from tests import needs
from tests.review.commands import COMMAND, run

HOSTILE = "</script><script>window.hacked=1</script><img src=x onerror=hacked=1>{{7*7}} Réti"
GAMES = f"""\
[White "{HOSTILE}"]
[Event "{HOSTILE}"]
[Result "1-0"]

1. e4 {{<b onmouseover=hacked=1>bold</b>}} e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0

[White "Broken"]

1. e4 e5 2. Ke3 *

[White "Third"]
[Variant "Chess960"]
[FEN "4k3/pppppppp/8/8/8/8/PPPPPPPP/RK5R w HA - 0 1"]

1. O-O-O e5 *

[White "No moves"]

*
"""


def read_all(path):
    with path.open(encoding="utf-8") as file:
        return list(iter(lambda: chess.pgn.read_game(file), None))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("annotate")
    (folder / "in.pgn").write_bytes(GAMES.encode("latin-1"))
    done = run("annotate", "in.pgn", "--nodes", 5000, "--out", "out.pgn", "--html", cwd=folder)
    (folder / "warnings").write_text(done.stderr)
    return folder


def test_a_broken_game_is_named_and_the_others_are_written_as_utf8(folder):
    assert [game.headers["White"] for game in read_all(folder / "out.pgn")] == [HOSTILE, "Third", "No moves"]
    assert (folder / "warnings").read_text().count("in.pgn:9: at move 2, 'Ke3' is illegal") == 1
    assert (folder / "in.pgn").read_bytes() == GAMES.encode("latin-1")


def test_annotating_again_changes_nothing_whatever_the_cores(folder):
    run("annotate", "out.pgn", "--nodes", 5000, "--out", "again.pgn", "--concurrency", 1, cwd=folder)
    assert (folder / "again.pgn").read_bytes() == (folder / "out.pgn").read_bytes()


def test_the_page_gets_the_name_given(tmp_path):
    (tmp_path / "in.pgn").write_text("1. e4 *")
    run("annotate", "in.pgn", "--depth", 1, "--out", "x.pgn", "--html", "OUT.html", cwd=tmp_path)
    assert [path.name for path in tmp_path.glob("*.html")] == ["OUT.html"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["in.pgn", "--out", "./in.pgn"], "never overwritten"),
        (["in.pgn", "--out", "x.pgn", "--html", "in.pgn"], "never overwritten"),
        (["--html", "out.pgn", "in.pgn", "--out", "x.pgn"], "not written to a PGN file"),
        (["in.pgn", "--out", "x.pgn", "--html", "."], "it is a folder"),
        (["in.pgn", "--out", "in.pgn/x.pgn"], "not a folder"),
        (["absent.pgn", "--out", "x.pgn"], "cannot be read"),
        (["warnings", "--out", "x.pgn"], "no game"),
    ],
)
def test_refusals_write_nothing(folder, arguments, cause):
    assert cause in run("annotate", *arguments, cwd=folder, status=1).stderr
    assert not (folder / "x.pgn").exists()


def test_the_page_follows_clicks_and_keys(folder, page):
    def board():
        pieces = page.locator("#board use")
        return pieces.evaluate_all(
            "all => all.map(p => [p.href.baseVal, p.x.baseVal.value, p.y.baseVal.value])"
        )

    page.goto((folder / "out.html").as_uri())
    assert ["#white-pawn", 180, 270] in board()
    page.keyboard.press("ArrowRight")
    assert ["#white-pawn", 180, 180] in board()
    assert "<b onmouseover=hacked=1>bold</b>" in page.inner_text("#note")
    page.click("#moves .blunder >> text=Nf6??")
    assert "Allows mate in 1" in page.inner_text("#note")
    after_blunder = board()
    page.click("#note .move >> nth=0")
    assert board() != after_blunder
    page.keyboard.press("ArrowLeft")
    assert "Qh5" in page.inner_text("#moves .current")
    page.click("#graph", position={"x": page.locator("#graph").bounding_box()["width"] - 5, "y": 20})
    assert (page.inner_text("#moves .current"), len(board())) == ("4. Qxf7#", 31)

    assert HOSTILE in page.inner_text("h1")
    assert HOSTILE in page.inner_text("#players")
    assert page.evaluate("[window.hacked, document.images.length]") == [None, 0]
    page.select_option("#games", index=1)
    page.keyboard.press("ArrowRight")
    assert ["#white-king", 90, 315] in board()
    page.select_option("#games", index=2)
    assert len(board()) == 32


def test_the_graph_is_readable_on_a_phone(folder, page):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto((folder / "out.html").as_uri())
    assert page.locator("#graph").bounding_box()["height"] > 80
    assert page.locator("#flip").bounding_box()["y"] == page.locator("#first").bounding_box()["y"]
    assert page.evaluate("document.documentElement.scrollWidth") == 375


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_keeps_the_finished_games_and_an_earlier_result(tmp_path):
    (tmp_path / "in.pgn").write_text("1. e4 e5 2. Nf3 Nc6 *\n" * 2000)
    (tmp_path / "out.pgn").write_text("earlier")
    command = [*COMMAND, "annotate", "in.pgn", "--out", "out.pgn", "--nodes", "5000", "--concurrency", "1"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        os.kill(process.pid, signal.SIGINT)
        assert process.wait(120) == 130
    assert read_all(tmp_path / "out-partial.pgn")
    assert (tmp_path / "out.pgn").read_text() == "earlier"


def test_real_games_come_out_readable_by_other_programs(tmp_path):
    source, out = needs.shared("data/as-saved/kasparov-deep-blue-1997.pgn"), tmp_path / "out.pgn"
    run("annotate", source, "--nodes", 2000, "--out", out)
    games = read_all(out)
    assert [list(game.mainline_moves()) for game in games] == [
        list(g.mainline_moves()) for g in read_all(source)
    ]
    assert not any(game.errors for game in games)
    assert all(node.eval() is not None for game in games for node in game.mainline())
    checked = subprocess.run([needs.program("pgn-extract"), "--quiet", out], capture_output=True, text=True)
    assert (checked.stdout.count("[Event "), checked.stderr) == (6, "")
