import itertools

from hypothesis import given
from hypothesis import strategies as st

from uci_engine.classic.k_in_a_row import SCALE, KInARow, count_lines, evaluate

SIZE, K = 6, 4
CELLS = list(itertools.product(range(SIZE), repeat=2))


def bits(cells):
    return sum(1 << row * (SIZE + 1) + column for row, column in cells)


def runs(stones, empty):
    """The length and the number of free ends of each unbroken line, found the slow way."""
    for (row, column), (down, right) in itertools.product(stones, [(0, 1), (1, 0), (1, 1), (1, -1)]):
        before = row - down, column - right
        if before not in stones:
            length = next(n for n in itertools.count() if (row + n * down, column + n * right) not in stones)
            yield length, (before in empty) + ((row + length * down, column + length * right) in empty)


@given(st.lists(st.sampled_from("xoo.."), min_size=SIZE**2, max_size=SIZE**2))
def test_lines_and_wins_agree_with_a_count_by_coordinates(marks):
    mine, theirs, empty = (
        {cell for cell, m in zip(CELLS, marks, strict=True) if m == kind} for kind in "xo."
    )
    state, found = KInARow(SIZE, K, bits(mine), bits(theirs)), list(runs(theirs, empty))
    assert count_lines(state, state.theirs) == [
        (found.count((n, 2)), found.count((n, 1))) for n in range(1, K)
    ]
    assert state.outcome() == -any(length >= K for length, _ in found)
    assert len(state.moves()) == len(empty)
    assert abs(evaluate(state)) < SCALE
    assert evaluate(state) == -evaluate(KInARow(SIZE, K, state.theirs, state.mine))


def test_the_heuristic_is_the_normalised_difference():
    corner_against_centre = KInARow(SIZE, K, bits([(0, 0)]), bits([(3, 3)]))
    assert evaluate(corner_against_centre) == SCALE * (3 - 12) / (3 + 12 + 1)
    assert evaluate(corner_against_centre, power=0) == SCALE * (3 - 4) / (3 + 4 + 1)
