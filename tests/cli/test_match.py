import hashlib

import pytest

from tests import needs
from tests.lab import helpers
from tests.lab.helpers import assert_read_by_pgn_extract, games_of, mates, result_of, run, toy
from uci_engine.formats.comments import comments_of

HOSTILE = '<img src=x onerror=alert(1)> $x$ "Ré" {}\\'


def test_a_match_of_our_engine_against_stockfish(tmp_path):
    stockfish = f"cmd={needs.program('stockfish')} name=sf option.Skill Level=3 nodes=50"
    done = run(tmp_path, "match", "karsinta", stockfish, "--games", 4, "--tc", "60+0.01", "--depth", 2)
    result, games = result_of(tmp_path), games_of(tmp_path)
    assert done.exit_code == 0
    assert done.stdout.splitlines()[-1] == f"Verdict: {result['verdict']}."
    assert "Games 4/4" in done.stderr
    assert (result["format"], result["games"], result["forfeited"]) == (1, 4, 0)
    assert [engine["id_name"].split()[0] for engine in result["engines"]] == ["Karsinta", "Stockfish"]
    assert [game.headers["White"] for game in games] == ["Karsinta", "sf"] * 2
    assert games[0].headers["FEN"] == games[1].headers["FEN"] != games[2].headers["FEN"]
    assert 0 < games[0].next().clock() <= 60.01
    assert "/2 " in comments_of(games[0].next())[0]
    assert_read_by_pgn_extract(tmp_path / "run" / "games.pgn", 4)


def test_forfeits_and_hostile_names_in_every_output(tmp_path, page):
    faulty = toy(f"'{HOSTILE}'", "option.Fault=error option.Fault Move=1")
    done = run(tmp_path, "match", toy("sound"), faulty, "--games", 4, "--sprt", 0, 10)
    result = result_of(tmp_path)
    assert (result["elo"], result["elo_high"], result["wins"]) == (None, None, 4)
    assert result["forfeits"] == {HOSTILE: {"error": 4}}
    assert "Verdict: withheld, as 4 of 4 games" in done.stdout
    assert "mine.py:7" in done.stderr
    assert games_of(tmp_path)[0].headers["Black"] == HOSTILE
    assert_read_by_pgn_extract(tmp_path / "run" / "games.pgn", 4)

    page.goto((tmp_path / "run" / "report.html").as_uri())
    assert page.inner_text("h1") == f"sound against {HOSTILE}"
    assert page.locator("img, td i:not([style]), .note b").count() == 0
    assert (page.locator("svg.plot").count(), page.inner_text("#elo")) == (0, "withheld")
    assert page.inner_text("#endings tbody").split() == ["error", "4", "0", "0", "100%"]
    assert "Verdict: withheld, as 4 of 4 games" in page.inner_text("#verdict")


def test_a_run_extends_but_never_mixes_two_versions_of_a_file(tmp_path):
    salt = tmp_path / "my salt.txt"
    salt.write_text("one")
    engines = (toy("new", f"option.Salt File={salt}"), toy("old"))
    assert "3 games become 4" in run(tmp_path, "match", *engines, "--games", 3).stderr
    frozen = result_of(tmp_path)["engines"][0]["files"]["Salt File"]
    assert frozen["sha256"] == hashlib.sha256(b"one").hexdigest()

    salt.write_text("two")
    refused = run(tmp_path, "match", *engines, "--games", 6)
    assert refused.exit_code == 1
    assert "the Salt File of new has changed" in refused.stderr

    first = toy("new", f"option.Salt File={tmp_path / 'run' / frozen['copy']}")
    assert "Resuming" in run(tmp_path, "match", first, toy("old"), "--games", 6).stderr
    assert len(games_of(tmp_path)) == result_of(tmp_path)["games"] == 6


def test_the_sprt_stops_early_and_stays_stopped(tmp_path):
    words = [toy("a", "option.Style=greedy"), toy("b"), "--sprt", 0, 200, "--openings", mates(tmp_path)]
    assert "the SPRT passed: a is stronger than b" in run(tmp_path, "match", *words).stdout
    first = result_of(tmp_path)
    assert first["sprt"]["decision"] == "H1"
    assert first["games"] < 40
    run(tmp_path, "match", *words)
    assert result_of(tmp_path) == first


def test_repeats_and_too_many_threads_are_warned_of(tmp_path):
    done = run(tmp_path, "match", toy("a", "option.Threads=1000"), toy("b"), "--games", 6, openings=1)
    assert "only 1 openings" in done.stderr
    assert "1000 threads" in done.stderr
    assert (result_of(tmp_path)["games"], result_of(tmp_path)["repeated"]) == (2, 4)


def test_chess960(tmp_path):
    (tmp_path / "960.epd").write_text("6kr/8/8/8/8/8/8/RK6 w Ah - 92 60\n")
    stockfish = f"cmd={needs.program('stockfish')}"
    flags = ["--games", 2, "--chess960", "--openings", tmp_path / "960.epd"]
    assert "no option UCI_Chess960" in run(tmp_path, "match", toy("a"), "karsinta", *flags).stderr
    assert run(tmp_path, "match", stockfish, "karsinta", *flags).exit_code == 0
    assert result_of(tmp_path)["forfeited"] == 0
    assert games_of(tmp_path)[0].board().chess960
    assert_read_by_pgn_extract(tmp_path / "run" / "games.pgn", 2)


def test_a_failing_heuristic_forfeits_with_its_file_and_line(tmp_path):
    mine = tmp_path / "mine.py"
    mine.write_text("def evaluate(board):\n    return 1 / (board.fullmove_number < 60)\n")
    done = run(tmp_path, "match", mine, "karsinta", "--games", 2)
    assert done.exit_code == 0
    assert result_of(tmp_path)["forfeits"] == {"mine": {"error": 2}}
    assert f"{mine}:2" in games_of(tmp_path)[0].headers["Forfeit"]


def test_a_refused_file_stops_the_run_before_any_game(tmp_path):
    (tmp_path / "mine.toml").write_text("not weights")
    done = run(tmp_path, "match", tmp_path / "mine.toml", toy("b"))
    assert done.exit_code == 1
    assert "mine cannot start" in done.stderr
    assert str(tmp_path / "mine.toml") in done.stderr
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    "flags",
    [
        ["--tc", "soon"],
        ["--games", "0"],
        ["--sprt", "5", "0"],
        ["--timeout", "nan"],
        ["--openings", "no.epd"],
    ],
)
def test_bad_flags_are_refused_before_anything_is_written(tmp_path, monkeypatch, flags):
    monkeypatch.chdir(tmp_path)
    done = helpers.invoke(["match", "karsinta", "karsinta", *flags])
    assert done.exit_code in (1, 2)
    assert "Error: " in done.stderr
    assert not list(tmp_path.iterdir())
