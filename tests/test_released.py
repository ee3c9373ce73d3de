"""What programs may rely on. These lists may grow; nothing may leave them."""

import inspect

import pytest

import uci_engine
from uci_engine import Engine, Limits, Result, Variation
from uci_engine.options import find_option

MEMBERS = {
    Engine: "search set_option new_game stop ponderhit close __enter__",
    Result: "move ponder score pv lines depth seldepth nodes time hashfull tbhits least_depth",
    Variation: "move pv score depth",
}
POSITIONAL = {
    Engine.__init__: "self options",
    Engine.search: "self board limits on_iteration",
    Engine.set_option: "self name value",
}
KEYWORDS = {
    Engine: "wait_for_kernel",
    Limits: "depth nodes movetime mate white_time black_time white_increment black_increment moves_to_go "
    "root_moves infinite ponder",
}
OPTION_VALUES = {
    "Hash": [1, 1048576],
    "Clear Hash": [],
    "Threads": [1, 256],
    "Ponder": [True],
    "Move Overhead": [0, 10000],
    "UCI_Chess960": [True],
    "SyzygyPath": ["tables"],
    "MultiPV": [1, 256],
    "UCI_ShowWDL": [True],
    "UCI_AnalyseMode": [True],
    "Debug Log File": ["uci.log"],
    "UCI_LimitStrength": [True],
    "UCI_Elo": [600, 2600],
    "Skill Level": [0, 20],
    "Seed": [0, 2147483647],
    "OwnBook": [True],
    "BookFile": ["book.bin"],
    "Book Depth": [0, 255],
    "Search": ["Compiled", "AlphaBeta", "Minimax", "TimeSliced", "TimeShared", "MCTS"],
    "EvalFile": ["mine.toml"],
    "Heuristic": ["mine.py"],
    "Quiescence": [False],
    "Move Ordering": [False],
    "Transposition Table": [False],
    "MCTS Playout": ["Random", "Heuristic"],
    "Search Margins": ["razor_depth=2"],
}


def test_the_public_names_stay():
    assert {"Engine", "InputError", "Limits", "Result", "Variation", "__version__"} <= set(uci_engine.__all__)
    assert all(getattr(uci_engine, name) for name in uci_engine.__all__)


@pytest.mark.parametrize("owner", MEMBERS)
def test_the_members_stay(owner):
    assert set(MEMBERS[owner].split()) <= {*dir(owner), *inspect.get_annotations(owner)}


@pytest.mark.parametrize("function", POSITIONAL)
def test_the_arguments_keep_their_places(function):
    names = POSITIONAL[function].split()
    assert list(inspect.signature(function).parameters)[: len(names)] == names


@pytest.mark.parametrize("owner", KEYWORDS)
def test_the_keywords_stay(owner):
    assert set(KEYWORDS[owner].split()) <= set(inspect.signature(owner).parameters)


@pytest.mark.parametrize("name", OPTION_VALUES)
def test_an_option_keeps_its_name_and_values(name):
    option = find_option(name)
    assert option.name == name
    assert [option.read(value) for value in OPTION_VALUES[name]] == OPTION_VALUES[name]
