"""A reason names the point of a line, and not something else that is true of it."""

import chess
import pytest

from tests.review.lines import compared, fen_after, line, why
from uci_engine.core.scores import MATE
from uci_engine.review.attacks import at_stake
from uci_engine.review.contrast import Contrast
from uci_engine.review.material_reasons import material_reason
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.move_aims import aims_of
from uci_engine.review.playout import Playout
from uci_engine.review.tactics import material_tactics


@pytest.mark.parametrize(
    ("fen", "best", "played", "text"),
    [
        pytest.param(
            "1rb4k/7p/8/5n2/4Q3/3B3P/5PP1/6K1 w",
            ("Qe5+ Kg8 Qxb8 Ne7 h4", 900),
            ("h4 Ne7", 400),
            "Misses the fork Qe5+, winning the rook.",
            id="a fork that happens to uncover a bishop",
        ),
        pytest.param(
            "6k1/p2q1ppp/3b4/8/7N/7b/P4PP1/R2Q1RK1 w",
            ("Qh5 Be6", -100),
            ("gxh3 Qxh3 f4 Qxh4 Qf3 h6", -400),
            "Allows Qxh3, threatening mate on h2 and winning a pawn; this opens up the king.",
            id="a pawn that took a piece is not dropped",
        ),
        pytest.param(
            fen_after("f4 e5 b3 exf4"),
            ("Nf3 d5", -150),
            ("Bb2 Qh4+ g3 fxg3 Nf3 g2+ Nxh4 gxh1=Q Nf3 d5", -650),
            "",
            id="a queen that a new one replaces is no price",
        ),
        pytest.param(
            fen_after("e4 e5 Qh5 Nf6 Qxe5+ Be7 Bb5 c6 Nc3 d5 exd5 Nbd7"),
            ("Qe2 Nxd5", -30),
            ("dxc6 Nxe5 c7+ Qd7 Bxd7+ Bxd7 d4 Nc6", -300),
            "",
            id="a queen that is only won back later",
        ),
        pytest.param(
            "2kr3r/pp4Bp/5p2/8/8/2q4P/P1P1KPP1/R5NQ b",
            ("Qxa1 Bxh8 Rxh8 g3 a6", 400),
            ("Rhg8 Rd1 a6", 0),
            "Misses Qxa1, which takes the rook on a1.",
            id="a rook that is taken first is not left out",
        ),
        pytest.param(
            "2b1k3/ppp2pp1/3p4/7p/8/5Q1N/PPP4r/3K4 b",
            ("Bg4 Nf2 Bxf3+ Kd2 a6", 1000),
            ("a6 a3", 200),
            "Misses Bg4, pinning the queen on f3 to the king and winning the queen.",
            id="a pin that happens to fork",
        ),
        pytest.param(
            "6k1/5pp1/2r5/3q4/8/3pQ1P1/8/6K1 w",
            ("Qe1", -900),
            ("Kf2 Rc2+ Ke1 d2+ Kd1 Rc1+ Ke2 d1=Q+ Kf2", 10 - MATE),
            "Allows mate in 5, starting with Rc2+.",
            id="a mate with the queen goes before a passed pawn",
        ),
    ],
)
def test_the_point_is_named(fen, best, played, text):
    assert why(fen, best, played).text == text


@pytest.mark.parametrize(
    ("fen", "best", "played", "unsaid"),
    [
        pytest.param(
            "3r2k1/pp3ppp/8/8/8/3Q3P/Pq1R1PP1/6K1 b",
            ("Qf6 Qe3", 0),
            ("Rxd3 Rxb2 b6 g3", -200),
            "queen on b2",
            id="a queen for a queen is no loss",
        ),
        pytest.param(
            "r2q1rk1/pp3ppp/8/4n3/3N4/8/PP2QPPP/R4RK1 w",
            ("Rad1 Qe7", 30),
            ("Nf3 Nxf3+ gxf3 a6 a3 h6", -70),
            "double",
            id="the queen could take back",
        ),
        pytest.param(
            "6k1/pp4pp/5r2/8/8/7P/PP3PP1/3Q2K1 w",
            ("Qb3+ Rf7 h4", 100),
            ("a3 h6", 0),
            "b7",
            id="a pawn that is attacked with check, and stays",
        ),
        pytest.param(
            "6k1/1b3pp1/7p/3q4/8/7P/4BPP1/4Q1K1 w",
            ("Bf3 Qd7 Bxb7 Qxb7", 100),
            ("Bf1 g6", 0),
            "skewer",
            id="a skewer that ends in an even trade",
        ),
        pytest.param(
            "8/4bP2/8/1k6/2p5/8/7P/6K1 b",
            ("c3 f8=Q Bxf8", 300),
            ("Ka5 f8=Q Bxf8", 0),
            "f7",
            id="a pawn that queens in both lines",
        ),
    ],
)
def test_a_side_effect_is_not(fen, best, played, unsaid):
    assert unsaid not in why(fen, best, played).text


def test_a_threat_to_mate_is_not_called_a_fork():
    board = chess.Board("r2nkb2/pp1ppp2/8/8/8/2N5/PPP2PPP/6K1 w")
    words = [aim.words for aim in aims_of(Playout(board, [board.parse_san("Nd5")]))]
    assert [one for one in words if one.startswith("threatens")] == ["threatens mate on c7"]


def test_a_pawn_that_queens_at_the_end_of_a_run_of_checks_is_not_the_cause():
    fen = "7Q/1k6/8/8/4r3/2P5/1K2q1p1/6R1 w"
    played = "Kb1 Qd3+ Kc1 Qe3+ Kb1 Qd3+ Kc1 Qf1+ Rxf1 gxf1=Q+ Kb2 Qe2+", -900
    assert "passed pawn" not in why(fen, ("Ka3 Qa6+ Kb2", 0), played).text


def test_a_pawn_that_queens_after_the_queen_is_won_is_not_the_cause():
    fen = "r5k1/5p1p/6p1/8/8/1pq3P1/5P1P/3QK2R w"
    played = line(fen, "Kf1 Ra1 Kg2 Rxd1 Rxd1 b2 h4 Qc2 Rf1 b1=Q Rxb1 Qxb1", -1500)
    kinds = {tactic.kind for tactic in material_tactics(Playout(chess.Board(fen), played.pv), 1)}
    assert Kind.PIN in kinds and Kind.PASSED_PAWN not in kinds


@pytest.mark.parametrize(("back_rank", "pawns"), [("2Q1K3", 0), ("4K3", 3)])
def test_a_guarded_piece_is_not_loose_just_because_its_king_is_in_check(back_rank, pawns):
    board = chess.Board(f"k5r1/8/8/6B1/8/2b5/8/{back_rank} w")
    assert at_stake(board, chess.G5) == pawns


def test_a_piece_that_is_won_back_at_once_is_not_given():
    fen = "6k1/ppq2ppp/2n5/4p3/2NP4/2P5/5PPP/2BQK3 w"
    found = why(fen, ("d5 Ne7", 50), ("Nxe5 Nxe5 dxe5 Qxc3+ Bd2 Qxe5+ Kf1 h6", -50))
    assert "Gives the knight" not in found.text


def test_a_pawn_that_both_lines_lose_is_not_counted():
    fen = "3r2k1/5pp1/7p/8/8/7P/PP3KP1/7N w"
    comparison = compared(fen, ("b3 Ra8 Kg1 Rxa2 g3 Kf8", -300), ("h4 Rd2+ Kg3 Rxb2 Nf2 Rxa2 h5 Kf8", -450))
    found = material_reason(Contrast(chess.Board(fen), comparison))
    assert found.text == "Allows Rd2+ and then Rxb2, winning a pawn."


def test_a_pawn_ending_that_is_still_better_is_not_called_worse():
    fen = "3rk3/p4ppp/8/8/8/8/PP3PPP/3RK3 w"
    assert "pawn ending" not in why(fen, ("Rc1 Kd7", 300), ("Rxd8+ Kxd8 Kd2", 150)).text


def test_a_knight_on_the_edge_that_attacks_a_piece_is_not_idle():
    fen = "r5k1/pp3ppp/6b1/4p3/8/5N2/PP3PPP/R5K1 w"
    assert "does little" not in why(fen, ("a3 a6", 0), ("Nh4 a6", -100)).text


def test_an_even_trade_does_not_give_the_piece_that_falls_elsewhere():
    fen = "2k5/B1qn1ppp/1pp5/8/8/7B/PP2QPPP/R5K1 w"
    found = why(fen, ("Bxb6 Qxb6 a3 h6", 0), ("Bxd7+ Kxd7 Bxb6 Qxb6 a3", -100))
    assert "for pawns" not in found.text


def test_a_trade_that_the_better_line_makes_later_is_not_needless():
    fen = "r3k2r/ppq2ppp/2n1b3/8/3b4/2N1P3/PP1QBPPP/R1B1K2R b"
    assert why(fen, ("h6 a3 a6 h3 Bxc3 Qxc3", 0), ("Bxc3 Qxc3 h6", -100)).text == ""


@pytest.mark.parametrize(
    ("fen", "moves", "kind"),
    [
        pytest.param(
            "2bqk3/3n1ppp/8/2P5/B7/8/5PPP/3Q2K1 w",
            "c6 h6 cxd7+ Bxd7 Bxd7+ Qxd7 h3 h5",
            Kind.PASSED_PAWN,
            id="a pawn that takes a piece need not queen",
        ),
        pytest.param(
            "3qk3/pp3ppp/8/4N3/8/1P6/P1PP1PPP/RNB1K3 b",
            "Qd4 Bb2 Qxb2 Nc3 a6 Rb1 Qa3",
            Kind.TRAPPED_PIECE,
            id="one of two attacked pieces is not trapped",
        ),
        pytest.param(
            "6k1/B1q2ppp/1pp5/8/8/7P/PP3PP1/R5K1 b",
            "h6 Bxb6 Qxb6 b3 h5",
            Kind.TRAPPED_PIECE,
            id="a move does not trap a piece that was trapped before",
        ),
    ],
)
def test_a_tactic_is_not_named_after_a_side_effect(fen, moves, kind):
    playout = Playout(chess.Board(fen), line(fen, moves, 300).pv)
    assert kind not in {tactic.kind for tactic in material_tactics(playout, 0)}


def test_a_side_that_is_behind_is_not_blamed_for_a_trade_that_the_better_line_makes_next():
    fen = "r5k1/pp1b1ppp/4pn2/1B6/8/2N1P3/PPP2PPP/R5K1 b"
    assert why(fen, ("Rd8 a3 Bxb5 Nxb5", -100), ("Bxb5 Nxb5 a6", -220)).text == ""


def test_a_move_that_takes_a_piece_is_not_played_for_a_pin():
    fen = "r2q1rk1/pp2bppp/5n2/6B1/8/5N2/PP3PPP/R3QRK1 w"
    playout = Playout(chess.Board(fen), line(fen, "Bxf6 Re8", 300).pv)
    assert not any("pin" in aim.words for aim in aims_of(playout))
