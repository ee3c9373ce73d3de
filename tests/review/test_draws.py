import pytest

from tests.review.lines import why


@pytest.mark.parametrize(
    ("fen", "best", "played", "text"),
    [
        (
            "6k1/5p1p/6p1/q7/8/7P/5PP1/1Q4K1 w",
            ("Qb2 h5", 150),
            ("h4 Qa3 Qb8+ Kg7 Qe5+ Kg8 Qb8+", 0),
            "Allows Qa3, and White must settle for a draw by checks.",
        ),
        (
            "4r1k1/p4ppp/8/8/8/7P/P4PP1/2R3K1 w",
            ("g3 a5", 150),
            ("Rb1 Rf8 Rc1 Re8", 0),
            "Makes no progress, and lets Black repeat moves with Rf8.",
        ),
        (
            "8/8/8/4k3/8/5P2/8/1K3B2 b",
            ("Kf4 Kc2 Kxf3", 0),
            ("Kd5 Kc2", -500),
            "Misses Kf4, which draws by getting rid of White's last pawn.",
        ),
    ],
)
def test_a_draw_is_told_with_how_it_comes_about(fen, best, played, text):
    assert why(fen, best, played).text == text
