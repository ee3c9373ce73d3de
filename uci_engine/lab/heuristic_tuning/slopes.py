"""A weight's slope in a position: how far the score moves for each unit that the weight is raised.

Where a heuristic is linear in a weight, the slope is the very feature that the weight multiplies.
"""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import chess
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from uci_engine.heuristics.loading import HeuristicError

Floats = NDArray[np.float64]
Values = Mapping[str, float]  # by a weight's name; an int in the file is an int here
# White's scores: a row for each set of changed weights, a column for each board.
Scorer = Callable[[Sequence[chess.Board], Sequence[Values]], Floats]

LONGEST_LIST = 16  # a longer list is a table, whose entries are probed together
WANTED_EFFECT = 40  # centipawns that a step should move a score by, so that rounding hardly shows
STEP_TRIES, STEP_GROWTH = 4, 8
ROUNDING = 1.5  # centipawns of bend that whole numbers may account for
BEND = 0.05  # of a step's effect
NOISE = 1e-6  # centipawns, from adding floats in another order
WEIGHTS_AT_ONCE = 16


@dataclass(frozen=True)
class Probe:
    """What trying other values of one weight, or of one table, has shown."""

    label: str
    names: list[str]
    step: float
    is_linear: bool = True
    takes_fractions: bool = True
    error: str | None = None  # the heuristic's, if it fails at another value


def key_of(name: str) -> str:
    """The key of `WEIGHTS` that a weight stands under: `table` for `table[3]`."""
    return name.partition("[")[0]


def by_key(names: Sequence[str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for name in names:
        groups.setdefault(key_of(name), []).append(name)
    return groups


def typical(changes: Floats) -> float:
    """The root mean square of those that are not zero."""
    seen = changes[abs(changes) > NOISE]
    return float(np.sqrt(np.mean(seen**2))) if len(seen) else 0.0


def probes(score: Scorer, boards: Sequence[chess.Board], start: Values) -> Iterator[Probe]:
    (base,) = score(boards, [{}])
    for key, names in by_key(list(start)).items():
        parts = {key: names} if len(names) > LONGEST_LIST else {name: [name] for name in names}
        for label, part in parts.items():
            yield _probe(score, boards, base, label, {name: start[name] for name in part})


def _probe(score: Scorer, boards: Sequence[chess.Board], base: Floats, label: str, start: Values) -> Probe:
    rng = random.Random(0)
    signs = {name: rng.choice((-1, 1)) if len(start) > 1 else 1 for name in start}  # so that none cancel

    def effect(step: float) -> Floats:
        (moved,) = score(boards, [{name: value + signs[name] * step for name, value in start.items()}])
        return np.asarray(moved - base)

    def succeeds(step: float) -> Floats | None:
        try:
            return effect(step)
        except HeuristicError:
            return None

    size = float(np.mean(np.abs(list(start.values()))))
    is_whole = all(isinstance(value, int) for value in start.values())
    step: float = max(round(size / 16), 1) if is_whole else size / 16 or 0.1
    try:
        change = effect(step)
        for _ in range(STEP_TRIES):
            if typical(change) > WANTED_EFFECT / 2:
                break
            step *= round(WANTED_EFFECT / max(typical(change), WANTED_EFFECT / STEP_GROWTH))
            change = effect(step)
    except HeuristicError as error:
        return Probe(label, list(start), step, error=str(error))
    takes_fractions = not is_whole or succeeds(0.5) is not None
    smaller = step * WANTED_EFFECT / max(typical(change), WANTED_EFFECT)
    if takes_fractions and smaller < step / 2 and (finer := succeeds(smaller)) is not None and finer.any():
        step, change = smaller, finer

    # A cap or a threshold shows only some way off, so look as far as the weight's own size, both ways.
    reach = max(round(size / 2 / step), 2)
    is_linear = True
    for multiple in (reach, -reach):
        far = succeeds(multiple * step)
        bend = np.inf if far is None else np.sqrt(np.mean((far / multiple - change) ** 2))
        is_linear &= bool(bend <= ROUNDING + BEND * np.sqrt(np.mean(change**2)))
    return Probe(label, list(start), step, is_linear, takes_fractions)


def measure_slopes(
    score: Scorer,
    boards: Sequence[chess.Board],
    base: Floats,
    values: Values,
    steps: Values,
    advance: Callable[[int], None],
) -> csr_array:
    """A row for each board and a column for each weight in `steps`. `base` are the scores at `values`."""
    names, columns = list(steps), []
    for first in range(0, len(names), WEIGHTS_AT_ONCE):
        chunk = names[first : first + WEIGHTS_AT_ONCE]
        changes = score(boards, [{**values, name: values[name] + steps[name]} for name in chunk]) - base
        changes[abs(changes) <= NOISE] = 0
        columns.append(csr_array(changes.T / [steps[name] for name in chunk]))
        advance(len(chunk))
    return csr_array(hstack(columns))
