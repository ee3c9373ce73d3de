"""The time manager: how long to think, in seconds, given the limits and the search's news."""

from dataclasses import dataclass

import chess

from uci_engine.search.limits import Limits

# Sharing out the clock.
MOVES_AHEAD = 25  # with no control in sight, spend as if this many moves were left
MOVES_AHEAD_WITH_INCREMENT = 19  # fewer, since a long ending can live on the increment
OPENING_MOVES = 22
OPENING_THRIFT = 0.6  # moves added to those for each move of the opening that is still to come
MAX_MOVES_TO_GO = 40  # a control further away is planned for as if it were this near
MOVES_TO_GO_HASTE = 0.85  # steady moves use less than their share, so plan for fewer than there are
INCREMENT_SHARE = 0.75  # the rest is a cushion, so that a hard move late in the game gets time
PONDER_BONUS = 1.25  # right guesses give time back
FORCED_SHARE = 0.02  # a forced move is searched only for a score and a move to ponder on

# Never overstepping it.
HARD_PER_SOFT = 5.5
HARD_PER_SOFT_WITHOUT_INCREMENT = 3.0  # time overspent then never comes back
HARD_SHARE = 0.6  # of the clock, on one move
LAST_MOVE_SHARE = 0.85  # likewise, on the last move before a control
RESERVED_OVERHEADS = 5  # so many moves' overhead stay on the clock against a hiccup
MOVES_OWED = 40  # with no control in sight, keep enough for this many of the quickest moves
LEAST_USABLE_SHARE = 0.05  # of the clock, however large the reserve
MOVETIME_MARGIN = 0.08  # overstepping `movetime` loses, and on a busy machine stopping takes a while
MAX_MOVETIME_MARGIN = 0.03
LEAST_HARD = 0.003  # enough for a first iteration, which is far better than no search

# Stretching the soft limit.
STABILITY_FACTORS = (2.0, 1.4, 1.1, 0.95, 0.85, 0.75)  # by iterations since the best move changed
FALL_PER_CENTIPAWN = 0.008
FALL_RANGE = (0.9, 1.5)
NODE_SHARE_BASE = 1.55
NODE_SHARE_SCALE = 0.9  # about 1 at the usual share, which is a half
LEAD_RANGE = (100, 350)  # centipawns, for either side
LEAD_FACTORS = (0.91, 1.21)  # at the ends of that range: a lopsided game has fewer moves left that matter


@dataclass(frozen=True)
class Budget:
    soft: float  # start no new iteration after about this long
    hard: float  # stop in mid-iteration
    elastic: bool = True  # whether `stretch` applies to the soft limit


def budget(
    limits: Limits,
    turn: chess.Color,
    overhead: float,
    *,
    may_ponder: bool = False,
    forced: bool = False,
    move_number: int = OPENING_MOVES,
) -> Budget | None:
    """The time for this move, or None if time is no limit. `overhead` is lost outside the engine."""
    if limits.infinite:
        return None
    fixed = None if limits.movetime is None else _fixed_time(limits.movetime, overhead)
    if not limits.has_clock:
        return None if fixed is None else Budget(fixed, fixed, elastic=False)
    soft, hard = _share_of_clock(limits, turn, overhead, move_number)
    if may_ponder:
        soft *= PONDER_BONUS
    if forced:
        soft, hard = soft * FORCED_SHARE, min(hard, soft * FORCED_SHARE * HARD_PER_SOFT)
    if fixed is not None:
        hard = min(hard, fixed)
    return Budget(min(soft, hard), max(hard, LEAST_HARD))


def stretch(stable_iterations: int, score: int, score_fall: int, node_share: float | None) -> float:
    """The factor on the soft limit: more for a new best move, a big or falling score, or strong rivals."""
    factor = STABILITY_FACTORS[min(stable_iterations, len(STABILITY_FACTORS) - 1)]
    factor *= min(max(1 + score_fall * FALL_PER_CENTIPAWN, FALL_RANGE[0]), FALL_RANGE[1])
    lopsidedness = min(max((abs(score) - LEAD_RANGE[0]) / (LEAD_RANGE[1] - LEAD_RANGE[0]), 0), 1)
    factor *= LEAD_FACTORS[0] + lopsidedness * (LEAD_FACTORS[1] - LEAD_FACTORS[0])
    if node_share is not None:
        factor *= (NODE_SHARE_BASE - node_share) * NODE_SHARE_SCALE
    return factor


def _fixed_time(movetime: float, overhead: float) -> float:
    margin = overhead + min(movetime * MOVETIME_MARGIN, MAX_MOVETIME_MARGIN)
    return max(movetime - margin, movetime / 2, LEAST_HARD)


def _share_of_clock(
    limits: Limits, turn: chess.Color, overhead: float, move_number: int
) -> tuple[float, float]:
    own, other = (limits.white_time, limits.black_time)[:: 1 if turn == chess.WHITE else -1]
    left = own if own is not None else other or 0.0  # told only the other clock, assume ours is alike
    increment = max(0.0, (limits.white_increment if turn == chess.WHITE else limits.black_increment) or 0.0)
    ahead = OPENING_THRIFT * max(OPENING_MOVES - move_number, 0)
    ahead += MOVES_AHEAD_WITH_INCREMENT if increment > overhead else MOVES_AHEAD
    moves = min(limits.moves_to_go, MAX_MOVES_TO_GO) if limits.moves_to_go else ahead

    # What even the quickest move costs, and the increment does not pay for, is owed on every move to come.
    moves_owed = moves - 1 if limits.moves_to_go else MOVES_OWED
    reserve = overhead * RESERVED_OVERHEADS + max(0.0, overhead + LEAST_HARD - increment) * moves_owed
    usable = max(left - reserve, (left - overhead) * LEAST_USABLE_SHARE, 0.0)
    shares = moves * MOVES_TO_GO_HASTE if limits.moves_to_go else moves
    soft = usable / shares + increment * INCREMENT_SHARE
    longest = soft * (HARD_PER_SOFT if increment else HARD_PER_SOFT_WITHOUT_INCREMENT)
    return soft, min(longest, usable * (LAST_MOVE_SHARE if moves == 1 else HARD_SHARE))
