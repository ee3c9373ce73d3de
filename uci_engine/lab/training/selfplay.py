"""Quick games of the engine against itself, kept as quiet positions with score and result."""

import functools
import random
from collections.abc import Iterable

import chess

from uci_engine.core.scores import MAX_PLY
from uci_engine.evaluation.weights import Weights
from uci_engine.formats.game_end import Ending, game_ending
from uci_engine.lab.games.adjudication import Adjudication
from uci_engine.lab.training.samples import Samples, as_samples, is_quiet, pack_sample
from uci_engine.native.cache import wait_for_kernel
from uci_engine.native.driver.compiled_searcher import CompiledSearcher
from uci_engine.search.searcher import Control, Line

RANDOM_PLIES = (6, 11)
OPENING_LEAD = 300  # a more lopsided opening is drawn again
DECIDED_LEAD = 900
ADJUDICATION = Adjudication(win_score=DECIDED_LEAD, win_plies=4, draw_plies=12, draw_from_ply=70)
MAX_PLIES = 400
OVERRUN = 8  # an iteration may run on to this many times the nodes asked for
WHITE_WINS, DRAWN, BLACK_WINS = 2, 1, 0


def play_games(weights: Weights, nodes: int, seed: int, games: Iterable[int]) -> Samples:
    """The positions of the games with these numbers. A game depends only on the arguments."""
    searcher = CompiledSearcher(_kernel(), weights, hash_mb=2)
    packed = [_play_game(searcher, nodes, random.Random(f"{seed} {game}"), game) for game in games]
    return as_samples(b"".join(packed))


_kernel = functools.cache(wait_for_kernel)


def _think(searcher: CompiledSearcher, board: chess.Board, moves: list[chess.Move], nodes: int) -> Line:
    """Deepen until an iteration ends beyond `nodes`, so that no work is thrown away."""
    control = Control()
    control.node_limit = OVERRUN * nodes
    searcher.begin(board, control)
    best = Line((moves[0],), 0, 0, "upper")
    for depth in range(1, MAX_PLY):
        best = searcher.search(depth, moves, lambda line: None) or best
        moves.insert(0, moves.pop(moves.index(best.pv[0])))
        if searcher.counters().nodes >= nodes:
            break
    searcher.end()
    return best


def _random_opening(searcher: CompiledSearcher, nodes: int, rng: random.Random) -> chess.Board:
    while True:
        board = chess.Board()
        for _ in range(rng.randint(*RANDOM_PLIES)):
            if moves := list(board.legal_moves):
                board.push(rng.choice(moves))
        moves = list(board.legal_moves)
        # Weights that judge every opening lopsided must still get their games.
        if moves and (
            abs(_think(searcher, board, moves, nodes).score) <= OPENING_LEAD or rng.random() < 0.02
        ):
            return board


def _result(board: chess.Board, scores: list[int]) -> int | None:
    ending = game_ending(board)
    if ending is Ending.CHECKMATE:
        return BLACK_WINS if board.turn == chess.WHITE else WHITE_WINS
    if ending or board.ply() >= MAX_PLIES:
        return DRAWN
    points = ADJUDICATION.white_points(scores, board.ply())
    return None if points is None else round(points * WHITE_WINS)


def _play_game(searcher: CompiledSearcher, nodes: int, rng: random.Random, game: int) -> bytes:
    searcher.new_game()
    board = _random_opening(searcher, nodes, rng)
    scores: list[int] = []
    kept: list[tuple[chess.Board, int]] = []
    while True:
        result = _result(board, scores)
        if result is not None:
            return b"".join(pack_sample(position, game, score, result) for position, score in kept)
        line = _think(searcher, board, list(board.legal_moves), nodes)
        scores.append(line.score if board.turn == chess.WHITE else -line.score)
        if line.bound == "exact" and abs(line.score) < 2 * DECIDED_LEAD and is_quiet(board, line.pv[0]):
            kept.append((board.copy(stack=False), scores[-1]))
        board.push(line.pv[0])
