"""The evaluation of traced positions in floating point, and its gradient. Only the tuner imports this."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from uci_engine.core.structs import allocate
from uci_engine.evaluation.king import ENDGAME_DANGER_DIVISOR, MAX_DANGER, MIDDLEGAME_DANGER_DIVISOR
from uci_engine.evaluation.known_endings import WHOLE_LEAD
from uci_engine.evaluation.material import FULL_PHASE
from uci_engine.evaluation.scaling import FULL_SCALE, MAX_SCALE
from uci_engine.evaluation.weights import Weights
from uci_engine.kernel.trace import (
    BLACK_DANGER,
    BLOCK_SIZE,
    RUNS,
    SCALE,
    SUM,
    WHITE_DANGER,
    Block,
    trace_block,
)
from uci_engine.native.loader import Kernel

Floats = NDArray[np.float64]
MG, EG = 0, 1


class Traced(NamedTuple):
    """A block of positions as the weights they use; see `kernel.trace`."""

    uses: NDArray[np.uint16]  # pairs of a weight's index and a count, the count signed
    run_starts: NDArray[np.int32]
    phase: NDArray[np.uint8]
    winnable: NDArray[np.uint8]


def trace(kernel: Kernel, weights: Weights, samples: NDArray[Any]) -> Iterator[Traced]:
    """Trace stored samples in blocks. The weights only decide which side leads, for the scale."""
    block: Any = allocate(Block)
    block.info.weights[:] = weights.pairs()
    compiled = kernel.compiled(trace_block)
    for start in range(0, len(samples), BLOCK_SIZE):
        count = min(BLOCK_SIZE, len(samples) - start)
        np.frombuffer(block.samples, samples.dtype, count)[:] = samples[start : start + count]
        length = compiled(block, count)
        yield Traced(
            np.frombuffer(block.uses, np.uint16, 2 * length).reshape(-1, 2).copy(),
            np.frombuffer(block.run_starts, np.int32, count * RUNS + 1).copy(),
            np.frombuffer(block.phase, np.uint8, count).copy(),
            np.frombuffer(block.winnable, np.uint8, count).copy(),
        )


def _score(traced: Traced, index: int, weights: Floats, sums: Floats, slopes: Floats) -> float:
    """White's score as `evaluation.total` computes it. `slopes` gets its derivative by each run's sum."""
    for run in range(RUNS):
        middlegame = endgame = 0.0
        for at in range(traced.run_starts[index * RUNS + run], traced.run_starts[index * RUNS + run + 1]):
            weight, times = traced.uses[np.uint32(at), 0], np.int16(traced.uses[np.uint32(at), 1])
            middlegame += weights[weight, MG] * times
            endgame += weights[weight, EG] * times
        sums[run, MG], sums[run, EG] = middlegame, endgame

    share = traced.winnable[index] / (WHOLE_LEAD * FULL_PHASE)
    scale = min(max(FULL_SCALE + sums[SCALE, EG], 0.0), MAX_SCALE)
    per_middlegame = share * traced.phase[index]
    per_scaled_endgame = share * (FULL_PHASE - traced.phase[index]) / FULL_SCALE
    per_endgame = per_scaled_endgame * scale
    middlegame, endgame = sums[SUM, MG], sums[SUM, EG]
    for run, sign in ((WHITE_DANGER, -1.0), (BLACK_DANGER, 1.0)):
        early = min(max(sums[run, MG], 0.0), MAX_DANGER)
        late = min(max(sums[run, EG], 0.0), MAX_DANGER)
        middlegame += sign * early * early / MIDDLEGAME_DANGER_DIVISOR
        endgame += sign * late / ENDGAME_DANGER_DIVISOR
        slopes[run, MG] = sign * per_middlegame * 2 * early / MIDDLEGAME_DANGER_DIVISOR * (early < MAX_DANGER)
        slopes[run, EG] = sign * per_endgame / ENDGAME_DANGER_DIVISOR * (0 < late < MAX_DANGER)
    slopes[SUM, MG], slopes[SUM, EG] = per_middlegame, per_endgame
    slopes[SCALE, MG], slopes[SCALE, EG] = 0.0, per_scaled_endgame * endgame * (0 < scale < MAX_SCALE)
    return float(middlegame * per_middlegame + endgame * per_endgame)


_compiled_score = numba.njit(_score, fastmath=True, inline="always")


def _scores(traced: Traced, weights: Floats) -> Floats:
    sums, slopes, found = np.empty((RUNS, 2)), np.empty((RUNS, 2)), np.empty(len(traced.phase))
    for index in range(len(found)):
        found[index] = _compiled_score(traced, index, weights, sums, slopes)
    return found


def _add_gradient(traced: Traced, targets: Floats, weights: Floats, spread: float, gradient: Floats) -> float:
    """Add the gradient of the summed squared error in expected points, and return that error."""
    sums, slopes, loss = np.empty((RUNS, 2)), np.empty((RUNS, 2)), 0.0
    for index in range(len(targets)):
        expected = 1 / (1 + math.exp(-_compiled_score(traced, index, weights, sums, slopes) / spread))
        error = expected - targets[index]
        loss += error * error
        per_centipawn = 2 * error * expected * (1 - expected) / spread
        for run in range(RUNS):
            early, late = per_centipawn * slopes[run, MG], per_centipawn * slopes[run, EG]
            for at in range(traced.run_starts[index * RUNS + run], traced.run_starts[index * RUNS + run + 1]):
                weight, times = traced.uses[np.uint32(at), 0], np.int16(traced.uses[np.uint32(at), 1])
                gradient[weight, MG] += early * times
                gradient[weight, EG] += late * times
    return loss


scores = numba.njit(_scores)
add_gradient = numba.njit(_add_gradient)
