import random
import re

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from uci_engine.evaluation.board import Evaluator
from uci_engine.evaluation.weights import default_weights
from uci_engine.limits import Limits
from uci_engine.results import Variation
from uci_engine.review.comparison import position_after, settled
from uci_engine.review.explanation import Explanation, explain
from uci_engine.review.factors import differences, factors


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
    assert all(group.label.capitalize() in group.words() for group in explanation.groups)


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
    words = Explanation(board, factors(board), None, None).groups[0].words()
    assert sorted(re.findall(r"\w+: extra \w+", words)) == [
        "Black: extra bishop",
        "Black: extra knight",
        "White: extra rook",
    ]
