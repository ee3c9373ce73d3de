"""A heuristic's file with other numbers in its `WEIGHTS`, and every other byte as it was."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

from uci_engine.formats.decoding import MARKED_ENCODINGS, wide_encoding
from uci_engine.formats.text import read_text
from uci_engine.lab.heuristic_tuning.slopes import Values

Tree: TypeAlias = "float | dict[str, Tree]"  # a list is a dict with the keys "0", "1", ...
Edit = tuple[ast.expr, str]

_VISIBLE_ASCII = re.compile("[!-~]")


def rewritten(path: Path, old: Values, new: Values) -> bytes:
    """`old` and `new` name every weight.

    Where a weight is not written as a number, as in `[0] * 64`, the expression gives way to the numbers.
    """
    source = read_text(path)
    edits = _Editor(ast.parse(source)).edits(_tree(old), _tree(new))

    # The source has been cleaned of byte-order marks and the like, and its line ends and letters may be
    # spelt otherwise in the file. But both have the same visible ASCII, so places are counted in that.
    data = path.read_bytes()
    encoding = _lossless_encoding(data)
    raw = data.decode(encoding, "surrogatepass")
    places = [found.start() for found in _VISIBLE_ASCII.finditer(raw)]
    lines, before_line = source.split("\n"), [0]
    for line in lines:
        before_line.append(before_line[-1] + len(_VISIBLE_ASCII.findall(line)))

    def count(line: int, column: int) -> int:
        return before_line[line - 1] + len(_VISIBLE_ASCII.findall(lines[line - 1].encode()[:column].decode()))

    for node, text in sorted(edits, key=lambda edit: (edit[0].lineno, edit[0].col_offset), reverse=True):
        first, last = (
            count(node.lineno, node.col_offset),
            count(node.end_lineno or 0, node.end_col_offset or 0),
        )
        raw = raw[: places[first]] + text + raw[places[last - 1] + 1 :]
    return raw.encode(encoding, "surrogatepass")


def _lossless_encoding(data: bytes) -> str:
    wide = wide_encoding(data)
    if wide in MARKED_ENCODINGS:  # keep the mark, and the order of bytes that it shows
        return f"{wide}_{'le' if data[0] == 0xFF else 'be'}"
    return wide or "latin_1"


def _tree(values: Values) -> dict[str, Tree]:
    root: dict[str, Tree] = {}
    for name, value in values.items():
        *path, last = re.findall(r"[^][]+", name)
        branch = root
        for key in path:
            twig = branch.setdefault(key, {})
            assert isinstance(twig, dict)
            branch = twig
        branch[last] = value
    return root


def _literal(tree: Tree) -> str:
    if not isinstance(tree, dict):
        return repr(tree)
    if list(tree) == [str(index) for index in range(len(tree))]:
        return f"[{', '.join(map(_literal, tree.values()))}]"
    items = (f"{key if key.isdecimal() else ascii(key)}: {_literal(value)}" for key, value in tree.items())
    return f"{{{', '.join(items)}}}"


class _Editor:
    def __init__(self, module: ast.Module) -> None:
        self._definitions: dict[str, ast.expr] = {}
        self._added: dict[str, ast.expr] = {}  # by `WEIGHTS["key"] = ...`
        for statement in module.body:
            match statement:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                    ast.Name(name), _, ast.expr() as value
                ):
                    self._definitions[name] = value
                case ast.Assign([ast.Subscript(ast.Name("WEIGHTS"), ast.Constant(key))], value):
                    self._added[str(key)] = value
        self._mentions = Counter(node.id for node in ast.walk(module) if isinstance(node, ast.Name))

    def edits(self, old: dict[str, Tree], new: dict[str, Tree]) -> Iterator[Edit]:
        for key in self._added.keys() & new.keys():
            yield from self._edits(self._added[key], old[key], new[key])
        if "WEIGHTS" in self._definitions:
            old, new = ({key: tree[key] for key in tree if key not in self._added} for tree in (old, new))
            yield from self._edits(self._definitions["WEIGHTS"], old, new)

    def _edits(self, node: ast.expr, old: Tree, new: Tree) -> Iterator[Edit]:
        if old == new:
            return
        match node:
            # A table that has a name of its own is edited where it stands, unless others use it too.
            case ast.Name(name) if name in self._definitions and self._mentions[name] == 2:
                yield from self._edits(self._definitions[name], old, new)
                return
            case ast.Call(ast.Name("list" | "tuple" | "dict") | ast.Attribute(attr="array"), [inner]):
                yield from self._edits(inner, old, new)
                return
        if isinstance(old, dict) and isinstance(new, dict) and (parts := _parts(node, list(new))):
            for key in new:
                yield from self._edits(parts[key], old[key], new[key])
        else:
            yield node, _literal(new)


def _parts(node: ast.expr, keys: list[str]) -> dict[str, ast.expr] | None:
    """The expression of each key, if the list or dict is written out."""
    parts: dict[str, ast.expr] = {}
    match node:
        case ast.List(items) | ast.Tuple(items) if not any(isinstance(item, ast.Starred) for item in items):
            parts = {str(index): item for index, item in enumerate(items)}
        case ast.Call(ast.Name("dict"), [], keywords):
            parts = {str(keyword.arg): keyword.value for keyword in keywords}
        case ast.Dict(names, items) if all(isinstance(name, ast.Constant) for name in names):
            parts = {
                str(ast.literal_eval(name)): item for name, item in zip(names, items, strict=True) if name
            }
        case ast.Dict(names, items) if all(names) and len(items) == len(keys):  # such as `chess.PAWN: 100`
            parts = dict(zip(keys, items, strict=True))
    return parts if parts.keys() >= set(keys) else None
