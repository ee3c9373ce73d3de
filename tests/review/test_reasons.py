import random
import re

import chess
import pytest

from tests import boards
from tests.review.lines import fen_after, why
from uci_engine.core.scores import MATE
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.move_comparison import MoveComparison
from uci_engine.review.playout import Playout
from uci_engine.review.reasons import reason
from uci_engine.search.results import Variation

START = chess.STARTING_FEN
VIENNA = fen_after("e4 e5 Nc3 Nf6")
QUEEN_ENDING = "7k/8/5K2/8/8/8/6Q1/8 w - - 0 1"
FORK = "2r3k1/pp4pp/8/3N4/8/8/PP4PP/6K1"
CASTLED = "r2q1rk1/pp3ppp/2n5/8/8/2N2N2/PP3PPP/R2Q1RK1 w - - 0 15"


@pytest.mark.parametrize(
    ("fen", "best", "played", "text"),
    [
        (VIENNA, ("Nf3", 20), ("Qh5 Nxh5 d4", -1100), "Loses the queen on h5, which hangs to Nxh5."),
        (
            fen_after("e4 e5 Qf3 Nf6"),
            ("Nc3", 0),
            ("Qxf6 Qxf6 d3", -600),
            "Loses the queen on f6 for a knight, since Qxf6 takes back.",
        ),
        (
            fen_after("d4 d5 c4 e6 Nc3 Nf6 Bg5"),
            ("Be7", 0),
            ("Ne4 Bxd8 Kxd8 e3", -600),
            "Moves a pinned piece, so Bxd8 wins the queen on d8 for a bishop.",
        ),
        (
            fen_after("e4 e5 Nf3 Nc6 Bc4"),
            ("Bc5", 0),
            ("Nb4 Nxe5 Qe7", -150),
            "Leaves the pawn on e5 short of a defender, so Nxe5 wins it.",
        ),
        (
            FORK + " b",
            ("Kf7 Kf2", 300),
            ("a6 Ne7+ Kf7 Nxc8", -400),
            "Allows the fork Ne7+, winning the rook.",
        ),
        (
            fen_after("f3 e5"),
            ("e4", -50),
            ("g4 Qh4#", 2 - MATE),
            "Allows mate in 1 with Qh4#.",
        ),
        (
            "8/8/5k2/1P6/8/7r/1R6/1K6 b - - 0 1",
            ("Ke6 b6 Rh8", -100),
            ("Kg5 b6 Rh8 b7 Kf6 b8=Q Rxb8 Rxb8", -900),
            "Loses a rook for a pawn to the passed pawn on b5.",
        ),
        (
            "4r3/8/6P1/3r4/k7/8/6RP/6K1 b",
            ("Rg8 g7", -100),
            ("Ka3 g7 Ka4 g8=Q Rd1+ Kf2 Rxg8 Rxg8", -900),
            "Loses a rook for a pawn to the passed pawn on g6.",
        ),
        (
            "7K/8/8/8/1p6/8/7R/1k6 w - - 0 1",
            ("Rh3", 0),
            ("Kg8 b3 Kg7 b2 Kg6 Ka1 Kg5 b1=Q", -400),
            "Lets the passed pawn on b4 run, and it cannot be stopped.",
        ),
        ("8/8/5k2/8/8/8/2P5/2K5 w", ("Kd2", 1500), ("c3 Ke5", 0), "Turns a win into a draw."),
        ("8/8/5k2/8/8/8/2P5/2K5 w", ("Kd2", MATE - 41), ("c3 Ke5", 0), "Turns a win into a draw."),
        (
            "k7/pp6/7q/8/8/1Q6/RR4P1/6K1 w",
            ("Qf3", 900),
            ("Qa4 Qe3+ Kh2 Qh6+ Kg1 Qe3+", 0),
            "Allows perpetual check.",
        ),
        ("7k/8/8/5K2/8/8/8/6Q1 w", ("Qg5", 1500), ("Qg6", 0), "Allows stalemate."),
        (
            QUEEN_ENDING,
            ("Qg7#", MATE - 1),
            ("Qg6", 0),
            "Allows stalemate; it also misses mate in 1.",
        ),
    ],
)
def test_what_a_move_allows(fen, best, played, text):
    found = why(fen, best, played)
    assert (found.text, found.lapse) == (text, Lapse.ALLOWED)


@pytest.mark.parametrize(
    ("fen", "best", "played", "text"),
    [
        (FORK + " w", ("Ne7+ Kf7 Nxc8", 400), ("Kf2 Kf7", -300), "Misses the fork Ne7+, winning the rook."),
        (
            fen_after("e4 e5 Nf3 Qh4"),
            ("Nxh4 d6", 1000),
            ("a3 Qxe4+ Be2 d6", -50),
            "Misses Nxh4, which takes the queen on h4.",
        ),
        (
            FORK + " w",
            ("Ne7+ Kf7 Nxc8", 400),
            ("Kf2 Kf7", 0),
            "Misses the fork Ne7+, winning the rook; this turns a win into a draw.",
        ),
        (
            "8/8/2k5/8/8/2K5/2P5/8 w",
            ("Kc4", 1500),
            ("Kb3 Kb5", 0),
            "Turns a win into a draw, by not taking the opposition.",
        ),
        (QUEEN_ENDING, ("Qg7#", MATE - 1), ("Qg3", 900), "Misses mate in 1 with Qg7#."),
    ],
    ids=["a fork", "a queen, which outweighs the pawn lost", "a win", "the opposition", "a mate"],
)
def test_what_a_move_misses(fen, best, played, text):
    found = why(fen, best, played)
    assert (found.text, found.lapse) == (text, Lapse.MISSED)


@pytest.mark.parametrize(
    ("fen", "best", "played", "text"),
    [
        (
            "2kr4/1pp5/p5q1/1P6/8/8/4QPPP/R5K1 b - - 0 20",
            ("a5 h3", 0),
            ("Qg5 bxa6 bxa6 Qxa6+ Kd7", -150),
            "Allows bxa6 and then Qxa6+, winning a pawn; this opens up the king.",
        ),
        (VIENNA, ("Nf3 Nc6", 20), ("Ke2 d5", -100), "Gives up castling, with the king still in the centre."),
        (
            VIENNA,
            ("Nf3 Nc6", 20),
            ("Nh3 Nc6", -50),
            "Puts the knight on the edge of the board, where it does little.",
        ),
        (
            "3rk3/pp3ppp/8/8/8/8/P4PPP/3RK3 w",
            ("Rc1 Kd7", -80),
            ("Rxd8+ Kxd8 Kd2", -400),
            "Trades into a lost pawn ending.",
        ),
    ],
)
def test_a_positional_reason_names_one_thing_that_the_move_changed(fen, best, played, text):
    assert why(fen, best, played).text == text


@pytest.mark.parametrize(
    ("fen", "best", "played"),
    [
        (START, ("a3 a6", 30), ("h3 a6", -70)),
        (VIENNA, ("Nf3 Nc6", 20), ("Nh3 Nc6", -500)),
        ("3qk3/6p1/5P2/8/8/8/8/3QK1R1 b", ("gxf6 Qc2", 0), ("Qxf6 Qc2", -200)),
        (START, ("a3 a6", 30), ("h3 a6 a3 h6 Ra2 Ra7 Ra1 Ra8 Ra2 e6 b3 Ra7 Rb2 Bxa3 Nc3 Bxb2", -300)),
    ],
    ids=[
        "no cause",
        "a small cause for a great loss",
        "a pawn that both moves take",
        "a loss far down the line",
    ],
)
def test_nothing_is_said_where_nothing_can_be_said_truly(fen, best, played):
    assert (why(fen, best, played).text, why(fen, best, played).kind) == ("", Kind.UNCLEAR)


def test_a_man_that_both_moves_take_is_not_missed():
    fen = "r1b1kb1r/1p1B1ppp/4N3/8/8/8/PPP2PPP/R4RK1 b"
    assert "Misses" not in why(fen, ("Bxd7 Nxf8 Kxf8", 0), ("Kxd7 Nxf8+ Ke8 Rfe1+ Kxf8", -100)).text


def test_a_move_that_is_hardly_worse():
    assert why(START, ("e4", 30), ("d4", 25)).text == "About as good as e4."
    slower = why(QUEEN_ENDING, ("Qg7#", MATE - 1), ("Qg3 Kh7 Qg7#", MATE - 3))
    assert slower.text == "Still mates, in 2 moves rather than 1."


def test_any_two_lines_give_one_sentence_about_men_that_the_reader_sees():
    rng = random.Random(2)

    def random_line(board, value):
        end = board.copy(stack=False)
        for _ in range(rng.randint(1, 12)):
            if moves := list(end.legal_moves):
                end.push(rng.choice(list(filter(end.is_capture, moves)) * 8 + moves))
        return Variation(tuple(end.move_stack), value, board.turn, 5)

    for board in filter(lambda board: any(board.legal_moves), boards.varied(300)):
        values = sorted(rng.sample([5 - MATE, -900, -300, -70, 0, 70, 300, 900, MATE - 3], 2))
        played, best = (random_line(board, value) for value in values)
        text = reason(board, MoveComparison(best, played)).text
        assert re.fullmatch(r"|[A-Z][^.]+\.", text)
        after = board.copy()
        after.push(played.move)
        for name, square in re.findall(r"(pawn|knight|bishop|rook|queen|king) on ([a-h][1-8])", text):
            seen = (position.piece_type_at(chess.parse_square(square)) for position in (board, after))
            assert chess.PIECE_NAMES.index(name) in seen, (board.fen(), text)


@pytest.mark.parametrize("first_rank", ["5K1R", "6KR", "4KR2", "4K1R1"])
def test_castling_gets_its_reason_in_chess960_where_the_move_names_the_rooks_square(first_rank):
    board = chess.Board(f"r3k3/pp3ppp/2p5/3N4/8/8/PP3PPP/{first_rank} w K - 0 1", chess960=True)

    def line(moves, value):
        end = board.copy()
        return Variation(tuple(map(end.push_san, moves.split())), value, board.turn, 5)

    comparison = MoveComparison(line("Ne3 a6 a3 h6", 100), line("O-O cxd5 a3 h6", -200))
    assert reason(board, comparison).text == "Loses the knight on d5, which hangs to cxd5."
    assert not Playout(board, comparison.played.pv).is_answered(0)
