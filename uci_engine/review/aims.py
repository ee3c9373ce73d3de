"""One thing that a move does or gives up, and how much it can account for."""

from enum import IntEnum
from typing import NamedTuple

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
