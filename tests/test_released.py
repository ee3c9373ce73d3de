"""What programs may rely on. These lists may grow; nothing may leave them."""

import inspect

import pytest

import uci_engine
from uci_engine import Engine, Limits, Result, Variation
from uci_engine.native.driver.margin_text import read_margins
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
RELEASED_MARGINS = """
aspiration_window aspiration_depth reverse_futility_depth reverse_futility_per_ply
reverse_futility_improving razor_depth razor_per_ply null_move_depth null_move_reduction
null_move_lead_per_ply null_move_verify_depth probcut_depth probcut_margin unguided_depth tempo_swing
regret_reduction confirmed_reduction_gain late_move_base futility_depth futility_base futility_per_ply
history_pruning_depth history_pruning_per_ply quiet_exchange noisy_exchange capture_futility_base
capture_futility_per_ply quiescence_futility singular_depth singular_per_16_plies double_extension
check_extension_depth reduction_base reduction_growth reduction_noisy reduction_off_pv
reduction_expected_cut reduction_not_improving reduction_check reduction_noisy_hint reduction_easy_cuts
reduction_surprise reduction_history deeper_margin history_per_ply history_most history_per_centipawn
unanswerable_depth correction_pawns correction_pieces correction_moves
"""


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


def test_the_imports_that_the_docs_show_stay():
    from uci_engine.classic import meter, negamax

    assert "Meter" in meter.__all__
    assert "alphabeta" in negamax.__all__


@pytest.mark.parametrize("name", RELEASED_MARGINS.split())
def test_a_search_margin_keeps_its_name(name):
    assert 12345 in read_margins(f"{name}=12345").values()
