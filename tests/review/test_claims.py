"""Material is told of only as far as the checks bear it out."""

import chess
import pytest

from tests.review.lines import compared, why
from uci_engine.review.playout import Playout
from uci_engine.review.probes import Probes
from uci_engine.search.limits import Limits

ROOKS = "4r1k1/p4ppp/8/8/8/7P/P4PP1/2R3K1 w"
GUARDS_A2, LOSES_A2 = ("Rc2 g6 Kf1 Kg7", 0), ("Rb1 Re4 Kf1 Ra4 g3 Rxa2 Kg2 g6", -120)
ATTACKS_A2 = "Rb1 Re2 g3 Rxa2 Kg2 g6", -120
KNIGHT = "6k1/5pp1/7p/8/n7/7P/5PP1/1R4K1 w"
WINS_KNIGHT, LEAVES_KNIGHT = ("g3 g6 h4 h5 Ra1 Kg7 Rxa4 Kf6", 600), ("Kh2 Nc5", 300)


def test_a_pawn_that_another_defence_keeps_is_not_lost():
    assert "pawn" not in why(ROOKS, GUARDS_A2, ATTACKS_A2, defence=("Rb1 Re2 a3 g6 g3 Kg7", -130)).text


@pytest.mark.parametrize(
    "defence",
    [("Rb1 Re2 a3 g6 g3 Kg7", -300), ("Rb1 Re2 h4 Rxa2 g3 g6", -120)],
    ids=["is worse", "loses it too"],
)
def test_it_is_lost_if_the_other_defence(defence):
    found = why(ROOKS, GUARDS_A2, ATTACKS_A2, defence=defence)
    assert found.text == "Allows Re2, attacking the pawn on a2 and winning it."


def test_a_late_pawn_is_not_blamed_for_a_great_loss():
    found = why(ROOKS, (GUARDS_A2[0], 200), (LOSES_A2[0], -250), greedy=[GUARDS_A2, LOSES_A2])
    assert "pawn" not in found.text


def test_a_far_gain_is_not_told_without_a_cause_that_the_reader_can_see():
    holds, far = ("Kh2 Nc5", 0), "Ra1 g6 h4 h5 g3 Kg7 Rxa4 Kf6"
    assert (
        "material" not in why(KNIGHT, WINS_KNIGHT, LEAVES_KNIGHT, greedy=[(WINS_KNIGHT[0], 300), holds]).text
    )
    assert "material" not in why(KNIGHT, (far, 600), LEAVES_KNIGHT, greedy=[("Ra1 Nc5", 0), holds]).text
    found = why(KNIGHT, (far, 600), LEAVES_KNIGHT, greedy=[(far, 300), holds])
    assert found.text == ""  # the knight could flee


def test_the_search_for_another_defence_finds_one(engine):
    board = chess.Board(KNIGHT)
    line = Playout(board, compared(KNIGHT, WINS_KNIGHT, LEAVES_KNIGHT).best.pv)
    other = Probes(engine, board, 600, Limits(nodes=5000)).other_defence(line, 5)
    assert other.move.from_square == chess.A4


@pytest.mark.parametrize(
    ("fen", "best", "played", "text"),
    [
        (
            "6k1/pp1q1p1p/5bp1/3N4/8/7P/PP2QPP1/6K1 b",
            "Bg7 Qf3 h5",
            "a6 Nxf6+ Kg7 Nxd7 h5 g3",
            "Allows the fork Nxf6+, winning the queen and a bishop.",
        ),
        (
            "2r3k1/5ppp/8/5B2/8/2b4P/3N1PP1/6K1 b",
            "Rd8 g3 Bxd2 Kg2",
            "Bxd2 Bxc8 h6 g3",
            "Takes the knight, but loses the rook on c8, which hangs to Bxc8.",
        ),
        (
            "3r2k1/5ppp/8/8/3q4/7P/3Q1PP1/3R2K1 w",
            "Qxd4 Rxd4 Rxd4 g6",
            "Qc1 Qxd1+ Qxd1 Rxd1+ Kh2 g6",
            "Loses the rook on d1, which hangs to Qxd1+; it also misses Qxd4.",
        ),
        (
            "6k1/5pp1/7p/1r3n2/4P3/p6P/1P3PP1/5BK1 w",
            "Bxb5 Nd4 Bc4 g6",
            "exf5 g6 bxa3 Rxf5",
            "Takes the knight, but misses Bxb5, which takes the rook on b5.",
        ),
    ],
    ids=["the whole run of captures", "what the move takes", "a loss and a miss", "the lesser capture"],
)
def test_the_count_leaves_nothing_out(fen, best, played, text):
    assert why(fen, (best, 300), (played, -300)).text == text


def test_a_piece_that_is_won_back_is_not_lost():
    fen = "6k1/5ppp/8/8/b7/7P/5PP1/1N2R1K1 w"
    found = why(fen, ("Nc3 Bc6", 800), ("Re4 Bc2 Re2 Bxb1 Re1 h6 Rxb1 g6 g3 Kg7 h4 h5", 650))
    assert "winning" not in found.text


def test_a_missed_exchange_is_not_blamed_where_the_queen_is_lost():
    fen = "5rk1/5pp1/2p4p/8/1B6/7P/4QPP1/6K1 w"
    found = why(fen, ("Bxf8 Kxf8 g3", 900), ("Qb5 cxb5 g3 Rc8", -300))
    assert found.text == "Loses the queen on b5, which hangs to cxb5."


def test_a_missed_queen_does_not_hide_a_dropped_piece():
    fen = "6k1/5pp1/p6p/7q/8/6N1/5PPP/3R1BK1 w"
    found = why(fen, ("Nxh5 g6 Ng3", 1500), ("Bb5 axb5 Rd2 Qg5", -300))
    assert found.text == "Misses Nxh5, which takes the queen on h5; it also hangs the bishop to axb5."


def test_the_wrong_one_of_two_captures():
    fen = "4r1k1/5pp1/7p/3n4/4P3/7P/5PP1/3R2K1 w"
    found = why(fen, ("exd5 Rd8 g3", 300), ("Rxd5 Rxe4 g3 g6", 150))
    assert found.text == "Takes the knight the wrong way, and drops the pawn on e4, which hangs to Rxe4."


def test_an_idle_reply_is_not_blamed_for_a_piece_that_the_line_gives_away():
    fen = "3r2k1/5ppp/8/8/8/2n4P/5PP1/R5K1 b"
    assert "Kh2" not in why(fen, ("Nd5 g3", 0), ("h6 Kh2 Nb1 Rxb1 g6 g3", -500)).text


def test_the_answer_to_a_check_is_not_what_wins():
    fen = "6k1/1q3pp1/2n4p/8/8/5N1P/Pr3PP1/3RQBK1 w"
    found = why(fen, ("a4 g6 g3", 0), ("Qe8+ Kh7 g3 Rxa2 Kg2 g6", -120))
    assert found.text == ""


def test_a_small_fault_is_not_blamed_in_a_decided_game():
    fen = "r2q1rk1/pp3ppp/2n5/8/8/2N2N2/PP3PPP/R2Q1RK1 w"
    assert "edge" in why(fen, ("Ng5 a6", -100), ("Nh4 a6", -200)).text
    assert why(fen, ("Ng5 a6", -300), ("Nh4 a6", -400)).text == ""
    assert why(fen, ("Ng5 a6", 400), ("Nh4 a6", 300)).text == ""


def test_a_pawn_far_from_queening_is_not_why_a_piece_is_given_up():
    fen = "6k1/1p3pp1/2p4p/8/8/2N4P/5PP1/6K1 w"
    assert "stops" not in why(fen, ("Kf1 Kf8", 300), ("g3 b5 Nxb5 cxb5 h4", 0)).text


def test_a_pin_is_named_though_checks_put_off_the_capture():
    fen = "4k3/r7/8/4q3/8/8/3K4/R4B2 w"
    found = why(fen, ("Re1 Ra2+ Kd3 Ra3+ Kc4 Kd7 Rxe5 Kd6", 900), ("Rb1 Kd7", -900))
    assert "pinning the queen" in found.text


def test_with_no_cause_nothing_is_said():
    assert why(chess.STARTING_FEN, ("a3 h6", 30), ("h3 a6", -350)).text == ""


def test_a_recapture_that_a_trade_puts_off_wins_nothing():
    fen = "2bq2k1/5ppp/4p3/3P4/2p5/7P/4PPP1/R2Q1BK1 w"
    found = why(fen, ("e4 h6 Bxc4 g6 g3", 150), ("dxe6 Qxd1 Rxd1 Bxe6 g3 h6", 0))
    assert "Bxe6" not in found.text


def test_a_piece_that_both_moves_leave_attacked_is_not_the_cause():
    fen = "3q2k1/5ppp/8/8/4n2N/2NP3P/3B1PP1/3Q2K1 w"
    found = why(fen, ("Nxe4 Qxh4 Qe2 h6", 300), ("Kh2 Nxd2 Qxd2 Qxh4 g3 Qd4", -100))
    assert found.text == "Misses Nxe4, which takes the knight on e4."


def test_a_piece_that_is_traded_at_once_threatens_no_mate():
    fen = "3r2k1/5ppp/8/8/6q1/4R1Pb/3P1Q1P/R5K1 w"
    found = why(fen, ("Ra2 h6 Rc3", 0), ("Qf3 Qxf3 Rxf3 Rxd2 Rf2 Rd4", -130))
    assert "mate" not in found.text
    assert found.text.endswith(("winning a pawn.", "winning it."))


def test_a_fork_keeps_its_name_and_gets_its_price_if_the_knight_does_not_get_out():
    fen = "3k3r/pp4pp/8/4N3/8/8/PP4PP/6K1 b"
    found = why(fen, ("Ke7 Nf3 Rd8", 600), ("a6 Nf7+ Ke7 Nxh8 Kf8 Kf2 Kg8 Ke3 Kxh8 Kd4 Kg8", 100))
    assert found.text == "Allows the fork Nf7+, winning a rook for a knight."


def test_an_exchange_that_the_better_move_gives_up_too_is_not_blamed():
    fen = "r3k3/ppp2ppp/8/4p3/3n4/8/PPP2nPP/2KR3R w"
    found = why(fen, ("Rxd4 exd4 Re1+ Kd7", -300), ("a3 Kf8 b3 Nxd1 Rxd1 a6", -550))
    assert "Nxd1" not in found.text


def test_a_capture_is_not_missed_by_a_move_that_takes_as_much():
    fen = "2r3k1/1Q1R1rp1/7p/8/8/8/5PPP/6K1 w"
    found = why(fen, ("Rxf7 Re8 g3 Kh8", 1500), ("Qxc8+ Rf8 Rxg7+ Kxg7 g3 Kg6", 700))
    assert "isses Rxf7" not in found.text


def test_a_late_pawn_can_account_for_a_great_loss_in_an_ending():
    fen = "6k1/p7/8/7p/7P/2r3P1/6K1/1R6 w"
    found = why(fen, ("Rb8+ Kg7 Rb7+ Kg6 Rxa7 Kf5 Kh3", 400), ("Kh3 a5", 0))
    assert found.text == "Misses Rb8+ and then the fork Rb7+, winning a pawn; this turns a win into a draw."


def test_a_pawn_is_not_blamed_on_a_reply_that_the_better_line_has_too():
    fen = "3r2k1/pp3ppp/8/8/8/7P/PP3PP1/2R3K1 w"
    played = ("Kh2 Rd2 Kg3 Rxb2 a4 g6", -150)
    assert "winning" in why(fen, ("Rc2 g6 Kf1", 0), played).text
    assert "winning" not in why(fen, ("Rc7 Rd2 Rc8+ Rd8 Rc2 g6", 0), played).text


def test_the_queen_for_a_rook_and_a_knight_is_not_won():
    fen = "6k1/pp3ppp/4p3/8/2q5/2N5/P2Q1PPP/2R3K1 w"
    assert "winning" not in why(fen, ("Nd5 exd5 Rxc4 dxc4 h3 h6", 150), ("h3 h6", 0)).text


def test_a_missed_fork_does_not_hide_that_the_move_gives_the_exchange():
    fen = "r3k3/pp3ppp/8/3N1b2/8/8/PP1K1PPP/2R5 w"
    found = why(fen, ("Nc7+ Ke7 Nxa8 a6 Nb6 h6", 600), ("Rc2 Bxc2 Kxc2 Kd7 h3 h6", -200))
    assert found.text == "Misses the fork Nc7+, winning the rook; it also loses material to Bxc2."


def test_a_tactic_that_is_allowed_does_not_hide_a_free_piece_that_is_missed():
    fen = "r3k3/pp3ppp/7p/3N2B1/8/8/PP3PPP/6K1 b"
    found = why(fen, ("hxg5 Kf1 Rd8 Nc3 g6", 700), ("a6 Nc7+ Kd7 Nxa8 b5 Be3 g6 Nb6+ Kc6", -600))
    assert found.text == "Allows the fork Nc7+, winning the rook; it also misses hxg5."


def test_a_piece_is_not_also_hung_if_the_move_takes_one_in_return():
    fen = "4r3/pp3k1p/8/2np4/2N5/8/PP1P1PPP/5RK1 w"
    found = why(fen, ("Nd6+ Kf8 Nxe8 Kxe8 g3 h5", 300), ("d4 dxc4 dxc5 h5 g3 a5", -100))
    assert found.text == "Misses the fork Nd6+, winning a rook for a knight."


def test_nor_if_that_capture_costs_a_pawn():
    fen = "r3k3/pp3p1p/2p4p/3N2b1/8/8/PP3PPP/1R4K1 w"
    found = why(fen, ("Nc7+ Kd7 Nxa8 a6 Nb6+ Kc7", 600), ("h4 cxd5 hxg5 hxg5 g3 a6", -100))
    assert found.text.startswith("Misses the fork Nc7+") and "also" not in found.text


def test_a_missed_fork_does_not_count_the_piece_that_the_move_takes_too():
    fen = "r3r1k1/pp3ppp/8/1N6/6n1/7P/PP3PP1/3R1K2 w"
    found = why(fen, ("Nc7 Rac8 Nxe8 Rxe8 hxg4 h6 g3 g6", 500), ("hxg4 Re7 g3 h6", 200))
    assert found.text == "Takes the knight, but misses the fork Nc7 on two rooks, winning material."
