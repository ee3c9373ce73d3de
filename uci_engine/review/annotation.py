"""Reviewing every move of many games, spread over the cores."""

import functools
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from dataclasses import dataclass

import chess
import chess.pgn

from uci_engine.engine import Engine
from uci_engine.review.accuracy import game_accuracy
from uci_engine.review.move_comparison import Mark
from uci_engine.review.move_review import MoveReview as MoveReview
from uci_engine.review.move_review import review_move
from uci_engine.review.opening_names import OpeningName, OpeningNames
from uci_engine.review.words import white_view
from uci_engine.search.limits import Limits

_MOVES_PER_TASK = 4
_TASKS_AHEAD_PER_WORKER = 4

_Stretch = list[tuple[chess.Move, bool]]  # each move, and whether it is a known opening move


@dataclass(frozen=True)
class GameReview:
    game: chess.pgn.Game
    moves: list[MoveReview]
    opening: OpeningName | None = None

    def accuracy(self, color: chess.Color) -> float | None:
        """From 0 to 100. None if that side never had a choice."""
        if all(move.forced for move in self._moves_of(color)):
            return None
        first = self.moves[0].comparison.best
        return game_accuracy(
            [white_view(first), *(move.value_after for move in self.moves)], first.turn, color
        )

    def marks(self, color: chess.Color) -> Counter[Mark]:
        return Counter(move.mark for move in self._moves_of(color) if move.mark)

    def _moves_of(self, color: chess.Color) -> list[MoveReview]:
        return [move for move in self.moves if move.comparison.played.turn == color]


def review_games(
    games: Iterable[chess.pgn.Game],
    limits: Limits,
    pool: Executor,
    workers: int,
    on_moves: Callable[[int], None],
    openings: OpeningNames | None = None,
    with_alternatives: bool = False,
) -> Iterator[GameReview]:
    """The reviews, in the games' order. Only as many games are read ahead as keep the workers busy."""
    names = openings or OpeningNames()
    waiting: deque[tuple[chess.pgn.Game, list[Future[list[MoveReview]]]]] = deque()

    def finish_oldest() -> GameReview:
        game, tasks = waiting.popleft()
        reviews = []
        for task in tasks:
            reviews += task.result()
            on_moves(len(task.result()))
        return GameReview(game, reviews, names.name_of(game))

    for game in games:
        waiting.append(
            (
                game,
                [
                    pool.submit(_review_stretch, *task, limits, with_alternatives)
                    for task in _stretches(game, names)
                ],
            )
        )
        while sum(len(tasks) + 1 for _, tasks in list(waiting)[1:]) >= _TASKS_AHEAD_PER_WORKER * workers:
            yield finish_oldest()
    while waiting:
        yield finish_oldest()


def _stretches(game: chess.pgn.Game, names: OpeningNames) -> Iterator[tuple[chess.Board, _Stretch]]:
    board, moves = game.board(), list(game.mainline_moves())
    for start in range(0, len(moves), _MOVES_PER_TASK):
        first, stretch = board.copy(stack=min(board.halfmove_clock, 100)), []  # no older position can repeat
        for move in moves[start : start + _MOVES_PER_TASK]:
            stretch.append((move, names.knows(board, move)))
            board.push(move)
        yield first, stretch


def _review_stretch(
    board: chess.Board, stretch: _Stretch, limits: Limits, with_alternatives: bool
) -> list[MoveReview]:
    reviews = []
    for move, in_book in stretch:
        reviews.append(review_move(worker_engine(), board, move, limits, in_book, with_alternatives))
        board.push(move)
    return reviews


@functools.cache
def worker_engine() -> Engine:
    return Engine()
