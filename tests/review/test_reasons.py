"""The lines and scores here are given, so the wording does not hang on the weights or the search."""

import chess
import pytest

from uci_engine.results import Variation
from uci_engine.review.comparison import Comparison, Mark
from uci_engine.review.reasons import reason, tactic
from uci_engine.scores import MATE

START = chess.STARTING_FEN
AFTER_NF6 = "rnbqkb1r/pppp1ppp/5n2/4p3/4P3/2N5/PPPP1PPP/R1BQKBNR w KQkq - 2 3"
QUEEN_ENDING = "7k/8/5K2/8/8/8/6Q1/8 w - - 0 1"


def line(fen, moves, value):
    board = chess.Board(fen)
    turn = board.turn
    return Variation(tuple(board.push_san(move) for move in moves.split()), value, turn, 5)


@pytest.mark.parametrize(
    ("fen", "best", "played", "words"),
    [
        (AFTER_NF6, ("Nf3", 20), ("Qh5 Nxh5 d4 exd4 Nd5", -1100), "Loses the queen on h5: 3. Qh5 Nxh5."),
        (
            AFTER_NF6,
            ("Nf3", 20),
            ("Qf3 d6 Qxf6 Qxf6 d3", -600),
            "Loses the queen on f6 for a knight: 3. Qf3 d6 4. Qxf6 Qxf6.",
        ),
        (
            "4k3/8/8/3r4/4P3/8/8/4K3 w - - 0 1",
            ("exd5 Kd7", 100),
            ("e5 Ke7", -500),
            "Misses a line that wins the rook on d5: 1. exd5.",
        ),
        (
            "7K/8/8/8/1p6/8/7R/1k6 w - - 0 1",
            ("Rh3", 0),
            ("Kg8 b3 Kg7 b2 Kg6 Ka1 Kg5 b1=Q", -400),
            "Allows a promotion",
        ),
        (
            "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2",
            ("e4", -50),
            ("g4 Qh4#", 2 - MATE),
            "Allows mate in 1: 2. g4 Qh4#.",
        ),
        (
            QUEEN_ENDING,
            ("Qg7#", MATE - 1),
            ("Qg6", 0),
            "Misses mate in 1 (1. Qg7#) and allows stalemate: 1. Qg6.",
        ),
        (
            QUEEN_ENDING,
            ("Qg7#", MATE - 1),
            ("Qg3 Kh7 Qg7#", MATE - 3),
            "Still mates, in 2 moves rather than 1.",
        ),
        ("k7/8/8/8/8/8/8/1Q5K w - - 0 1", ("Kg2", 900), ("Qb7+ Kxb7", 0), "Loses the queen on b7"),
        (AFTER_NF6, ("Nf3 d6 d3 a6 Nxe5 dxe5", 20), ("Ba6 bxa6", -300), "Loses the bishop on a6"),
        (START, ("e4", 30), ("d4", 25), "About as good as 1. e4."),
        (START, ("e4", 30), ("Nh3", -10), "Ends up worse in "),
        (START, ("a3", 30), ("e4", -270), "Scores 3.00 less in the search: 1. e4."),
    ],
)
def test_the_reason_is_what_the_lines_show(fen, best, played, words):
    assert reason(chess.Board(fen), Comparison(line(fen, *best), line(fen, *played))).startswith(words)


@pytest.mark.parametrize(
    ("best", "played", "mark"),
    [
        (0, -40, None),
        (0, -70, Mark.INACCURACY),
        (0, -130, Mark.MISTAKE),
        (0, -300, Mark.BLUNDER),
        (1200, 900, None),
        (MATE - 1, MATE - 21, None),
        (MATE - 9, 500, None),
        (MATE - 1, 0, Mark.BLUNDER),
        (20 - MATE, 2 - MATE, None),
    ],
)
def test_marks_follow_the_winning_chances(best, played, mark):
    assert Comparison(line(START, "e4", best), line(START, "d4", played)).mark is mark


def test_a_tactic_is_named_but_an_even_trade_is_not():
    fork = "r3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1"
    words = tactic(chess.Board(fork), line(fork, "Nc7+ Kd7 Nxa8 Kc6", 300))
    assert words == "White wins the rook on a8: 1. Nc7+ Kd7 2. Nxa8."
    assert tactic(chess.Board(), line(START, "e4 d5 exd5 Qxd5", 30)) is None
