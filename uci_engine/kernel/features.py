"""Compiled for the tuner: which weights the evaluation of a training position uses, and how often."""

from typing import Annotated

from uci_engine.bits import ANY, BLACK, KING, WHITE, bit, drop_lowest, lowest
from uci_engine.evaluation.facts import Facts, Men
from uci_engine.evaluation.terms import TERM_AT, WEIGHT_COUNT
from uci_engine.evaluation.total import evaluate
from uci_engine.kernel.moves import kind_of, side_of
from uci_engine.records import Array, Int16, Int32, UInt8

BLOCK_SIZE = 4096
# The uses of a position are listed in four runs: added to White's score, to each king's danger, to the scale.
SUM, WHITE_DANGER, BLACK_DANGER, SCALE = range(4)
RUNS = 4
FIRST_RUN = tuple({"sum": SUM, "danger": WHITE_DANGER, "scale": SCALE}[term.effect] for term in TERM_AT)


class Sample:
    """As stored in a batch file."""

    occupied: int
    pieces: Annotated[list[int], Array(int, 2)]
    game: Int32
    score: Int16
    half_points: UInt8
    turn: UInt8


class Use:
    weight: Int16
    times: Int16


class Block:
    facts: Facts
    men: Men
    samples: Annotated[list[Sample], Array(Sample, BLOCK_SIZE)]
    phase: Annotated[list[int], Array(UInt8, BLOCK_SIZE)]
    winnable: Annotated[list[int], Array(UInt8, BLOCK_SIZE)]
    run_starts: Annotated[list[int], Array(Int32, BLOCK_SIZE * RUNS + 1)]
    uses: Annotated[list[Use], Array(Use, BLOCK_SIZE * 2 * WEIGHT_COUNT)]


def unpack(sample: Sample, men: Men) -> None:
    men.sides[WHITE], men.sides[BLACK], men.turn = 0, 0, sample.turn
    for kind in range(KING + 1):
        men.kinds[kind] = 0
    men.kinds[ANY] = rest = sample.occupied
    for number in range(32):
        if rest:
            piece = sample.pieces[number >> 4] >> 4 * (number & 15) & 15
            men.kinds[kind_of(piece)] |= bit(lowest(rest))
            men.sides[side_of(piece)] |= bit(lowest(rest))
            rest = drop_lowest(rest)


def times_in_run(facts: Facts, run: int, weight: int) -> int:
    by_white, by_black = facts.uses[WHITE][weight], facts.uses[BLACK][weight]
    if run == BLACK_DANGER:
        return by_black if FIRST_RUN[weight] == WHITE_DANGER else 0
    if FIRST_RUN[weight] != run:
        return 0
    return by_white - by_black if run == SUM else by_white if run == WHITE_DANGER else by_white + by_black


def trace_block(block: Block, count: int) -> int:
    """Evaluate the first `count` samples and list their uses. Returns the length of that list."""
    facts, length = block.facts, 0
    for index in range(count):
        for weight in range(WEIGHT_COUNT):
            facts.uses[WHITE][weight] = facts.uses[BLACK][weight] = 0
        unpack(block.samples[index], block.men)
        evaluate(facts, block.men)
        block.phase[index], block.winnable[index] = facts.phase, facts.winnable
        for run in range(RUNS):
            for weight in range(WEIGHT_COUNT):
                times = times_in_run(facts, run, weight)
                block.uses[length].weight, block.uses[length].times = weight, times
                length += times != 0
            block.run_starts[index * RUNS + run + 1] = length
    return length
