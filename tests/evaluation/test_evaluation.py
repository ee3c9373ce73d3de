import random

import chess
import pytest

from tests import boards
from uci_engine.core.scores import MATE
from uci_engine.evaluation.breakdown import breakdown
from uci_engine.evaluation.evaluator import Evaluator
from uci_engine.evaluation.terms import GROUPS, TERM_AT, TERMS, WEIGHT_COUNT
from uci_engine.evaluation.wdl import wdl
from uci_engine.evaluation.weights import Weights, default_weights, load_weights

HANDSET = load_weights("handset.toml")
RANDOM = Weights(*(tuple(random.Random(seed).choices(range(-90, 90), k=WEIGHT_COUNT)) for seed in (1, 2)))


def uses(fen, name):
    """The side and squares of each use of a term."""
    evaluator = Evaluator(HANDSET)
    evaluator.info.notes = []
    evaluator(chess.Board(fen))
    found = (note for note in evaluator.info.notes if TERM_AT[note.weight].name == name)
    return {("bw"[note.side], *map(chess.square_name, chess.SquareSet(note.squares))) for note in found}


@pytest.mark.parametrize("weights", [default_weights(), RANDOM])
def test_colours_are_treated_alike(weights):
    evaluate = Evaluator(weights)
    for board in boards.varied(500):
        assert evaluate(board) == evaluate(board.mirror()), board.fen()


@pytest.mark.parametrize("weights", [default_weights(), RANDOM])
def test_the_breakdown_adds_up_exactly(weights):
    evaluate = Evaluator(weights)
    for board in boards.varied(200):
        for_white = evaluate(board) if board.turn else -evaluate(board)
        assert sum(entry.centipawns for entry in breakdown(board, weights)) == for_white, board.fen()


def test_every_term_is_used_somewhere():
    evaluator = Evaluator(HANDSET)
    evaluator.info.notes = []
    for board in [
        *boards.varied(400),
        *boards.scattered(200, 4, "BNRPr"),
        *boards.scattered(200, 6, "BbNnQqp"),
    ]:
        evaluator(board)
    known_endings = {term for term in TERMS if term.group == "mating" or term.effect == "discount"}
    assert {TERM_AT[note.weight] for note in evaluator.info.notes} | known_endings == set(TERMS)


@pytest.mark.parametrize(
    ("fen", "name", "expected"),
    [
        ("4k3/p7/3P4/1P6/8/8/8/4K3 w - - 0 1", "passed", {("w", "d6")}),
        ("4k3/pp6/8/8/8/8/PP1P4/4K3 w - - 0 1", "isolated", {("w", "d2")}),
        ("4k3/pp6/8/8/8/P7/PP6/4K3 w - - 0 1", "doubled", {("w", "a2")}),
        ("4k3/8/3p4/4p3/4P3/8/8/4K3 w - - 0 1", "backward", {("b", "d6")}),
        ("4k3/pp4pp/8/3N4/4P3/8/8/4K3 w - - 0 1", "outpost", {("w", "d5")}),
        ("4k3/ppp3pp/8/3N4/4P3/8/8/4K3 w - - 0 1", "outpost", set()),
        ("r3k3/p7/8/8/8/8/P7/3RK3 w - - 0 1", "rook_open_file", {("w", "d1")}),
        ("4k3/7p/8/b7/8/8/3N4/4K3 w - - 0 1", "pinned", {("w", "d2")}),
        ("7k/7p/8/P7/8/8/8/4K3 w - - 0 1", "unstoppable", {("w", "a5")}),
        ("4k3/7p/8/P7/8/8/7P/6K1 b - - 0 1", "unstoppable", set()),
        ("4k3/p7/8/8/8/8/PPP3PP/5K1R w - - 0 1", "rook_shut_in", {("w", "h1")}),
        ("4k3/pp6/8/8/4N3/8/P7/4R1K1 b - - 0 1", "discovery", {("w", "e4")}),
        ("4k3/pp6/8/3n4/8/8/PP6/3RK3 w - - 0 1", "hanging", {("w", "d5")}),
        ("4k3/pp6/4p3/3n4/8/8/PP6/3RK3 w - - 0 1", "hanging", set()),
        ("4k3/pp6/8/3n4/8/8/PP6/3RK3 w - - 0 1", "rook_threat", {("w", "d5")}),
        ("4k3/pp6/8/8/3r4/5N2/PP6/4K3 w - - 0 1", "knight_threat", {("w", "d4")}),
        ("4k3/pp6/8/3n4/8/4P3/PP6/4K3 b - - 0 1", "push_threat", {("w", "d5")}),
        ("4k3/p7/2n5/3P4/8/8/P7/4K3 b - - 0 1", "pawn_threat", {("w", "c6")}),
        ("r3k3/pp6/8/3N4/8/8/PP6/4K3 w - - 0 1", "knight_fork", {("w", "a8")}),
        ("r2bk3/pp6/8/3N4/8/8/PP6/4K3 w - - 0 1", "knight_fork", set()),
        ("r3k3/p7/2n5/8/8/8/P5B1/5K2 w - - 0 1", "xray", {("w", "a8")}),
        ("3qk3/8/8/3p4/8/2N5/PP6/5K2 w - - 0 1", "queen_tied", {("w", "d5")}),
        ("3rk3/p7/8/3p4/8/2N5/PP6/5K2 w - - 0 1", "rook_tied", {("b", "d5")}),
        ("4k3/p7/8/3p4/8/2N5/PP6/3R1K2 w - - 0 1", "pawn_pressure", {("w", "d5")}),
        ("4k3/p7/4p3/3p4/8/2N5/PP6/3R1K2 w - - 0 1", "pawn_pressure", set()),
        ("4k3/p7/8/3p4/3P4/8/P7/3R1K2 w - - 0 1", "rook_closed_file", {("w", "d1")}),
        ("4k3/p7/4p3/3p4/4P3/8/P7/5K2 w - - 0 1", "tension", {("w", "e4")}),
        ("6k1/6pp/8/2PP4/8/8/8/5K2 w - - 0 1", "passed_pair", {("w", "c5"), ("w", "d5")}),
        ("6k1/pp6/8/8/8/8/PP6/4K2R w - - 0 1", "king_uncastled", {("w", "e1")}),
        ("3qk3/pp6/8/7Q/8/8/PP6/1N3K2 b - - 0 1", "early_queen", {("w", "h5")}),
    ],
)
def test_terms_mean_what_they_say(fen, name, expected):
    assert uses(fen, name) == expected


def only(name, mg, eg):
    """An evaluator in which nothing but one term counts."""
    (term,) = (term for term in TERMS if term.name == name)
    phases = ([0] * term.offset + values + [0] * (WEIGHT_COUNT - term.indices.stop) for values in (mg, eg))
    return Evaluator(Weights(*map(tuple, phases)))


@pytest.mark.parametrize(
    ("fen", "score"),
    [
        (chess.STARTING_FEN, 240),
        ("r3k1nr/ppp5/8/8/8/8/PPP5/R3K1NR w", 100),
        ("4k3/ppp5/8/8/8/8/PPP5/4K3 w", 0),
    ],
)
def test_the_middlegame_weight_counts_for_less_as_pieces_go(fen, score):
    assert only("tempo", [240], [0])(chess.Board(fen)) == score


def test_danger_costs_the_side_whose_king_is_attacked():
    attacked_by_knight = chess.Board("rnbq1rk1/pppp1ppp/5n2/2b1p1N1/4P3/8/PPPP1PPP/RNBQKB1R w KQ - 0 1")
    assert only("danger_attacker", [256, 0, 0, 0], [0] * 4)(attacked_by_knight) > 50


def test_mobility_leaves_out_the_squares_that_enemy_pawns_attack():
    count_moves = only("knight_mobility", [*range(9)], [*range(9)])
    assert count_moves(chess.Board("4k3/p7/8/8/3N4/8/P7/7K w")) == 8
    assert count_moves(chess.Board("4k3/p2p4/8/8/3N4/8/P7/7K w")) == 6


@pytest.mark.parametrize("group", GROUPS)
def test_a_group_that_is_switched_off_scores_nothing(group):
    for board in boards.varied(20):
        entries = breakdown(board, HANDSET.without(group))
        assert not [entry for entry in entries if entry.term.group == group and entry.color is not None]


def test_chances_sum_to_a_thousand_and_rise_with_the_score():
    for board in (chess.Board(), chess.Board("4k3/4p3/8/8/8/8/4P3/4K3 w - - 0 1")):
        chances = [wdl(score, board) for score in (-MATE, *range(-20000, 20001, 50), MATE)]
        assert all(sum(three) == 1000 and min(three) >= 0 for three in chances)
        assert [three[0] for three in chances] == sorted(three[0] for three in chances)
        assert chances == [three[::-1] for three in reversed(chances)]
