"""Fits the chances of a win, a draw and a loss to the scores and results of self-play."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from uci_engine.evaluation.wdl import WdlModel
from uci_engine.lab.training.samples import MAX_MEN, NO_SCORE, Samples
from uci_engine.native.gradient import Floats


def fit_wdl(samples: Samples) -> WdlModel:
    """The model under which the results are likeliest."""
    samples = samples[samples["score"] != NO_SCORE]
    pieces = np.unpackbits(samples["occupied"].copy().view(np.uint8)).reshape(-1, 64).sum(axis=1)
    fullness, scores = pieces / MAX_MEN, samples["score"].astype(float)

    def surprise(parameters: Floats) -> float:
        model = WdlModel(*parameters)
        midpoint, width = model.midpoint(fullness), model.width(fullness)
        win, loss = expit((scores - midpoint) / width), expit((-scores - midpoint) / width)
        chance = np.choose(samples["half_points"], [loss, 1 - win - loss, win])
        return float(-np.log(np.maximum(chance, 1e-9)).sum())

    best = minimize(surprise, [100.0] * 4, bounds=[(1, 1000)] * 4, options={"eps": 1e-3})
    return WdlModel(*(round(float(value), 1) for value in best.x))
