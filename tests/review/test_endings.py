"""Passed pawns, and trades that change an ending."""

import pytest

from tests.review.lines import why


@pytest.mark.parametrize(
    ("best", "text"),
    [
        ("Bc6 Kf7 Kc2 Ke6 b4 Kd6", "Loses a bishop for a pawn to the passed pawn on h4."),
        ("Bc6 Kf7 Kc2 h3 b4 Ke6 b5 Kd6 a4 h2 Kb3 Kc5 a5 h1=Q Bxh1 Rxh1", ""),
    ],
)
def test_a_passed_pawn_is_blamed_unless_it_costs_as_much_after_the_better_move(best, text):
    fen, played = "6kr/8/8/8/B5Pp/8/PP6/1K6 w", "a3 h3 Bc6 h2 b4 h1=Q+ Bxh1 Rxh1+ Kb2 Rg1 Kc3 Rxg4 Kb3"
    assert why(fen, (best, -200), (played, -700)).text == text


def test_in_a_race_the_fault_is_to_hold_back_ones_own_pawn():
    best = "d6 h4 d7 h3 d8=Q Kf3 Qd1+ Kg2 Qg4+ Kh1 Kc5 h2"
    played = "Kd7 Kxd5 Ke7 h4 Kf6 h3 Kg5 h2 Kg4 h1=Q Kf5"
    found = why("8/8/2K5/3P3p/4k3/8/8/8 w", (best, 900), (played, -900))
    assert found.text == "Misses d6, after which the passed pawn on d5 queens."


@pytest.mark.parametrize(("piece", "verb"), [("Q", "queen"), ("R", "promote")])
def test_a_promotion_that_works_by_a_discovered_check_says_so(piece, verb):
    played = f"Kg7 e8={piece}+ Kf6 {piece}f8+ Ke5"
    found = why("8/R3P3/6k1/8/8/8/5K2/1r6 b", ("Rb8 Ke3 Re8", 0), (played, -1500))
    assert found.text == f"Lets the passed pawn on e7 {verb} with the discovered check e8={piece}+."


def test_a_pawn_that_the_better_move_stops_on_the_seventh_rank_is_blamed():
    best, played = "e1=Q+ Kd7 Ke5 c7 Qd2+ Ke8 Qxc2 Kd8 Qd3+", "e1=B c7 h4 c8=Q Ke3 Kd5 Kf4"
    found = why("8/8/2P1K3/7p/3k4/8/2P1p3/8 b", (best, 1600), (played, -1000))
    assert found.text.startswith("Lets the passed pawn on c6 run")


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-900, "Allows Rxd5 and a trade into a lost pawn ending."),
        (-200, "Allows Rxd5 and then Kxd5, winning a pawn."),
    ],
)
def test_a_pawn_that_falls_in_the_trade_is_the_news_unless_the_ending_is_lost(value, text):
    fen = "8/6kp/4p3/7r/2K5/8/5PP1/3R4 b"
    assert why(fen, ("Ra5 Kb4 Ra2", -50), ("Rd5 Rxd5 exd5+ Kxd5 Kf6 g3", value)).text == text


@pytest.mark.parametrize(
    ("value", "text"), [(900, ""), (150, "Loses the queen on f7 for a pawn, since Kxf7 takes back.")]
)
def test_the_queen_may_be_given_for_a_pawn_ending_that_is_won(value, text):
    best, played = "b3 Ke7 b2", "Qxf7+ Kxf7 b3 Ke6 b2"
    found = why(
        "8/5P2/4K3/8/1p6/8/k7/5q2 b", (best, 1900), (played, value), greedy=[(best, 0), (played, -800)]
    )
    assert found.text == text


def test_a_win_that_goes_with_the_last_pawn_says_why():
    found = why("8/8/1p6/2k5/P7/8/7K/8 b", ("Kb4 Kg3 Kxa4", 1900), ("b5 axb5 Kxb5", 0))
    assert (
        found.text
        == "Loses the last pawn, leaving Black too little to mate with; this turns a win into a draw."
    )


def test_the_opposition_goes_before_a_last_pawn_that_falls_later():
    found = why("8/8/4k3/8/6K1/5P2/8/8 w", ("Kg5 Kf7 Kf5 Kg7 Ke6", 1900), ("Kh5 Kf5 f4 Kxf4", 0))
    assert found.text == "Lets Black take the opposition with Kf5; this turns a win into a draw."


def test_a_draw_by_the_opposition_is_not_put_down_to_a_pawn_that_its_owner_gives_up():
    found = why("4k3/8/4PK2/8/8/8/8/8 b", ("Kf8 e7+ Ke8 Kg6 Kxe7", 0), ("Kd8 Kf7 Kc7 e7", -1900))
    assert found.text == "Turns a draw into a loss, by not taking the opposition."


def test_a_reply_that_comes_anyway_is_not_blamed_for_the_opposition():
    found = why("8/8/8/3K1k2/4p3/4P3/8/8 b", ("Kf6 Kxe4 Ke6", 0), ("Kg4 Kxe4 Kg5 Ke5", -1900))
    assert (
        found.text
        == "Misses Kf6, which answers Kxe4 by taking the opposition; this turns a draw into a loss."
    )


def test_the_opposition_is_not_blamed_where_the_move_drops_a_pawn():
    found = why("8/p7/1p6/1K6/PP6/2k5/8/8 b", ("Kb3 a5 bxa5 bxa5", 0), ("a6+ Kxb6 Kxb4 a5", -1900))
    assert "draw into a loss" in found.text and "opposition" not in found.text


def test_a_draw_by_checks_is_told_once():
    found = why("6k1/5p1p/6p1/q7/8/7P/5PP1/1Q4K1 w", ("Qb2 h5", 400), ("h4 Qa3 Qb8+ Kg7 Qe5+ Kg8 Qb8+", 0))
    assert found.text == "Allows Qa3, and White must settle for a draw by checks."


def test_a_pawn_ending_is_not_blamed_if_it_takes_a_later_choice_to_reach_it():
    fen = "r3kb2/pp3pp1/7p/8/3r4/N7/PP3PPP/R4RK1 w"
    assert (
        why(fen, ("Nc2 Rd2 Ne3 a6", -100), ("Rfd1 Rxd1+ Rxd1 Bxa3 bxa3 Rd8 Rxd8+ Kxd8 Kf1", -300)).text == ""
    )


@pytest.mark.parametrize(
    ("fen", "best", "played"),
    [
        ("8/2k5/8/8/8/2K5/2P5/8 w", "Kc4", "Kb2 Kc6"),
        ("8/8/8/8/2kp4/8/8/4K3 b", "Kc3", "d3 Kd2"),
    ],
    ids=["two ranks ahead of the pawn", "one rank ahead of a pawn on its fifth"],
)
def test_a_key_square_is_named(fen, best, played):
    text = f"Misses {best}, which takes a key square in front of the pawn; this turns a win into a draw."
    assert why(fen, (best, 1500), (played, 0)).text == text


def test_a_rooks_pawn_has_no_key_squares_of_that_kind():
    assert "key square" not in why("8/8/8/4k3/8/K7/P7/8 w", ("Kb4", 1500), ("Kb2 Kd6", 0)).text


def test_the_king_need_not_stay_near_a_pawn_that_is_blockaded():
    fen = "8/n7/P7/2K4P/4p3/4k3/8/8 b"
    assert "passed pawn" not in why(fen, ("Kd2 h6 e3", 0), ("Kf4 h6 e3", -900)).text


@pytest.mark.parametrize(
    ("best", "played", "text"),
    [
        (
            "Kf6 Rb1 Kg7 Ke3",
            "Kd5",
            "Allows Rd1, which forces a trade of rooks; this turns a draw into a loss.",
        ),
        ("Kf6 Rd1 Rxd1 Kxd1", "Kd5", "Turns a draw into a loss."),
        ("Kf6 Rb1 Kg7 Ke3", "Ke5", "Turns a draw into a loss."),
    ],
    ids=["pinned", "the better move trades too", "the rook could leave"],
)
def test_a_trade_that_loses_an_ending_is_blamed_if_it_is_forced(best, played, text):
    fen = "8/1p6/4k2p/7P/3r4/8/1P2K1P1/R7 b"
    assert why(fen, (best, 0), (f"{played} Rd1 Rxd1 Kxd1 b6", -900)).text == text


@pytest.mark.parametrize(
    ("rest", "text"),
    [
        ("f7 Kxh4 f8=Q", "Allows exf6, after which that pawn queens; this turns a win into a loss."),
        ("Ka3 Kxh4 f7", "Turns a win into a loss."),
    ],
    ids=["it runs", "it waits"],
)
def test_a_pawn_that_breaks_through_by_a_capture_is_named(rest, text):
    fen = "8/8/5p2/p3P3/5k1P/8/K7/8 b"
    assert why(fen, ("f5 Ka3 Kg4 Kb3", 900), (f"Kg3 exf6 a4 {rest}", -900)).text == text


def test_such_a_capture_can_be_missed_too():
    fen = "8/8/5p2/p3P3/7k/8/K7/8 w"
    found = why(fen, ("exf6 Kg5 f7 Kg6 f8=Q", 900), ("Ka3 fxe5 Ka4 e4", -900))
    assert found.text == "Misses exf6, after which that pawn queens; this turns a win into a loss."


@pytest.mark.parametrize(
    ("value", "text"),
    [(900, "Misses a4, after which the passed pawn on a2 queens."), (0, "Turns a draw into a loss.")],
)
def test_a_long_run_is_told_only_if_it_wins_the_game(value, text):
    best = "a4 h5 a5 h4 a6 Kg6 a7 Kg5 a8=Q Kg4"
    assert why("8/7k/7p/8/8/8/P7/K7 w", (best, value), ("Kb2 Kg6 Kc2 Kf5", -600)).text == text


def test_a_passed_pawn_is_not_blamed_for_a_piece_that_it_costs_only_after_five_moves():
    fen, played = "6kr/8/8/8/B5Pp/8/PP6/1K6 w", "a3 h3 Bc6 h2 b4 Kf7 b5 h1=Q+ Bxh1 Rxh1+ Kb2 Rg1"
    assert why(fen, ("Bc6 Kf7 Kc2 Ke6 b4 Kd6", -200), (played, -700)).text == ""


@pytest.mark.parametrize(
    ("best", "text"),
    [
        ("Rxa7+ Kxa7 Kc7", "Turns a draw into a loss."),
        ("Rh7 Kb6 Rh6+", "Allows axb8=Q+, which wins the rook on b8 for a pawn."),
    ],
)
def test_a_rook_is_not_blamed_if_the_better_move_gives_it_for_the_same_pawn(best, text):
    fen = "2k5/Pr6/K7/5p2/5P2/8/8/8 b"
    played = "Rb8 axb8=Q+ Kxb8 Kb6 Kc8 Kc6 Kd8 Kd6 Ke8 Ke6 Kf8 Kxf5"
    greedy = [(best, -400 if "x" in best else 0), (played, -500)]
    assert why(fen, (best, 0), (played, -900), greedy=greedy).text == text


def test_a_new_queen_that_costs_a_rook_to_take_is_not_said_to_be_lost():
    fen = "7r/3P4/8/3R4/8/1K4k1/7p/8 w"
    found = why(fen, ("Rd1 Rd8 Rh1", 0), ("d8=Q Rxd8 Rxd8 h1=Q Rd3+ Kf2", -700))
    assert found.text == "Turns a draw into a loss."


def test_a_last_pawn_that_its_king_walks_away_from_is_not_why_the_game_is_drawn():
    found = why("8/1k6/1P6/K7/8/8/8/8 b", ("Kb8 Ka4 Kb7 Ka3 Kxb6", 0), ("Ka8 Ka6 Kb8 b7 Kc7 Ka7", -1900))
    assert found.text == "Lets White take the opposition with Ka6; this turns a draw into a loss."


def test_one_of_two_pawns_is_not_the_last_and_bare_kings_are_no_pawn_ending():
    found = why("8/8/8/7K/6p1/R6p/6k1/8 b", ("g3 Kg4 h2", 1900), ("Kf2 Rxh3 g3 Rxg3 Kxg3", 0))
    assert found.text == "Turns a win into a draw."
