"""What a user can choose about a fit. Apart from the tuner, so that `--help` need not load SciPy."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class TuneSettings:
    epochs: int = 40
    learning_rate: float = 2.0
    regularisation: float = 0.0001
    horizon: int = 6
    holdout: float = 0.1
    seed: int = 1
    fit: Sequence[str] = ()
    freeze: Sequence[str] = ()
