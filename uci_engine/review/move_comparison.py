"""A move against the best one, from the same position and at equal effort."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum

import chess
import chess.pgn

from uci_engine.core.scores import MATE, MATE_BOUND
from uci_engine.engine import Engine
from uci_engine.review.factors import evaluation
from uci_engine.review.trades import is_forcing
from uci_engine.review.words import ending, white_view
from uci_engine.search.limits import Limits
from uci_engine.search.results import Variation

# Lichess's curve, fitted to games between people. The engine's own win rate rises far more steeply, and would
# make a blunder of every lost pawn.
_LOG_ODDS_PER_CENTIPAWN = 0.00368208
_QUICK_MATE = 3  # moves
SEEN_MATE = 4  # moves; a reader cannot follow a longer one
_PUT_OFF_MATE, _MOST_UNPRUNED_NODES = 5, 200_000  # moves; and a bound for a search by depth or by time
_DECIDED, STILL_WINNING = 250, 400  # centipawns
_BEYOND_HOPE = -1800  # centipawns; from here on, the best move is often mated too, beyond the search's sight
# Lichess's curve is for Stockfish's scores. Ours match them up to this lead, then grow four times as fast.
_LIKE_STOCKFISH, _STEEPER = 450, 4
_BEST_MOVES_SHARE = 0.5  # about what a search of all the moves spends on the best one
_SECOND_LOOK = 3  # times the nodes or the time, or plies more
_PLAIN_LOSS = 0.2  # of winning chances; a move that loses this much needs less of a second look
_SETTLING_LIMITS = Limits(depth=4, nodes=5000)
_MAX_SETTLING_PLIES = 12
_SHORT_LINE, _RETRACING_LIMITS = 4, Limits(depth=8, nodes=20_000)
_AGREEMENT = 60  # centipawns between a level score and the evaluation at the end of its line


class Mark(Enum):
    """Each with the least loss of winning chances that earns it, its NAG and its glyph."""

    BLUNDER = 0.15, chess.pgn.NAG_BLUNDER, "??"
    MISTAKE = 0.10, chess.pgn.NAG_MISTAKE, "?"
    INACCURACY = 0.05, chess.pgn.NAG_DUBIOUS_MOVE, "?!"

    def __init__(self, least_loss: float, nag: int, glyph: str) -> None:
        self.least_loss, self.nag, self.glyph = least_loss, nag, glyph

    def noun(self, count: int = 1) -> str:
        name = self.name.lower()
        return name if count == 1 else name.replace("cy", "cie") + "s"


def winning_chances(value: int) -> float:
    """The points that a score is worth, from 0 to 1."""
    return 1 / (1 + math.exp(-_LOG_ODDS_PER_CENTIPAWN * value))


def _damped(value: int) -> int:
    lead = min(abs(value), _LIKE_STOCKFISH + (abs(value) - _LIKE_STOCKFISH) // _STEEPER)
    return lead if value > 0 else -lead


@dataclass(frozen=True)
class MoveComparison:
    """`best` is `played` itself unless the search found a better move."""

    best: Variation
    played: Variation

    @property
    def is_best(self) -> bool:
        return self.best.move == self.played.move

    @property
    def misses_mate(self) -> bool:
        return self.best.value >= MATE_BOUND > self.played.value

    @property
    def misses_quick_mate(self) -> bool:
        return self.misses_mate and self.best.value > MATE - 2 * _QUICK_MATE

    @property
    def allows_quick_mate(self) -> bool:
        return self.played.value <= 2 * _QUICK_MATE - MATE and self.best.value > _BEYOND_HOPE

    @property
    def is_decided(self) -> bool:
        """Whether the same side is winning after either move."""
        return self.played.value >= _DECIDED or self.best.value <= -_DECIDED

    @property
    def loss(self) -> float:
        """The winning chances given away."""
        # Far ahead, the mate is most likely kept, and has only moved beyond the horizon.
        if self.misses_mate and self.played.value >= STILL_WINNING:
            return 0.0
        return winning_chances(self.best.value) - winning_chances(self.played.value)

    @property
    def damped_loss(self) -> float:
        """The same, where a great lead counts for only what it adds to the chances of a win."""
        return winning_chances(_damped(self.best.value)) - winning_chances(_damped(self.played.value))

    @property
    def mark(self) -> Mark | None:
        """A quick mate is worth knowing of even in a lost game, while there is any hope."""
        mark = next((mark for mark in Mark if self.loss >= mark.least_loss), None)
        if self.allows_quick_mate:
            return Mark.BLUNDER if mark else Mark.MISTAKE
        return mark


def best_line(
    engine: Engine, board: chess.Board, limits: Limits, first: chess.Move | None = None
) -> Variation:
    """A fresh search, so that no earlier one lends it depth. With `first`, of that move alone."""
    engine.new_game()
    return search_among(engine, board, limits, None if first is None else [first])


def compare(engine: Engine, board: chess.Board, move: chess.Move, limits: Limits) -> MoveComparison:
    """The searches share their table, so that each goes on from where the last one stopped."""
    best = best_line(engine, board, limits)
    if best.move == move:
        return MoveComparison(best, best)
    first = _ranked(best, search_among(engine, board, scaled(limits, _BEST_MOVES_SHARE), [move]))
    if not first.mark:
        return first
    # A loss may be the search's own noise, or the better move may fail just beyond the horizon.
    rival = search_among(engine, board, second_look(limits), best.pv[:1])
    if best.value >= MATE_BOUND and best.value > rival.value:
        rival = best
    is_plain = _ranked(rival, first.played).loss >= _PLAIN_LOSS
    longer = scaled(limits, 1, 1) if is_plain else second_look(limits)
    played = search_among(engine, board, longer, [move])
    return _ranked(_with_same_mate(engine, board, rival, played, limits) or rival, played)


def _with_same_mate(
    engine: Engine, board: chess.Board, rival: Variation, played: Variation, limits: Limits
) -> Variation | None:
    """The rival's line, if the reply that mates after the move mates there too.

    A rival that throws in a piece is answered by taking it, and the search then prunes the quiet mating move.
    """
    if not played.value <= -MATE_BOUND < rival.value <= -_DECIDED:
        return None
    after = position_after(board, rival.pv[:1])
    if not (replies := [reply for reply in played.pv[1:2] if after.is_legal(reply)]):
        return None
    unpruned = replace(limits, mate=_PUT_OFF_MATE, nodes=limits.nodes or _MOST_UNPRUNED_NODES)
    for effort in (limits, unpruned):
        if (line := search_among(engine, after, effort, replies)).value >= MATE_BOUND:
            return replace(rival, pv=rival.pv[:1] + line.pv, value=1 - line.value)
    return None


def search_among(
    engine: Engine, board: chess.Board, limits: Limits, root_moves: Sequence[chess.Move] | None
) -> Variation:
    """The best line of these moves, or of all. The table stays as earlier searches left it."""
    line = engine.search(board, replace(limits, root_moves=root_moves)).lines[0]
    if line.depth == 0:  # the limit ran out before any move had a score
        line = engine.search(board, Limits(depth=1, root_moves=root_moves)).lines[0]
    return line


def _ranked(rival: Variation, played: Variation) -> MoveComparison:
    return MoveComparison(rival if rival.value > played.value else played, played)


def second_look(limits: Limits) -> Limits:
    return scaled(limits, _SECOND_LOOK, _SECOND_LOOK)


def scaled(limits: Limits, times: float, plies_more: int = 0) -> Limits:
    return replace(
        limits,
        depth=limits.depth and max(limits.depth + plies_more, 1),
        nodes=limits.nodes and math.ceil(limits.nodes * times),
        movetime=limits.movetime and limits.movetime * times,
    )


def settled(engine: Engine, board: chess.Board, line: Variation) -> Variation:
    """The line, brought to a quiet end that bears out its score.

    Checks and captures that the search left pending are played out, until a pause at which the evaluation is
    near the score. If there is none, the last moves are not what the search saw, and an earlier pause serves.
    """
    if len(line.pv) < _SHORT_LINE < line.depth and abs(line.value) < MATE_BOUND:  # the limit cut it off
        retraced = search_among(engine, board, _RETRACING_LIMITS, line.pv[:1])
        line = replace(line, pv=max(line.pv, retraced.pv, key=len))
    moves = played_out(engine, board, line.pv)
    end = position_after(board, moves)
    if abs(line.value) >= MATE_BOUND or (ending(end) and not end.is_checkmate() and line.value == 0):
        return replace(line, pv=moves)
    given, tolerance = len(line.pv), _AGREEMENT + abs(line.value) // 4
    too_short = 0 if ending(end) else (given - 1) // 2  # any pause is better than an end the search missed
    for length in (*range(given, len(moves) + 1), *range(given - 1, too_short, -1)):
        pause = position_after(board, moves[:length])
        if ending(pause) or (length < len(moves) and is_forcing(pause, moves[length])):
            continue
        if abs(evaluation(pause) - white_view(line)) <= tolerance:
            return replace(line, pv=moves[:length])
    return line if ending(end) else replace(line, pv=moves)


def played_out(engine: Engine, board: chess.Board, line: tuple[chess.Move, ...]) -> tuple[chess.Move, ...]:
    end = position_after(board, line)
    moves = list(line)
    engine.new_game()
    while len(moves) < len(line) + _MAX_SETTLING_PLIES and not ending(end):
        reply = engine.search(end, _SETTLING_LIMITS)
        move = reply.move
        if not move or not (
            is_forcing(end, move) or end.gives_check(move) or reply.lines[0].value >= MATE_BOUND
        ):
            break
        end.push(move)
        moves.append(move)
    return tuple(moves)


def with_quiet_ends(engine: Engine, board: chess.Board, comparison: MoveComparison) -> MoveComparison:
    played = settled(engine, board, comparison.played)
    return MoveComparison(played if comparison.is_best else settled(engine, board, comparison.best), played)


def position_after(board: chess.Board, moves: tuple[chess.Move, ...]) -> chess.Board:
    end = board.copy(stack=board.halfmove_clock)  # enough history to see a repetition
    for move in moves:
        end.push(move)
    return end
