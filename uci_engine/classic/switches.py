"""The switches of the classic searches."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ClassicSettings:
    quiescence: bool = True  # AlphaBeta plays out the captures at its depth limit
    ordering: bool = True  # AlphaBeta tries the likeliest moves first
    table: bool = True  # AlphaBeta remembers positions
    selective: bool = False  # AlphaBeta uses null moves and late move reductions
    hash_mb: int = 16  # the memory for AlphaBeta's table, or for the tree of MCTS
    mcts_playout: str = "Random"  # or "Heuristic"
    seed: int = 0  # for MCTS; 0 is fresh randomness
