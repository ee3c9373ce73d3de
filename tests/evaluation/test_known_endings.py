import itertools
import random

import chess
import chess.syzygy
import pytest

from tests import needs
from uci_engine.evaluation.breakdown import breakdown
from uci_engine.evaluation.evaluator import Evaluator
from uci_engine.evaluation.kpk import kpk_wins
from uci_engine.evaluation.terms import TERMS
from uci_engine.evaluation.weights import default_weights

WINS = {
    "winning_pawn": "4k3/8/4K3/4P3/8/8/8/8 w",
    "pawn_advance": "8/8/4k3/8/8/3B4/4P3/4K3 w",
    "queen_against_rook": "8/8/3rk3/8/8/8/1Q6/4K3 w",
    "queen_against_minor": "8/8/3nk3/8/8/8/1Q6/4K3 b",
    "queen_against_pawn": "K7/8/1Q6/8/8/8/4pk2/8 w",
    "rook_against_pawn": "R7/8/8/3k4/3p4/8/3K4/8 w",
    "pawnless_win": "8/8/3rk3/8/8/8/RR6/4K3 w",
    "mating_force": "8/8/4k3/8/8/8/R7/4K3 w",
    "kings_close": "8/8/4k3/8/8/8/BB6/4K3 w",
    "king_to_edge": "4k3/8/8/8/8/8/Q7/4K3 w",
    "king_to_corner": "7k/8/5K2/8/8/2N5/3B4/8 w",
}
DEAD_DRAWS = {
    "cannot_mate": "8/8/4k3/4p3/8/3B4/8/4K3 w",
    "two_knights": "8/8/4k3/8/8/2NN4/8/4K3 w",
    "wrong_bishop": "7k/8/7P/8/8/3B4/8/4K3 w",
    "rook_pawn_draw": "k7/8/8/PK6/P7/8/8/8 w",
    "drawn_pawn": "8/4k3/8/4K3/4P3/8/8/8 w",
}
LIKELY_DRAWS = {
    "rook_against_minor": "8/8/4k3/4b3/8/8/R7/4K3 w",
    "pawnless_lead": "8/2b5/4k3/8/8/8/3BB3/4K3 w",
    "pawn_draws": "K7/8/1Q6/8/8/8/5pk1/8 b",
    "pawn_held": "4k3/7r/8/4P3/3K4/8/8/R7 w",
    "last_pawn": "k7/2b5/8/8/4P3/3N4/4K3/8 w",
}
evaluate = Evaluator(default_weights())


def for_white(board):
    return evaluate(board) if board.turn else -evaluate(board)


def names_shown(board):
    return {entry.term.name for entry in breakdown(board, default_weights())}


def test_every_known_ending_has_a_position_here():
    known = {term.name for term in TERMS if term.group == "mating" or term.effect == "discount"}
    assert known == {*WINS, *DEAD_DRAWS, *LIKELY_DRAWS}


@pytest.mark.parametrize("name", WINS)
def test_a_known_win_scores_as_won_and_is_named(name):
    board = chess.Board(WINS[name])
    assert for_white(board) == -for_white(board.mirror()) >= 400
    assert name in names_shown(board)


@pytest.mark.parametrize("name", DEAD_DRAWS | LIKELY_DRAWS)
def test_a_known_draw_scores_little_and_is_named(name):
    board = chess.Board((DEAD_DRAWS | LIKELY_DRAWS)[name])
    assert abs(evaluate(board)) <= (0 if name in DEAD_DRAWS else 100)
    assert name in names_shown(board)


def test_scores_rise_as_the_win_gets_nearer_and_do_not_leap():
    def score(fen):
        return for_white(chess.Board(fen))

    assert score("8/8/8/8/8/k3K3/4P3/8 w") < score("8/4P3/4K3/8/8/k7/8/8 w") < score("4Q3/8/4K3/8/8/k7/8/8 b")
    assert score("k7/8/2K5/8/8/2N5/3B4/8 w") < score(WINS["king_to_corner"])
    assert 0 < score("8/8/4k3/8/8/8/1Q6/4K3 w") - score("8/3p4/4k3/8/8/8/1Q6/4K3 w") < 500
    assert score("8/8/3rk3/8/8/8/1Q3P2/4K3 w") > 600


def test_king_and_pawn_against_king_agrees_with_the_tablebase():
    placements = [squares for squares in itertools.permutations(range(64), 3) if 8 <= squares[1] < 56]
    with chess.syzygy.open_tablebase(needs.shared("data/syzygy")) as tables:
        for number, (king, pawn, enemy) in enumerate(random.Random(1).sample(placements, 4000)):
            side, board = bool(number & 1), chess.Board(None)
            board.turn = bool(number & 2)
            board.set_piece_at(king, chess.Piece(chess.KING, side))
            board.set_piece_at(pawn, chess.Piece(chess.PAWN, side))
            board.set_piece_at(enemy, chess.Piece(chess.KING, not side))
            if board.is_valid():
                assert kpk_wins(side, king, pawn, enemy, board.turn) == bool(tables.probe_wdl(board)), (
                    board.fen()
                )
