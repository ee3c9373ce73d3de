import random
import re

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from uci_engine.evaluation.breakdown import TermValue
from uci_engine.evaluation.evaluator import Evaluator
from uci_engine.evaluation.terms import TERMS
from uci_engine.evaluation.weights import default_weights
from uci_engine.review.citable_terms import ASSETS, WEAKNESSES
from uci_engine.review.explanation import Explanation, explain
from uci_engine.review.factors import Factor, differences, factors, grouped
from uci_engine.review.move_comparison import position_after, settled
from uci_engine.review.summary import summary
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
    assert not re.search("distance|pressure|among|drawish|None", " ".join(explanation.summary))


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
    line = settled(engine, board, Variation((board.parse_san("Qxd8+"),), 0, chess.WHITE, 1))
    assert board.variation_san(line.pv) == "1. Qxd8+ Kxd8"


def test_a_line_stops_before_moves_that_its_score_does_not_bear_out(engine):
    board, end = chess.Board(), chess.Board()
    moves = tuple(end.push_san(move) for move in ["e4", "e5", "Nc3", "Nf6", "Qh5", "Nxh5"])
    line = settled(
        engine, board, Variation(moves, evaluation(position_after(board, moves[:4])), chess.WHITE, 6)
    )
    assert line.pv == moves[:4]


def test_the_summary_of_material_names_every_extra_piece():
    board = chess.Board("1nb1k1n1/ppp5/8/8/8/8/PPP5/R3K1N1 w - - 0 1")
    (words,) = summary(grouped(factors(board))[:1])
    assert re.search(r"White has an extra rook; Black has an extra (knight|bishop) and an extra", words)


def summary_of(**white_terms):
    terms = {term.name: term for term in TERMS}
    entries = [TermValue(terms[name], chess.WHITE, (chess.D5,), value) for name, value in white_terms.items()]
    return summary(grouped([Factor(entry.term, (entry,)) for entry in entries]))


@pytest.mark.parametrize(
    ("terms", "lines"),
    [
        ({"outpost": 30, "tempo": 20}, ["Piece activity +0.30 (White's outpost on d5, +0.30)"]),
        ({"queen_distance": 40, "outpost": 30}, ["Piece activity +0.70 (White's outpost on d5, +0.30)"]),
        ({"queen_distance": -40}, ["Piece activity -0.40"]),
        ({"isolated": -20}, ["Pawn structure -0.20 (White's isolated pawn on d5, -0.20)"]),
        ({"isolated": 20}, ["Pawn structure +0.20"]),
        ({"shelter": -50}, ["King safety -0.50 (Black's king is better placed)"]),
        (
            {"queen": 900, "shelter": 50},
            ["Material +9.00 (White has an extra queen)", "King safety +0.50 (White's king is safer)"],
        ),
        ({"rook_open_file": 20}, ["Piece activity +0.20 (White's d5 rook on an open file, +0.20)"]),
        ({"space": 900, "scale_pawns": -100}, ["Space +9.00"]),
        ({"space": 90, "scale_pawns": 60}, ["Space +0.90"]),
        (
            {"space": 90, "scale_pawns": -60},
            ["Space +0.90", "Winnability -0.60 (White's lead is hard to turn into a win)"],
        ),
    ],
)
def test_the_summary_says_only_what_a_player_would_recognise(terms, lines):
    assert summary_of(**terms) == lines


def test_every_feature_is_a_term():
    assert {term.name for term in TERMS} >= ASSETS | WEAKNESSES


def test_a_line_is_not_played_into_a_draw_that_its_score_denies(engine):
    board = chess.Board("7k/8/8/8/8/8/8/K5R1 w - - 0 1")
    end = board.copy()
    moves = tuple(end.push_san(move) for move in ["Kb2", "Kh7", "Kc3", "Kh8", "Rg8+"])
    for value, length in ((evaluation(position_after(board, moves[:4])), 4), (15_000, 5)):
        assert settled(engine, board, Variation(moves, value, chess.WHITE, 5)).pv == moves[:length]
