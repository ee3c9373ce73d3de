"""Depth-limited minimax and alpha-beta for any game, in negamax form.

What is good for one player is exactly as bad for the other, so one function serves both: a position is worth
the greatest of its children's negated values. `textbook.py` has the same searches with a function a player.
"""

import math

from uci_engine.classic.game import Choice, Estimate, State, leaf_value
from uci_engine.classic.meter import Meter

__all__ = ["alphabeta"]  # public: see docs/searches.md


def minimax(state: State, heuristic: Estimate[State], depth: int, meter: Meter, ply: int = 0) -> Choice:
    """Look at every line of `depth` plies."""
    meter.enter()
    if depth == 0 or state.terminal():
        return Choice(leaf_value(state, heuristic, ply, meter))

    best = Choice(-math.inf)
    for move in state.moves():
        reply = minimax(state.advance(move), heuristic, depth - 1, meter, ply + 1)
        if -reply.value > best.value:
            best = Choice(-reply.value, (move, *reply.line))
    return best


def alphabeta(
    state: State,
    heuristic: Estimate[State],
    depth: int,
    meter: Meter,
    ply: int = 0,
    alpha: float = -math.inf,
    beta: float = math.inf,
) -> Choice:
    """Find what minimax finds, but skip the lines that cannot change it."""
    meter.enter()
    if depth == 0 or state.terminal():
        return Choice(leaf_value(state, heuristic, ply, meter))

    best = Choice(-math.inf)
    for move in state.moves():
        reply = alphabeta(state.advance(move), heuristic, depth - 1, meter, ply + 1, -beta, -alpha)
        if -reply.value > best.value:
            best = Choice(-reply.value, (move, *reply.line))
        if best.value >= beta:
            break  # the opponent has something better than letting the game come here
        alpha = max(alpha, best.value)
    return best
