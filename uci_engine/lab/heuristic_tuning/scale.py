"""What keeps a fitted heuristic in centipawns.

Results cannot tell a heuristic from the same one with every weight doubled, so the pawn is held at about 100.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import chess
import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import lsqr

from uci_engine.lab.heuristic_tuning.slopes import Floats

PAWN = 100
NEAR_ENOUGH = (80, 125)  # a pawn that is worth this much already stays as it is
FIXED_PAWN = 30  # if the file's other numbers give a pawn this much, they set the scale
LEAST_EXPLAINED = 0.8  # of the variance in pawns, for the weights to be able to price one


@dataclass(frozen=True)
class Anchor:
    """Changes of the weights must satisfy `worth @ changes == shortfall`."""

    worth: Floats  # what a unit of each weight adds to the worth of a pawn
    shortfall: float
    column: int | None  # the weight that is the pawn's own value, if there is one


def material_leads(boards: Sequence[chess.Board]) -> Floats:
    """How many more pawns, knights, bishops, rooks and queens White has: a row for each board."""
    return np.array(
        [
            [
                2 * (men & board.occupied_co[chess.WHITE]).bit_count() - men.bit_count()
                for men in (board.pawns, board.knights, board.bishops, board.rooks, board.queens)
            ]
            for board in boards
        ],
        float,
    )


def find_anchor(leads: Floats, scores: Floats, slopes: csr_array, values: Floats) -> Anchor | None:
    """None if the scale does not hang on the weights that are fitted."""
    pawns = leads[:, 0]
    per_pawn = np.linalg.pinv(leads)[0]  # times any quantity: what it gains from a pawn, pieces being equal
    worth, now = per_pawn @ slopes, float(per_pawn @ scores)
    unexplained = lsqr(slopes, pawns, iter_lim=100)[3] ** 2
    if abs(now - worth @ values) > FIXED_PAWN or unexplained >= (1 - LEAST_EXPLAINED) * (pawns @ pawns):
        return None

    lengths = np.sqrt((slopes**2).sum(axis=0) * (pawns @ pawns))
    own = np.flatnonzero(pawns @ slopes > 0.999 * lengths)
    column = int(own[0]) if len(own) else None
    if column is not None:
        worth = np.where(np.isin(np.arange(len(values)), own), worth, 0)
        now = float(worth @ values)
    return Anchor(worth, 0 if NEAR_ENOUGH[0] <= now <= NEAR_ENOUGH[1] else PAWN - now, column)
