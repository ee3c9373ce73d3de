"""A reason is given only if it can account for what the move loses."""

import chess
import pytest

from tests.review.lines import compared, fen_after, why
from uci_engine.review.contrast import Contrast
from uci_engine.review.material_reasons import material_reason

RUY = fen_after("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6")
DROPS_E4 = "Drops the pawn on e4, which hangs to Nxe4."
KNIGHT_ATTACKED = "6k1/p4pp1/7p/4n3/8/7P/1B3PP1/3R2K1 b"
LOSES_THE_KNIGHT = "Loses the knight on e5, which hangs to Bxe5."


@pytest.mark.parametrize(
    ("value", "kept_by_the_best", "text"),
    [(-100, 0, DROPS_E4), (-270, 0, ""), (-100, -50, "")],
    ids=["a pawn's worth", "far more than a pawn", "the better move loses half as much"],
)
def test_a_pawn_is_blamed_only_for_about_its_worth(value, kept_by_the_best, text):
    greedy = [("d3 b5", kept_by_the_best), ("h3 Nxe4 O-O", -100)]
    assert why(RUY, ("d3 b5 Bb3", 30), ("h3 Nxe4 O-O Be7", value), greedy=greedy).text == text


@pytest.mark.parametrize("fen", ["6k1/5pp1/r7/8/8/8/P4PP1/1R4K1 w", "6k1/5pp1/r4n2/8/8/7N/P4PP1/1R4K1 w"])
def test_in_an_ending_a_pawn_may_decide_the_game(fen):
    greedy = [("Rb2 g6", 0), ("Kf1 Rxa2 g3", -100)]
    found = why(fen, ("Rb2 g6", -100), ("Kf1 Rxa2 g3 g6", -600), greedy=greedy)
    assert found.text == "Drops the pawn on a2, which hangs to Rxa2."


def test_but_not_while_each_side_has_three_pieces():
    fen, greedy = "3r2k1/5pp1/r4n2/8/8/7N/P4PP1/1R2R1K1 w", [("Rb2 g6", 0), ("Kf1 Rxa2 g3", -100)]
    assert why(fen, ("Rb2 g6", -100), ("Kf1 Rxa2 g3 g6", -600), greedy=greedy).text == ""


@pytest.mark.parametrize("value", [-150, -250])
def test_a_piece_is_not_blamed_if_every_move_loses_as_much(value):
    greedy = [("Nc6 Rd7", -290), ("a6 Bxe5 g6", -300)]
    assert why(KNIGHT_ATTACKED, ("Nc6 Rd7", 0), ("a6 Bxe5 g6", value), greedy=greedy).text == ""


@pytest.mark.parametrize(("value", "text"), [(-100, "Leaves White with doubled f-pawns."), (-160, "")])
def test_doubled_pawns_account_only_for_a_small_loss(value, text):
    assert why("r5k1/pp3ppp/8/8/8/5n2/PP3PPP/R2B2K1 w", ("Bxf3 a6", 0), ("gxf3 a6", value)).text == text


@pytest.mark.parametrize(("gain", "is_told"), [(0, True), (200, False)])
def test_a_positional_reason_yields_to_what_the_materialist_finds(gain, is_told):
    greedy = [("Nc3 b5", gain), ("Na3 b5", 0)]
    assert ("edge" in why(RUY, ("Nc3 b5", 30), ("Na3 b5", -60), greedy=greedy).text) is is_told


@pytest.mark.parametrize(("value", "is_told"), [(-150, True), (-300, False)])
def test_a_pawn_for_a_pawn_does_not_account_for_a_great_loss(value, is_told):
    fen, best, played = "3qr1k1/p4ppp/2p5/3p4/4P3/1p6/P4PPP/2RQ2K1 w", "axb3 h6 h3 a6", "Rxc6 bxa2 Rc1 h6"
    found = why(fen, (best, 0), (played, value), greedy=[(best, 100), (played, 0)])
    assert found.text == ("Takes a pawn, but drops the pawn on a2, which hangs to bxa2." if is_told else "")


def test_a_piece_that_falls_after_the_words_end_does_not_make_a_pawn_enough():
    fen, played = "2r3kn/pp3ppp/n7/2P5/4B3/2P5/5PPP/4RK1N b", "h6 Bxb7 Rxc5 Bxa6 Rxc3 g3 g6"
    greedy = [("Nxc5 Bf3 a5", 50), (played, -100)]
    assert why(fen, ("Nxc5 Bf3 a5", 100), (played, -350), greedy=greedy).text == ""


@pytest.mark.parametrize(("best_gain", "text"), [(0, DROPS_E4), (-80, "")])
def test_a_pawn_is_not_blamed_if_it_still_hangs_after_a_better_move_that_costs_one(best_gain, text):
    greedy = [("O-O b5", best_gain), ("h3 Nxe4 O-O", -170)]
    assert why(RUY, ("O-O Be7 Re1", 30), ("h3 Nxe4 O-O Be7", -100), greedy=greedy).text == text


@pytest.mark.parametrize(
    ("values", "text"),
    [((-600, -1000), ""), ((-600, -1400), LOSES_THE_KNIGHT), ((-100, -500), LOSES_THE_KNIGHT)],
    ids=["lost either way", "much worse", "still a game"],
)
def test_a_lost_game_gets_no_reason_if_the_better_move_sheds_material_too(values, text):
    greedy = [("Nc6 Rd7", -160), ("a6 Bxe5 g6", -450)]
    assert why(KNIGHT_ATTACKED, ("Nc6 Rd7", values[0]), ("a6 Bxe5 g6", values[1]), greedy=greedy).text == text


@pytest.mark.parametrize(("value", "text"), [(-140, ""), (-250, LOSES_THE_KNIGHT)])
def test_a_piece_is_not_blamed_if_the_score_makes_up_for_much_of_it(value, text):
    greedy = [("Nc6 Rd7", 0), ("a6 Bxe5 g6", -300)]
    assert why(KNIGHT_ATTACKED, ("Nc6 Rd7", 0), ("a6 Bxe5 g6", value), greedy=greedy).text == text


@pytest.mark.parametrize(
    ("value", "text"), [(500, ""), (250, "Loses the rook on e3 for a knight, since fxe3 takes back.")]
)
def test_the_exchange_may_be_given_back_while_the_game_stays_won(value, text):
    fen, greedy = "r3r1k1/p4ppp/2q5/8/8/4N3/P4PPP/3Q2K1 b", [("h6 h3", 0), ("Rxe3 fxe3 h6", -200)]
    assert why(fen, ("h6 h3", 800), ("Rxe3 fxe3 h6 h3", value), greedy=greedy).text == text


@pytest.mark.parametrize(("value", "text"), [(0, "Misses Nxe5, which takes the pawn on e5."), (-250, "")])
def test_a_missed_pawn_is_not_blamed_in_a_game_that_it_would_not_save(value, text):
    fen, greedy = "r5k1/p4ppp/2q5/4p3/8/5N2/P2Q1PPP/6K1 w", [("Nxe5 Qe6", 100), ("h3 f6", 0)]
    assert why(fen, ("Nxe5 Qe6 Nf3 h6", value), ("h3 f6 a3 h6", value - 190), greedy=greedy).text == text


def test_a_king_that_leaves_a_passed_pawn_is_blamed_even_in_a_bad_ending():
    found = why("4k1n1/6p1/7p/P7/8/3B2P1/6KP/8 b", ("Kd7 a6 Kc7", -350), ("Kf8 a6 Ne7", -600))
    assert found.text == "Takes the king away from the passed pawn on a5."


@pytest.mark.parametrize(("values", "text"), [((-230, -380), DROPS_E4), ((-270, -420), "")])
def test_a_pawn_is_not_blamed_on_a_player_who_is_far_behind(values, text):
    greedy = [("d3 b5", 0), ("h3 Nxe4 O-O", -100)]
    assert why(RUY, ("d3 b5 Bb3", values[0]), ("h3 Nxe4 O-O Be7", values[1]), greedy=greedy).text == text


def test_a_pawn_does_not_decide_an_ending_with_a_queen_in_it():
    fen, greedy = "6k1/5pp1/q7/8/8/8/P4PP1/1R2R1K1 w", [("Rb2 g6", 0), ("g3 Qxa2 Kg2", -100)]
    assert why(fen, ("Rb2 g6", 100), ("g3 Qxa2 Kg2 g6", -100), greedy=greedy).text.startswith(
        "Drops the pawn"
    )
    assert why(fen, ("Rb2 g6", 100), ("g3 Qxa2 Kg2 g6", -250), greedy=greedy).text == ""


@pytest.mark.parametrize(("third", "text"), [(-100, "Misses Nxe5, which takes the pawn on e5."), (-20, "")])
def test_a_missed_pawn_is_not_blamed_if_a_third_move_does_well_without_it(third, text):
    fen, greedy = "r5k1/p4ppp/2q5/4p3/8/5N2/P2Q1PPP/6K1 w", [("Nxe5 Qe6", 100), ("h3 f6", 0)]
    best, played = ("Nxe5 Qe6 Nf3 h6", 0), ("h3 f6 a3 h6", -190)
    assert why(fen, best, played, greedy=greedy, defence=("g3 f6", third)).text == text


@pytest.mark.parametrize(
    ("other", "text"),
    [(("h3 b5 Bb3 Bc5", 0), DROPS_E4), (("h3 b5 Bb3 Bc5", 90), ""), (("h3 b5 Bb3 Nxe4", 90), DROPS_E4)],
    ids=["it does little harm", "it does as much", "it takes the pawn later"],
)
def test_a_pawn_is_not_blamed_if_another_reply_does_the_harm_without_it(other, text):
    greedy = [("d3 b5", 0), ("h3 Nxe4 O-O", -100)]
    assert why(RUY, ("d3 b5 Bb3", 30), ("h3 Nxe4 O-O Be7", -100), greedy=greedy, defence=other).text == text


def test_a_pawn_that_is_pushed_to_where_it_hangs_is_blamed_whatever_else_the_reply_could_do():
    greedy = [("d3 b5", 0), ("g4 Nxg4 d3", -100)]
    found = why(RUY, ("d3 b5 Bb3", 30), ("g4 Nxg4 d3 Be7", -100), greedy=greedy, defence=("g4 b5 Bb3", 90))
    assert found.text == "Drops the pawn on g4, which hangs to Nxg4."


@pytest.mark.parametrize(("best", "is_told"), [(100, True), (220, False)])
def test_a_missed_pawn_is_not_blamed_if_the_better_move_is_two_pawns_ahead(best, is_told):
    fen, greedy = fen_after("e4 e5 Nf3 a6"), [("Nxe5 d6 Nf3", 100), ("h3 d6", 0)]
    found = why(fen, ("Nxe5 d6 Nf3 h6", best), ("h3 d6 d3", best - 140), greedy=greedy)
    assert found.text == ("Misses Nxe5, which takes the pawn on e5." if is_told else "")


@pytest.mark.parametrize(
    ("played", "best", "is_told"),
    [
        ("h6 Nxc7+ Ke7 Nxa8 Rxa8 h3 a6", -300, True),
        ("h6 Nxc7+ Ke7 Re1+ Kf6 Nxa8 Rxa8 h3 a6", -200, True),
        ("h6 Nxc7+ Ke7 Re1+ Kf6 Nxa8 Rxa8 h3 a6", -300, False),
    ],
    ids=["short", "long in an open game", "long in a decided game"],
)
def test_in_a_decided_game_a_fork_must_be_over_in_two_moves(played, best, is_told):
    fen = "r3k2r/ppp2ppp/8/3N4/8/8/PP3PPP/R2R2K1 b"
    assert ("fork" in why(fen, ("Rc8 h3 h6", best), (played, best - 500)).text) is is_told


def test_so_must_a_combination_with_no_name_in_any_game():
    fen = "3r2k1/5pp1/7p/8/8/7P/PP3KP1/7N w"
    best, played = ("b3 Ra8 Kg1 Rxa2 g3 Kf8", -50), ("h4 Rd2+ Kg3 Rxb2 Nf2 Rxa2 h5 Kf8", -250)
    found = material_reason(Contrast(chess.Board(fen), compared(fen, best, played)))
    assert found.text.startswith("Allows Rd2+ and then Rxb2")
    assert why(fen, best, played).text == ""
