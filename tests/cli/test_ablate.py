import json

import pytest

from tests.study.commands import run
from uci_engine.lab.ablation_parts import take_apart
from uci_engine.lab.engines.spec import parse_engine

GROUPS = ["material", "mobility", "king_safety"]


def test_material_is_a_clear_loss_and_the_run_resumes(page, tmp_path):
    groups = ("--group", "King Safety", "--group", "mobility", "--group", "material")
    command = ("ablate", *groups, "--nodes", 500, "--games", 12, "--concurrency", 1, "--out", tmp_path)
    assert "material" in run(*command).splitlines()[-1]
    result = json.loads((tmp_path / "result.json").read_text("utf-8"))
    assert sorted(entry["group"] for entry in result["groups"]) == sorted(GROUPS)
    assert result["groups"][0]["elo_low"] > 0
    assert result["games_played"] == 12 * len(GROUPS)

    assert "Resuming" in run(*command)
    assert json.loads((tmp_path / "result.json").read_text("utf-8"))["groups"] == result["groups"]

    page.goto((tmp_path / "report.html").as_uri())
    assert page.locator("#losses tbody th").first.inner_text() == "material"
    assert set(GROUPS) <= set(page.locator("svg text").all_text_contents())


MINE = """import chess
WEIGHTS = {"men": [100, 300, 300, 500, 900], "unused": 7, "spare": 0, "share": 1}
def evaluate(board):
    lead = 0
    for piece in board.piece_map().values():
        if piece.piece_type != chess.KING:
            lead += WEIGHTS["men"][piece.piece_type - 1] * (1 if piece.color == board.turn else -1)
    return lead
"""


def test_each_weight_of_a_heuristic_is_set_to_zero_on_top_of_those_given(tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    engine = f"{tmp_path / 'mine.py'} option.Heuristic Weights=share=0"
    output = run(
        "ablate", engine, "--nodes", 200, "--games", 8, "--concurrency", 1, "--out", tmp_path / "run"
    )
    result = json.loads((tmp_path / "run" / "result.json").read_text("utf-8"))
    men, unused = result["groups"]
    assert (men["group"], unused["group"], unused["elo"]) == ("men", "unused", 0)
    assert men["wins"] > men["losses"]
    assert "spare and share are already zero" in output
    assert result["engines"][2]["options"]["Heuristic Weights"] == "share=0 unused=0"
    assert result["weights"]["file"] == str(tmp_path / "mine.py")


def test_one_entry_of_a_list_may_be_named(tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    source, engines = take_apart(parse_engine(str(tmp_path / "mine.py")), ["men[4]"], tmp_path)
    assert source.parts == {"men[4]": "men[4] = 900"}
    assert engines[1].option("Heuristic Weights") == "men[4]=0"


def test_a_heuristic_without_weights_is_told_how_to_get_some(tmp_path):
    (tmp_path / "mine.py").write_text("def evaluate(board): return 0")
    assert "such as WEIGHTS = " in run("ablate", tmp_path / "mine.py", status=1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--group", "charm"], "the groups are material"),
        (["mine.py"], "no such file"),
        (["option.Heuristic=normalised", "--group", "charm"], "the weights are pawn, knight"),
        (["cmd=other"], "no groups of terms"),
        (["nowhere.toml"], "nowhere.toml"),
    ],
)
def test_bad_input_is_named(tmp_path, arguments, message):
    assert message in run("ablate", *arguments, "--out", tmp_path / "run", status=1)
    assert not list(tmp_path.iterdir())
