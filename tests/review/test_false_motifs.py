"""A tactic goes by a name only if that is how it works."""

import pytest

from tests.review.lines import fen_after, why
from uci_engine.core.scores import MATE


@pytest.mark.parametrize(
    ("fen", "best", "played", "text"),
    [
        pytest.param(
            "4k3/pp2bppp/8/8/8/4B1P1/PPP2P1P/RN2K3 b",
            ("Bf6 Kf1 Bxb2 Nd2 Bxa1 Kg2 h6", 300),
            ("h6 Nc3", -100),
            "",
            id="a pawn before a rook is attacked rather than pinned",
        ),
        pytest.param(
            "r5k1/1p3ppp/2B5/q7/8/8/PP3PPP/RNB1K3 w",
            ("Nd2 Rb8 Be4 h6", 300),
            ("Bd2 Qb6 Na3 Qxc6 Kf1 h6", -50),
            "",
            id="an attack that both moves leave standing is not the fault",
        ),
        pytest.param(
            "r4bk1/5ppp/2n5/8/8/1P1B3P/P3QPP1/3R2K1 w",
            ("Qe4 g6 Qxc6 Rd8 Be2 h5", 700),
            ("a3 Rd8", 200),
            "Misses Qe4, threatening mate on h7 and winning the knight.",
            id="a pin is not why a man falls while mate is threatened",
        ),
        pytest.param(
            "4k2r/pp3p2/2nq3p/4p3/8/2Q2NP1/3N1P1P/5RK1 w",
            ("Nc4 Qf6 Nfxe5 Kf8 h4 h5", 170),
            ("h3 f6", 0),
            "Misses Nc4, attacking the pawn on e5 and winning it.",
            id="nor why a pawn falls while the queen is attacked",
        ),
        pytest.param(
            "Q1b2rk1/p4ppp/1q6/8/8/7P/PP3P2/1K5R b",
            ("Bb7 Qxf8+ Kxf8 Re1 g6 a3", 900),
            ("h6 Qe4", 0),
            "Misses Bb7, trapping the queen on a8.",
            id="a forked queen falls only because she is trapped",
        ),
        pytest.param(
            "n4bk1/2p2ppp/1p6/8/8/3B3P/4QPP1/6K1 w",
            ("Qe4 g6 Qxa8 Kg7 g3 h6", 900),
            ("g3 g6", 500),
            "Misses Qe4, threatening mate on h7 and winning the knight.",
            id="a trap is not why a knight falls while mate is threatened",
        ),
        pytest.param(
            "n5k1/2p2pp1/1p5p/r6R/8/6P1/5PBP/6K1 w",
            ("Rxa5 bxa5 Bxa8 Kf8 Kf1 g6", 300),
            ("Rh4 Kf8", -100),
            "Misses Rxa5, removing the defender of the knight on a8 and winning it.",
            id="nor why it falls while a rook must be taken back",
        ),
        pytest.param(
            "4kb1r/p4p1p/5Qp1/4p3/8/7P/PP3PP1/6K1 b",
            ("Rg8 g3", 0),
            ("a6 Qxe5+ Kd7 Qxh8 Bd6 g3", -700),
            "Leaves the rook on h8 under attack, and loses a rook and a pawn.",
            id="a rook that hangs already needs no fork",
        ),
        pytest.param(
            "r3k3/pb3ppp/2q5/3n4/2B5/1Q3P1P/PP4P1/5RK1 w",
            ("Bb5 Nf6 Bxc6+ Bxc6 g3 g6", 900),
            ("g3 Nf6", 0),
            "Misses Bb5, pinning the queen on c6 to the king and winning the queen for a bishop.",
            id="a discovered attack on a knight does not win a queen",
        ),
        pytest.param(
            "6k1/pp2bppp/8/8/8/1P6/P1P2PPP/RN2K3 b",
            ("Bf6 h3 Bxa1 Ke2 h6", 300),
            ("h6 Nc3", -400),
            "Misses Bf6, attacking the rook on a1 and winning it.",
            id="a rook that can be shielded is not trapped",
        ),
        pytest.param(
            "4r1k1/pp1q1ppp/3p1n2/4n3/8/5N1P/PP2QPP1/3R2K1 w",
            ("Nxe5 dxe5 Rxd7 Nxd7 g3 h6", 400),
            ("g3 Nc6", -400),
            "Misses Nxe5 and then Rxd7, winning the queen for a rook.",
            id="no defender would save a queen from a rook",
        ),
        pytest.param(
            "3r2k1/pp3ppp/2n1q3/8/3P4/2P2B1P/PP3PPK/3Q3R w",
            ("d5 Nb4 dxe6 Rxd1 Rxd1 Nxa2 exf7+ Kxf7 g3 h6", 400),
            ("g3 h6", 0),
            "",
            id="a fork after which both queens go",
        ),
        pytest.param(
            "r5k1/pp3ppp/4q3/3b4/8/3Q4/PP3PPP/1K5R w",
            ("b3 h6", -300),
            ("h3 Bc4 Qc2 Bxa2+ Kc1 h6", -450),
            "",
            id="a pawn that hung already is not won by a fork",
        ),
        pytest.param(
            "rn1q2k1/pQ3ppp/2p5/8/8/8/PPP2PPP/R3K3 b",
            ("Nd7 Qxc6", -100),
            ("Qa5+ c3 Qb6 Qxa8 h6 Kf1", -600),
            "Leaves the rook on a8 under attack, and loses it.",
            id="a move that only blocks a check traps nothing",
        ),
        pytest.param(
            "3q2k1/pp3ppp/5n2/3p4/4P3/3B1N2/P1P2PPP/1R4K1 w",
            ("e5 Nd7", 0),
            ("h3 dxe4 Bxe4 Nxe4 a3 h6", -300),
            "Allows the fork dxe4 on bishop and knight, winning the bishop.",
            id="a pawn that forks needs no discovered attack",
        ),
        pytest.param(
            "r2q2k1/pp3ppp/5n2/8/6b1/3B4/PP1PN1PP/3Q1RK1 w",
            ("Bc2 h6", 0),
            ("a3 Qxd3 Rxf6 Qxe2 Qxe2 Bxe2 Rf2 Bd3", -800),
            "",
            id="a pin does not hide the piece that is taken first",
        ),
        pytest.param(
            "rn2k2r/1p3ppp/p7/3q4/8/3B4/PPP2PPP/R2QK2R w",
            ("Bb5+ Qc6 Bxc6+ Nxc6 c3 h6", 500),
            ("a3 Nc6", -200),
            "Misses Bb5+, a discovered attack on the queen on d5, winning the queen for a bishop.",
            id="a discovered attack keeps its name where the queen blocks the check",
        ),
        pytest.param(
            "r5k1/pp3ppp/5n2/2b5/8/6Q1/PPP2PPP/R3K1NR b",
            ("Ne4 Qe5 Bxf2+ Kd1 f6 Qd5+ Kh8 Nf3", 0),
            ("h6 Nh3", -150),
            "Misses Ne4, attacking the pawn on f2 and winning it.",
            id="a defender that could stay on guard is not removed",
        ),
        pytest.param(
            "1r4k1/p1P2pp1/7p/8/8/5P2/3K3P/8 b",
            ("Rc8 h4 Rxc7", 900),
            ("Rd8+ cxd8=Q+ Kh7 h4 a5", -1300),
            "Loses the rook on d8, which hangs to cxd8=Q+.",
            id="a pawn that takes a rook as it queens does not run",
        ),
    ],
)
def test_a_motif_that_is_only_seeming_is_not_named(fen, best, played, text):
    assert why(fen, best, played).text == text


@pytest.mark.parametrize(("kept", "pawns"), [(-100, 1), (0, 0)])
def test_a_hanging_pawn_counts_as_lost_only_if_the_materialist_keeps_it(kept, pawns):
    fen, greedy = fen_after("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6"), [("d3 b5", 0), ("h3 Nxe4 O-O", kept)]
    assert why(fen, ("d3 b5 Bb3", 30), ("h3 Nxe4 O-O Be7", -60), greedy=greedy).pawns == pawns


@pytest.mark.parametrize(
    ("fen", "best", "played"),
    [
        ("r2q1rk1/pp3ppp/2n5/8/5N2/2N5/PP3PPP/R2Q1RK1 w", "Nh5 a6", "Nh3 a6"),
        ("r5k1/pp3p1p/4p1p1/4P3/4N3/8/PP3PPP/R5K1 w", "Nf6+ Kg7 a3", "a3 a6"),
    ],
    ids=["the better move goes to the edge too", "a check is not played for an outpost"],
)
def test_a_knights_square_is_not_the_reason_if(fen, best, played):
    assert why(fen, (best, 0), (played, -100)).text == ""


def test_a_skewer_is_none_if_the_king_steps_aside_and_guards_the_piece():
    fen, best = "1r6/6P1/5R2/2k5/2b5/8/6K1/8 w", "Rf8 Rb7 Rc8+ Kb5 g8=Q Bxg8 Rxg8 Ra7 Kf3"
    assert "skewer" not in why(fen, (best, 0), ("Rf5+ Kd6", -500)).text


def test_a_fork_is_none_if_the_king_steps_aside_and_guards_the_piece():
    fen, best = "2k5/ppp3pp/2n5/8/8/1Q6/P4PPP/1R4K1 w", "Qxb7+ Kd7 h3 h6 Rd1+ Ke7 Qxc6 g6 a3"
    greedy = [("Qxb7+ Kd7 a3 h6 Rc1 Ne5 Qxc7+ Ke6 Qxg7 Nf7", 300), ("h3 b6", 0)]
    found = why(fen, (best, 900), ("h3 b6", 400), greedy=greedy)
    assert found.text == ""


def test_a_check_that_is_put_in_does_not_fork_a_pawn_that_hung_already():
    fen = "6k1/6pp/8/5R2/r7/5p2/5PPP/5K2 b"
    found = why(fen, ("fxg2+ Kxg2 h6", 0), ("g6 Rf8+ Kg7 Rxf3 h6 g3", -120))
    assert "fork" not in found.text


def test_a_piece_that_hung_already_is_not_lost_to_a_discovered_attack():
    fen = "6k1/pp3ppp/n7/8/1P6/P1N5/3Q1PPP/6K1 b"
    found = why(fen, ("h6 h3", -900), ("Nxb4 Ne4 h6 Qxb4 b6 h3", -1300))
    assert found.text == "Takes a pawn, but leaves the knight on b4 under attack, and loses it."


def test_a_new_queen_that_is_traded_later_was_not_stopped():
    fen = "1R6/5k2/P7/7p/8/2N5/3q1PKP/8 b"
    found = why(fen, ("Qg5+ Kf1 Qc1+", -130), ("Qd6 a7 Qe6 a8=Q Kg7 Qe4 Qxe4+ Nxe4 h4", -1500))
    assert found.text == "Lets the passed pawn on a6 run, and it cannot be stopped."


@pytest.mark.parametrize(("knight", "prize"), [("8", "the rook"), ("1n6", "material")])
def test_a_whole_rook_is_not_won_if_the_line_leaves_out_a_recapture(knight, prize):
    fen = f"r3k3/pp3ppp/{knight}/3N4/8/8/PP3PPP/6K1 b"
    found = why(fen, ("Rd8 Nc3", 100), ("h6 Nc7+ Ke7 Nxa8 g6 h3 h5", -400))
    assert found.text == f"Allows the fork Nc7+, winning {prize}."


def test_a_threat_of_mate_goes_before_the_attack_on_a_pinned_piece():
    fen = "6k1/pb1q1pbp/6p1/8/8/2N5/1Q3PPP/R5K1 w"
    found = why(fen, ("Qb3 h6", -200), ("Rb1 Qc6 f3 Bxc3 Qe2 h6", -700))
    assert "threatening mate on g2" in found.text


@pytest.mark.parametrize(
    ("fen", "best"),
    [("2k4r/pp1q4/8/4n3/3P4/8/PB3PPP/2R3K1 b", "Kb8"), ("1k5r/ppq5/8/4n3/3P4/8/PB3PPP/2RQ2K1 b", "Ng6")],
)
def test_a_pinned_piece_falls_to_the_pin_whatever_the_attack_uncovers(fen, best):
    found = why(fen, (best, 0), ("Nc6 d5 Rg8 dxc6 bxc6 h3 a6", -400))
    assert found.text == "Allows d5, attacking the pinned knight on c6 and winning it for a pawn."


def test_a_queen_that_trades_itself_is_not_the_prize_of_a_discovered_attack():
    fen = "3q1rk1/1p2nppp/8/2b5/3N4/4B3/P4PPP/R2Q2K1 b"
    found = why(fen, ("Bxd4 Bxd4", 0), ("Nc6 Nxc6 Qxd1+ Rxd1 h6 Bxc5 bxc6 h3 h5", -400))
    assert found.text == "Allows Nxc6, a discovered attack on the bishop on c5, winning a piece."


def test_a_fair_run_of_captures_is_not_blamed_for_the_piece_that_falls_after_it():
    fen = "r5k1/1p3ppp/p6b/1N6/8/8/PP1n1PPP/3RQ1K1 w"
    found = why(fen, ("Nc3 Ne4", 300), ("Rxd2 Bxd2 Qxd2 axb5 h3 h6", 0))
    assert found.text == "Allows Bxd2 and then axb5, winning a rook for a knight."


def test_a_piece_that_gets_away_for_a_pawn_is_not_trapped():
    fen = "6k1/1Nbn1ppp/p3q3/pp1p4/3P4/7P/5PP1/Q5K1 w"
    found = why(fen, ("Nxa5 h6", 0), ("g3 Qb6 Kg2 Qxb7 Kg1 h6", -400))
    assert found.text == "Allows Qb6, attacking the knight on b7 and winning it."


def test_a_piece_that_can_be_guarded_is_not_trapped():
    fen = "5k2/5p1p/6pR/7P/8/8/8/2B3K1 w"
    assert "trapping" not in why(fen, ("Kg2 Kg8", 700), ("Ba3+ Kg7 Kg2 Kxh6 hxg6 hxg6", 100)).text


def test_a_piece_that_is_shut_in_and_pinned_to_the_queen_is_called_pinned():
    fen = "r1rq2k1/3p1ppp/1n6/2pp4/p1p5/4P3/3B1PPP/QR4K1 w"
    found = why(fen, ("Ba5 h6 Bxb6 Qe7 h3", 300), ("h3 h6", 0))
    assert found.text == "Misses Ba5, pinning the knight on b6 to the queen and winning the knight."


def test_a_later_trap_is_not_named_if_the_piece_gets_away():
    fen = "6k1/5pp1/7p/2b5/4N3/1PB5/q1PK1PPP/3R4 b"
    assert why(fen, ("Qa6 f3", 600), ("h5 Nf6+ Kh8 Ra1 Bb4 Bxb4 Qb2 Ne4", 100)).text == ""


def test_a_capture_with_discovered_check_needs_no_skewer():
    fen = "3r2k1/1b3ppp/1n6/8/2B5/1P6/6PP/5RK1 b"
    assert why(fen, ("Rd7 h3", 100), ("Nd7 Rxf7 Ne5 Rxb7+ Nxc4 bxc4 h6", -300)).text == ""


def test_an_attack_that_wins_the_queen_is_not_one_on_the_piece_before_it():
    fen = "6k1/pp2qppp/5n2/6B1/8/2N5/PP3PPP/3Q2K1 w"
    assert "pinned knight" not in why(fen, ("Nd5 Nxd5 Bxe7 Nxe7 h3 h6", 600), ("h3 h6", 200)).text


def test_a_guarded_piece_that_falls_to_a_discovered_check_is_not_trapped():
    fen = "2bq1k2/1p1p2pp/3N1p2/8/2B5/4B3/5PPP/4R1K1 w"
    found = why(fen, ("Bc5 h6 Nxc8+ d6 Nxd6 h5", 300), ("h3 Qc7", -200))
    assert found.text == ""


def test_a_missed_piece_is_not_blamed_if_the_move_wins_one_for_a_pawn():
    fen = "6k1/5pp1/2p4p/3N2N1/4P2B/8/5PPP/6K1 b"
    assert "Misses" not in why(fen, ("cxd5 Nf3 g5 Bg3", 0), ("hxg5 Bxg5 Kh7 Ne3", -250)).text


@pytest.mark.parametrize(("capture", "is_named"), [("Qxd4", True), ("Nxd4", False)])
def test_a_discovered_attack_on_a_pawn_is_named_only_if_the_uncovered_piece_takes_it(capture, is_named):
    fen = "4k3/pp3ppp/8/4p3/3p4/3B1N2/PP3PPP/3Q2K1 b"
    found = why(fen, ("Kf8 h3", 0), (f"e4 Bb5+ Kf8 {capture} h6 h3", -200))
    assert ("discovered" in found.text) == is_named


@pytest.mark.parametrize(
    ("fen", "is_named"),
    [("3b2k1/p4ppp/8/8/8/8/P4RPP/6K1 w", True), ("6k1/p4ppp/8/8/3b4/8/P4RPP/6K1 w", False)],
)
def test_a_piece_that_slides_along_its_pin_does_not_make_one(fen, is_named):
    found = why(fen, ("Kf1 h6", 100), ("a3 Bb6 h3 Bxf2+ Kxf2 h6", -200))
    assert ("pinning" in found.text) == is_named


@pytest.mark.parametrize(
    ("fen", "mate", "text"),
    [
        ("7k/5Qpp/8/8/2B5/8/p7/2K5 b", "a1=N Qe8#", "Allows a back-rank mate in 1"),
        ("7k/5Qpp/8/8/2B5/8/p7/2K5 b", "a1=N Qg8#", "Allows mate in 1"),
    ],
    ids=["along the rank", "beside the king"],
)
def test_a_queen_beside_the_king_gives_no_back_rank_mate(fen, mate, text):
    assert why(fen, ("h6", -900), (mate, len(mate.split()) - MATE)).text.startswith(text)
