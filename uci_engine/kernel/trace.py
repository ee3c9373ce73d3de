"""Compiled for the tuner: which weights the evaluation of a training position uses, and how often."""

from typing import Annotated

from uci_engine.core.bitboards import BLACK, WHITE
from uci_engine.core.structs import Array, Int16, Int32, UInt8
from uci_engine.evaluation.info import Bitboards, EvalInfo
from uci_engine.evaluation.terms import TERM_AT, WEIGHT_COUNT
from uci_engine.evaluation.total import evaluate
from uci_engine.kernel.sample import Sample, unpack

BLOCK_SIZE = 4096
# The uses of a position are listed in four runs: added to White's score, to each king's danger, to the scale.
SUM, WHITE_DANGER, BLACK_DANGER, SCALE = range(4)
RUNS = 4
_FIRST_RUN_OF = {
    "sum": SUM,
    "danger": WHITE_DANGER,
    "scale": SCALE,
    "discount": RUNS,
}  # RUNS: in none
FIRST_RUN = tuple(_FIRST_RUN_OF[term.effect] for term in TERM_AT)


class Use:
    weight: Int16
    times: Int16


class Block:
    info: EvalInfo
    board: Bitboards
    samples: Annotated[list[Sample], Array(Sample, BLOCK_SIZE)]
    phase: Annotated[list[int], Array(UInt8, BLOCK_SIZE)]
    winnable: Annotated[list[int], Array(UInt8, BLOCK_SIZE)]
    run_starts: Annotated[list[int], Array(Int32, BLOCK_SIZE * RUNS + 1)]
    uses: Annotated[list[Use], Array(Use, BLOCK_SIZE * 2 * WEIGHT_COUNT)]


def times_in_run(info: EvalInfo, run: int, weight: int) -> int:
    by_white, by_black = info.uses[WHITE][weight], info.uses[BLACK][weight]
    if run == BLACK_DANGER:
        return by_black if FIRST_RUN[weight] == WHITE_DANGER else 0
    if FIRST_RUN[weight] != run:
        return 0
    return by_white - by_black if run == SUM else by_white if run == WHITE_DANGER else by_white + by_black


def trace_block(block: Block, count: int) -> int:
    """Evaluate the first `count` samples and list their uses. Returns the length of that list."""
    info, length = block.info, 0
    for index in range(count):
        for weight in range(WEIGHT_COUNT):
            info.uses[WHITE][weight] = info.uses[BLACK][weight] = 0
        unpack(block.samples[index], block.board)
        evaluate(info, block.board)
        block.phase[index], block.winnable[index] = info.phase, info.winnable
        for run in range(RUNS):
            for weight in range(WEIGHT_COUNT):
                times = times_in_run(info, run, weight)
                block.uses[length].weight, block.uses[length].times = weight, times
                length += times != 0
            block.run_starts[index * RUNS + run + 1] = length
    return length
