import pytest

from tests.review.lines import fen_after, why


@pytest.mark.parametrize(
    ("fen", "best", "played", "text"),
    [
        (
            "4r1k1/pp3ppp/8/8/8/5N2/PP2QPPP/6K1 w",
            "Qd2 h6",
            "Ne5 f6 f4 h6",
            "Leaves the knight pinned to the queen, and f6 attacks it.",
        ),
        (
            "8/6p1/7p/P7/4k3/6P1/6KP/8 b",
            "Kd5 a6 Kc6",
            "Kf5 a6 Ke6 a7",
            "Takes the king away from the passed pawn on a5.",
        ),
    ],
)
def test_one_thing_that_sets_the_two_lines_apart_is_named(fen, best, played, text):
    assert why(fen, (best, 0), (played, -90)).text == text


@pytest.mark.parametrize(
    ("fen", "best", "played"),
    [
        (fen_after("e4 e5 Nf3 Nc6 Bc4 Bc5"), "O-O Nf6", "a3 Nf6"),
        (fen_after("e4 e5 Nf3 Nc6"), "Be2 a6 O-O", "a3 a6"),
        (fen_after("d4 d5 Nf3 Nf6 e3 e6"), "h3 a6 a3 h6", "Be2 c5 c3 Nc6"),
        ("r4bk1/pp1b1ppp/2q5/4N3/8/8/PP2QPPP/R1B3K1 w", "Nxd7 Qxd7 h3", "a3 a6"),
        ("r5k1/5pp1/1p5p/p7/8/P6P/1P3PP1/1R4K1 w", "b4 axb4 axb4 g6", "Kh2 g6"),
        ("r4bk1/pp4pp/2p5/4Np2/3P4/8/PP3PPP/R5K1 w", "a3 h6", "Nf3 h6"),
        ("r2q2k1/pp1b1ppp/8/4N3/3P4/8/PP2QPPP/R5K1 w", "a3 a6", "Nxd7 Qxd7 a3"),
        (fen_after("d4 d5 Nf3 e6 e3"), "a6 a3", "Bb4+ Bd2 Qe7"),
        (fen_after("e4 e5 Nf3 Nc6"), "Bb5 a6", "Ng1 Nf6"),
    ],
    ids=[
        "castle",
        "prepare to castle",
        "strike at the centre",
        "take the bishop pair",
        "open lines",
        "stay on an outpost",
        "keep a strong piece",
        "give no idle check",
        "stay developed",
    ],
)
def test_a_maxim_alone_is_no_reason(fen, best, played):
    assert why(fen, (best, 0), (played, -90)).text == ""


@pytest.mark.parametrize(
    ("fen", "best"),
    [
        (fen_after("e4 e6 d4 Nf6"), "e5 Ng8"),
        ("r5k1/pp3ppp/5n2/8/4P3/8/PP1B1PPP/R5K1 w", "f3 h6"),
        ("r5k1/pp1q1ppp/8/8/8/3N3P/PP3PP1/2QR2K1 w", "Nf4 Qe7"),
        ("6k1/pp4pp/5r2/8/8/7P/PP3PP1/3Q2K1 w", "Qb3+ Kh8 h4 h6 g3 Kh7 Kg2 Rf8 Qxb7 Rf6"),
        (fen_after("e4 e5"), "Nc3 a6"),
        ("r2qr1k1/pp3p2/8/8/8/8/PP1Q1PPP/R2B2K1 w", "Qg5+ Kf8 Qh6+ Kg8"),
    ],
)
def test_what_merely_describes_the_better_move_is_no_reason(fen, best):
    assert why(fen, (best, 0), ("a3 a6", -90)).text == ""


def test_a_piece_for_three_pawns_is_named_although_the_points_are_equal():
    found = why(
        "r5k1/5pp1/4p2p/p2p4/8/2N4P/PP3PP1/3R2K1 w", ("a3 f6", 200), ("Nxd5 exd5 Rxd5 Rb8 Rxa5 Kf8", 100)
    )
    assert found.text == "Gives up a piece for pawns, which are not worth it here."


def test_a_piece_that_is_soon_won_back_is_no_sacrifice():
    fen, best = fen_after("e4 e5 Nf3 Nc6 Bc4 Nf6 Nc3"), ("Bc5 d3", 0)
    given = why(fen, best, ("Nxe4 Nxe4 d6 d3 h6 h3", -45))
    assert given.text == "Gives the knight for a pawn, and gets too little play in return."
    assert why(fen, best, ("Nxe4 Nxe4 d5 Bd3 dxe4 Bxe4", -45)).text == ""


def test_a_trade_is_blamed_on_the_side_that_is_behind_only_if_it_also_stands_worse():
    fen = "3qr1k1/pp3ppp/8/8/8/7P/P4PP1/2RQ2K1 w"
    assert why(fen, ("Qb3 h6", -90), ("Qxd8 Rxd8 a3", -180)).text == "Trades queens while behind in material."
    assert "behind" not in why(fen, ("Qb3 h6", 50), ("Qxd8 Rxd8 a3", -40)).text


@pytest.mark.parametrize(
    ("fen", "best", "played", "text"),
    [
        (
            "r4rk1/ppp2ppp/8/6N1/2B5/8/PPP2PPP/R5K1 w",
            ("Nf3 a6", 200),
            ("Nxf7 Rxf7 Bxf7+ Kxf7 a3 a6", 80),
            "Gives two minor pieces for a rook.",
        ),
        (
            "3qr1k1/pp3ppp/8/8/8/7P/P4PP1/2RQ2K1 w",
            ("Qb3 h6", -100),
            ("Qxd8 Rxd8 a3", -200),
            "Trades queens while behind in material.",
        ),
        (
            "r5k1/pp3ppp/8/8/8/5n2/PP3PPP/R2B2K1 w",
            ("Bxf3 a6", 300),
            ("gxf3 a6", 200),
            "Leaves White with doubled f-pawns.",
        ),
    ],
)
def test_a_poor_trade_is_named(fen, best, played, text):
    assert why(fen, best, played).text == text


def test_castling_is_not_given_up_if_the_better_move_gives_it_up_too():
    fen = "r2qk2r/pp3ppp/8/1B6/8/8/PP3PPP/R1Q3K1 b kq - 0 1"
    assert "castling" not in why(fen, ("Kf8 a3", 0), ("Ke7 a3", -90)).text


def test_a_pawn_ending_is_blamed_only_if_the_trade_starts_at_once():
    fen = "8/3r1k2/6p1/8/8/6P1/5PK1/2R5 b"
    assert "pawn ending" not in why(fen, ("Rd2 Kf3", -50), ("Ke8 Rc6 Kd8 Rd6 Ke7 Rxd7+ Kxd7", -150)).text
    assert "pawn ending" not in why(fen, ("Rd2 Kf3", -50), ("Ke6 Rc6+ Rd6 Rxd6+ Kxd6", -150)).text


def test_a_piece_that_soon_wins_a_rook_is_no_sacrifice():
    fen = "r5k1/p4ppp/2p5/3p4/8/2N3P1/P4PBP/6K1 w"
    assert why(fen, ("h3 h6", 0), ("Nxd5 cxd5 Bxd5 h6 Bxa8 g6", -45)).text == ""


@pytest.mark.parametrize(
    ("best", "played", "is_told"),
    [
        ("Nc3 d6 O-O", "Na3 d6 c3", True),
        ("Nc3 O-O Bxc6 dxc6 d3", "Na3 d6 c3", False),
        ("Nc3 d6 O-O", "Na3 Bxf2+ Kxf2 Nxe4+ Ke1 Nxd2 Nxd2", False),
    ],
    ids=["calm", "the better line captures", "the reply strikes"],
)
def test_a_small_fault_is_named_only_where_no_tactic_is_in_play(best, played, is_told):
    fen = fen_after("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 h3 Bc5")
    assert ("edge" in why(fen, (best, 0), (played, -90)).text) is is_told


@pytest.mark.parametrize(("best", "is_told"), [("Nc3 h6 d3", True), ("Nc3 h6 Bb5+ c6 Bd3", False)])
def test_a_check_in_the_better_line_is_a_tactic_in_play(best, is_told):
    assert ("edge" in why(fen_after("e4 e6 Nf3 d5"), (best, 0), ("Na3 a6 d3", -90)).text) is is_told


def test_an_offered_trade_is_calm_though_it_comes_with_check():
    found = why("3q2k1/pp3ppp/2n5/8/8/2P2N2/P2Q2PP/6K1 w", ("Qe2 h6 h3", -100), ("Qd4 Qxd4+ cxd4 h6", -190))
    assert found.text == "Offers to trade queens while behind in material."


def test_a_sacrifice_with_check_that_costs_little_in_the_score_is_not_called_unsound():
    fen = fen_after("e4 e5 Bc4 Nc6 Nf3 h6")
    assert why(fen, ("d4 d6", 50), ("Bxf7+ Kxf7 d4 d6 O-O Be7", 0)).text == ""


@pytest.mark.parametrize(
    ("fen", "best", "played"),
    [
        ("r4bk1/pp3ppp/2p5/4N3/8/8/PP3PPP/R5K1 w", "a3 h6", "Nf3 h6"),
        (fen_after("e4 e5"), "d3 a6", "Nh3 a6"),
        ("8/6p1/7p/P7/4k3/6P1/6KP/8 b", "Kd5 a6 Kc6", "Kf5 Kf3 g6"),
        ("8/p4k2/8/8/8/5K2/P7/8 w", "Ke4 Ke6", "Kg2 Ke6"),
        ("r7/6k1/6p1/7p/4K2P/6P1/8/1R6 b", "Kf6 Rb2", "Ra4+ Ke5 Ra8"),
        ("r5k1/pp1r1ppp/1n6/8/8/7P/P4PP1/2RR1BK1 w", "Re1 h6", "Rxd7 Nxd7 a3"),
    ],
    ids=[
        "a post that a pawn can attack",
        "the better move is not the knight's",
        "a passed pawn that stays put",
        "the king leaves the centre",
        "a check drives the king forward",
        "rooks go while behind",
    ],
)
def test_a_fault_that_the_lines_do_not_bear_out_is_left_unsaid(fen, best, played):
    assert why(fen, (best, -90), (played, -180)).text == ""


@pytest.mark.parametrize(("best", "is_blamed"), [("Bb3 h6 a3", True), ("Nxb5 axb5 Bxb5 h6", False)])
def test_a_piece_for_pawns_is_not_blamed_if_the_better_move_gives_one_too(best, is_blamed):
    fen = "r4bk1/5ppp/p7/1p6/B7/2N5/P3QPPP/6K1 w"
    assert ("pawns" in why(fen, (best, -50), ("Bxb5 axb5 Qxb5 h6", -190)).text) == is_blamed
