"""Fits the weights so that the evaluation predicts how games end."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.signal import lfilter
from scipy.sparse import csr_array
from scipy.special import expit

from uci_engine.errors import InputError
from uci_engine.evaluation.former_terms import successors
from uci_engine.evaluation.terms import GROUPS, MATERIAL, TERM_AT, TERMS, WEIGHT_COUNT, Term
from uci_engine.evaluation.weights import MAX_WEIGHT, Weights
from uci_engine.kernel.trace import BLOCK_SIZE
from uci_engine.lab.training.samples import NO_SCORE, Samples
from uci_engine.lab.training.tune_settings import TuneSettings
from uci_engine.native import gradient
from uci_engine.native.cache import wait_for_kernel
from uci_engine.native.gradient import EG, MG, Floats, Traced

Indices = NDArray[np.integer]
SPREAD_RANGE = (50, 600)  # centipawns for one unit of the logistic curve
MIN_STEPS_PER_EPOCH = 20  # a small data set is passed over several times, so that it too converges
MOMENTUM, VARIANCE_MEMORY = 0.9, 0.995  # Adam's
SMOOTHING = 20.0  # how much more an uneven change costs than a change as such
SHORTEST_SERIES = 8  # shorter lists go by kind of piece or by case, where neighbours are not alike
RARE = 200  # positions
NOTABLE = 5  # centipawns; a smaller weight has no sign worth speaking of
SIGNS = np.array([[term.sign] for term in TERM_AT])


@dataclass(frozen=True)
class Losses:
    """Mean squared errors in expected points."""

    training: float
    held_out: float


def terms_named(names: Iterable[str]) -> set[Term]:
    """The terms with these names, or in the groups with these names."""
    found = set()
    for name in names:
        matches = {term for term in TERMS if name == term.group or term.name in successors(name)}
        if not matches:
            raise InputError(f"no term or group is called {name!r}; the groups are {', '.join(GROUPS)}")
        found |= matches
    return found


def free_weights(settings: TuneSettings) -> NDArray[np.bool_]:
    """Which weights may move. The known endings' results are known, so games say nothing of their terms."""
    known = {term for term in TERMS if term.group == "mating" or term.effect == "discount"}
    chosen = terms_named(settings.fit or GROUPS) - terms_named(settings.freeze) - known - {TERM_AT[MATERIAL]}
    if not chosen:
        raise InputError("no term is left to fit; the pawn and the known endings are always frozen")
    return np.array([[term in chosen and phase in term.phases for phase in ("mg", "eg")] for term in TERM_AT])


def split_by_game(games: Indices, holdout: float, rng: np.random.Generator) -> tuple[Indices, Indices]:
    """Shuffled positions to train on, and to hold out. Positions of one game are too alike to part."""
    numbers = rng.permutation(np.unique(games))
    if len(numbers) < 2:
        raise InputError("the data holds too few games to hold any out")
    held = np.isin(games, numbers[: min(max(round(holdout * len(numbers)), 1), len(numbers) - 1)])
    return rng.permutation(np.flatnonzero(~held)), np.flatnonzero(held)


def look_ahead_targets(samples: Samples, spread: float, horizon: int) -> Floats:
    """The points to expect from each position: a fading average of the game's later scores, then its result.

    A result alone is mostly noise from mistakes made much later, and a position's own score knows
    little that the evaluation does not. The average lies about `horizon` positions ahead.
    """
    points = samples["half_points"] / 2
    expected = np.where(samples["score"] == NO_SCORE, points, expit(samples["score"] / spread))
    memory = horizon / (horizon + 1)
    ends = np.flatnonzero(np.diff(samples["game"])) + 1
    surprises = [
        lfilter([1 - memory], [1, -memory], game[::-1])[::-1] for game in np.split(expected - points, ends)
    ]
    return np.asarray(points + np.concatenate(surprises))


def restraint() -> csr_array:
    """The matrix M of the penalty dᵀMd on a change d of the weights.

    Neighbours in a table, such as two ranks, are held to similar changes, so a rare one learns from the rest.
    """
    matrix = np.eye(WEIGHT_COUNT)
    for term in TERMS:
        table = np.reshape(term.indices, term.shape or 1)
        for axis in (axis for axis, length in enumerate(term.shape) if length >= SHORTEST_SERIES):
            rows = np.moveaxis(table, axis, 0)
            for neighbours in zip(rows[:-1].flat, rows[1:].flat, strict=True):
                matrix[np.ix_(neighbours, neighbours)] += SMOOTHING * np.array([[1, -1], [-1, 1]])
    return csr_array(matrix)


def _paired(blocks: Iterable[Traced], targets: Floats) -> list[tuple[Traced, Floats]]:
    return list(zip(blocks, np.split(targets, range(BLOCK_SIZE, len(targets), BLOCK_SIZE)), strict=True))


class Tuner:
    """Adam over blocks of positions, with a pull towards the starting weights that more data outweighs."""

    def __init__(self, samples: Samples, start: Weights, settings: TuneSettings) -> None:
        self._settings, self._free = settings, free_weights(settings)
        self._rng = np.random.default_rng(settings.seed)
        self._start = np.array([start.mg, start.eg], np.float64).T.copy()
        self._values = self._start.copy()
        training, held_out = split_by_game(samples["game"], settings.holdout, self._rng)
        self.training_count = len(training)
        kernel = wait_for_kernel("trace")
        blocks = list(gradient.trace(kernel, start, samples[training]))
        self.spread = self._fit_spread(blocks, samples["half_points"][training] / 2)
        targets = look_ahead_targets(samples, self.spread, settings.horizon)
        self._training = _paired(blocks, targets[training])
        self._held_out = _paired(gradient.trace(kernel, start, samples[held_out]), targets[held_out])
        self.losses = [Losses(self._loss(self._training), self._loss(self._held_out))]

    def _fit_spread(self, blocks: list[Traced], points: Floats) -> float:
        """How many centipawns make the odds e times better. It stays fixed, as does the pawn."""
        scores = np.concatenate([gradient.scores(block, self._values) for block in blocks[:64]])

        def loss(spread: float) -> float:
            return float(np.mean((expit(scores / spread) - points[: len(scores)]) ** 2))

        return float(minimize_scalar(loss, bounds=SPREAD_RANGE).x)

    def _loss(self, blocks: list[tuple[Traced, Floats]]) -> float:
        errors = [
            expit(gradient.scores(block, self._values) / self.spread) - targets for block, targets in blocks
        ]
        return float(np.mean(np.concatenate(errors) ** 2))

    def run(self) -> Iterator[Losses]:
        """Fit, yielding after each epoch."""
        settings = self._settings
        passes = math.ceil(MIN_STEPS_PER_EPOCH / len(self._training))
        step, steps = 0, settings.epochs * passes * len(self._training)
        pull = 2 * settings.regularisation * restraint()
        mean, variance = np.zeros_like(self._values), np.zeros_like(self._values)
        for _ in range(settings.epochs):
            loss = 0.0
            for index in self._rng.permutation(list(range(len(self._training))) * passes):
                block, targets = self._training[index]
                slope = pull @ (self._values - self._start) * (len(targets) / self.training_count)
                loss += gradient.add_gradient(block, targets, self._values, self.spread, slope)
                step += 1
                mean += (1 - MOMENTUM) * (slope - mean)
                variance += (1 - VARIANCE_MEMORY) * (slope * slope - variance)
                direction = (
                    mean / (1 - MOMENTUM**step) / (np.sqrt(variance / (1 - VARIANCE_MEMORY**step)) + 1e-12)
                )
                rate = settings.learning_rate * (1 + math.cos(math.pi * step / steps)) / 2
                self._values -= rate * direction * self._free
                self._values[self._free & (self._values * SIGNS < 0)] = 0
            self.losses.append(Losses(loss / passes / self.training_count, self._loss(self._held_out)))
            yield self.losses[-1]

    def weights(self) -> Weights:
        rounded = np.clip(np.rint(self._values), -MAX_WEIGHT, MAX_WEIGHT).astype(int)
        return Weights(tuple(rounded[:, MG].tolist()), tuple(rounded[:, EG].tolist()))

    def doubts(self) -> list[str]:
        """What a person should look at before trusting the result."""
        seen = sum(np.bincount(block.uses[:, 0], minlength=WEIGHT_COUNT) for block, _ in self._training)
        notable = np.minimum(abs(self._start), abs(self._values)) >= NOTABLE
        flipped = notable & (self._start * self._values < 0)
        fitted = [term for term in TERMS if self._free[term.offset].any()]
        rare = [term.name for term in fitted if np.asarray(seen)[term.indices].sum() < RARE]
        flips = [
            f"{term.name} ({count} of {term.size * len(term.phases)})"
            for term in fitted
            if (count := flipped[term.indices].sum())
        ]
        found = [f"seen in fewer than {RARE} positions, so hardly fitted: {', '.join(rare)}"] if rare else []
        if flips:
            found.append(f"weights changed sign in: {', '.join(flips)}")
        if self.losses[-1].held_out > self.losses[0].held_out:
            found.append("the held-out loss rose: use more games, more --regularisation or fewer terms")
        return found
