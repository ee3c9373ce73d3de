import pytest

from tests import needs
from uci_engine.lab.suite import read_problems

POSITION = "4k3/1P6/8/8/8/8/7P/4K2R w K -"
POINTS = {"b7b8q": 10, "e1g1": 4, "h2h3": 1}


@pytest.mark.parametrize(
    ("operations", "points"),
    [
        ('bm b8=Q+; c0 "b8=Q+=10, O-O=4, h3=1";', POINTS),
        ('c0 "b8Q = 10 0-0 = 4 h2-h3 = 1,"', POINTS),
        ('c7 "b8=Q+ O-O h3"; c8 "10 4 1";', POINTS),
        ('c0 "a theme"; c8 "10 4 1"; c9 "b7b8q e1g1 h2h3";', POINTS),
        ('bm h3; c0 "depth=20"; c8 "12";', {}),
    ],
)
def test_spellings_of_points(tmp_path, operations, points):
    (tmp_path / "a.epd").write_text(f"{POSITION} {operations}")
    (problem,) = read_problems(tmp_path / "a.epd", pytest.fail)
    assert {move.uci(): value for move, value in problem.points.items()} == points


def test_an_ambiguous_move_in_a_published_suite_is_named_and_its_position_kept():
    warnings = []
    assert len(read_problems(needs.shared("data/as-saved/kaufman.epd"), warnings.append)) == 25
    assert any("kaufman.epd:3: in am, 'Ne5' is ambiguous" in warning for warning in warnings)
