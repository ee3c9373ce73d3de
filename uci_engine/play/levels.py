"""Playing below full strength: a small search, then a choice among the moves it finds plausible.

A level is counted in nodes, so it plays alike on any machine. Its errors are those of a player who looks only
a little way ahead and is not fussy; a move that even this short look shows to be ruinous is never played.
"""

import bisect
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import chess

from uci_engine import options
from uci_engine.core.piece_points import PIECE_POINTS
from uci_engine.core.scores import MATE_BOUND
from uci_engine.search.searcher import Line


@dataclass(frozen=True)
class Level:
    nodes: int  # no new iteration starts after this many
    candidates: int  # how many of the best moves are considered
    temperature: float  # centipawns: a move this much worse is e times less likely

    @property
    def max_nodes(self) -> int:
        return max(self.nodes * _OVERRUN, _LEAST_MAX_NODES)

    @property
    def max_loss(self) -> int:
        return round(min(self.temperature * _LOSS_PER_TEMPERATURE, _MAX_LOSS))


# Levels in between are interpolated. scripts/calibrate_levels.py measures this table and prints a better one.
ANCHORS = {
    600: Level(nodes=60, candidates=14, temperature=105),
    900: Level(nodes=200, candidates=9, temperature=66.8),
    1200: Level(nodes=460, candidates=7, temperature=48.6),
    1500: Level(nodes=870, candidates=6, temperature=37.4),
    1800: Level(nodes=2_200, candidates=4, temperature=24.5),
    2100: Level(nodes=6_500, candidates=1, temperature=13.5),
    2600: Level(nodes=80_000, candidates=1, temperature=6),
}

_OVERRUN = 4  # the last iteration may take the count to this many times the budget
_LEAST_MAX_NODES = 5_000  # so that the first iteration ends
_LOSS_PER_TEMPERATURE = 4
_MAX_LOSS = 350  # centipawns: a minor piece, but no rook or queen
_OPENING_MOVES = 8  # for so long even the high levels weigh two moves, or they would repeat one game

# Finishing a won game.
_WINNING_LEAD = 4  # pawns
_HELPLESS = 5  # an opponent with no more material than this, which is a rook
_DAWDLING = 16  # plies without a capture or a pawn move
_FINISHING_NODES = 12_000


def chosen_elo(settings: options.Settings) -> int | None:
    """The level that the options ask for, or None for full strength."""
    if settings[options.LIMIT_STRENGTH]:
        return settings[options.ELO]
    if (skill := settings[options.SKILL_LEVEL]) < options.MAX_SKILL:
        return options.MIN_ELO + (options.MAX_ELO - options.MIN_ELO) * skill // options.MAX_SKILL
    return None


def level_at(elo: int) -> Level:
    ratings = sorted(ANCHORS)
    above = min(max(bisect.bisect_right(ratings, elo), 1), len(ratings) - 1)
    low, high = ANCHORS[ratings[above - 1]], ANCHORS[ratings[above]]
    part = (elo - ratings[above - 1]) / (ratings[above] - ratings[above - 1])

    def between(start: float, end: float) -> float:
        return start * math.pow(end / start, part)

    return Level(
        nodes=round(between(low.nodes, high.nodes)),
        candidates=round(between(low.candidates, high.candidates)),
        temperature=between(low.temperature, high.temperature),
    )


def level_for(elo: int, board: chess.Board) -> Level:
    """The level for this move. Far ahead, with only the mate left to give, even a beginner concentrates."""
    level = level_at(elo)
    own, other = _material(board, board.turn), _material(board, not board.turn)
    won = own - other >= _WINNING_LEAD or (own > 0 and other == 0)
    if won and (other <= _HELPLESS or board.halfmove_clock >= _DAWDLING):
        return Level(max(level.nodes, _FINISHING_NODES), candidates=1, temperature=level.temperature)
    if board.fullmove_number <= _OPENING_MOVES:
        return replace(level, candidates=max(level.candidates, 2))
    return level


def choose(lines: Sequence[Line], level: Level, rng: random.Random) -> Line:
    """One of the lines, best first, with worse ones ever less likely. A mate that is seen is played."""
    best = lines[0]
    if abs(best.score) >= MATE_BOUND:
        return best
    plausible = [line for line in lines[: level.candidates] if best.score - line.score <= level.max_loss]
    # A line left over from the iteration before may show a higher score than the best.
    weights = [math.exp(min(0, line.score - best.score) / level.temperature) for line in plausible]
    return rng.choices(plausible, weights)[0]


def _material(board: chess.Board, color: chess.Color) -> int:
    return sum(PIECE_POINTS[kind] * board.pieces_mask(kind, color).bit_count() for kind in chess.PIECE_TYPES)
