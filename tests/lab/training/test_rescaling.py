from statistics import mean

import pytest

from uci_engine.errors import InputError
from uci_engine.evaluation import terms
from uci_engine.evaluation.weights import load_weights
from uci_engine.lab.training.rescaling import rescaled, shifted

HANDSET = load_weights("handset.toml")


def test_only_the_named_term_and_phase_change():
    weights = rescaled(HANDSET, {"pawn.mg": 50})
    assert weights.mg == (40, *HANDSET.mg[1:])
    assert weights.eg == HANDSET.eg


def test_a_group_changes_in_both_phases():
    weights = rescaled(HANDSET, {"threats.both": 200})
    for before, after in ((HANDSET.mg, weights.mg), (HANDSET.eg, weights.eg)):
        assert after[terms.PAWN_THREAT] == 2 * before[terms.PAWN_THREAT] != 0


def test_a_table_of_mobility_grows_steeper_and_leaves_the_worth_of_the_piece():
    cells = slice(terms.KNIGHT_MOBILITY, terms.BISHOP_MOBILITY)
    before, after = HANDSET.mg[cells], rescaled(HANDSET, {"mobility.mg": 200}).mg[cells]
    assert after[-1] - after[0] == pytest.approx(2 * (before[-1] - before[0]), abs=1)
    assert mean(after) == pytest.approx(mean(before), abs=0.5)


@pytest.mark.parametrize(("key", "cause"), [("pawn.late", "expected pawn.mg"), ("pwn.mg", "called 'pwn'")])
def test_a_wrong_key_is_named(key, cause):
    with pytest.raises(InputError, match=cause):
        rescaled(HANDSET, {key: 90})


def test_a_shift_adds_to_every_cell_of_one_phase():
    weights = shifted(HANDSET, {"knight_mobility.eg": 7})
    assert weights.mg == HANDSET.mg
    assert sorted({new - old for new, old in zip(weights.eg, HANDSET.eg, strict=True)}) == [0, 7]
    assert sum(weights.eg) - sum(HANDSET.eg) == 7 * 9
