import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from uci_engine.classic.k_in_a_row import KInARow
from uci_engine.classic.meter import Meter
from uci_engine.classic.negamax import alphabeta, minimax
from uci_engine.classic.textbook import TextbookAlphaBeta, TextbookMinimax
from uci_engine.study.trees import TreeNode


def estimate(node):
    return node.estimate


def trees(depth):
    """Ragged trees with many ties, in which games may end early."""
    finished = st.builds(TreeNode, result=st.sampled_from([-1, 0, 1]))
    if depth == 0:
        return st.builds(TreeNode, estimate=st.integers(-5, 5))
    branches = st.builds(TreeNode, st.lists(trees(depth - 1), min_size=1, max_size=4))
    return st.integers(0, 7).flatmap(lambda roll: finished if roll == 7 else branches)


def best_ordered(branching, depth, value=0):
    """Each node's first child gives it its value, and each later one is worse."""
    if depth == 0:
        return TreeNode(estimate=value)
    return TreeNode([best_ordered(branching, depth - 1, -value + worse) for worse in range(branching)])


@given(st.integers(1, 4).flatmap(lambda depth: st.tuples(st.just(depth), trees(depth))))
def test_alphabeta_finds_minimax_s_value_with_no_more_nodes_in_both_forms(case):
    depth, root = case
    whole, pruned = Meter(), Meter()
    choice = minimax(root, estimate, depth, whole)
    assert alphabeta(root, estimate, depth, pruned) == choice
    assert pruned.nodes <= whole.nodes
    for method, meter in ((TextbookMinimax, whole), (TextbookAlphaBeta, pruned)):
        search = method(estimate, depth)
        assert search.max_value(root) == choice.value
        assert (search.meter.nodes, search.meter.leaves) == (meter.nodes, meter.leaves)


@given(st.integers(1, 5), st.integers(1, 5))
def test_a_best_ordered_tree_has_the_minimal_number_of_leaves(b, d):
    root, meter, textbook = best_ordered(b, d), Meter(), TextbookAlphaBeta(estimate, d)
    alphabeta(root, estimate, d, meter)
    textbook.max_value(root)
    assert meter.leaves == textbook.meter.leaves == b ** math.ceil(d / 2) + b ** math.floor(d / 2) - 1


def test_tic_tac_toe_is_a_draw_with_games_of_five_to_nine_plies():
    meter = Meter()
    assert alphabeta(KInARow(3, 3), lambda state: pytest.fail("not a finished game"), 9, meter).value == 0
    assert (meter.least_depth, meter.greatest_depth) == (5, 9)
