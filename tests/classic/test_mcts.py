import random

import pytest

from tests.classic.helpers import played, searcher_for, think
from uci_engine.classic.k_in_a_row import KInARow, evaluate
from uci_engine.classic.mcts import BYTES_PER_NODE, MCTS
from uci_engine.classic.meter import Meter


def choose(tree, state, playouts):
    meter = Meter()
    return tree.search(state, meter, lambda: meter.leaves >= playouts)


def count(node):
    return 1 + sum(map(count, node.children))


@pytest.mark.parametrize("moves_first", [True, False])
def test_it_never_loses_at_tic_tac_toe_whatever_the_opponent_plays(moves_first):
    ended, seen = [], set()

    def our_turn(state):
        if state not in seen:
            seen.add(state)
            playouts = 40 * len(state.moves()) ** 2
            their_turn(state.advance(choose(MCTS(random.Random(1)), state, playouts).line[0]))

    def their_turn(state):
        for after in [] if state.terminal() else map(state.advance, state.moves()):
            if after.terminal():
                ended.append(after.outcome())
            else:
                our_turn(after)

    (our_turn if moves_first else their_turn)(KInARow(3, 3))
    assert len(seen) > 20
    assert -1 not in ended


def test_playouts_alone_find_a_forced_win():
    state = KInARow(6, 4)
    for move in (16, 0, 17, 40):  # two in an open row: a third makes two threats
        state = state.advance(move)
    choice = choose(MCTS(random.Random(1), evaluate), state, 3000)
    assert choice.line[0] in (15, 18)
    assert choice.value > 0


def test_the_subtree_is_kept_between_moves_and_dropped_for_a_stranger():
    tree, state = MCTS(random.Random(1)), KInARow(3, 3)
    ours, theirs, *_ = choose(tree, state, 1000).line
    choose(tree, state.advance(ours).advance(theirs), 0)
    assert 10 < tree.root.visits < 1000
    assert tree.root.size == count(tree.root)
    choose(tree, KInARow(4, 3), 0)
    assert tree.root.visits == 0


def test_the_tree_stops_growing_at_its_bound_and_the_search_goes_on():
    tree = MCTS(random.Random(1), megabytes=0.05)
    choose(tree, KInARow(4, 3), 1500)
    assert 150 < count(tree.root) <= 0.05 * 2**20 / BYTES_PER_NODE
    assert tree.root.visits == 1500


def test_a_playout_that_is_cut_short_still_has_a_depth():
    meter = Meter()
    meter.control.node_limit = 3
    MCTS(random.Random(1)).search(KInARow(6, 4), meter, lambda: False)
    assert (meter.least_depth, meter.greatest_depth) == (1, 1)


def test_a_chess_search_keeps_its_tree_until_a_new_game():
    def after_long_think(new_game):
        searcher = searcher_for("MCTS", seed=3, mcts_playout="Heuristic")
        board = played("", "8/8/8/4k3/8/8/P7/K7 w - - 0 1")
        for move in think(searcher, board, 3).pv[:2]:
            board.push(move)
        if new_game:
            searcher.new_game()
        think(searcher, board, 1)
        return searcher._tree.root.visits

    assert after_long_think(new_game=False) > after_long_think(new_game=True)


@pytest.mark.parametrize("playout", ["Random", "Heuristic"])
def test_a_seed_repeats_a_run(playout):
    def run(seed):
        searcher = searcher_for("MCTS", seed=seed, mcts_playout=playout)
        return think(searcher, played("e2e4"), 1), searcher.counters()

    assert run(7) == run(7) != run(8)
