"""Reviewing every move of many games, spread over the cores."""

import functools
import math
import statistics
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from dataclasses import dataclass

import chess
import chess.pgn

from uci_engine.engine import Engine
from uci_engine.review.move_comparison import Mark, MoveComparison, compare, with_quiet_ends
from uci_engine.review.reasons import reason
from uci_engine.review.words import score_after
from uci_engine.search.limits import Limits

_MOVES_PER_TASK = 4
_TASKS_AHEAD_PER_WORKER = 4
_ACCURACY_SCALE = 0.15  # the loss of winning chances that divides a move's accuracy by e


@dataclass(frozen=True)
class MoveReview:
    comparison: MoveComparison
    forced: bool
    remark: str | None  # as `Blunder. Loses ...`, for a move that is marked or misses a mate

    @property
    def value_after(self) -> int:
        """The score of the position after the move, from White's view."""
        return score_after(self.comparison.played, 1)


@dataclass(frozen=True)
class GameReview:
    game: chess.pgn.Game
    moves: list[MoveReview]

    def accuracy(self, color: chess.Color) -> float | None:
        """From 0 to 100, over the moves where that side had a choice. None if it had none."""
        losses = [move.comparison.loss for move in self._moves_of(color) if not move.forced]
        return (
            statistics.fmean(100 * math.exp(-loss / _ACCURACY_SCALE) for loss in losses) if losses else None
        )

    def marks(self, color: chess.Color) -> Counter[Mark]:
        return Counter(mark for move in self._moves_of(color) if (mark := move.comparison.mark))

    def _moves_of(self, color: chess.Color) -> list[MoveReview]:
        return [move for move in self.moves if move.comparison.played.turn == color]


def review_move(engine: Engine, board: chess.Board, move: chess.Move, limits: Limits) -> MoveReview:
    comparison, remark = compare(engine, board, move, limits), None
    if comparison.mark or comparison.misses_mate:
        comparison = with_quiet_ends(engine, board, comparison)
        if comparison.mark:
            remark = f"{comparison.mark.name.title()}. {reason(board, comparison)}"
        else:
            remark = reason(board, comparison)
    return MoveReview(comparison, board.legal_moves.count() == 1, remark)


def review_games(
    games: Iterable[chess.pgn.Game],
    limits: Limits,
    pool: Executor,
    workers: int,
    on_moves: Callable[[int], None],
) -> Iterator[GameReview]:
    """The reviews, in the games' order. Only as many games are read ahead as keep the workers busy."""
    waiting: deque[tuple[chess.pgn.Game, list[Future[list[MoveReview]]]]] = deque()

    def finish_oldest() -> GameReview:
        game, tasks = waiting.popleft()
        reviews = []
        for task in tasks:
            reviews += task.result()
            on_moves(len(task.result()))
        return GameReview(game, reviews)

    for game in games:
        waiting.append((game, [pool.submit(_review_stretch, *task, limits) for task in _stretches(game)]))
        while sum(len(tasks) + 1 for _, tasks in list(waiting)[1:]) >= _TASKS_AHEAD_PER_WORKER * workers:
            yield finish_oldest()
    while waiting:
        yield finish_oldest()


def _stretches(game: chess.pgn.Game) -> Iterator[tuple[chess.Board, list[chess.Move]]]:
    board, moves = game.board(), list(game.mainline_moves())
    for start in range(0, len(moves), _MOVES_PER_TASK):
        stretch = moves[start : start + _MOVES_PER_TASK]
        yield board.copy(stack=min(board.halfmove_clock, 100)), stretch  # no older position can repeat
        for move in stretch:
            board.push(move)


def _review_stretch(board: chess.Board, moves: list[chess.Move], limits: Limits) -> list[MoveReview]:
    reviews = []
    for move in moves:
        reviews.append(review_move(_worker_engine(), board, move, limits))
        board.push(move)
    return reviews


@functools.cache
def _worker_engine() -> Engine:
    return Engine()
