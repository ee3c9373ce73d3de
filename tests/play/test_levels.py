import random
from itertools import pairwise

import chess
import pytest

from uci_engine import Engine, Limits, options
from uci_engine.core.scores import MATE
from uci_engine.play import levels
from uci_engine.search.searcher import Line

ON_THE_CLOCK = Limits(white_time=3600, black_time=3600)
WEAKEST = {"UCI_LimitStrength": True, "UCI_Elo": options.MIN_ELO, "Seed": 1}


def test_each_level_looks_further_and_chooses_more_carefully():
    ladder = [levels.level_at(elo) for elo in range(options.MIN_ELO, options.MAX_ELO + 1, 50)]
    for low, high in pairwise(ladder):
        assert low.nodes <= high.nodes
        assert low.temperature > high.temperature


def test_the_table_spans_the_option_and_every_level_has_a_choice_of_opening():
    assert (min(levels.ANCHORS), max(levels.ANCHORS)) == (options.MIN_ELO, options.MAX_ELO)
    assert all(levels.level_for(elo, chess.Board()).candidates > 1 for elo in levels.ANCHORS)


def test_skill_level_is_on_the_same_ladder_and_yields_to_uci_elo():
    settings = options.Settings()
    assert levels.chosen_elo(settings) is None
    settings[options.SKILL_LEVEL] = 0
    assert levels.chosen_elo(settings) == options.MIN_ELO
    settings[options.LIMIT_STRENGTH] = True
    assert levels.chosen_elo(settings) == options.ELO.default


def test_a_ruinous_move_is_never_chosen_and_a_seen_mate_always_is():
    level, rng = levels.level_at(options.MIN_ELO), random.Random(1)

    def chosen(*scores):
        return {levels.choose([Line((), score, 1) for score in scores], level, rng).score for _ in range(300)}

    assert chosen(30, 0, -100, -480, -900) == {30, 0, -100}
    assert chosen(MATE - 1, MATE - 3, 900) == {MATE - 1}


def opening(seed, **extra):
    board = chess.Board()
    with Engine(WEAKEST | {"Seed": seed} | extra) as engine:
        for _ in range(8):
            result = engine.search(board, ON_THE_CLOCK)
            assert len(result.lines) == 1
            board.push(result.move)
    return board.move_stack


def test_games_vary_but_a_seed_repeats_one_on_any_machine():
    assert opening(0) != opening(0)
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
    assert level.candidates == 1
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
