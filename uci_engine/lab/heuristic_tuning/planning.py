"""What is settled before a fit: that it can succeed, which weights, and how many positions."""

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import chess

from uci_engine.errors import InputError
from uci_engine.heuristics.loading import HeuristicError, load_heuristic
from uci_engine.heuristics.weights import resolve_names
from uci_engine.lab.heuristic_tuning.rewriting import rewritten
from uci_engine.lab.heuristic_tuning.slopes import Scorer, Values
from uci_engine.lab.training.tune_settings import TuneSettings

SECONDS = 40  # for measuring all the slopes
FEWEST_POSITIONS, MOST_POSITIONS = 2000, 256_000


def chosen_weights(weights: Values, settings: TuneSettings) -> dict[str, float]:
    """Those that `--fit` names, or else all, without those that `--freeze` names."""

    def named(wanted: Sequence[str]) -> set[str]:
        found = set()
        for each in wanted:
            matches = {name for name in weights if name == each or name.startswith(f"{each}[")}
            found |= matches or set(resolve_names({each: 0}, weights))
        return found

    chosen = (named(settings.fit) or set(weights)) - named(settings.freeze)
    if not chosen:
        raise InputError("no weight is left to fit")
    return {name: value for name, value in weights.items() if name in chosen}


def check_rewritable(path: Path, weights: Values, chosen: Values) -> None:
    """Write other numbers into a copy, and see whether its `WEIGHTS` come out as meant."""
    moved = {**weights, **{name: value + 1 for name, value in chosen.items()}}
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, path.name)
        copy.write_bytes(rewritten(path, weights, moved))
        try:
            with load_heuristic(copy) as heuristic:
                wrong = [name for name, value in moved.items() if heuristic.weights.get(name) != value]
        except HeuristicError:
            return  # it may need its neighbours; the finished file is checked too
    if wrong:
        raise InputError(
            f"{path}: the value of {wrong[0]} cannot be changed in the file; "
            'write it in one place at the top level, as WEIGHTS = {"name": 10, "table": [1, 2, 3]}'
        )


def check_view(score: Scorer, boards: Sequence[chess.Board], path: Path) -> None:
    """No weights can mend a heuristic that is right for one colour and backwards for the other."""
    (scores,), (mirrored,) = score(boards, [{}]), score([board.mirror() for board in boards], [{}])
    if scores @ mirrored > 0.5 * (scores @ scores):
        raise InputError(
            f"{path} scores for one colour, not for the side to move; `uci-engine check-heuristic` says more"
        )


def affordable_positions(score: Scorer, boards: Sequence[chess.Board], passes: float) -> int:
    """How many positions can be scored `passes` times over in about SECONDS.

    The count goes by doublings, so that the same command on the same machine mostly gives the same file.
    """
    durations = []
    for _ in range(3):
        started = time.perf_counter()
        score(boards, [{}])
        durations.append(time.perf_counter() - started)
    affordable, count = SECONDS / passes / min(durations) * len(boards), FEWEST_POSITIONS
    while count < MOST_POSITIONS and 1.4 * count < affordable:
        count *= 2
    return count
