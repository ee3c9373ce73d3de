import math
import random
from itertools import pairwise

import chess
import pytest

from uci_engine import Engine, Limits, options
from uci_engine.core.scores import MATE
from uci_engine.evaluation.evaluator import Evaluator
from uci_engine.evaluation.weights import default_weights
from uci_engine.play import levels
from uci_engine.play.first_glance import appeals
from uci_engine.search.searcher import Line

ON_THE_CLOCK = Limits(white_time=3600, black_time=3600)
WEAKEST = {"UCI_LimitStrength": True, "UCI_Elo": options.MIN_ELO, "Seed": 1}


def test_each_level_looks_further_and_chooses_more_carefully():
    ladder = [levels.level_at(elo) for elo in range(options.MIN_ELO, options.MAX_ELO + 1, 50)]
    for low, high in pairwise(ladder):
        assert low.nodes <= high.nodes
        assert low.candidates < high.candidates
        assert low.max_loss >= high.max_loss


def test_the_table_spans_the_option():
    assert (min(levels.ANCHORS), max(levels.ANCHORS)) == (options.MIN_ELO, options.MAX_ELO)


def test_even_the_highest_level_varies_its_opening():
    level, board = levels.level_at(options.MAX_ELO), chess.Board()
    drawn = {
        levels.draw_candidates(level, board, list(board.legal_moves), lambda _: 0, random.Random(seed), bool)
        for seed in range(10)
    }
    assert len(drawn) > 1
    assert all(len(candidates.moves) <= 3 and candidates.max_loss <= 25 for candidates in drawn)


def test_skill_level_is_on_the_same_ladder_and_yields_to_uci_elo():
    settings = options.Settings()
    assert levels.chosen_elo(settings) is None
    settings[options.SKILL_LEVEL] = 0
    assert levels.chosen_elo(settings) == options.MIN_ELO
    settings[options.LIMIT_STRENGTH] = True
    assert levels.chosen_elo(settings) == options.ELO.default


def test_a_ruinous_move_is_never_chosen_and_a_seen_mate_always_is():
    best, other = chess.Move.from_uci("e2e4"), chess.Move.from_uci("d2d4")
    candidates = levels.Candidates(frozenset([other]), max_loss=800)

    def chosen(best_score, other_score):
        return levels.choose([Line((best,), best_score, 1), Line((other,), other_score, 1)], candidates).pv[0]

    assert (chosen(30, -300), chosen(30, -950), chosen(MATE - 3, MATE - 5)) == (other, best, best)


def first_glance(fen, sight):
    board = chess.Board(fen)
    moves = list(board.legal_moves)
    looks = appeals(board, moves, Evaluator(default_weights()), sight, random.Random(0))
    return dict(zip(map(board.san, moves), looks, strict=True))


def test_a_capture_from_across_the_board_may_be_overlooked():
    free_rook = "r5k1/5ppp/8/8/8/8/5PBP/6K1 w"
    seen, unseen = first_glance(free_rook, 7), first_glance(free_rook, 3)
    assert max(seen, key=seen.get) == "Bxa8"
    assert min(unseen, key=unseen.get) == "Bxa8"
    guarded_from_afar = "6k1/b4ppp/8/8/3p4/5N2/5PPP/6K1 w"
    assert first_glance(guarded_from_afar, 2)["Nxd4"] > first_glance(guarded_from_afar, 7)["Nxd4"] + 200


def test_a_low_level_does_not_shuffle_its_king_or_rooks_in_a_quiet_position():
    board = chess.Board("r1bqk2r/ppp2ppp/2np1n2/2b1p3/2B1P3/2NP1N2/PPP2PPP/R1BQK2R w KQkq - 0 12")
    with Engine(WEAKEST) as engine:
        played = {board.san(engine.search(board, ON_THE_CLOCK).move) for _ in range(60)}
    assert len(played) > 1
    assert not played & {"Kf1", "Ke2", "Kd2", "Rb1", "Rg1", "Rf1"}


def test_under_multipv_the_move_played_heads_an_ordered_set():
    with Engine(WEAKEST | {"MultiPV": 4}) as engine:
        for _ in range(10):
            values = [line.value for line in engine.search(chess.Board(), ON_THE_CLOCK).lines]
            assert len(values) == 4
            assert values == sorted(values, reverse=True)


def opening(seed, **extra):
    board = chess.Board()
    with Engine(WEAKEST | {"Seed": seed} | extra) as engine:
        for _ in range(8):
            result = engine.search(board, ON_THE_CLOCK)
            assert len(result.lines) == 1
            board.push(result.move)
    return board.move_stack


def test_games_vary_but_a_seed_repeats_one_on_any_machine():
    assert len({tuple(opening(0)) for _ in range(3)}) > 1
    assert opening(5) == opening(5, Threads=2)


@pytest.mark.parametrize(
    "fen",
    [
        "8/8/8/4k3/8/8/8/KR6 w",
        "8/8/8/4k3/8/8/8/KQ6 w",
        "8/8/8/4k3/8/8/PP6/K7 w",
        "4k3/pp3n2/8/8/8/8/PPP5/RQ2K3 w",
    ],
)
def test_the_weakest_level_finishes_a_won_game(fen):
    board = chess.Board(fen)
    with Engine(WEAKEST) as weak, Engine() as strong:
        while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves()):
            found = (
                weak.search(board, ON_THE_CLOCK) if board.turn else strong.search(board, Limits(nodes=1000))
            )
            board.push(found.move)
    assert board.result() == "1-0"


@pytest.mark.parametrize("flip", [False, True])
def test_the_weakest_level_concentrates_with_a_queen_against_a_rook(flip):
    board = chess.Board("8/8/3r4/4k3/8/8/8/KQ6 w")
    level = levels.level_for(options.MIN_ELO, board.mirror() if flip else board)
    assert level.candidates == math.inf
    assert level.nodes > levels.level_at(options.MIN_ELO).max_nodes


@pytest.mark.parametrize("flip", [False, True])
def test_a_search_for_mate_is_at_full_strength(flip):
    board = chess.Board("r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq - 0 1")
    with Engine(WEAKEST) as engine:
        result = engine.search(board.mirror() if flip else board, Limits(mate=3))
    assert result.score.relative.mate() == 3


def test_analysis_is_at_full_strength():
    with Engine(WEAKEST) as engine:
        result = engine.search(
            chess.Board(), Limits(infinite=True), lambda seen: seen.depth > 7 and engine.stop()
        )
    assert result.depth == 8
