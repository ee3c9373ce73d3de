"""A reason holds against more than the one defence that its line happens to choose."""

from tests.review.lines import why
from uci_engine.core.scores import MATE

GUARDED_PAWN = "r2q2k1/pp3ppp/2p5/3p4/2n1p3/2N5/PP2QPPP/R5K1 w"
TAKES_IT = ("Nxe4 Nb6 Nc3 h6", 100), ("h3 Nb6", -50)


def test_a_recapture_that_the_line_declines_is_refuted():
    found = why(GUARDED_PAWN, *TAKES_IT, defence=("Nxe4 dxe4 Qxc4 h6", -120))
    assert found.text == "Misses Nxe4, winning a pawn, as dxe4 fails to Qxc4."


def test_a_recapture_that_keeps_the_material_is_not_said_to_fail():
    assert "fails" not in why(GUARDED_PAWN, *TAKES_IT, defence=("Nxe4 dxe4 Qxe4 h6", -400)).text


def test_an_attacked_piece_that_stays_has_its_flight_refuted():
    fen = "6k1/5ppp/1b6/3n4/8/7P/4PPP1/1R4K1 w"
    found = why(fen, ("e4 h6 exd5 Bc5", 200), ("Kh2 Bc5", -200), defence=("e4 Nf6 Rxb6 h6", -250))
    assert found.text == "Misses e4, attacking the knight on d5 and winning material, as Nf6 fails to Rxb6."


def test_a_fork_that_needs_one_defence_of_several_is_not_named():
    fen = "4k3/pp3ppp/2q5/8/8/5N1P/PP3PP1/R5K1 b"
    lines = ("Kf8 Re1", 100), ("h6 Re1+ Kd7 Ne5+ Kc7 Nxc6 Kxc6 g3 g6", -600)
    assert "the fork Ne5+" in why(fen, *lines).text
    found = why(fen, *lines, defence=("h6 Re1+ Kf8 g3 g6", -600))
    assert found.text == ""


def test_a_piece_that_steps_in_to_save_the_queen_is_not_what_was_attacked():
    fen = "r5k1/p1p2ppp/3q4/8/8/7P/2Q1BPP1/6K1 w"
    assert why(fen, ("Qc4 h6", -100), ("Qb3 Rb8 Bb5 c6 g3 cxb5 Kg2", -500)).text == ""


def test_checks_that_the_king_can_walk_out_of_are_no_perpetual():
    fen, loses = "6k1/5p1p/6p1/8/8/7P/qr3PP1/3Q2K1 w", ("Kh2 Rxf2", -900)
    checks = "Qd8+ Kg7 Qd4+ Kg8 Qd8+ Kg7 Qd4+", 0
    assert "perpetual" not in why(fen, checks, loses, defence=("Qd8+ Kg7 Qd4+ f6 g3 Rb1+", 0)).text


def test_a_gain_that_comes_of_a_declined_recapture_is_not_told():
    fen = "r5k1/pp3p1p/5bp1/5b2/8/1PN5/P2PKPPP/R7 w"
    assert why(fen, ("Rc1 h5", -300), ("g4 Bxc3 gxf5 Bxa1 h4 Bf6", -800)).text == ""


def test_a_knight_that_could_step_away_is_not_said_to_be_won_for_two_pawns():
    fen = "r5k1/ppp3pp/4p3/1N3p2/4P3/8/P4PPP/1R4K1 w"
    assert why(fen, ("exf5 exf5", 200), ("Kf1 c6 exf5 cxb5 fxe6 Kf8 g3 Ke7", -30)).text == ""


def test_a_pawn_that_can_be_taken_back_at_no_cost_is_not_won():
    fen = "r2q2k1/pp4pp/2n2p2/4p3/3P4/5N2/PP3PPP/R2Q2K1 w"
    lines = ("dxe5 Qe7 exf6 gxf6 h3 Rd8", 120), ("h3 h6", 0)
    assert "winning a pawn" in why(fen, *lines).text
    assert "pawn" not in why(fen, *lines, defence=("dxe5 fxe5 h3 h6 a3 a6 Qe2 Qe7 Nxe5 Kh8", -130)).text


def test_a_piece_that_can_be_taken_back_at_the_end_is_not_won():
    fen = "8/8/r1k4p/7R/8/3K4/P5P1/8 w"
    lines = ("Rxh6+ Kb7 Rxa6 Kc7 g4 Kb7", 2300), ("Kc4 Kd7", 400)
    assert "rook" in why(fen, ("Rxh6+ Kd7 Rxa6 Kc7 g4 Kb7", 2300), lines[1]).text
    assert "rook" not in why(fen, *lines).text
    assert "rook" not in why(fen, *lines, defence=("Rxh6+ Kb7 Rxa6 Kxa6 g4 Kb6", -2500)).text


def test_a_recapture_that_reads_like_the_move_itself_is_called_one():
    fen = "6k1/pp3ppp/q1n5/4p3/8/P4N1P/1P3PP1/3Q2K1 w"
    found = why(fen, ("Nxe5 h6 Nf3 Kh8", 100), ("b3 f6", -20), defence=("Nxe5 Nxe5 Qd8#", 2 - MATE))
    assert found.text == "Misses Nxe5, winning a pawn, as the recapture Nxe5 fails to Qd8#."


def test_a_recapture_may_fail_to_a_pin():
    fen = "4k2r/pp1b1ppp/2q5/8/4n3/2N5/PP3PPP/3Q1RK1 w"
    found = why(fen, ("Nxe4 Kf8 h3 h6", 100), ("h3 Nf6", -250), defence=("Nxe4 Qxe4 Re1 Kf8 Rxe4 h6", -300))
    assert found.text == "Misses Nxe4, winning the knight, as Qxe4 fails to Re1."


def test_a_recapture_may_fail_to_the_next_capture_if_that_checks():
    fen = "r3k3/pp3ppp/2n5/1B6/8/5Q2/PP3PPP/6K1 w"
    lines = ("Bxc6+ Kf8 h3 h6", 900), ("h3 Rc8", 500)
    found = why(fen, *lines, defence=("Bxc6+ bxc6 Qxc6+ Ke7 Qxa8 h6", -1200))
    assert found.text == "Misses Bxc6+, winning the knight, as bxc6 fails to Qxc6+."


def test_a_recapture_does_not_fail_to_a_waiting_move():
    assert "h3" not in why(GUARDED_PAWN, *TAKES_IT, defence=("Nxe4 dxe4 h3 h6 Qxc4 Kh8", -250)).text
