"""Quick games of the engine against itself, kept as quiet positions with score and result."""

import ctypes
import random
from collections.abc import Iterable
from typing import Any

import chess
import numpy as np

from uci_engine.core.structs import allocate
from uci_engine.evaluation.weights import Weights
from uci_engine.kernel.quick_game import CHECKMATE, GOES_ON, play_on, think
from uci_engine.kernel.sample import Sample
from uci_engine.lab.games.adjudication import Adjudication
from uci_engine.lab.training.samples import Samples, as_samples
from uci_engine.native.cache import wait_for_kernel
from uci_engine.native.driver.margin_text import DEFAULT_MARGINS
from uci_engine.native.driver.memory import TableMemory
from uci_engine.native.driver.search_thread import SearchThread, decode

RANDOM_PLIES = (6, 11)
OPENING_LEAD = 300  # a more lopsided opening is drawn again
# Most games first get a careless start, which is cheap and is not kept. So the data is not mostly openings.
HEAD_START_PLIES = (0, 0, 0, 10, 20, 30, 45, 60)
HEAD_START_NODES = 120
HEAD_START_LEAD = 200
DECIDED_LEAD = 750
ADJUDICATION = Adjudication(win_score=DECIDED_LEAD, win_plies=4, draw_plies=12, draw_from_ply=70)
MAX_PLIES = 400
HASH_MB = 2


class QuickPlayer:
    """One side of a game that is limited by nodes. It may also play both sides."""

    def __init__(self, weights: Weights, nodes: int) -> None:
        kernel = wait_for_kernel()
        self._think, self._play_on = kernel.compiled(think), kernel.compiled(play_on)
        self._nodes, self._table, self._thread = nodes, TableMemory(HASH_MB), SearchThread(kernel)
        self._thread.use_table(self._table)
        self.use_weights, self.use_margins = self._thread.use_weights, self._thread.use_margins
        self.use_weights(weights)
        self.use_margins(DEFAULT_MARGINS)
        self.sample: Any = allocate(Sample)  # the position last thought about, with White's score

    def new_game(self, board: chess.Board) -> None:
        self._table.clear()
        self._thread.forget()
        self._thread.prepare(ctypes.c_int64(0), None, 0)
        self._thread.set_position(board)

    def think(self, nodes: int | None = None) -> tuple[int, bool]:
        """The best move, and whether the position is quiet."""
        is_quiet = self._think(self._thread.worker, nodes or self._nodes, self.sample)
        return self._thread.worker.root_moves[0], is_quiet

    def play(self, move: int) -> int:
        return self._play_on(self._thread.worker, move)


def play_games(weights: Weights, nodes: int, seed: int, games: Iterable[int]) -> Samples:
    """The positions of the games with these numbers. A game depends only on the arguments."""
    player, found = QuickPlayer(weights, nodes), [as_samples(b"")]
    for game in games:
        rng = random.Random(f"{seed} {game}")
        opening = random_opening(player, rng)
        play_head_start(player, opening, rng.choice(HEAD_START_PLIES))
        found.append(play_game(player, player, opening, game)[1])
    return np.concatenate(found)


def random_opening(judge: QuickPlayer, rng: random.Random, most_lead: int = OPENING_LEAD) -> chess.Board:
    while True:
        board = chess.Board()
        for _ in range(rng.randint(*RANDOM_PLIES)):
            if moves := list(board.legal_moves):
                board.push(rng.choice(moves))
        if any(board.legal_moves):
            judge.new_game(board)
            judge.think()
            # Weights that judge every opening lopsided must still get their games.
            if abs(judge.sample.score) <= most_lead or rng.random() < 0.02:
                return board


def play_head_start(player: QuickPlayer, board: chess.Board, plies: int) -> None:
    """Go on from the position that the player holds, and stop before the game is lopsided or over."""
    for _ in range(plies):
        move, _ = player.think(HEAD_START_NODES)
        if abs(player.sample.score) > HEAD_START_LEAD or player.play(move) != GOES_ON:
            return
        board.push(decode(move, chess960=False))


def play_game(
    white: QuickPlayer, black: QuickPlayer, opening: chess.Board, game: int
) -> tuple[float, Samples]:
    """White's points, and the quiet positions."""
    players = {white, black}
    for player in players:
        player.new_game(opening)
    scores: list[int] = []
    packed, ply, points = bytearray(), opening.ply(), None
    while points is None:
        mover = black if ply % 2 else white
        move, is_quiet = mover.think()
        scores.append(mover.sample.score)
        if is_quiet and abs(scores[-1]) < 2 * DECIDED_LEAD:
            packed += bytes(mover.sample)
        (state,) = {player.play(move) for player in players}
        ply += 1
        if state == CHECKMATE:
            points = float(ply % 2)
        else:
            points = ADJUDICATION.white_points(scores, ply) if state == GOES_ON and ply < MAX_PLIES else 0.5
    samples = as_samples(packed)
    samples["game"], samples["half_points"] = game, round(2 * points)
    return points, samples
