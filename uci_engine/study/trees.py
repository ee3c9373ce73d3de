"""Game trees small enough to draw: from a list of leaves, or from a chess position."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import chess

from uci_engine.classic.chess_game import ChessGame, ChessRoot
from uci_engine.classic.rules import Evaluate
from uci_engine.errors import InputError
from uci_engine.formats.text import excerpt

MAX_NODES = 1500


@dataclass(eq=False)
class TreeNode:
    """A `Game` whose whole tree is written out. A move is the number of a child."""

    children: list["TreeNode"] = field(default_factory=list)
    estimate: float = 0  # of a leaf, for its mover
    result: int | None = None  # of a finished game, for its mover
    label: str = ""  # the move that led here
    fen: str = ""

    def moves(self) -> Sequence[int]:
        return range(len(self.children))

    def advance(self, move: int) -> "TreeNode":
        return self.children[move]

    def terminal(self) -> bool:
        return self.result is not None

    def outcome(self) -> int:
        return self.result or 0

    def height(self) -> int:
        return max((child.height() + 1 for child in self.children), default=0)


def read_leaves(text: str) -> list[float]:
    """Numbers between commas, semicolons or spaces. Brackets and a typeset minus sign are allowed."""
    leaves = []
    for word in re.findall(r"[^\s,;()\[\]{}]+", text.replace("\N{MINUS SIGN}", "-")):
        try:
            leaves.append(float(word))
        except ValueError:
            raise InputError(f"the leaf {excerpt(word)} is not a number") from None
        if not math.isfinite(leaves[-1]):
            raise InputError(f"the leaf {excerpt(word)} is not a finite number")
    if len(leaves) < 2:
        raise InputError("a tree needs at least two leaves, such as 3,12,8,2")
    return leaves


def uniform_tree(leaves: Sequence[float], branching: int | None, depth: int | None) -> TreeNode:
    """The tree with these leaves, which are MAX's values. With no shape given, the deepest that fits them."""
    count = len(leaves)
    roots = {plies: round(count ** (1 / plies)) for plies in range(count.bit_length(), 0, -1)}
    shapes = [(width, plies) for plies, width in roots.items() if width**plies == count]
    fitting = [shape for shape in shapes if branching in (None, shape[0]) and depth in (None, shape[1])]
    if not fitting:
        choices = " or ".join(f"--branching {width} --depth {plies}" for width, plies in shapes)
        raise InputError(f"a tree has branching^depth leaves, and {count} leaves fit only {choices}")
    branching, depth = fitting[0]
    if (size := _uniform_size(branching, depth)) > MAX_NODES:
        plies = max(plies for plies in range(depth) if _uniform_size(branching, plies) <= MAX_NODES)
        fits = f"--depth {plies} ({branching**plies:,} leaves)" if plies else f"--branching {MAX_NODES - 1}"
        raise InputError(f"{size:,} nodes are too many to draw (the most is {MAX_NODES:,}); {fits} fits")

    level = [TreeNode(estimate=-leaf if depth % 2 else leaf) for leaf in leaves]
    while len(level) > 1:
        level = [TreeNode(level[first : first + branching]) for first in range(0, len(level), branching)]
    return level[0]


def chess_tree(board: chess.Board, evaluate: Evaluate, branching: int | None, depth: int) -> TreeNode:
    """The tree below a position. With `branching`, only that many of the best-looking moves at each node."""
    moves = list(board.legal_moves)
    if not moves:
        raise InputError(
            f"there is no tree to draw: it is {'checkmate' if board.is_check() else 'stalemate'}"
        )
    root = ChessRoot(board, moves)
    if tree := _ChessTree(evaluate, branching).within_limit(root, depth):
        return tree

    shallower = 1
    while _ChessTree(evaluate, branching).within_limit(root, shallower + 1):
        shallower += 1
    narrower = max(width for width in range(1, MAX_NODES) if _uniform_size(width, depth) <= MAX_NODES)
    raise InputError(
        f"the tree has over {MAX_NODES:,} nodes, too many to draw; "
        f"--depth {shallower} fits, and so does --depth {depth} --branching {narrower}"
    )


class _TooLarge(Exception):
    pass


@dataclass
class _ChessTree:
    evaluate: Evaluate
    branching: int | None
    nodes: int = 0

    def within_limit(self, root: ChessGame, depth: int) -> TreeNode | None:
        try:
            return self._grow(root, depth, "")
        except _TooLarge:
            return None

    def _grow(self, state: ChessGame, depth: int, label: str) -> TreeNode:
        self.nodes += 1
        if self.nodes > MAX_NODES:
            raise _TooLarge
        node = TreeNode(label=label, fen=state.board.board_fen())
        if state.terminal():
            node.result = state.outcome()
        elif depth == 0:
            node.estimate = round(self.evaluate(state.board))
        else:
            for move in self._moves(state):
                node.children.append(self._grow(state.advance(move), depth - 1, state.board.san(move)))
        return node

    def _moves(self, state: ChessGame) -> Sequence[chess.Move]:
        if self.branching is None or len(state.moves()) <= self.branching:
            return state.moves()

        def value_to_opponent(move: chess.Move) -> tuple[int, float]:
            after = state.advance(move)
            return (after.outcome(), 0) if after.terminal() else (0, self.evaluate(after.board))

        # The generator's order is kept: sorted best first, nearly everything else would be cut.
        kept = sorted(state.moves(), key=value_to_opponent)[: self.branching]
        return [move for move in state.moves() if move in kept]


def _uniform_size(branching: int, depth: int) -> int:
    return sum(branching**ply for ply in range(depth + 1))
