import itertools

import chess
import pytest

from tests.classic.helpers import played, searcher_for, think
from uci_engine.classic.chess_game import ChessGame
from uci_engine.core.scores import MATE
from uci_engine.play.classic_catalog import NAMES
from uci_engine.search.searcher import Control

pytestmark = pytest.mark.parametrize("name", NAMES)

MATES_IN_ONE = [
    "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4",
    "r5k1/8/8/8/8/8/5PPP/6K1 b - - 99 80",
    "6nb/5Ppk/7p/8/8/8/8/K5R1 w - - 0 1",  # by promoting to a knight
]


@pytest.mark.parametrize("fen", MATES_IN_ONE)
def test_a_mate_in_one_is_played(name, fen):
    board = chess.Board(fen)
    line = think(searcher_for(name), board, 1)
    board.push(line.pv[0])
    assert board.is_checkmate()
    assert line.score == MATE - 1


def test_only_the_given_moves_are_played_and_the_work_is_reported(name):
    searcher = searcher_for(name, seed=1)
    assert think(searcher, chess.Board(MATES_IN_ONE[0]), 2, moves=["a2a3", "h5h4"]).pv[0].uci() in (
        "a2a3",
        "h5h4",
    )
    counters = searcher.counters()
    assert 1 <= counters.least_depth <= counters.seldepth < counters.nodes


def test_a_node_limit_is_kept(name):
    searcher, control = searcher_for(name, seed=1), Control()
    control.node_limit = 300
    assert think(searcher, chess.Board(), 100, control)
    assert searcher.counters().nodes <= 300


def test_a_deadline_on_a_fake_clock_is_kept(name):
    ticks = itertools.count()
    control = Control(lambda: next(ticks))
    control.soft_deadline = control.hard_deadline = 1000
    assert think(searcher_for(name, seed=1), chess.Board(), 100, control)
    assert next(ticks) < 1010


def test_a_far_node_limit_does_not_hide_the_deadline(name):
    ticks, board = itertools.count(), chess.Board("k7/8/8/3q4/8/8/3R4/6K1 w - - 0 1")
    control = Control(lambda: next(ticks))
    control.soft_deadline, control.hard_deadline, control.node_limit = 1000, 2000, 10**9
    moves = ["g1f1", "g1f2", "g1h2", "d2d5"]
    assert (
        think(searcher_for(name, seed=1, mcts_playout="Heuristic"), board, 100, control, moves).pv[0].uci()
        == "d2d5"
    )


def test_an_endless_search_ends_at_once_when_stopped(name):
    searcher = searcher_for(name, seed=1)

    class StopsLater(Control):
        def expired(self, nodes):
            if nodes == 800:
                self.stop()
            return super().expired(nodes)

    assert think(searcher, chess.Board(), 100, StopsLater())
    assert searcher.counters().nodes == 800


def test_a_move_is_found_where_a_draw_could_be_claimed(name):
    board = played("g1f3 g8f6 f3g1 f6g8 " * 2)
    assert ChessGame(board).terminal()
    assert think(searcher_for(name, seed=1), board, 1).pv[0] in board.legal_moves
