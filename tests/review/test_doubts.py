"""A claim that passes every check is still dropped if too many signs speak against it."""

import pytest

from tests.review.lines import why

ROOKS = "4r1k1/p4ppp/8/8/8/7P/P4PP1/2R3K1 w"
LOSES_A2 = "Rb1 Re2 g3 Rxa2 Kg2 g6"  # a quiet move, and no named tactic: two signs


@pytest.mark.parametrize(
    ("best", "played", "is_told"),
    [
        (("Rc2 g6 Kf1 Kg7", 0), -130, True),
        (("Rc2 g6 Kf1 Kg7", 0), -80, True),  # and a small loss
        (("Rc2 g6 Kf1 Kg7", 80), 0, False),  # and a draw all the same
        (("Rc2 g6 Kf1 Kg7", -400), -520, False),  # and a decided game
    ],
)
def test_a_pawn_is_blamed_despite_three_signs_but_not_four(best, played, is_told):
    assert ("winning" in why(ROOKS, best, (LOSES_A2, played)).text) is is_told


def test_a_piece_is_blamed_despite_four_signs():
    fen = "6k1/5pp1/7p/8/n7/7P/5PP1/1R4K1 w"
    found = why(fen, ("Ra1 g6 Rxa4 Kg7 h4", 700), ("Kh2 Nc5", 550))
    assert found.text == "Misses Ra1, attacking the knight on a4 and winning it."
