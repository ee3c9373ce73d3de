"""Branches, loops and deferring, and what they do to the variables."""

import ast
import functools
from collections import defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NoReturn

from uci_engine.heuristics.compiler.conversions import Conversions
from uci_engine.heuristics.compiler.emitter import RAISES, BasicBlock
from uci_engine.heuristics.compiler.frames import CallFrame, Variable
from uci_engine.heuristics.compiler.heuristic_program import Limit
from uci_engine.heuristics.compiler.kinds import (
    BOOL,
    UNBOUND,
    Either,
    Kind,
    Learning,
    ObjectKind,
    Static,
    Value,
    class_of,
    constant,
    join,
    lasting,
)

NONE, TRUE, FALSE, NOT_YET = constant(None), constant(True), constant(False), constant(UNBOUND)
Why = tuple[str, str]  # a reason and advice
Site = tuple[int, ast.AST]  # a frame's key, and a node

_CAUGHT = ("it often catches an exception", "test first, as in `if piece is not None` or `if key in table`")


class DeadEnd(Exception):
    """The path that was being translated has returned, jumped or deferred."""


class Knowledge(Learning):
    """What the passes so far have learnt. It only grows, so they come to an end."""

    def __init__(self) -> None:
        self.frame_keys: dict[Hashable, int] = {}
        # By loop, the variables that it changes.
        self.carried: dict[Site, dict[Variable, Kind]] = defaultdict(dict)
        self.outliving: set[Variable] = set()  # read after the turn of a loop that first assigns them
        self.objects: dict[Hashable, ObjectKind] = {}  # by where they are made
        self.containers: dict[Hashable, Any] = {}  # the static lists, dicts and sets that the code makes
        self.origins: dict[int, ast.AST] = {}  # where each of those is made, by its id
        self.mutated: set[ast.AST] = set()  # where one is made that cannot stay static
        self.is_outdated = False  # whether the kinds so far may name one of those as static

    def start_pass(self) -> None:
        self.learnt = False
        if self.is_outdated:
            self.is_outdated = False
            self.carried.clear()
            self.objects.clear()


@dataclass
class Join:
    """The paths that will meet at one point, each with its last block still open."""

    arrivals: list[tuple[BasicBlock, dict[Variable, Value], Value]] = field(default_factory=list)


class Flow(Conversions):
    knowledge: Knowledge
    frame: CallFrame
    variables: dict[Variable, Value]
    live_frames: set[int]
    loop_depth: int

    @property
    def site(self) -> Site:
        return self.frame.key, self.frame.node

    def defer(self, why: Why | None = None) -> NoReturn:
        """Leave the position to Python. With no reason, that is because Python raises here."""
        self.emit.do(f"ret i64 {self._status(why)}")
        raise DeadEnd

    def defer_if(self, condition: str, why: Why | None = None) -> None:
        if condition != "0":
            self.emit.return_if(condition, self._status(why))

    def defer_unless(self, condition: str, why: Why | None = None) -> None:
        if condition != "1":
            self.defer_if(self.emit.value(f"xor i1 {condition}, 1"), why)

    def jump(self, target: Join, value: Value = NONE) -> NoReturn:
        target.arrivals.append((self.emit.block, self.variables, value))
        raise DeadEnd

    def follow(self, target: Join, path: Callable[[], Value | None]) -> None:
        """Translate a path, which goes on to the target unless it comes to a dead end."""
        with suppress(DeadEnd):
            self.jump(target, path() or NONE)

    def meet(self, target: Join) -> Value:
        """Go on from where the paths meet, with the value that they bring."""
        if not target.arrivals:
            raise DeadEnd
        blocks, scopes, values = map(list, zip(*target.arrivals, strict=True))
        if len(blocks) == 1:
            self.emit.block, self.variables = blocks[0], scopes[0]
            return values[0]  # type: ignore[no-any-return]
        after = self.emit.new_block()
        names = {name: None for scope in scopes for name in scope if name[0] in self.live_frames}
        self.variables = {
            name: self._merge(after, blocks, [scope.get(name, NOT_YET) for scope in scopes]) for name in names
        }
        value = self._merge(after, blocks, values)
        for block in blocks:
            block.lines.append(f"br label %{after.label}")
        self.emit.block = after
        return value

    def branch(self, truth: Value, yes: Callable[[], Value | None], no: Callable[[], Value | None]) -> Value:
        if not truth.parts:
            return (yes if truth == TRUE else no)() or NONE
        after, before = Join(), self.variables
        for block, path in zip(self.emit.fork(self.convert(truth, BOOL).parts[0]), (yes, no), strict=True):
            self.emit.block, self.variables = block, dict(before)
            self.follow(after, path)
        return self.meet(after)

    def switch(self, place: str, paths: list[Callable[[], Value | None]]) -> Value:
        """Take the path with this number."""
        after, before = Join(), self.variables
        blocks = [self.emit.new_block() for _ in paths]
        targets = " ".join(f"i64 {number}, label %{block.label}" for number, block in enumerate(blocks))
        self.emit.do(f"switch i64 {place}, label %{blocks[-1].label} [{targets}]")
        for block, path in zip(blocks, paths, strict=True):
            self.emit.block, self.variables = block, dict(before)
            self.follow(after, path)
        return self.meet(after)

    def cases(
        self, value: Value, action: Callable[[Value], Value | None], group_of: Callable[[Any], Any] = class_of
    ) -> Value:
        """Act on a value whose class is not known until it runs: once for each that it may have."""
        place, alternatives = self.alternatives(value, group_of)
        return self.switch(place, [functools.partial(action, alternative) for alternative in alternatives])

    def repeat(self, turn: Callable[[], None]) -> NoReturn:
        """An endless loop, which `turn` may jump out of."""
        carried, emit = self.knowledge.carried[self.site], self.emit
        before = self.variables
        for name in carried.keys() & before.keys():
            self._carry(carried, name, before[name])
        entering = {
            name: self.convert(before[name], kind) for name, kind in carried.items() if name in before
        }
        inside = {name: self._fresh(value.kind) for name, value in entering.items()}
        start, header = before | inside, emit.new_block()
        edges = [(emit.block.label, entering)]
        emit.do(f"br label %{header.label}")
        emit.block, self.variables = header, dict(start)
        self.loop_depth += 1
        try:
            turn()
            ending = {name: self.variables.get(name, value) for name, value in start.items()}
            for name, value in ending.items():
                if name in inside or value != start[name]:
                    self._carry(carried, name, start[name], value)
            if not self.knowledge.learnt:
                returning = {name: self.convert(ending[name], value.kind) for name, value in inside.items()}
                edges.append((emit.block.label, returning))
            emit.do(f"br label %{header.label}")
        except DeadEnd:
            pass
        finally:
            self.loop_depth -= 1
        for name, value in inside.items():
            header.lines[:0] = _phis(value, [(label, values[name]) for label, values in edges])
        raise DeadEnd

    def _carry(self, carried: dict[Variable, Kind], name: Variable, *values: Value) -> None:
        kinds = [carried[name]] if name in carried else []
        kind = lasting(functools.reduce(join, [*kinds, *(value.kind for value in values)]))
        if kind != carried.get(name):
            carried[name], self.knowledge.learnt = kind, True

    def _merge(self, after: BasicBlock, blocks: list[BasicBlock], values: list[Value]) -> Value:
        if values.count(values[0]) == len(values):
            return values[0]
        merged = self._fresh(lasting(functools.reduce(join, [value.kind for value in values])))
        edges = []
        for self.emit.block, value in zip(blocks, values, strict=True):
            edges.append((self.emit.block.label, self.convert(value, merged.kind)))
        after.lines += _phis(merged, edges)
        return merged

    def _fresh(self, kind: Kind) -> Value:
        return Value(kind, tuple(self.emit.register() for _ in kind.types))

    def _status(self, why: Why | None) -> int:
        frames = [frame for frame in self.frame.callers() if frame.function.is_users]
        why = why or (_CAUGHT if any(frame.catching for frame in frames) else None)
        if why is None:
            return RAISES
        file = frames[0].function.code.co_filename if frames else ""
        return self.program.status_of(
            Limit(file, getattr(frames[0].node, "lineno", 0) if frames else 0, *why)
        )


def is_mixed(value: Value) -> bool:
    """Whether it takes `cases` to act on."""
    kind = value.kind
    return isinstance(kind, Either) or (isinstance(kind, Static) and len(kind.classes) > 1)


def _phis(merged: Value, edges: list[tuple[str, Value]]) -> list[str]:
    return [
        f"{register} = phi {llvm_type} "
        + ", ".join(f"[{value.parts[i]}, %{label}]" for label, value in edges)
        for i, (register, llvm_type) in enumerate(zip(merged.parts, merged.kind.types, strict=True))
    ]
