import random

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.review.lines import fen_after, line
from uci_engine.core.scores import MATE
from uci_engine.evaluation.evaluator import Evaluator
from uci_engine.evaluation.weights import default_weights
from uci_engine.review.explanation import Explanation, explain
from uci_engine.review.factors import differences, factors
from uci_engine.review.hints import first_hint
from uci_engine.review.move_comparison import position_after, settled
from uci_engine.search.limits import Limits
from uci_engine.search.results import Variation


def evaluation(board):
    return Evaluator(default_weights())(board) * (1 if board.turn == chess.WHITE else -1)


@given(st.integers(0, 2**32), st.integers(0, 250))
def test_the_terms_add_up_to_the_evaluation(seed, plies):
    board, rng = chess.Board(), random.Random(seed)
    while board.ply() < plies and (moves := list(board.legal_moves)):
        board.push(rng.choice(moves))
    explanation = Explanation(board, factors(board), None, None)
    report = explanation.as_json()
    assert sum(term["centipawns"] for term in report["terms"]) == report["evaluation"] == evaluation(board)
    assert sum(group.centipawns for group in explanation.groups) == evaluation(board)
    change = sum(change.centipawns for change in differences(chess.Board(), board))
    assert change == evaluation(board) - evaluation(chess.Board())


@pytest.mark.parametrize(
    ("moves", "loss"),
    [
        ("e4 e5 Nc3 Nf6 Qh5", "queen on h5"),
        ("e4 e5 Nf3 Nc6 Ba6", "bishop on a6"),
        ("e4 e5 Nf3 Nc6 Bb5 Nf6 O-O Nd5", "knight on d5"),
        ("h4 e5 Rh3 Nc6 Rb3 Nf6 Rb6", "rook on b6"),
    ],
)
def test_the_piece_lost_is_named(engine, moves, loss):
    board = chess.Board()
    for move in moves.split():
        board.push_san(move)
    move = board.pop()
    assert explain(engine, board, Limits(nodes=20_000), move).reason.startswith(f"Loses the {loss}")


def test_a_line_cut_off_in_an_exchange_is_played_out(engine):
    board = chess.Board("3rk3/ppp5/8/8/8/8/PPP5/3QK3 w - - 0 1")
    found = settled(engine, board, Variation((board.parse_san("Qxd8+"),), 0, chess.WHITE, 1))
    assert board.variation_san(found.pv) == "1. Qxd8+ Kxd8"


def test_a_line_that_the_limit_cut_off_is_retraced(engine):
    assert (
        len(settled(engine, chess.Board(), Variation((chess.Move.from_uci("e2e4"),), 20, chess.WHITE, 15)).pv)
        > 2
    )


def test_a_line_stops_before_moves_that_its_score_does_not_bear_out(engine):
    board, end = chess.Board(), chess.Board()
    moves = tuple(end.push_san(move) for move in ["e4", "e5", "Nc3", "Nf6", "Qh5", "Nxh5"])
    found = settled(
        engine, board, Variation(moves, evaluation(position_after(board, moves[:4])), chess.WHITE, 6)
    )
    assert found.pv == moves[:4]


def explained(fen, moves, value):
    board = chess.Board(fen)
    return Explanation(board, factors(board), line(fen, moves, value), None)


@pytest.mark.parametrize(
    ("fen", "moves", "value", "sentences"),
    [
        (chess.STARTING_FEN, "e4 e5", 20, ["The position is about level (+0.20).", "Material is level."]),
        (
            "4k3/pp6/8/8/8/8/P7/4K3 w",
            "Kd2 Kd7",
            -180,
            ["Black is much better (-1.80).", "Black is a pawn up."],
        ),
        (
            "1n2k3/pp6/8/8/8/8/P7/R3K3 w",
            "Kd2 Kd7",
            90,
            ["White is better (+0.90).", "White has a rook for a knight and a pawn."],
        ),
        (
            "3Qk3/p7/8/8/8/8/P7/4K3 b",
            "Kxd8 Kd2",
            0,
            ["The position is about level (0.00).", "After the best line's first moves, material is level."],
        ),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8#", MATE - 1, ["White mates in 1."]),
    ],
)
def test_the_verdict_says_who_stands_better_and_counts_the_material(fen, moves, value, sentences):
    verdict = explained(fen, moves, value).verdict
    assert verdict[:2] == sentences
    assert len(verdict) <= 3


def test_the_verdict_names_what_is_on_the_board():
    verdict = explained("3r2k1/p4ppp/3P4/8/8/8/P4PP1/3R2K1 w", "Kf1 Kf8", 120).verdict
    assert "a passed pawn on d6" in verdict[2]


def test_the_threat_comes_with_its_line_and_the_advice_meets_it(engine):
    found = explain(engine, chess.Board(fen_after("e4 e5 Bc4 Nc6 Qh5")), Limits(nodes=20_000))
    assert found.threat.text == "White threatens mate in 1 with Qxf7#."
    assert found.threat.board.san(found.threat.line[0]) == found.as_json()["threat"]["san"] == "Qxf7#"
    assert "meets the threat" in found.advice


@pytest.mark.parametrize("moves", ["", "e4 e6 d4 Bb4+"])
def test_there_is_no_threat_in_a_quiet_position_or_in_check(engine, moves):
    assert explain(engine, chess.Board(fen_after(moves)), Limits(nodes=20_000)).threat is None


def test_the_tactic_of_the_best_line():
    found = explained("2r3k1/6pp/8/3N4/8/8/7P/4K3 w", "Ne7+ Kf7 Nxc8 Ke6", 300)
    assert found.advice == "The best move is the fork Ne7+, winning the rook."
    assert found.tactic == "White wins the rook: 1. Ne7+ Kf7 2. Nxc8."
    assert explained(chess.STARTING_FEN, "e4 d5 exd5 Qxd5", 30).tactic is None


@pytest.mark.parametrize(
    ("fen", "moves", "value", "hint"),
    [
        ("2r3k1/6pp/8/3N4/8/8/7P/4K3 w", "Ne7+ Kf7 Nxc8 Ke6", 300, "Look for a fork."),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8#", MATE - 1, "You have a mate in 1. Look at the back rank."),
        (chess.STARTING_FEN, "Nf3 d5", 20, "Look at the knight on g1."),
    ],
)
def test_a_first_hint_names_the_idea_or_the_piece(fen, moves, value, hint):
    assert first_hint(explained(fen, moves, value)) == hint


def test_a_line_is_not_played_into_a_draw_that_its_score_denies(engine):
    board = chess.Board("7k/8/8/8/8/8/8/K5R1 w - - 0 1")
    end = board.copy()
    moves = tuple(end.push_san(move) for move in ["Kb2", "Kh7", "Kc3", "Kh8", "Rg8+"])
    for value, length in ((evaluation(position_after(board, moves[:4])), 4), (15_000, 5)):
        assert settled(engine, board, Variation(moves, value, chess.WHITE, 5)).pv == moves[:length]
