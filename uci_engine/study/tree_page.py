"""The page that steps through minimax and alpha-beta. It replays a record of what `textbook.py` did."""

import math
from dataclasses import asdict, dataclass, field
from typing import Any

import chess
import chess.svg

from uci_engine.classic.game import leaf_value
from uci_engine.classic.meter import Meter
from uci_engine.classic.textbook import Observer, TextbookAlphaBeta, TextbookMinimax
from uci_engine.core.scores import MATE
from uci_engine.pages import render
from uci_engine.study.trees import TreeNode

ALPHA = "\N{GREEK SMALL LETTER ALPHA}"


@dataclass
class Step:
    node: int  # its place in a depth-first walk of the whole tree
    text: str
    value: str = ""
    bounds: str = ""
    leaf: bool = False
    cut: list[int] = field(default_factory=list)  # the children that this step cuts off


@dataclass
class Replay:
    """One search of the tree."""

    name: str
    value: str
    nodes: int
    leaves: int
    steps: list[Step]


class TreeStudy:
    """Both searches of one tree."""

    def __init__(self, root: TreeNode) -> None:
        self.root = root
        self.numbers: dict[TreeNode, int] = {}
        self._drawn: list[dict[str, Any]] = []
        self._add(root, None, 0)
        self.minimax = self._run("Minimax", TextbookMinimax)
        self.alphabeta = self._run("Alpha-beta", TextbookAlphaBeta)

    def page(self, subject: str) -> str:
        runs = [self.minimax, self.alphabeta]
        symbols = "PNBRQKpnbrqk" if self.root.fen else ""
        pieces = {symbol: str(chess.svg.piece(chess.Piece.from_symbol(symbol))) for symbol in symbols}
        data = {"nodes": self._drawn, "runs": [asdict(run) for run in runs], "pieces": pieces}
        title = "Minimax and alpha-beta"
        return render(__package__, "tree.html", title=title, subject=subject, runs=runs, data=data)

    def show(self, value: float) -> str:
        """A value as the page writes it. In chess, #2 is a mate by MAX on its second move."""
        plies_to_mate = MATE - abs(value)
        if math.isinf(value):
            text = "∞"
        elif self.root.fen and plies_to_mate <= self.root.height():
            text = f"#{math.ceil(plies_to_mate / 2)}"
        else:
            text = f"{abs(value):.12g}"
        return f"\N{MINUS SIGN}{text}" if value < 0 else text

    def _add(self, node: TreeNode, parent: int | None, ply: int) -> None:
        number = self.numbers[node] = len(self._drawn)
        value = "" if node.children else self.show((-1) ** ply * leaf_value(node, _estimate, ply, Meter()))
        self._drawn.append(
            {"parent": parent, "ply": ply, "label": node.label, "fen": node.fen, "value": value}
        )
        for child in node.children:
            self._add(child, number, ply + 1)

    def _run(
        self, name: str, method: type[TextbookMinimax[TreeNode] | TextbookAlphaBeta[TreeNode]]
    ) -> Replay:
        recorder = _Recorder(self, prunes=method is TextbookAlphaBeta)
        search = method(_estimate, self.root.height(), observer=recorder)
        value = self.show(search.max_value(self.root))
        return Replay(name, value, search.meter.nodes, search.meter.leaves, recorder.steps)


@dataclass
class _Visit:
    node: TreeNode
    alpha: float
    beta: float
    children_seen: int = 0
    value: float = math.nan
    best_child: int = 0


class _Recorder(Observer):
    """Turns a search's calls into steps, each with a sentence that says what happened and why."""

    def __init__(self, study: TreeStudy, prunes: bool) -> None:
        self._study = study
        self._show = study.show
        self._prunes = prunes
        self._path: list[_Visit] = []
        self.steps: list[Step] = []

    def enter(self, alpha: float = -math.inf, beta: float = math.inf) -> None:
        node = self._study.root
        if self._path:
            node = self._path[-1].node.children[self._path[-1].children_seen]
            self._path[-1].children_seen += 1
        self._path.append(_Visit(node, alpha, beta))
        if node.children:
            where = f"After {node.label}, enter" if node.label else "Enter"
            text = (
                f"{where} a {self._player} node" if len(self._path) > 1 else "Start at the root, a MAX node"
            )
            if self._prunes:
                text += f", with {ALPHA} = {self._show(alpha)} and β = {self._show(beta)}"
            self.steps.append(Step(self._study.numbers[node], text + ".", bounds=self._bounds(alpha, beta)))

    def leaf(self, value: float) -> None:
        node = self._path[-1].node
        where = f"After {node.label}, the" if node.label else "The"
        text = f"{where} {'game is over, and' if node.terminal() else 'leaf'} is worth {self._show(value)}."
        self.steps.append(Step(self._study.numbers[node], text, self._show(value), leaf=True))

    def update(self, value: float, alpha: float = -math.inf, beta: float = math.inf) -> None:
        child = self._path.pop()
        visit, shown = self._path[-1], self._show(value)
        if value != visit.value:
            text = f"{self._player} takes {shown}, its best so far."
            visit.value, visit.best_child = value, visit.children_seen - 1
        else:
            text = f"{self._show(child.value)} is no better, so " if child.node.children else "No better, so "
            text += f"{self._player} keeps {shown}."
        step = Step(self._study.numbers[visit.node], text, shown, self._bounds(alpha, beta))

        unseen = visit.node.children[visit.children_seen :]
        if unseen and alpha >= beta:
            step.cut = [self._study.numbers[node] for node in unseen]
            step.text += " " + self._explain_cut(visit, len(unseen))
        if step.cut or not unseen:
            # A value outside the window that the node was given is only a bound on the true one.
            relation = "≥" if value >= visit.beta else "≤" if value <= visit.alpha else ""
            step.value = relation + shown
            if len(self._path) == 1:
                best = visit.node.children[visit.best_child].label or f"move {visit.best_child + 1}"
                step.text += f" Done: the root is worth {shown}, and MAX plays {best}."
        self.steps.append(step)

    def _explain_cut(self, visit: _Visit, branches: int) -> str:
        if self._player == "MAX":
            reason = f"≥ β = {self._show(visit.beta)}: MIN"
        else:
            reason = f"≤ {ALPHA} = {self._show(visit.alpha)}: MAX"
        rest = "the other branch is" if branches == 1 else f"the other {branches} branches are"
        return f"That is {reason} can do as well elsewhere, so {rest} cut."

    @property
    def _player(self) -> str:
        return "MAX" if len(self._path) % 2 else "MIN"

    def _bounds(self, alpha: float, beta: float) -> str:
        return f"[{self._show(alpha)}, {self._show(beta)}]" if self._prunes else ""


def _estimate(node: TreeNode) -> float:
    return node.estimate
