"""Playing below full strength, with the errors that people make.

A person weighs the few moves that catch the eye, looks a little way ahead, and plays the best of them. So
does a level. It errs when the right move is not among them, or the refutation lies too deep. Its search is
counted in nodes, so it plays alike on any machine.
"""

import bisect
import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile

import chess

from uci_engine import options
from uci_engine.classic.rules import Evaluate
from uci_engine.core.piece_points import PIECE_POINTS
from uci_engine.core.scores import MATE_BOUND
from uci_engine.play.first_glance import appeals
from uci_engine.search.searcher import Line


@dataclass(frozen=True)
class Level:
    nodes: int  # no new iteration starts after this many
    candidates: float  # how many moves it weighs, on average; often there are far fewer
    max_loss: int  # centipawns; before it loses more than this to an oversight, it looks again

    @property
    def max_nodes(self) -> int:
        return max(self.nodes * _OVERRUN, _LEAST_MAX_NODES)


@dataclass(frozen=True)
class Candidates:
    """The moves that a level weighs in one position."""

    moves: frozenset[chess.Move]
    max_loss: int


# Levels in between are interpolated. scripts/calibrate_levels.py measures this table and prints a better one.
# 1400 lies close to 1500, which Stockfish fixes, to leave room for the four steps below it.
ANCHORS = {
    600: Level(nodes=12, candidates=1.01, max_loss=1100),
    900: Level(nodes=57, candidates=1.68, max_loss=630),
    1200: Level(nodes=155, candidates=2.8, max_loss=500),
    1400: Level(nodes=285, candidates=3.85, max_loss=430),
    1500: Level(nodes=345, candidates=4.3, max_loss=410),
    1600: Level(nodes=720, candidates=6.8, max_loss=360),
    1800: Level(nodes=1_800, candidates=13, max_loss=285),
    2100: Level(nodes=6_600, candidates=41, max_loss=175),
    2600: Level(nodes=54_000, candidates=400, max_loss=30),
}

_OVERRUN = 4  # the last iteration may take the count to this many times the budget
_LEAST_MAX_NODES = 5_000  # so that the first iteration ends
_SIGHT_PER_CANDIDATE = 1.2  # squares: a level that weighs fewer moves also sees less far across the board

# In its first moves a level varies, or the high ones would repeat one game.
_OPENING_MOVES = 8
_OPENING_CANDIDATES = 3
_OPENING_LOSS = 25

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
        candidates=between(low.candidates, high.candidates),
        max_loss=round(between(low.max_loss, high.max_loss)),
    )


def level_for(elo: int, board: chess.Board) -> Level:
    """The level for this move. Far ahead, with only the mate left to give, even a beginner concentrates."""
    level = level_at(elo)
    own, other = _material(board, board.turn), _material(board, not board.turn)
    won = own - other >= _WINNING_LEAD or (own > 0 and other == 0)
    if won and (other <= _HELPLESS or board.halfmove_clock >= _DAWDLING):
        return Level(max(level.nodes, _FINISHING_NODES), candidates=math.inf, max_loss=0)
    return level


def draw_candidates(
    level: Level,
    board: chess.Board,
    moves: Sequence[chess.Move],
    evaluate: Evaluate,
    rng: random.Random,
    out_of_time: Callable[[], bool],
) -> Candidates:
    """The moves that catch the eye first. After each, the level stops looking with the same small chance."""
    if math.isinf(level.candidates):
        return Candidates(frozenset(moves), level.max_loss)
    count, max_loss = 1, level.max_loss
    while count < len(moves) and rng.random() >= 1 / level.candidates:
        count += 1
    if board.fullmove_number <= _OPENING_MOVES and count > _OPENING_CANDIDATES:
        count, max_loss = rng.randint(1, _OPENING_CANDIDATES), min(max_loss, _OPENING_LOSS)
    if count == len(moves):
        return Candidates(frozenset(moves), max_loss)
    sight = 1 + rng.expovariate(1 / (_SIGHT_PER_CANDIDATE * level.candidates))
    looks = takewhile(lambda _: not out_of_time(), appeals(board, moves, evaluate, sight, rng))
    appeal = dict(zip(moves, looks, strict=False))
    return Candidates(frozenset(sorted(appeal, key=appeal.__getitem__, reverse=True)[:count]), max_loss)


def choose(lines: Sequence[Line], candidates: Candidates) -> Line:
    """The best line that starts with a candidate, unless it is ruinous. A mate that is seen is played."""
    best = lines[0]
    chosen = next((line for line in lines if line.pv[0] in candidates.moves), best)
    return (
        best if abs(best.score) >= MATE_BOUND or best.score - chosen.score > candidates.max_loss else chosen
    )


def _material(board: chess.Board, color: chess.Color) -> int:
    return sum(PIECE_POINTS[kind] * board.pieces_mask(kind, color).bit_count() for kind in chess.PIECE_TYPES)
