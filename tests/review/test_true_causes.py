"""Sentences that would be true to the letter, and yet blame the wrong thing."""

import pytest

from tests.review.lines import fen_after, why
from uci_engine.review.mistake_kinds import Kind, Lapse


def test_a_piece_that_sells_itself_was_lost_by_leaving_it_attacked():
    fen = "6k1/5pp1/8/8/1q5p/P7/5PP1/R5K1 b"
    found = why(fen, ("Qb2 Rd1", 500), ("g6 Kh2 Qxa3 Rxa3 Kg7", -600))
    assert found.text == "Leaves the queen on b4 under attack, and loses it for a pawn."
    assert (found.kind, found.lapse) == (Kind.HANGING_PIECE, Lapse.IGNORED)


def test_a_check_does_not_hide_that_a_piece_is_left_attacked():
    fen = "6k1/5pp1/8/8/1q6/P6p/5PP1/R5K1 b"
    found = why(fen, ("Qb2 Rd1", 500), ("h2+ Kxh2 Qxa3 Rxa3 g6", -700))
    assert found.text == "Leaves the queen on b4 under attack, and loses it."


def test_a_piece_put_where_it_can_be_taken_is_not_called_trapped():
    fen = "6k1/N2bb1pp/p7/3p4/8/8/5KPP/8 w"
    found = why(fen, ("Ke2 Kf7", -500), ("Nc8 Bc5+ Ke2 Bxc8 g3", -900))
    assert found.text == "Leaves the knight on c8 under attack, and loses it."
    assert found.lapse is Lapse.ALLOWED


def test_a_pawn_that_is_only_traded_is_not_the_one_that_is_won():
    fen = "6k1/7p/6p1/4np1n/4P3/8/4BPPP/6K1 w"
    found = why(fen, ("exf5 Kg7 f4 Nd7 fxg6 hxg6 Kf2", -100), ("h3 Nf6", -220))
    assert found.text == "Misses exf5, winning a pawn."


def test_a_piece_that_is_given_straight_back_is_not_won():
    fen = "6k1/8/8/3p2p1/4n3/5N2/3NB1PP/6K1 w"
    found = why(fen, ("Nxe4 g4 Nc3 gxf3 Bxf3 d4", 800), ("h3 Kg7", 600))
    assert "winning the knight" not in found.text


@pytest.mark.parametrize(
    ("fen", "best", "played"),
    [
        ("6k1/pp3ppp/2p5/3N4/2P5/7P/PP1Q1PP1/2B3K1 w", ("Qc2 cxd5 cxd5 h6", 900), ("Qe3 cxd5 Kh2 h6", 780)),
        (
            "r5k1/1B5p/p7/8/5p2/4P1P1/8/6K1 b",
            ("fxe3 Kf1 Rd8 Bxa6 Kg7", 400),
            ("fxg3 Bxa6 Rb8 Bd3 Kf7 Bxh7 Kf6", 200),
        ),
    ],
    ids=["a piece", "a pawn"],
)
def test_a_capture_that_the_better_move_allows_too_is_not_the_cause(fen, best, played):
    assert played[0].split()[1] not in why(fen, best, played).text


def test_a_move_is_not_blamed_for_a_passed_pawn_that_it_merely_leaves():
    fen = "1r4k1/2p1p1pp/8/3P4/8/8/1P4PP/R5K1 w"
    found = why(fen, ("Rc1 Rxb2 h3 h6", -20), ("d6 cxd6 b3 h6", -140))
    assert found.text == ""


def test_the_king_is_not_blamed_for_leaving_a_pawn_if_the_better_line_leaves_it_alone():
    fen, played = "7r/4k3/8/1P3pp1/8/8/6KP/3R4 b", ("Kf6 b6 Rb8", -90)
    assert why(fen, ("Rb8 Rb1 f4", 0), played).text == ""
    assert why(fen, ("Ke6 Rb1", 0), played).text == "Takes the king away from the passed pawn on b5."


def test_a_reply_that_both_lines_have_is_not_blamed_for_what_it_attacks():
    fen = "3r2k1/5ppp/2p5/1r6/3N4/8/P4PPP/4R1K1 b"
    played = "Rbb8 Nxc6 h6 h3 Kh7 a3 g6 g3 Kg7 Kg2 h5 Nxd8 Rxd8"
    assert "Nxc6" not in why(fen, ("Rb7 Nxc6 Ra8 h3", 0), (played, -200)).text


def test_a_piece_that_only_the_answer_to_a_check_attacks_was_not_left_attacked():
    fen = "5k2/5p1p/6pR/7P/8/8/8/R5K1 w"
    found = why(fen, ("Kg2 Kg8", 700), ("Ra8+ Kg7 Kg2 Kxh6 hxg6 hxg6", 100))
    assert found.text == "Allows Kg7, trapping the rook on h6."


def test_a_pawn_beside_the_king_is_more_than_a_pawn():
    fen = "r2qr1k1/pp3ppp/8/8/7Q/8/PPB2PPP/R4RK1 b"
    found = why(fen, ("g6 Qg3", -200), ("Qd2 Qxh7+ Kf8 Bb3 a6", -350), threat=("Qxh7+ Kf8 Bb3", 350))
    assert found.text == "Drops the pawn on h7 by ignoring the threat of Qxh7+; this opens up the king."


def test_a_piece_that_is_given_up_to_free_the_queen_is_lost_to_the_trap():
    fen = "6k1/5ppp/8/2b5/8/1PB5/q1PK1PPP/3R4 b"
    found = why(fen, ("Qa6 f3", 600), ("h6 Ra1 Bb4 Bxb4 Qb2 f3", 100))
    assert "trapping the queen on a2" in found.text


def test_a_queen_that_is_given_up_to_stop_mate_is_lost_to_the_threat():
    fen = "3r2k1/pp3ppp/1q6/8/8/8/PP2QPPP/2R3K1 b"
    found = why(fen, ("h6 h3", 0), ("Ra8 Re1 Qxf2+ Kxf2 h6 h3", -900))
    assert found.text == "Allows Re1, threatening mate by Qe8+ and winning the queen for a pawn."


def test_a_whole_rook_is_lost_although_the_better_move_gives_the_exchange():
    fen = "4r1k1/5ppp/8/2b5/8/4R3/R4KPP/8 w"
    found = why(fen, ("Ra3 h6 h3 g6 Kf3 Bxe3 Rxe3 Rd8", -150), ("Kf1 Rxe3 h3 h6", -700))
    assert "Rxe3" in found.text


@pytest.mark.parametrize(
    ("fen", "best", "played", "text"),
    [
        (
            "r5k1/1p3ppp/8/8/3n4/P3B2P/5PP1/1R4K1 w",
            "Bxd4 h6 a4",
            "Rxb7 Nc6 a4",
            "Misses Bxd4, which takes the knight on d4.",
        ),
        (
            "6k1/5pp1/3p3p/4p3/8/7P/5rP1/4R1K1 w",
            "Kxf2 g6 h4",
            "Rxe5 dxe5 Kxf2 g6",
            "Gives up a rook for a pawn instead of playing Kxf2 at once.",
        ),
        (
            "6k1/1p3ppp/8/P7/8/7P/5PP1/6K1 b",
            "Kf8 Kf1 Ke7",
            "b5 axb6 Kf8",
            "Drops the pawn on b5, which axb6 takes en passant.",
        ),
        (
            "r3k3/1p1b1ppp/8/1N6/8/2N5/PP3PPP/6K1 w",
            "Na3 h6",
            "Ne4 Bxb5 h3",
            "Leaves the knight on b5 short of a defender, so Bxb5 wins it.",
        ),
        (
            "r5k1/4bppp/8/8/1P6/P6P/5PP1/R5K1 b",
            "Bxb4 axb4 Rxa1+ Kh2 h6",
            "h6 Rb1 g6",
            "Misses Bxb4, winning a rook and a pawn for a bishop, as the pawn on a3 is pinned.",
        ),
    ],
    ids=["a capture that does not come", "one that does", "en passant", "a guard", "a pin"],
)
def test_the_words_fit_what_happens_in_both_lines(fen, best, played, text):
    assert why(fen, (best, 500), (played, 300)).text == text


def test_a_sacrifice_far_down_the_better_line_is_not_what_was_missed():
    fen = "3r2k1/pp3ppp/8/8/8/7P/PPP1BPP1/6K1 w"
    found = why(
        fen, ("a3 a6 b3 b6 Bd3 Rxd3 cxd3 h6", 100), ("h4 h6", -50), defence=("a3 a6 b3 b6 Bd3 g6 g3", -100)
    )
    assert "rook" not in found.text


@pytest.mark.parametrize(
    ("fen", "best", "played", "text"),
    [
        (
            "6k1/5p1p/6p1/8/8/7P/qr3PP1/3Q2K1 w",
            ("Qd8+ Kg7 Qd4+ Kg8 Qd8+ Kg7 Qd4+", 0),
            ("Kh2 Rxf2", -900),
            "Misses Qd8+, which leads to perpetual check.",
        ),
        (
            "6k1/p4ppp/8/8/r7/1P5P/1BQ2PP1/6K1 b",
            ("Ra6 g3", -600),
            ("Ra5 Qc3 f6 Qxa5 h6", -1200),
            "Allows Qc3, threatening mate on c8 and winning the rook.",
        ),
        (
            "6k1/5pp1/7p/8/n7/7P/5PP1/1R4K1 w",
            ("Rb4 g6 Rxa4 Kg7", 600),
            ("g3 Nc5", 300),
            "",  # the knight seems free to leave, and nothing tells why it is not
        ),
    ],
)
def test_the_means_by_which_a_line_gains_is_named(fen, best, played, text):
    assert why(fen, best, played).text == text


def test_a_retreat_into_a_trap_is_blamed_for_the_trap():
    fen = "r2q2k1/pp2pp2/6pp/6B1/8/6P1/PP3P1P/R2Q2K1 w"
    found = why(fen, ("Bc1 a6", 0), ("Bh4 g5 Bxg5 hxg5 Qg4 Kf8 Qxg5 a6", -150))
    assert "g5" in found.text


def test_a_rook_gives_no_perpetual_check_to_a_king_that_walks():
    fen, loses = "1R6/6k1/8/8/8/1p6/r6P/7K w", ("h3 b2", -400)
    penned = why(fen, ("Rb7+ Kg8 Rb8+ Kg7 Rb7+ Kg8", 0), loses)
    assert "perpetual check" in penned.text
    assert "perpetual" not in why(fen, ("Rb7+ Kf6 Rb6+ Ke5 Rb5+ Kd4", 0), loses).text


def test_a_piece_that_is_traded_at_once_attacks_no_pinned_man():
    fen = "r3k3/2p2ppp/2n1q3/8/2N5/5B2/5PPP/3Q2K1 w"
    found = why(fen, ("Nd6+ Qxd6 Qxd6 cxd6 Bxc6+ Ke7 Bxa8", 600), ("Ne3 Kf8", -100))
    assert "attacking" not in found.text
    assert "removing the defender of the knight on c6" in found.text


def test_a_pawn_that_only_evens_the_count_is_won_back():
    fen = "3q2k1/p4ppp/8/8/4p3/6N1/P4PPP/4KQ2 w"
    found = why(fen, ("Qe2 h6 Nxe4 Kh8 g3 a6", 450), ("Nxe4 Qa5+ Nd2 Qxa2 g3 h6", 300))
    assert found.text.endswith("winning back a pawn.")


def test_a_queen_that_a_bishop_attacks_is_not_short_of_a_defender():
    fen = "3r2k1/5ppp/p7/1q6/8/8/PP2BPPP/4R1K1 b"
    assert "defender" not in why(fen, ("Qxb2 a3", 900), ("a5 Bxb5 h6 h3", -200)).text


def test_lost_castling_is_not_blamed_for_a_lost_game():
    assert "castling" not in why(fen_after("e4 e5 Nc3 Nf6"), ("Nf3 Nc6", 20), ("Ke2 d5", -800)).text


def test_a_rook_behind_the_queen_is_not_short_of_a_defender():
    fen = "r2r2k1/pp3ppp/b7/8/8/7P/PP2QPP1/2B2RK1 w"
    found = why(fen, ("Qe1 h6 Be3 b6", 500), ("Qe3 Bxf1 Kxf1 h6 b3 a6", 200))
    assert found.text == "Allows Bxf1, which wins the rook on f1 for a bishop."


def test_a_king_that_escorts_its_pawn_home_does_not_win_by_the_opposition():
    found = why("8/8/1P6/8/8/3K1k2/4p3/8 w", ("b7 e1=Q b8=Q", 0), ("Kd2 Kf2 b7 e1=Q+ Kc2 Qb4", -2000))
    assert "draw into a loss" in found.text and "opposition" not in found.text


def test_a_pawn_is_not_told_as_queening_for_the_side_that_still_stands_worse():
    fen, played = "7K/8/8/8/1p6/8/7R/1k6 w", "Kg8 b3 Kg7 b2 Kg6 Ka1 Kg5 b1=Q"
    assert "cannot be stopped" in why(fen, ("Rh3", 700), (played, -400)).text
    assert "cannot be stopped" not in why(fen, ("Rh3", 700), (played, 240)).text


def test_a_piece_that_falls_only_after_quiet_moves_is_not_the_point():
    fen = "6k1/N2bb1pp/p7/3p4/8/8/5KPP/8 w"
    assert why(fen, ("Ke2 Kf7", -500), ("Nc8 Bc5+ Ke2 Kf7 Kd3 Bxc8 g3", -900)).text == ""


def test_a_piece_for_a_piece_is_not_told_as_a_loss():
    fen = "3q1rk1/pp3ppp/3b4/4N3/4n3/8/PPQ2PPP/R5K1 b"
    assert why(fen, ("Nf6 Nf3 h6", 0), ("Bxe5 Qxe4 Bf6 h3 g6 Qxb7 Kg7 Qxa7 h6", -300)).text == ""


def test_a_count_does_not_stop_short_of_a_late_recapture():
    fen = "3r2k1/p4ppp/1q6/8/3n4/7P/P3BPP1/2B1QRK1 w"
    found = why(fen, ("Bc4 h6", 0), ("Qd2 Nf3+ Bxf3 Rxd2 Bd5 Qd4 Bxd2 Qxd2 Bb3 h6", -600))
    assert found.text == "Allows Nf3+, a discovered attack on the queen on d2, winning material."


def test_a_queen_for_a_queen_is_not_told_as_a_loss():
    fen = "r5k1/pp3p1p/8/6p1/7q/5N1P/PP3nP1/R2Q1RK1 w"
    assert why(fen, ("Rxf2 Qxf2+ Kxf2 a6 a3", 700), ("Nxh4 Nxd1 Raxd1 gxh4 a3 a6", 100)).text == ""


def test_a_count_does_not_leave_out_the_rook_that_falls_first():
    fen, best = "4k2r/pp3p1p/8/8/4n3/2B5/PP4PP/R5K1 w", "Re1 f5 Bxh8 Kf7 Rxe4 fxe4 h3 a6"
    greedy, evident = [(best, 300), ("h3 Rg8", 0)], [("Re1 f5 Bxh8", 500)]
    found = why(fen, (best, 640), ("h3 Rg8", -80), greedy=greedy, evident=evident)
    assert found.text == "Misses Re1, pinning the knight on e4 to the king and winning material."


def test_the_price_of_a_capture_is_what_it_takes_and_not_a_far_trade():
    fen = "2r1r1k1/5ppp/2Q5/8/3n4/q7/P4PPP/1R4K1 w"
    best, played = "Qc1 h6 Qxa3 h5 h3 Kh7 g3 Kg8 Kg2 Kh7", "Qxc8 Rxc8 h3 h6 Rb3 Nxb3 axb3 g6 g3 h5 Kg2 Kg7"
    assert why(fen, (best, 900), (played, -1500)).text.startswith("Loses the queen on c8 for a rook, since")


def test_a_piece_is_not_given_up_if_its_taker_falls_after_a_pin():
    fen, played = "2bq2k1/p3pppp/2p5/3P4/2B5/8/P4PPP/3Q2K1 b", "e6 dxe6 Bxe6 Bxe6 Qe7 h3 Qxe6 g3 h6"
    assert why(fen, ("cxd5 Bb3 h6 h3", 40), (played, -140)).text == "Misses cxd5, winning a pawn."


def test_a_queen_is_not_given_for_a_pawn_if_the_other_queen_goes_too():
    fen = "r2q1rk1/p4p1p/4pQp1/6B1/8/8/P4PPP/R4RK1 w"
    found = why(fen, ("Qxd8 Raxd8 Bxd8 Rxd8 h3 h5", 100), ("Qxe6 fxe6 Bxd8 Raxd8 h3 h5", -400))
    assert found.text == "Starts a run of captures that loses a bishop for a pawn."


def test_a_knight_that_has_taken_a_piece_is_not_the_one_left_under_attack():
    fen = "6k1/pp2bppp/5n2/4n1P1/2B5/8/PP2QP1P/6K1 b"
    found = why(fen, ("Nfd7 Bb3 a6 h3", 0), ("Nxc4 gxf6 Bxf6 Qxc4 h6 h3", -300))
    assert found.text == "Allows gxf6 and then Qxc4, winning a knight for a pawn."


def test_a_missed_draw_does_not_hide_a_queen_that_hangs():
    fen, best = "6k1/5pp1/7p/q7/8/r7/6PP/1Q5K w", "Qb8+ Kh7 Qb1+ Kg8 Qb8+ Kh7 Qb1+ Kg8"
    found = why(fen, (best, 0), ("Qb4 Qxb4 h3 Qb2", -3000))
    assert found.text == "Misses Qb8+, which leads to perpetual check; it also hangs the queen to Qxb4."


def test_a_queen_that_could_have_been_taken_is_named_beside_a_loss():
    fen = "2r3k1/p4pp1/1P6/1r1N3p/6Q1/P7/1P3PPP/6K1 b"
    found = why(fen, ("hxg4 Ne7+ Kf8 Nxc8 a6 g3 g6", 300), ("axb6 Qxc8+ Kh7 g3 g6 Kg2", -2900))
    assert found.text.endswith("; it also misses hxg4, which takes the queen.")


@pytest.mark.parametrize(
    ("best", "gain", "text"),
    [
        ("Bxe5 Bxe5 h3 h6", 600, "Misses Bxe5, which wins the queen on e5 for a bishop."),
        ("Bxe5 Bxg4 Bxf6 gxf6 h3 Be6", 400, ""),
    ],
)
def test_a_queen_is_not_won_if_the_reply_takes_the_other_one(best, gain, text):
    fen, played = "6k1/pp3ppp/5b2/4q3/6Q1/2B2b2/PP3P1P/6K1 w", "Qg3 Qxg3+ hxg3 h6"
    assert why(fen, (best, gain - 200), (played, -400), greedy=[(best, gain), (played, 0)]).text == text


@pytest.mark.parametrize(("value", "text"), [(100, "Misses the fork Qh4+, winning the bishop."), (280, "")])
def test_a_piece_is_not_missed_if_the_move_wins_it_too_and_stays_ahead(value, text):
    fen = "6k1/pp3p1p/5qpB/8/6P1/5P2/PP5P/R3K3 b"
    assert why(fen, ("Qh4+ Kd1 Qxh6 a3 a6", 470), ("g5 Bxg5 Qxg5 a3 a6", value)).text == text


def test_a_piece_is_not_won_if_the_last_taker_can_be_taken_back():
    found = why("6k1/p4rb1/7B/8/8/8/P7/1K4R1 w", ("Rxg7+ Rxg7 Bxg7 a6 Be5 a5", 500), ("Be3 a6 Kc2 a5", 0))
    assert found.text == "Turns a win into a draw."
