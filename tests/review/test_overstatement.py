"""A gain is named only if about as much sets the two lines apart."""

import pytest

from tests.review.lines import fen_after, why
from uci_engine.core.scores import MATE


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


def test_the_price_is_the_recapture_though_the_line_takes_something_else():
    fen, played = "r6k/p5p1/8/7p/6P1/2b5/P3K3/3Q4 w", "Qd2 Bxd2 gxh5 Bb4 Kd3 Kh7"
    found = why(fen, ("g5 Be5", 100), (played, -1400), greedy=[("g5 Be5", 0), (played, -1100)])
    assert found.text == "Allows Bxd2, which wins the queen on d2 for a bishop."


@pytest.mark.parametrize(
    ("after_the_best", "text"), [(0, "Allows Qe6+ and then Nxd8, winning a rook for a knight."), (-200, "")]
)
def test_a_rook_is_not_named_if_the_better_move_loses_the_other_one(after_the_best, text):
    fen = "2kr1b1r/ppq2Npp/8/8/8/1Q6/PP3PPP/6K1 b"
    best, played = "Bd6 h3 Rhf8 a3", "b6 Qe6+ Qd7 Nxd8 Kxd8 Qe2 a6 a3"
    greedy = [("Bd6 Nxh8 Rxh8 a3", after_the_best), (played, -250)]
    assert why(fen, (best, 100), (played, -150), greedy=greedy).text == text


def test_a_queen_that_is_thrown_in_to_put_off_mate_is_not_the_prize():
    fen, mates = "3r2k1/pq4pp/8/3N4/2Q5/8/P5PP/5RK1 w", "Ne7+ Kh8 Rf7 Qxg2+ Kxg2 a6 Qf4 a5 Rf8+ Rxf8 Qxf8#"
    found = why(fen, (mates, MATE - 11), ("h3 Qxd5", -100))
    assert found.text == "Misses a back-rank mate in 6, starting with the discovered check Ne7+."


@pytest.mark.parametrize(
    ("best", "text"),
    [("h3 h6 a3 a6", "Drops the pawn on c5, which hangs to Bxc5."), ("h3 Bxc5 Bxc5 Nxc5 a3 a6", "")],
    ids=["it stays", "it goes in a trade"],
)
def test_a_pawn_is_not_blamed_if_the_same_move_takes_it_in_the_better_line(best, text):
    fen, played = "r4bk1/pp3ppp/8/2P5/4n3/4BN2/PP3PPP/5RK1 w", "Bf4 Bxc5 a3 a6"
    assert why(fen, (best, 0), (played, -150), greedy=[(best, 0), (played, -100)]).text == text
