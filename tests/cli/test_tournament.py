import csv

from tests.lab.helpers import games_of, result_of, run, toy


def test_entries_that_fail_are_listed_and_the_others_are_rated_without_them(tmp_path, page):
    hostile = "=1+1<script>" + "x" * 80
    crashing = toy(hostile, "option.Fault=crash option.Fault Move=1")
    engines = [toy("a"), "cmd=no-such-engine", toy("b", "option.Style=greedy"), crashing]
    done = run(tmp_path, "tournament", *engines, "--games", 8)
    result = result_of(tmp_path)
    assert done.exit_code == 0
    assert "no-such-engine failed and is not rated: it cannot start" in done.stdout
    assert list(result["skipped"]) == ["no-such-engine"]
    assert {player["name"]: player["games"] for player in result["ratings"]} == {"a": 8, "b": 8}
    assert sum(player["points"] for player in result["ratings"]) == result["games"] == 8
    assert all(player["elo"] is not None for player in result["ratings"])
    assert "is withdrawn" in done.stderr
    assert result["forfeited"] == len(games_of(tmp_path)) - 8 < 16
    assert [entry["failed"] for entry in result["entries"]] == [False, False, True, True]
    assert result["entries"][0]["nodes_per_second"] > 0
    with (tmp_path / "run" / "crosstable.csv").open(newline="") as file:
        row = list(csv.DictReader(file))[2]
    assert (row["name"], row["elo"]) == (f"'{hostile}", "")
    assert "out of cheese" in row["faults"]

    page.set_viewport_size({"width": 390, "height": 800})
    page.goto((tmp_path / "run" / "report.html").as_uri())
    assert page.inner_text("#verdict") == f"Verdict: {result['verdict']}."
    assert page.locator("#entries tbody th").all_inner_texts()[2] == hostile
    assert "out of cheese" in page.inner_text("#entries")
    assert page.locator("script").count() == 0
    assert page.evaluate("entries.scrollWidth <= entries.clientWidth && document.body.scrollWidth <= 390")


def test_a_class_is_ranked_from_a_folder(tmp_path):
    folder = tmp_path / "class"
    (folder / "bo").mkdir(parents=True)
    (folder / "ann.py").write_text("def evaluate(board):\n    return eval('0')\n")
    (folder / "bo" / "mine.py").write_text("from tables import LEAD\ndef evaluate(board):\n    return LEAD\n")
    (folder / "bo" / "tables.py").write_text("LEAD = int(open('lead.txt').read())\n")
    (folder / "bo" / "lead.txt").write_text("5")
    (folder / "cy.py").write_text("import chess\ndef evaluate(")
    done = run(tmp_path, "tournament", folder, "--games", 2)
    entries = {entry["name"]: entry for entry in result_of(tmp_path)["entries"]}
    assert done.exit_code == 0
    assert {player["name"] for player in result_of(tmp_path)["ratings"]} == {"ann", "bo"}
    assert (entries["ann"]["compiled"], entries["bo"]["compiled"]) == (False, True)
    assert f"{folder / 'cy.py'}:2: does not parse" in entries["cy"]["faults"][0]

    (folder / "bo" / "lead.txt").write_text("6")
    assert "a file that it uses, has changed" in run(tmp_path, "tournament", folder, "--games", 4).stderr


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
