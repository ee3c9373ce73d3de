"""Aspiration windows: search the root narrowly around the expected score, and widen until it fits."""

from uci_engine.core.scores import INFINITE, MATE_BOUND
from uci_engine.kernel.search import search
from uci_engine.kernel.state import Worker, frame_at
from uci_engine.kernel.transposition import EXACT, LOWER, NO_BOUND, UPPER


def open_window(worker: Worker, depth: int, expected: int) -> None:
    """Start an iteration. `expected` is the last one's score, or NO_SCORE."""
    window, margins = worker.window, worker.margins
    window.depth, window.failed_high, window.width = depth, 0, max(margins.aspiration_window, 1)
    window.alpha, window.beta = -INFINITE, INFINITE
    if depth >= margins.aspiration_depth and abs(expected) < MATE_BOUND:
        window.width += expected * expected // 16384
        window.alpha = max(expected - window.width, -INFINITE)
        window.beta = min(expected + window.width, INFINITE)


def search_window(worker: Worker) -> int:
    """Try the window once, and widen it on failure. Returns the score's bound, or NO_BOUND if stopped."""
    window = worker.window
    # A move that keeps failing high is the best already; its exact score is not worth full depth.
    worker.root_depth = max(window.depth - min(window.failed_high, 3), 1)
    window.score = score = search(worker, 0, worker.root_depth, window.alpha, window.beta, False)
    if worker.stopped:
        return NO_BOUND
    bound = UPPER if score <= window.alpha else LOWER if score >= window.beta else EXACT
    if bound == UPPER:
        window.beta = (window.alpha + window.beta) // 2 + 1
        window.alpha, window.failed_high = max(score - window.width, -INFINITE), 0
    else:
        try_first(worker, frame_at(worker, 0).pv[0])
    if bound == LOWER:
        window.beta = min(score + window.width, INFINITE)
        window.failed_high = window.failed_high + 1 if abs(score) < MATE_BOUND else 0
    window.width += window.width * 5 // 8 + 1
    return bound


def try_first(worker: Worker, move: int) -> None:
    for index in range(worker.root_move_count):
        if worker.root_moves[index] == move:
            worker.root_moves[index], worker.root_moves[0] = worker.root_moves[0], move
