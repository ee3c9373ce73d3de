"""Logistic regression of games on slopes: which changes of the weights make the scores foretell the results?

The model is `logit = steepness * scores + slopes @ scaled`, where `scaled = steepness * changes`. That is
linear in what is sought, so Newton's method finds the one best answer however bad the start is.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import null_space
from scipy.sparse import csr_array, hstack
from scipy.special import expit

from uci_engine.lab.heuristic_tuning.scale import Anchor
from uci_engine.lab.heuristic_tuning.slopes import Floats

USUAL_SPREAD = 200  # centipawns that make the odds e times better
# How far a weight is expected to move, in centipawns of its effect on a position where it counts.
LEAST_MOVE, GREATEST_MOVE = 8.0, 400.0
MAX_STEPS = 25
SETTLED = 0.3  # centipawns


@dataclass(frozen=True)
class Evidence:
    """The training positions, in the order of their games."""

    values: Floats  # the starting weights
    scores: Floats  # at those, as far as the slopes can tell
    slopes: csr_array
    targets: Floats  # the points that White can expect
    games: NDArray[np.integer]


@dataclass(frozen=True)
class Regression:
    changes: Floats
    covariance: Floats  # of the changes, if nothing were expected of a weight that stands alone
    spread: float


def effects(slopes: csr_array) -> Floats:
    """For each weight, the centipawns that one unit is worth in a position where it counts."""
    return np.asarray(np.sqrt((slopes**2).sum(axis=0) / np.maximum((slopes != 0).sum(axis=0), 1)))


def estimate(
    evidence: Evidence, families: NDArray[np.integer], anchor: Anchor | None, pull: float
) -> Regression:
    """Each weight is pulled towards its start, by as much as its family seems to be right already.

    A family is a table, or else one weight. So a spoilt queen moves by hundreds, while the rare squares
    of a good table stay. `pull` multiplies the strength of this.
    """
    units = np.maximum(effects(evidence.slopes), 1e-12)
    size = max(float(np.std(evidence.scores)), 1.0)
    # Each column is scaled so that its unknown is in centipawns at the usual spread.
    design = csr_array(hstack([evidence.slopes / units, evidence.scores[:, None] / size])) / USUAL_SPREAD
    tie = None if anchor is None else np.append(anchor.worth / units, -anchor.shortfall / size)
    basis = np.eye(len(units) + 1) if tie is None else null_space(tie[None])
    members = np.bincount(families)

    def covariance(information: Floats, moves: Floats) -> Floats:
        precision = information + np.diag(np.append(max(pull, 1e-3) / moves**2, 1e-12))
        return np.asarray(basis @ np.linalg.solve(basis.T @ precision @ basis, basis.T))

    solution, moves = np.zeros(len(units) + 1), np.full(len(units), GREATEST_MOVE)
    for _ in range(MAX_STEPS):
        expected = expit(design @ solution)
        errors, variances = evidence.targets - expected, expected * (1 - expected)
        noise = _noise(errors, variances, evidence.games)
        information = (design.T @ (design * variances[:, None])).toarray() / noise
        evidence_sum = information @ solution + design.T @ errors / noise
        for _ in range(3):  # expectation-maximisation of how far each family moves
            uncertain = covariance(information, moves)
            proposal = uncertain @ evidence_sum
            squares = (proposal**2 + np.diag(uncertain))[:-1]
            moves = np.sqrt(np.bincount(families, squares) / np.maximum(members, 1))[families]
            moves = np.maximum(moves, LEAST_MOVE)
        step = proposal - solution
        solution = solution + step / max(1, np.std(design @ step))  # Newton overshoots on a flat curve
        if abs(step).max() < SETTLED:
            break

    steepness = solution[-1] / size  # 1 at the usual spread
    # Under an anchor, margins leave out the doubt about the pawn itself, which would widen them all alike.
    by_steepness = -solution[:-1] / solution[-1] if anchor is None else evidence.values * units / size
    to_weights = np.column_stack([np.eye(len(units)), by_steepness]) / units[:, None] / steepness
    open_minded = covariance(information, np.where(members[families] > 1, moves, GREATEST_MOVE))
    return Regression(
        solution[:-1] / units / steepness, to_weights @ open_minded @ to_weights.T, USUAL_SPREAD / steepness
    )


def _noise(errors: Floats, variances: Floats, games: NDArray[np.integer]) -> float:
    """How much less a position tells than a game's result would. The errors within a game go together."""
    by_game = np.bincount(games, errors)
    return max(float(by_game @ by_game), float(errors @ errors), 1e-9) / float(variances.sum())
