import json

import pytest

from tests.study.commands import run

GROUPS = ["material", "mobility", "king_safety"]


def test_material_is_the_largest_loss_and_the_run_resumes(page, tmp_path):
    groups = ("--group", "King Safety", "--group", "mobility", "--group", "material")
    command = ("ablate", *groups, "--nodes", 500, "--games", 12, "--out", tmp_path)
    assert "Verdict: material" in run(*command)
    result = json.loads((tmp_path / "result.json").read_text("utf-8"))
    assert sorted(entry["group"] for entry in result["groups"]) == sorted(GROUPS)
    assert result["groups"][0]["elo_low"] > 0
    assert result["games_played"] == 12 * len(GROUPS)

    assert "Resuming" in run(*command)
    assert json.loads((tmp_path / "result.json").read_text("utf-8"))["groups"] == result["groups"]

    page.goto((tmp_path / "report.html").as_uri())
    assert page.locator("#losses tbody th").first.inner_text() == "material"
    assert set(GROUPS) <= set(page.locator("svg text").all_text_contents())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--group", "charm"], "the groups are material"),
        (["mine.py"], "no groups of terms"),
        (["cmd=other"], "no groups of terms"),
        (["nowhere.toml"], "nowhere.toml"),
    ],
)
def test_bad_input_is_named(tmp_path, arguments, message):
    assert message in run("ablate", *arguments, "--out", tmp_path / "run", status=1)
    assert not list(tmp_path.iterdir())
