"""What the tests of the classic searches share."""

import random
import runpy

import chess

from uci_engine.play.classic_catalog import ClassicSettings, create_searcher
from uci_engine.resources import EVAL_DIR
from uci_engine.search.searcher import Control

material = runpy.run_path(str(EVAL_DIR / "material.py"))["evaluate"]
mobility = runpy.run_path(str(EVAL_DIR / "mobility.py"))["evaluate"]

BARE = {"quiescence": False, "ordering": False, "table": False}


def searcher_for(name="AlphaBeta", evaluate=material, **settings):
    return create_searcher(name, evaluate, ClassicSettings(**settings))


def think(searcher, board, depth, control=None, moves=None):
    """Drive a searcher as the deepening loop does, and return its last line."""
    searcher.begin(board, control or Control())
    moves = [chess.Move.from_uci(move) for move in moves] if moves else list(board.legal_moves)
    best = None
    try:
        for current in range(1 if searcher.deepens else depth, depth + 1):
            line = searcher.search(current, moves, lambda line: None)
            best = line or best
            if line is None or line.bound != "exact":
                break
            moves.sort(key=lambda move: move != best.pv[0])
    finally:
        searcher.end()
    return best


def played(moves, fen=chess.STARTING_FEN):
    board = chess.Board(fen)
    for move in moves.split():
        board.push_uci(move)
    return board


def random_board(seed, plies):
    rng, board = random.Random(seed), chess.Board()
    for _ in range(plies):
        board.push(rng.choice(list(board.legal_moves)))
        if board.is_game_over():
            board.pop()
    return board
