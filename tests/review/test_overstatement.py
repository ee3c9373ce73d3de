"""A gain is named only if about as much sets the two lines apart."""

import pytest

from tests.review.lines import fen_after, why


@pytest.mark.parametrize(
    ("after_the_best", "text"),
    [("O-O Be7 Re1", "Drops the pawn on e4, which hangs to Nxe4."), ("O-O Nxe4 d4 b5", "")],
    ids=["the materialist leaves it", "the materialist takes it there too"],
)
def test_a_pawn_that_the_better_move_leaves_hanging_too_is_not_blamed(after_the_best, text):
    fen, greedy = fen_after("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6"), [(after_the_best, 0), ("h3 Nxe4 O-O", -100)]
    assert why(fen, ("O-O Be7 Re1", 30), ("h3 Nxe4 O-O Be7", -100), greedy=greedy).text == text


@pytest.mark.parametrize(
    ("value", "text"), [(-400, "Misses Nxe5 and then Rxd7, winning the queen for a rook."), (200, "")]
)
def test_the_queen_is_not_named_where_the_scores_are_only_two_pawns_apart(value, text):
    fen, wins = "4r1k1/pp1q1ppp/3p1n2/4n3/8/5N1P/PP2QPP1/3R2K1 w", "Nxe5 dxe5 Rxd7 Nxd7 g3 h6"
    assert why(fen, (wins, 400), ("g3 Nc6", value), greedy=[(wins, 400), ("g3 Nc6", 0)]).text == text


@pytest.mark.parametrize(
    ("value", "text"), [(-400, "Loses the knight on e5, which hangs to Bxe5."), (-200, "")]
)
def test_a_piece_that_the_materialist_mostly_gets_back_is_named_only_if_the_score_bears_it_out(value, text):
    fen, greedy = "6k1/p4pp1/7p/4n3/8/7P/1B3PP1/3R2K1 b", [("Nc6 Rd7", 0), ("a6 Bxe5 g6", -100)]
    assert why(fen, ("Nc6 Rd7", 0), ("a6 Bxe5 g6", value), greedy=greedy).text == text


def test_a_fork_is_named_though_the_scores_show_compensation():
    fen, fork = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 b", "h6 Nc7+ Kd7 Nxa8 Kc6 g3"
    found = why(fen, ("Rc8 Kf1", 200), (fork, -50), greedy=[("Rc8 Kf1", 0), (fork, -300)])
    assert found.text == "Allows the fork Nc7+, winning the rook."
