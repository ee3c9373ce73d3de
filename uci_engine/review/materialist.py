"""An engine that plays for material, to tell what a move wins by force.

The real engine gives a pawn for play, or leaves one that it could take. Its line alone cannot show which.
"""

import functools

from uci_engine.core.piece_points import PIECE_POINTS
from uci_engine.engine import Engine
from uci_engine.evaluation.terms import MATERIAL, TERM_AT
from uci_engine.evaluation.weights import Weights, default_weights

_POSITIONAL_SHARE = 0.2  # enough to keep its moves sensible


class Materialist(Engine):
    def __init__(self) -> None:
        super().__init__()
        self._player.backends.use_weights(_weights())


@functools.cache
def _weights() -> Weights:
    def muted(values: tuple[int, ...]) -> tuple[int, ...]:
        kept = [
            round(_POSITIONAL_SHARE * value) if term.effect in ("sum", "danger") else 0
            for term, value in zip(TERM_AT, values, strict=True)
        ]
        kept[MATERIAL : MATERIAL + 5] = (100 * points for points in PIECE_POINTS[1:6])
        return tuple(kept)

    return Weights(muted(default_weights().mg), muted(default_weights().eg))
