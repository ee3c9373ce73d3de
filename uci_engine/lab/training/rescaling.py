"""Making whole terms weigh more or less, by amounts that games have found.

The tuner sees only positions that a search has chosen. There a side that is behind in material mostly has
something for it, which is seldom so in the tree. So the weights that predict best do not quite play best.
"""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

from uci_engine.errors import InputError
from uci_engine.evaluation.terms import Term
from uci_engine.evaluation.weights import MAX_WEIGHT, Weights
from uci_engine.lab.training.tuner import terms_named

PHASES = {"mg": ("mg",), "eg": ("eg",), "both": ("mg", "eg")}
BY_PIECE = ("squares", "mobility")  # a piece always takes one cell of these tables, so their mean is material
LONGEST_LIST_BY_KIND = 4


Cells = NDArray[np.float64]


def rescaled(weights: Weights, percentages: Mapping[str, float]) -> Weights:
    """Each key is a term or a group, then a phase: `threats.both`, `pawn.mg`."""
    return _changed(weights, percentages, _scale)


def shifted(weights: Weights, amounts: Mapping[str, float]) -> Weights:
    """With an amount added to every cell of a term. The keys are as for `rescaled`."""
    return _changed(weights, amounts, lambda term, cells, amount: cells + amount)


def _scale(term: Term, cells: Cells, percentage: float) -> Cells:
    centre = cells.mean() if term.group in BY_PIECE and term.size > LONGEST_LIST_BY_KIND else 0
    return centre + (cells - centre) * percentage / 100


def _changed(
    weights: Weights, numbers: Mapping[str, float], change: Callable[[Term, Cells, float], Cells]
) -> Weights:
    values = {"mg": np.array(weights.mg, float), "eg": np.array(weights.eg, float)}
    for key, number in numbers.items():
        name, _, phases = key.partition(".")
        if phases not in PHASES:
            raise InputError(f"{key}: expected {name}.mg, {name}.eg or {name}.both")
        for term in terms_named([name]):
            for phase in PHASES[phases]:
                cells = values[phase][term.offset : term.indices.stop]
                cells[:] = change(term, cells, number)
    mg, eg = (np.rint(cells).clip(-MAX_WEIGHT, MAX_WEIGHT).astype(int).tolist() for cells in values.values())
    return Weights(tuple(mg), tuple(eg))
