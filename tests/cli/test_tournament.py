import csv

from tests.lab.helpers import games_of, result_of, run, toy


def test_a_round_robin_skips_an_entry_that_cannot_start(tmp_path, page):
    loser = toy("=1+1<script>", "option.Fault=crash option.Fault Move=1")
    engines = [toy("a"), "cmd=no-such-engine", toy("b", "option.Style=greedy"), loser]
    done = run(tmp_path, "tournament", *engines, "--games", 2)
    result = result_of(tmp_path)
    assert done.exit_code == 0
    assert "no-such-engine cannot start" in done.stdout
    assert list(result["skipped"]) == ["no-such-engine"]
    assert len(games_of(tmp_path)) == result["games"] == 6
    with (tmp_path / "run" / "crosstable.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert (rows[-1]["name"], rows[-1]["points"], rows[-1]["elo"]) == ("'=1+1<script>", "0.0", "")
    assert rows[0]["against =1+1<script>"] == "2.0"

    page.goto((tmp_path / "run" / "report.html").as_uri())
    assert page.locator("#crosstable tbody th").all_inner_texts()[-1] == "=1+1<script>"
    assert page.locator("script").count() == 0


def test_a_gauntlet_extends(tmp_path):
    for games in (2, 4):
        assert (
            run(
                tmp_path, "tournament", toy("a"), toy("b"), toy("c"), "--gauntlet", "--games", games
            ).exit_code
            == 0
        )
    pairings = [{game.headers["White"], game.headers["Black"]} for game in games_of(tmp_path)]
    assert pairings.count({"a", "b"}) == pairings.count({"a", "c"}) == len(pairings) / 2 == 4


def test_too_few_engines(tmp_path):
    assert "at least two" in run(tmp_path, "tournament", toy("a")).stderr
    assert (
        "too few of the engines start" in run(tmp_path, "tournament", toy("a"), "cmd=no-such-engine").stderr
    )
