import pytest

from tests.review.lines import why


@pytest.mark.parametrize(
    ("fen", "best", "played", "text"),
    [
        (
            "3r2k1/pp1r1ppp/8/8/8/7P/PP3PP1/2RR2K1 w",
            "Re1 h6",
            "Rxd7 Rxd7 a3",
            "Trades rooks, which hands Black the open d-file.",
        ),
        (
            "r2q2k1/pp3ppp/2p5/3n4/8/6P1/PP2QPBP/R5K1 w",
            "a3 a6",
            "Bxd5 cxd5 a3",
            "Gives up the fianchettoed bishop, which leaves the squares around it weak.",
        ),
        (
            "rn3rk1/pp3ppp/4p3/8/5B2/8/PP3PPP/R3R1K1 w",
            "a3 a6",
            "Bxb8 Raxb8 a3",
            "Trades the active bishop for the passive knight on b8.",
        ),
        (
            "r5k1/ppp2ppp/2n5/1B6/8/2B5/PPP2PPP/R5K1 w",
            "a3 h6",
            "Bxc6 bxc6 a3 a6",
            "Gives up the bishop pair without need.",
        ),
    ],
)
def test_what_a_trade_does_for_the_other_side_is_named(fen, best, played, text):
    assert why(fen, (best, 200), (played, 100)).text == text


def test_a_bishop_that_has_wandered_to_b7_is_not_fianchettoed():
    fen = "3r2k1/pB3ppp/n3q3/8/8/8/PP1Q1PPP/R5K1 w"
    assert "fianchettoed" not in why(fen, ("Qc2 h6", 200), ("Bxa6 Qxa6 Qc2", 100)).text


def test_a_trade_that_the_better_line_makes_too_is_not_blamed():
    fen = "r5k1/ppp2ppp/2n5/1B6/8/2B5/PPP2PPP/R5K1 w"
    assert "pair" not in why(fen, ("a3 h6 Bxc6 bxc6", 200), ("Bxc6 bxc6 a3 a6", 100)).text


def test_a_trade_is_not_blamed_for_a_great_loss():
    fen = "r5k1/ppp2ppp/2n5/1B6/8/2B5/PPP2PPP/R5K1 w"
    assert "pair" not in why(fen, ("a3 h6", 600), ("Bxc6 bxc6 a3 a6", 100)).text


@pytest.mark.parametrize(
    ("best", "text"), [("h6 h3", "Gives up the bishop pair without need."), ("Bxe4 Nxe4 Be7 h3", "")]
)
def test_the_bishop_pair_is_not_blamed_if_the_better_move_gives_it_up_too(best, text):
    fen = "r3k3/pp3ppp/8/5b2/1b2N3/2N5/PP1B1PPP/4KB1R b"
    assert why(fen, (best, 0), ("Bxc3 Nxc3 h6 h3", -100)).text == text


def test_a_trade_that_answers_a_check_is_not_needless():
    fen = "r5k1/ppp2ppp/8/4p3/5n2/6B1/PPP1BPKP/R7 w"
    assert why(fen, ("Kf3 Ne6", 0), ("Bxf4 exf4 a3", -100)).text == ""
