"""The games that `compare` plays: where they start, their heuristic, and a game to look at."""

import random
import runpy
from functools import partial
from typing import Protocol

import chess

from uci_engine.classic import k_in_a_row
from uci_engine.classic.chess_game import ChessGame, on_board
from uci_engine.classic.game import Estimate, Move, State
from uci_engine.classic.k_in_a_row import KInARow
from uci_engine.classic.meter import Meter
from uci_engine.classic.negamax import alphabeta
from uci_engine.classic.rules import Evaluate
from uci_engine.heuristics.loading import heuristic_path

# Each weight of the normalised heuristic is raised to this power: a queen is 9 pawns, 3 pawns, or 1.
WEIGHT_POWERS = {"standard": 1.0, "gentle": 0.5, "flat": 0.0}

OPERA_GAME = (
    "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8 "
    "Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#"
)


class Arena(Protocol[State]):
    name: str
    unit: str  # of the heuristic's values
    sample_name: str
    first_player: str  # who moves in the first position of the sample game
    first_move: float  # that position's move number; 7.5 is the second player's seventh move

    def heuristic(self, weights: str) -> Estimate[State]: ...

    def opening(self, number: int) -> State:
        """Where the pair of games with this number starts."""

    def play(self, state: State, move: Move) -> State:
        """Like `advance`, for a move that is really played."""

    def sample(self) -> list[State]:
        """The unfinished positions of one game, in order."""


class ChessArena:
    """By default the heuristic is the normalised example, and the game to look at is the Opera game."""

    name = "chess"
    unit = "centipawns"

    def __init__(
        self,
        seed: int,
        evaluate: Evaluate | None = None,
        game: tuple[str, chess.Board] | None = None,
    ) -> None:
        self._seed = seed
        self._evaluate = evaluate
        self.sample_name, self._end = game or ("Morphy's Opera game of 1858", _opera_game())
        start = self._end.root()
        self.first_player = chess.COLOR_NAMES[start.turn].title()
        self.first_move = start.ply() / 2 + 1

    def heuristic(self, weights: str) -> Estimate[ChessGame]:
        if self._evaluate:
            return on_board(self._evaluate)
        example = runpy.run_path(str(heuristic_path("normalised")))
        changed = {name: weight ** WEIGHT_POWERS[weights] for name, weight in example["WEIGHTS"].items()}
        return on_board(partial(example["evaluate"], weights=changed))

    def opening(self, number: int) -> ChessGame:
        return _random_opening(self, ChessGame(chess.Board()), self._seed, number)

    def play(self, state: ChessGame, move: Move) -> ChessGame:
        board = state.board.copy()  # with the moves so far, from which AlphaBeta learns of repetitions
        board.push(move)
        return ChessGame(board)

    def sample(self) -> list[ChessGame]:
        state, states = ChessGame(self._end.root()), []
        for move in self._end.move_stack:
            if state.terminal():
                break
            states.append(state)
            state = self.play(state, move)
        return states


class RowArena:
    unit = "thousandths of h"
    sample_name = "a game of alpha-beta against itself"
    first_player = "the first player"
    first_move = 2.0

    def __init__(self, size: int, k: int, seed: int) -> None:
        self.name = f"{k}-in-a-row on a board of {size} by {size}"
        self._empty = KInARow(size, k)
        self._seed = seed

    def heuristic(self, weights: str) -> Estimate[KInARow]:
        return partial(k_in_a_row.evaluate, power=WEIGHT_POWERS[weights])

    def opening(self, number: int) -> KInARow:
        return _random_opening(self, self._empty, self._seed, number)

    def play(self, state: KInARow, move: Move) -> KInARow:
        return state.advance(move)

    def sample(self) -> list[KInARow]:
        state, states = self.opening(0), []
        while not state.terminal():
            states.append(state)
            state = state.advance(alphabeta(state, k_in_a_row.evaluate, 2, Meter()).line[0])
        return states


def _random_opening(arena: Arena[State], state: State, seed: int, number: int) -> State:
    """A random move for each player, so that the games differ."""
    rng = random.Random(f"{seed} {number}")
    for _ in range(2):
        state = arena.play(state, rng.choice(state.moves()))
    return state


def _opera_game() -> chess.Board:
    board = chess.Board()
    for move in OPERA_GAME.split():
        board.push_san(move)
    return board
