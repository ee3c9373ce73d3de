"""The lines and scores here are given, so the wording does not hang on the weights or the search."""

import random
import re

import chess
import pytest

from uci_engine.core.scores import MATE
from uci_engine.evaluation.breakdown import TermValue
from uci_engine.evaluation.terms import TERMS
from uci_engine.evaluation.weights import load_weights
from uci_engine.review.causes import main_cause
from uci_engine.review.factors import Change, differences
from uci_engine.review.move_comparison import Mark, MoveComparison, position_after
from uci_engine.review.reasons import reason, tactic
from uci_engine.review.trades import trades_along
from uci_engine.search.results import Variation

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
        (
            "rnb1k1nr/p2p1ppp/8/1pbN1N1P/4PBP1/3P1Q2/PqP5/R4KR1 w kq - 0 18",
            ("Re1", 170),
            ("Bd6 Qxa1+ Ke2 Qb2 Rd1 Bb7 Nc7+ Kd8 Nxa8 Na6 d4 Qxc2+ Rd2 Qc4+ Kd1 Bxa8", -390),
            "Loses the rook on a1: 18. Bd6 Qxa1+ 19. Ke2.",
        ),
        (
            "6k1/8/8/1q6/8/8/4RPPP/3r1BK1 b - - 0 1",
            ("Qxe2", 900),
            ("Qb7 Re3 Qxg2+ Kxg2", 8 - MATE),
            "Allows mate in 4",
        ),
        (
            "3r2k1/8/8/8/8/8/5PPP/2R3K1 w - - 0 1",
            ("h3", 300),
            ("Rd1 Rxd1#", 2 - MATE),
            "Loses the rook on d1 and allows mate in 1",
        ),
        (START, ("e4", 30), ("d4", 25), "About as good as 1. e4."),
        (START, ("a3", 30), ("e4", -270), "Scores 3.00 less, with no single cause: 1. e4."),
    ],
)
def test_the_reason_is_what_the_lines_show(fen, best, played, words):
    assert reason(chess.Board(fen), MoveComparison(line(fen, *best), line(fen, *played))).startswith(words)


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
    assert MoveComparison(line(START, "e4", best), line(START, "d4", played)).mark is mark


def test_a_pawn_that_both_moves_take_is_not_missed():
    fen = "3qk3/6p1/5P2/8/8/8/8/3QK1R1 b - - 0 1"
    comparison = MoveComparison(line(fen, "gxf6 Qc2", 0), line(fen, "Qxf6 Qc2 Qe6+ Kf1 Kd8 Rxg7", -80))
    assert not reason(chess.Board(fen), comparison).startswith("Misses")


def terms_reason(fen, best, played, share):
    """The reason when the search's loss is this share of the difference between the ends."""
    board, lines = chess.Board(fen), [line(fen, moves, 0) for moves in (best, played)]
    gap = sum(change.centipawns for change in differences(*(position_after(board, one.pv) for one in lines)))
    return reason(board, MoveComparison(lines[0], line(fen, played, round(share * gap))))


@pytest.fixture
def handset(monkeypatch):
    weights = load_weights("handset.toml")
    monkeypatch.setattr("uci_engine.review.factors.default_weights", lambda: weights)


@pytest.mark.parametrize(
    ("fen", "best", "played", "words"),
    [
        (START, "Nf3", "Nh3", "(White's knight placement is worse)"),
        (
            "4k3/pp3ppp/8/8/8/2n5/PP3PPP/2R1K3 w - - 0 1",
            "Rxc3",
            "bxc3",
            "White's isolated pawns on a2 and c3",
        ),
        ("r2q1rk1/pp3ppp/8/8/8/8/PP3PPP/R2Q1RK1 w - - 0 1", "a3", "g4", "(White's king is less safe)"),
        ("6k1/8/8/3P4/8/8/6r1/R6K w - - 0 1", "d6", "Rb1", "White's passed pawn on d5 counts for less"),
    ],
)
def test_a_positional_reason_names_what_is_on_the_board(handset, fen, best, played, words):
    assert words in terms_reason(fen, best, played, 1)


def test_terms_are_not_blamed_when_the_ends_differ_far_more_than_the_scores(handset):
    assert terms_reason(AFTER_NF6, "Nf3 d6", "Qh5 Nxh5", 0.05).startswith("Scores 0.")


def test_a_tactic_is_named_but_an_even_trade_is_not():
    fork = "r3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1"
    words = tactic(chess.Board(fork), line(fork, "Nc7+ Kd7 Nxa8 Kc6", 300))
    assert words == "White wins the rook on a8: 1. Nc7+ Kd7 2. Nxa8."
    assert tactic(chess.Board(), line(START, "e4 d5 exd5 Qxd5", 30)) is None


def test_a_difference_in_material_is_named():
    ends = chess.Board("r3k3/pp6/8/8/8/8/PP6/RN2K3 w - -"), chess.Board("r3k3/p7/8/8/8/8/PP6/R3K3 w - -")
    cause = main_cause(*ends, Change("material", "material", -200))
    assert cause == "White is down a knight for a pawn, compared with the best line"


def test_a_term_that_no_player_knows_is_not_cited(handset):
    ends = chess.Board("4k3/8/8/8/8/8/8/3NK3 w - -"), chess.Board("N3k3/8/8/8/8/8/8/4K3 w - -")
    (change,) = (change for change in differences(*ends) if change.group == "pieces")
    assert main_cause(*ends, change) is None


def test_threats_at_the_end_of_a_line_are_not_blamed(handset):
    assert "threats" not in terms_reason("4k3/8/2r1r3/8/3P4/2P5/8/7K w - - 0 1", "d5", "Kh2", 1)


def test_a_king_is_not_called_unsafe_with_the_queens_off(handset):
    ends = chess.Board("6k1/5ppp/8/8/8/8/5PPP/6K1 w - -"), chess.Board("6k1/5ppp/8/8/8/8/5PPP/K7 w - -")
    assert main_cause(*ends, Change("king_safety", "king safety", -30)) == "White's king is worse placed"


def test_a_pawn_that_is_won_back_is_not_lost():
    fen = "rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - 0 2"
    assert tactic(chess.Board(fen), line(fen, "c4 dxc4 e3 e6 Bxc4", 30)) is None


@pytest.mark.parametrize(
    ("fen", "moves", "words"),
    [
        ("1q1r2k1/8/8/8/8/8/3R4/4K2R w - - 0 1", "Rd1 Rxd1+ Kxd1 Qb1+ Ke2 Qxh1", "loses the rook on h1"),
        ("7k/P7/8/8/8/2n5/7K/3Q4 w - - 0 1", "a8=Q+ Kg7 Kh3 Nxd1", "loses the queen on d1 for a promotion"),
        ("7k/8/8/2n5/8/3P4/p7/2R4K w - - 0 1", "Rxc5 a1=Q+", "allows a promotion, in return for a knight"),
        ("4k3/8/8/8/1p6/8/P7/4K3 w - - 0 1", "a4 bxa3", "loses the pawn on a4"),
    ],
)
def test_a_trade_is_told_in_full_and_on_the_right_square(fen, moves, words):
    assert trades_along(chess.Board(fen), line(fen, moves, 0).pv)[-1].loss_words() == words


def test_the_pieces_named_add_up_to_the_change_on_the_board():
    worth = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9}
    counts = {"the": 1, "a": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}

    def told(words):
        return sum(counts[n] * worth[name] for n, name in re.findall(rf"(\w+) ({'|'.join(worth)})", words))

    def lead(board):
        return sum(
            worth.get(chess.piece_name(piece.piece_type), 0) * (1 if piece.color else -1)
            for piece in board.piece_map().values()
        )

    rng = random.Random(1)
    for _ in range(30):
        start = chess.Board.from_chess960_pos(rng.randrange(960))
        end = start.copy()
        while end.ply() < 40 and (moves := [move for move in end.legal_moves if not move.promotion]):
            end.push(rng.choice([move for move in moves if end.is_capture(move)] or moves))
        trade = trades_along(start, end.move_stack)[-1]
        words, sign = (trade.gain_words(), 1) if lead(end) > 0 else (trade.loss_words(), -1)
        pieces, _, price = words.partition(" for ")
        assert sign * (told(pieces) - told(price)) == trade.balance == lead(end)


def test_a_long_line_is_cut_short_unless_it_shows_a_tactic():
    played = line(START, "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7", -900)
    assert reason(chess.Board(), MoveComparison(line(START, "d4", 0), played)).endswith("4. Ba4 Nf6 ...")


@pytest.mark.parametrize(
    ("name", "before", "after", "words"),
    [
        ("supported", (1, 10), (2, 40), "White's supported pawns on a4 and b4"),
        ("supported", (1, 40), (2, 10), None),
        ("supported", (2, 40), (1, 10), "one supported pawn fewer for White"),
        ("supported", (2, 10), (1, 40), None),
        ("passed", (1, 30), (0, 0), "no passed pawn for White"),
        ("passed", (1, -30), (0, 0), None),
    ],
)
def test_a_cause_points_the_same_way_as_the_change(monkeypatch, name, before, after, words):
    """Each end is a number of White's pawns and what they are worth."""
    term = next(term for term in TERMS if term.name == name)
    ends = (
        [TermValue(term, chess.WHITE, (chess.A4, chess.B4)[:count], worth)] if count else []
        for count, worth in (before, after)
    )
    monkeypatch.setattr("uci_engine.review.causes._entries", lambda board, group: next(ends))
    assert main_cause(chess.Board(), chess.Board(), Change(term.group, "", after[1] - before[1])) == words
