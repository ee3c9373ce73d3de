from pathlib import Path

import pytest

from tests.needs import ROOT
from uci_engine import InputError, options
from uci_engine.options import OPTIONS, find_option
from uci_engine.play.classic_catalog import NAMES


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("hash", " 64 ", 64),
        ("MOVE  overhead", 30.0, 30),
        ("MoveOverhead", "+0", 0),
        ("ponder", "True", True),
        ("uci_chess960", False, False),
        ("search", "alpha-beta", "AlphaBeta"),
        ("EvalFile", "<empty>", ""),
        ("EvalFile", '"my weights.toml"', "my weights.toml"),
        ("EvalFile", Path("a.toml"), "a.toml"),
    ],
)
def test_names_and_values_are_read_leniently(name, typed, meant):
    assert find_option(name).read(typed) == meant


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Hash", "1.5"),
        ("Hash", True),
        ("MultiPV", 257),
        ("Hash", "9" * 5000),
        ("Ponder", ""),
        ("EvalFile", 3),
    ],
)
def test_a_bad_value_names_the_option(name, typed):
    with pytest.raises(InputError, match=name):
        find_option(name).read(typed)


def test_no_name_holds_a_word_of_the_protocol():
    words = {word for option in OPTIONS for word in option.name.lower().split()}
    assert not words & {"name", "type", "default", "min", "max", "var", "value"}


def test_every_search_can_be_chosen():
    assert set(options.SEARCH.choices) == {options.COMPILED, *NAMES}


def test_the_manual_gives_every_option_with_its_default_and_range():
    rows = (ROOT / "docs" / "options.md").read_text(encoding="utf-8").splitlines()
    for option in OPTIONS:
        (row,) = [row for row in rows if row.startswith(f"| `{option.name}` |")]
        if isinstance(option, options.Spin):
            assert f"| {option.default} | {option.least} to {option.most} |" in row
        elif isinstance(option, options.Check):
            assert f"| {str(option.default).lower()} |" in row
