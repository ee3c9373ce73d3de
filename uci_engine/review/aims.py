"""One thing that a move does or gives up, and how much it can account for."""

from enum import IntEnum
from typing import NamedTuple

import chess

from uci_engine.review.mistake_kinds import Kind


class Force(IntEnum):
    """How much an aim can account for."""

    FAINT = 0  # describes a move, but is no reason to prefer it
    QUIET = 1
    PRESSING = 2
    DECISIVE = 3


class Aim(NamedTuple):
    words: str  # follows "which": `takes the open d-file`
    force: Force = Force.QUIET
    kind: Kind = Kind.POSITIONAL
    needs_prize: bool = False  # it is a reason only together with what it goes on to win
    is_for_a_pawn: bool = False  # so it does not explain a greater gain
    is_small: bool = False  # true of many moves, and so no reason for more than a small loss
    lone_target: chess.Square | None = None  # the man that it attacks, if that is all it does
