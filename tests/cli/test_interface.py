"""What users' scripts rely on: commands, flags and JSON keys. Add to these lists, and never remove."""

import json
import re

import click
import pytest

from tests import needs
from tests.lab.helpers import TOY, invoke, result_of, run, toy
from uci_engine.cli.group import commands

LIMITS = "--depth --nodes --movetime"
RUN = (
    "--games --tc --st --depth --nodes --out --openings --opening-plies --seed --chess960 --adjudicate "
    "--time-margin --timeout --concurrency --scheduler"
)
FLAGS = {
    "ablate": f"{RUN} --group",
    "annotate": f"{LIMITS} --out --html --concurrency",
    "bench": "--depth",
    "book build": "--out --plies --min-games",
    "book show": "--book",
    "check-heuristic": "",
    "compare": (
        "--game --search --weights --st --first-move --games --cpu-time --heuristic --pgn --size --k --seed "
        "--out"
    ),
    "datagen": "--out --games --nodes --weights --seed --concurrency --scheduler",
    "explain": f"{LIMITS} --move --json --html",
    "launcher": "--out",
    "match": f"{RUN} --sprt",
    "play": "--elo --color --fen --out --letters",
    "rate": f"{RUN} --stockfish",
    "ratings": "--anchor --json",
    "suite": f"{LIMITS} --engine --timeout --json",
    "tournament": f"{RUN} --gauntlet",
    "tree": "--leaves --branching --depth --heuristic --out",
    "tune": (
        "--out --weights --fit --freeze --epochs --learning-rate --regularisation --horizon --holdout --seed"
    ),
    "warmup": "",
}

# JSON keys, under the path of the object that holds them. A list stands for its first item.
ELO, SCORE = "elo elo_low elo_high", "games wins draws losses"
RATING = f"name {ELO} games points group"
LINE = "san line pv score depth"
EVERY_RESULT = {
    "": "format kind verdict notes warnings games games_played repeated forfeited forfeits endings",
    "engines": "name id_name path limits options files",
    "settings": "seed chess960 adjudicate time_margin timeout openings opening_plies concurrency scheduler",
}
RESULTS = {
    "match": {"": f"{ELO} {SCORE} pentanomial", "sprt": "elo0 elo1 llr decision"},
    "tournament": {
        "": "skipped",
        "settings": "gauntlet",
        "ratings": RATING,
        "scores": f"name opponent {SCORE}",
    },
    "rating": {
        "": f"{ELO} {SCORE}",
        "scale": "stockfish limits lowest stockfish_lowest highest",
        "levels": f"level opponent in_fit {SCORE}",
    },
    "ablation": {"groups": f"group {ELO} {SCORE} pentanomial", "engines files EvalFile": "copy sha256"},
}
RATINGS = {"": "format games notes", "ratings": RATING}
SUITE = {
    "": "version engine positions solved points max_points",
    "limits": "depth nodes seconds",
    "rows": "id line fen expected solved move uci depth nodes seconds points max_points error",
    "rows score": "cp mate",
}
EXPLAIN = {
    "": "version fen status evaluation tactic",
    "terms": "name group color squares centipawns text",
    "best": LINE,
    "best score": "cp mate",
    "move": f"{LINE} mark chances_lost reason",
    "move changes": "group centipawns",
}

FREE_QUEEN = "4k3/8/8/3q4/4P3/8/7P/4K3 w - -"


def words_of(page):
    """What the page, or each that matches, sets as code."""
    text = " ".join(path.read_text("utf-8") for path in (needs.ROOT / "docs").glob(f"{page}.md"))
    return set(re.findall(r"[\w-]+", " ".join(re.findall(r"```.*?```|`.*?`", text, re.DOTALL))))


def flags_by_command(group=commands, prefix=""):
    found = {}
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            found |= flags_by_command(command, f"{prefix}{name} ")
        else:
            options = [each for each in command.params if isinstance(each, click.Option)]
            found[prefix + name] = {flag for option in options for flag in option.opts}
    return found


def assert_keys(document, keys_by_path, page):
    for path, keys in keys_by_path.items():
        holder = document
        for key in path.split():
            holder = holder[key][0] if isinstance(holder[key], list) else holder[key]
        assert not set(keys.split()) - holder.keys(), f"gone from {path or 'the top'}"
        assert not {*path.split()[:1], *keys.split()} - words_of(page), f"not in {page}.md"


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_is_documented_and_keeps_its_flags(command):
    flags = set(FLAGS[command].split())
    assert not flags - flags_by_command()[command]
    assert not set(command.split()) - words_of("*")


def test_the_list_of_commands_cuts_no_summary_short():
    listing = invoke(["--help"]).stdout.partition("Commands:")[2]
    assert "check-heuristic" in listing
    assert "..." not in listing


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("match", ["match", toy("a"), toy("b"), "--sprt", 0, 10]),
        ("tournament", ["tournament", toy("a"), toy("b")]),
        ("rating", ["rate", toy("a"), "--stockfish", TOY]),
        ("ablation", ["ablate", "--group", "mobility"]),
    ],
)
def test_the_keys_of_result_json(tmp_path, kind, words):
    run(tmp_path, *words, "--games", 2)
    result = result_of(tmp_path)
    assert result["kind"] == kind
    assert_keys(result, EVERY_RESULT, "results")
    assert_keys(result, RESULTS[kind], "results")


def printed(*words):
    return json.loads(invoke([*words, "--json"]).stdout)


def test_the_keys_of_ratings():
    games = needs.ROOT / "tests" / "samples" / "match-1" / "games.pgn"
    assert_keys(printed("ratings", games), RATINGS, "results")


def test_the_keys_of_suite(tmp_path):
    (tmp_path / "suite.epd").write_text(f"{FREE_QUEEN} bm exd5;\n")
    assert_keys(printed("suite", tmp_path / "suite.epd", "--depth", 2), SUITE, "files")


def test_the_keys_of_explain():
    assert_keys(printed("explain", FREE_QUEEN, "--move", "h3", "--depth", 4), EXPLAIN, "review")
