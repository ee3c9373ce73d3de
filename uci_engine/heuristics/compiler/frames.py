"""The calls that are being inlined, and the syntax trees of their functions."""

import ast
import functools
import inspect
import linecache
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from uci_engine.heuristics.compiler.kinds import Value
from uci_engine.heuristics.compiler.refusal import Refusal
from uci_engine.heuristics.compiler.snapshot import Function

Definition = ast.FunctionDef | ast.Lambda
Consumer = Callable[[Value], None]
Variable = tuple[int, str]  # a frame's key, and a name


@dataclass(eq=False)
class CallFrame:
    function: Function
    definition: ast.AST
    names: frozenset[str] = frozenset()
    caller: "CallFrame | None" = None
    enclosing: "CallFrame | None" = None
    on_yield: Consumer | None = None
    returns: Any = None  # a `Join`
    exits: list[Any] = field(default_factory=list)  # enclosing loops, and the bodies of `finally`
    catching: int = 0  # enclosing `try` statements with an `except`
    key: int = 0  # the same in every pass, for the same chain of calls

    def __post_init__(self) -> None:
        self.node = self.definition  # what is being translated now

    def callers(self) -> Iterator["CallFrame"]:
        frame: CallFrame | None = self
        while frame:
            yield frame
            frame = frame.caller

    def variable(self, name: str) -> Variable | None:
        if name in self.names:
            return self.key, name
        return self.enclosing.variable(name) if self.enclosing else None


def definition_of(code: CodeType) -> Definition:
    lines = linecache.getlines(code.co_filename)
    if found := _find(code, code.co_filename, id(lines)):
        return found
    if code.co_name == "__init__":
        raise Refusal("it makes an object of a dataclass", "use a tuple, or a class with its own __init__")
    advice = "define it in a file, or in a notebook's cell"
    raise Refusal(f"Python has not kept the text of {code.co_name}()", advice)


@functools.cache
def _find(code: CodeType, file: str, text_version: int) -> Definition | None:
    lines, first = linecache.getlines(file), code.co_firstlineno
    if code.co_name == "<lambda>":
        return _find_lambda(code, ast.parse("".join(lines)))
    # Parsing only the function matters for python-chess, which is one long file.
    text = "".join(inspect.getblock(lines[first - 1 :]))
    indented = text[:1].isspace()
    tree = ast.increment_lineno(ast.parse("if 1:\n" * indented + text), first - 1 - indented)
    found = next((node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)), None)
    return found if found and found.name == code.co_name else None


def _find_lambda(code: CodeType, tree: ast.AST) -> ast.Lambda | None:
    """Several may share a line, so take the smallest whose body spans all the code's instructions."""
    spans = [
        ((line, column), (end_line, end_column))
        for line, end_line, column, end_column in code.co_positions()
        if end_column
    ]
    found = None
    for node in ast.walk(tree):
        if isinstance(node, ast.Lambda) and node.lineno == code.co_firstlineno:
            start, end = (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)
            if all(start <= first and last <= end for first, last in spans):
                found = node
    return found


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """All below a node, but for the insides of other functions and the variables of comprehensions."""
    for child in ast.iter_child_nodes(node):
        if not (isinstance(node, ast.comprehension) and child is node.target):
            yield child
            if not isinstance(child, Definition):
                yield from _own_nodes(child)


@functools.cache
def local_names(node: ast.AST) -> frozenset[str]:
    names, others = set(), set()
    for child in (node, *_own_nodes(node)):
        if isinstance(child, ast.Name) and not isinstance(child.ctx, ast.Load):
            names.add(child.id)
        elif isinstance(child, ast.arg):
            names.add(child.arg)
        elif isinstance(child, ast.alias):
            names.add(child.asname or child.name)
        elif isinstance(child, ast.FunctionDef | ast.MatchAs) and child is not node and child.name:
            names.add(child.name)
        elif isinstance(child, ast.Global | ast.Nonlocal):
            others.update(child.names)
    return frozenset(names - others)


@functools.cache
def is_generator(node: Definition) -> bool:
    return any(isinstance(child, ast.Yield | ast.YieldFrom) for child in _own_nodes(node))


@functools.cache
def changed_containers(node: ast.AST) -> frozenset[str]:
    """The variables that a function assigns items of, or appends to."""
    names = set()
    for child in ast.walk(node):
        is_store = isinstance(child, ast.Subscript) and isinstance(child.ctx, ast.Store)
        if is_store or getattr(child, "attr", None) in ("append", "extend", "add", "update", "sort"):
            while isinstance(child, ast.Subscript | ast.Attribute):
                child = child.value
            names.add(getattr(child, "id", ""))
    return frozenset(names)
