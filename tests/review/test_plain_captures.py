"""A piece that can simply be taken is named, whatever else the engine's line does first or afterwards."""

import pytest

from tests.review.lines import line, why
from uci_engine.review.mistake_kinds import Kind

LOOSE_KNIGHT = "6k1/p4pp1/7p/4n3/8/7P/1B3PP1/3R2K1 b"
SAVES_IT, CHECK_FIRST = ("Nc6 Rd7", -400), ("a6 Rd8+ Kh7 Bxe5 g6", -800)
GREEDY = [("Nc6 Rd7", 0), ("a6 Rd8+ Kh7 Bxe5", -300)]


def test_the_capture_is_shown_without_the_check_that_the_line_puts_in():
    greedy = [*GREEDY, ("a6 Bxe5 g6", -300)]
    found = why(LOOSE_KNIGHT, SAVES_IT, CHECK_FIRST, greedy=greedy, defence=("a6 Bxe5 g6", 790))
    assert found.text == "Loses the knight on e5, which hangs to Bxe5."
    assert found.line == line(LOOSE_KNIGHT, "a6 Bxe5", 0).pv


@pytest.mark.parametrize(("value", "kept"), [(420, -300), (790, 0)], ids=["does little harm", "is won back"])
def test_it_is_not_named_if_taking_at_once(value, kept):
    greedy = [*GREEDY, ("a6 Bxe5 g6", kept)]
    found = why(LOOSE_KNIGHT, SAVES_IT, CHECK_FIRST, greedy=greedy, defence=("a6 Bxe5 g6", value))
    assert found.text == "Leaves the knight on e5 under attack, and loses it."


def test_later_captures_elsewhere_are_not_counted():
    fen = "r5k1/pp3ppp/2n5/4p3/8/2P2B2/PP3PPP/4R1K1 b"
    played = "Nd4 cxd4 exd4 Bxb7 Rb8 Bf3 Rxb2", -300
    found = why(fen, ("f6 h3", 0), played, greedy=[("f6 h3", 0), ("Nd4 cxd4 exd4", -200)])
    assert found.text == "Allows cxd4, which wins the knight on d4 for a pawn."


def test_a_square_with_more_attackers_than_guards_is_named():
    fen, played = "4r1k1/4qppp/8/8/8/7P/5PP1/3RQ1K1 w", "g3 Qxe1+ Rxe1 Rxe1+ Kg2 g6"
    found = why(fen, ("Qxe7 Rxe7 g3", 0), (played, -600), greedy=[("Qxe7 Rxe7", 0), (played, -500)])
    assert (found.text, found.kind) == (
        "Allows Qxe1+, which wins the rook in the captures on e1.",
        Kind.EXCHANGE,
    )


def test_a_free_piece_that_is_missed_is_counted_alone():
    fen, best = "r5k1/1p3pp1/p6p/3n4/8/1B5P/P4PP1/4R1K1 w", "Bxd5 Rd8 Bxb7 a5 g3 g6"
    found = why(fen, (best, 400), ("g3 Nc3", -100), greedy=[(best, 400), ("g3 Nc3", 0)])
    assert found.text == "Misses Bxd5, which takes the knight on d5."


@pytest.mark.parametrize(("kept", "text"), [(0, "Loses the knight on e5, which hangs to Bxe5."), (-150, "")])
def test_in_a_lost_game_a_piece_is_blamed_unless_the_better_move_loses_most_of_its_worth(kept, text):
    best, played = ("Nc6 Rd7 Na5 Rxa7 Nc4", -600), ("a6 Bxe5 g6", -850)
    assert why(LOOSE_KNIGHT, best, played, greedy=[("Nc6 Rd7", kept), (played[0], -300)]).text == text


def test_a_piece_that_the_move_wins_a_little_later_is_not_missed():
    fen = "4r1k1/pp2qppp/8/8/1b1PN3/3Q4/PPPB2PP/R3K3 b"
    best, played = "Qxe4+ Qxe4 Rxe4+ Kd1 Bxd2 Kxd2 Rxd4+ Kc3 Rd5", "Bxd2+ Kxd2 Qxe4 Qxe4 Rxe4 c3 h6"
    assert why(fen, (best, 500), (played, 330), greedy=[(best, 400), (played, 300)]).text == ""


def test_the_engines_line_stays_where_it_starts_with_the_capture():
    played = "a6 Bxe5 g6 Rd6"
    found = why(LOOSE_KNIGHT, SAVES_IT, (played, -800), greedy=[GREEDY[0], (played, -300)])
    assert (found.text, found.line) == ("Loses the knight on e5, which hangs to Bxe5.", ())


def test_a_capture_that_is_met_by_as_great_a_one_is_not_the_refutation():
    fen, played = "r5k1/p5pp/1q6/8/8/5Q2/P4BPP/5RK1 b", "Rf8 Qxf8+ Kxf8 Bxb6+ Kg8 Bxa7 h6"
    at_once = "Rf8 Bxb6 Rxf3 Rxf3 axb6"
    greedy = [("Qb2 h3", 0), (at_once, -500), (played, -600)]
    found = why(fen, ("Qb2 h3", -400), (played, -1700), greedy=greedy, defence=(at_once, 1500))
    assert found.text == "Allows Qxf8+ and then the discovered check Bxb6+, winning the rook."


def test_it_goes_before_a_combination_with_no_name_that_wins_more():
    fen, played = "n4bk1/5ppp/p7/r7/8/3BQ2P/5PP1/6K1 b", "Rb5 Qe4 g6 Qxa8 Rb6 g3 h6"
    greedy = [("Nc7 g3", 0), (played, -400), ("Rb5 Bxb5 axb5", -400)]
    found = why(fen, ("Nc7 g3", 0), (played, -700), greedy=greedy, defence=("Rb5 Bxb5 axb5", 600))
    assert found.text == "Allows Bxb5, which wins the rook on b5 for a bishop."


def test_a_combination_that_starts_with_the_capture_is_told_whole():
    fen, played = "r5k1/5ppp/8/1b6/P7/8/7P/R3K2R w", "axb5 Rxa1+ Kd2 Rxh1 Kc3 Kf8"
    best = "Kd2 Bd7", 200
    found = why(fen, best, (played, -900), greedy=[("Kd2 Bd7", 0), (played, -700)])
    assert found.text == "Takes the bishop, but allows Rxa1+, winning two rooks."


@pytest.mark.parametrize(
    ("best", "words"),
    [
        ("cxd5 Bxd5 Rab8 Rfd1", "wins the knight on d5 for a pawn"),
        ("cxd5 Rfd1 Rfd8 g3 g6 h4 h5", "takes the knight on d5"),
    ],
)
def test_a_missed_capture_has_a_price_only_if_the_better_line_pays_it(best, words):
    fen = "r4rk1/pp3ppp/2p5/3N4/8/1B6/PP3PPP/R4RK1 b"
    found = why(fen, (best, 50), ("h6 Ne3 g6", -350), greedy=[(best, 200), ("h6 Ne3", 0)])
    assert found.text == f"Misses cxd5, which {words}."


@pytest.mark.parametrize(
    ("best", "kept", "pawns"),
    [("Bxb6 Nf6 g3 h6", 500, 2), ("Bxb6 h6 Qxh5 g6 Qd1", 800, 5)],
    ids=["the knight gets away", "the knight falls too"],
)
def test_a_piece_that_is_taken_instead_lessens_the_miss(best, kept, pawns):
    fen = "6k1/5ppp/1r6/7n/3B4/7P/5PP1/3Q2K1 w"
    found = why(fen, (best, 1500), ("Qxh5 Re6 g3 h6", 1100), greedy=[(best, kept), ("Qxh5 Re6", 300)])
    assert found.text == "Takes the knight, but misses Bxb6, which takes the rook on b6."
    assert found.pawns == pawns


@pytest.mark.parametrize(
    ("seen", "text"), [(100, ""), (-400, "Loses the bishop on h2 for a pawn, since Kxh2 takes back.")]
)
def test_a_piece_that_the_line_wins_back_is_lost_only_if_a_reader_sees_that_fail(seen, text):
    fen, played = "3r2k1/5pp1/3b3p/8/8/3B4/5PPP/2Q3K1 b", "Bxh2+ Kxh2 Rxd3 Qc8+ Kh7 Qf5+ g6 Qxd3 h5"
    greedy = [("Bf8 Bf1", 0), (played, -300)]
    assert why(fen, ("Bf8 Bf1", -400), (played, -1000), greedy=greedy, evident=[(played, seen)]).text == text


def test_a_defender_that_simply_hangs_is_not_removed():
    fen, played = "4k2r/pp2p1b1/5p2/8/3QP3/7P/PP3PP1/6K1 b", "f5 Qxg7 fxe4 Qxh8+ Kd7 g3 b6"
    found = why(fen, ("a6 g3", -100), (played, -1000), greedy=[("a6 g3", 0), (played, -800)])
    assert found.text == "Moves a pinned piece, so Qxg7 wins the bishop on g7."


def test_a_capture_that_no_line_makes_at_once_is_not_blamed_if_the_better_move_allows_it_too():
    greedy = [("a5 Rd7", 0), GREEDY[1], ("a6 Bxe5 g6", -300)]
    found = why(LOOSE_KNIGHT, ("a5 Rd7", -400), CHECK_FIRST, greedy=greedy, defence=("a6 Bxe5 g6", 790))
    assert found.text == "Allows Rd8+ and then Bxe5, winning the knight."


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        ("Bxb5", "Allows axb5, which wins the knight on b5 for a pawn."),
        ("Qb3 b4", "Loses the knight on b5, which hangs to axb5."),
    ],
)
def test_a_pawn_is_the_price_only_if_there_is_time_to_take_it(answer, text):
    fen = "r5k1/5ppp/p7/1N6/Q7/8/5PPP/5BK1 w"
    played = f"h3 axb5 {answer}"
    found = why(fen, ("Nc3 h6", 900), (played, 550), greedy=[("Nc3 h6", 0), (played, -250)])
    assert found.text == text


def test_a_trade_of_queens_is_not_told_as_a_missed_queen():
    fen, trades = "r3k2r/pp3p1p/5qp1/4p1BQ/8/8/PP3PPP/4K2R w", "Bxf6 gxh5 Bxh8 Kd7 Bxe5 a6"
    found = why(fen, (trades, 500), ("Qh4 Qg7", -100), greedy=[(trades, 700), ("Qh4 Qg7", 0)])
    assert "queen" not in found.text
