"""Making whole terms weigh more or less, by factors that games have found.

The tuner sees only positions that a search has chosen. There a side that is behind in material mostly has
something for it, which is seldom so in the tree. So the weights that predict best do not quite play best.
"""

from collections.abc import Mapping

import numpy as np

from uci_engine.errors import InputError
from uci_engine.evaluation.weights import MAX_WEIGHT, Weights
from uci_engine.lab.training.tuner import terms_named

PHASES = {"mg": ("mg",), "eg": ("eg",), "both": ("mg", "eg")}
BY_PIECE = ("squares", "mobility")  # a piece always takes one cell of these tables, so their mean is material
LONGEST_LIST_BY_KIND = 4


def rescaled(weights: Weights, percentages: Mapping[str, float]) -> Weights:
    """Each key is a term or a group, then a phase: `threats.both`, `pawn.mg`."""
    values = {"mg": np.array(weights.mg, float), "eg": np.array(weights.eg, float)}
    for key, percentage in percentages.items():
        name, _, phases = key.partition(".")
        if phases not in PHASES:
            raise InputError(f"{key}: expected {name}.mg, {name}.eg or {name}.both")
        for term in terms_named([name]):
            for phase in PHASES[phases]:
                cells = values[phase][term.offset : term.indices.stop]
                centre = cells.mean() if term.group in BY_PIECE and term.size > LONGEST_LIST_BY_KIND else 0
                cells[:] = centre + (cells - centre) * percentage / 100
    mg, eg = (np.rint(cells).clip(-MAX_WEIGHT, MAX_WEIGHT).astype(int).tolist() for cells in values.values())
    return Weights(tuple(mg), tuple(eg))
