import os
import signal
import subprocess
import sys
import zipfile

import chess.pgn
import pytest

from tests import needs
from tests.review.commands import COMMAND, run

SAMPLES = needs.ROOT / "tests" / "samples"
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
        (["in.pgn", "--out", "x.pgn", "--player", "Nobody"], "nobody is called 'Nobody'"),
        (["in.pgn", "--out", "x.pgn", "--opening-names", "absent.tsv"], "cannot be read"),
        (["warnings", "--out", "x.pgn"], "no game"),
    ],
)
def test_refusals_write_nothing(folder, arguments, cause):
    assert cause in run("annotate", *arguments, cwd=folder, status=1).stderr
    assert not (folder / "x.pgn").exists()


@pytest.mark.parametrize("source", ["games.zip", "-"])
def test_archives_pipes_null_moves_and_odds(tmp_path, source):
    odds = '[Variant "Odds Chess"]\n[FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1"]\n\n1. d4'
    text = f"1. d4 d5 2. c4 -- 3. cxd5 {{mine}} *\n\n{odds} d5 *\n"
    with zipfile.ZipFile(tmp_path / "games.zip", "w") as archive:
        archive.writestr("games.pgn", text)
    run("annotate", source, "--nodes", 500, "--html", "--concurrency", 1, cwd=tmp_path, input=text)
    assert {path.name for path in tmp_path.iterdir()} == {"games.zip", "annotated.pgn", "annotated.html"}
    passed, at_odds = read_all(tmp_path / "annotated.pgn")
    assert [node.eval() is not None for node in passed.mainline()] == [True, True, True, False, False]
    assert "2... -- 3. cxd5 {mine} *" in (tmp_path / "annotated.pgn").read_text()
    assert all(node.eval() is not None for node in at_odds.mainline())


def test_what_the_release_annotated_is_annotated_anew(tmp_path):
    (tmp_path / "plain.pgn").write_text(
        '[White "Ann"]\n\n1. e4 e5 2. f4 {my gambit} exf4 3. Qh5 $5 Nf6 4. Qxf7+ Kxf7 *'
    )
    for source in (SAMPLES / "annotated-v1.pgn", tmp_path / "plain.pgn"):
        run("annotate", source, "--nodes", 2000, "--concurrency", 1, cwd=tmp_path)
    again, anew = (
        sorted((tmp_path / name).read_text().split("\n")) for name in ("annotated.pgn", "annotated-2.pgn")
    )
    assert again == anew  # but for the order of the tags


def test_the_player_is_told_what_to_practise(tmp_path):
    (tmp_path / "in.pgn").write_text(
        '[White "Bo"]\n[Black "Oja, Ann"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#'
    )
    (tmp_path / "names.tsv").write_text("eco\tname\tpgn\nC23\tMy Opening\t1. e4 e5 2. Bc4 Nc6\n")
    flags = "--player", "oja", "--opening-names", "names.tsv", "--nodes", 2000, "--concurrency", 1
    printed = run("annotate", "in.pgn", *flags, cwd=tmp_path).stdout
    assert "In 1 game, Oja, Ann made 1 blunder" in printed
    assert "Mate: once" in printed
    (game,) = read_all(tmp_path / "annotated.pgn")
    assert (game.headers["Opening"], game.headers["ECO"]) == ("My Opening", "C23")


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
