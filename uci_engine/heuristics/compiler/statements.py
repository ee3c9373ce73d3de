"""Translating statements."""

import ast
import sys
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from uci_engine.heuristics.compiler.expressions import OPERATORS, Expressions
from uci_engine.heuristics.compiler.flow import FALSE, NONE, TRUE, Join
from uci_engine.heuristics.compiler.frames import Definition, changed_containers
from uci_engine.heuristics.compiler.kinds import Value, constant
from uci_engine.heuristics.compiler.refusal import Refusal, advice_about


class _Loop(NamedTuple):
    after: Join
    next_turn: Join


class Statements(Expressions):
    def run_body(self, node: Definition) -> Value | None:
        if isinstance(node, ast.Lambda):
            return self.translate(node.body)  # type: ignore[no-any-return]
        self.run(node.body)
        return None

    def run(self, statements: Sequence[ast.stmt]) -> None:
        for statement in statements:
            self.translate(statement)

    def on_Expr(self, node: ast.Expr) -> None:
        self.translate(node.value)

    def on_Pass(self, node: ast.stmt) -> None:
        """Declarations of names too: `local_names` has read them."""

    on_Global = on_Nonlocal = on_Pass

    def on_Assign(self, node: ast.Assign) -> None:
        if getattr(node.targets[0], "id", None) in changed_containers(self.frame.definition):
            self.knowledge.mutated.update(ast.walk(node.value))  # which saves the passes to find that out
        value = self.translate(node.value)
        for target in node.targets:
            self.assign(target, value)

    def on_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self.assign(node.target, self.translate(node.value))

    def on_AugAssign(self, node: ast.AugAssign) -> None:
        def changed(old: Value) -> Value:
            return self.in_place(OPERATORS[type(node.op)], old, self.translate(node.value))

        target = node.target
        if isinstance(target, ast.Name):
            self.set_variable(target.id, changed(self.translate(target)))
        elif isinstance(target, ast.Attribute):
            owner = self.translate(target.value)
            self.set_attribute(owner, target.attr, changed(self.attribute(owner, target.attr)))
        else:
            container, key = self.translate(target.value), self.translate(target.slice)
            self.set_item(container, key, changed(self.subscript(container, key)))

    def on_FunctionDef(self, node: ast.FunctionDef) -> None:
        if node.decorator_list:
            raise Refusal(advice="define it at the top level of the file")
        self.set_variable(node.name, self.closure(node))

    def on_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            self.set_variable(alias.asname or alias.name, _module(alias.name))

    def on_ImportFrom(self, node: ast.ImportFrom) -> None:
        for alias in node.names:
            self.set_variable(alias.asname or alias.name, self.attribute(_module(node.module), alias.name))

    def on_If(self, node: ast.If) -> None:
        self.branch(self.test(node.test), lambda: self.run(node.body), lambda: self.run(node.orelse))

    def on_Match(self, node: ast.Match) -> None:
        def try_case(place: int) -> None:
            if place < len(node.cases):
                case = node.cases[place]
                fits = self.at(case.pattern, self._matches, case.pattern, subject)
                if guard := case.guard:
                    fits = self.branch(fits, lambda: self.test(guard), lambda: FALSE)
                self.branch(fits, lambda: self.run(case.body), lambda: try_case(place + 1))

        subject = self.translate(node.subject)
        try_case(0)

    def on_For(self, node: ast.For) -> None:
        def turn(item: Value) -> None:
            self.assign(node.target, item)
            self._run_turn(node.body, after)

        def whole_loop() -> None:
            self.at(node.iter, self.iterate, self.transient_items(node.iter), turn)
            self.run(node.orelse)

        self.follow(after := Join(), whole_loop)
        self.meet(after)

    def on_While(self, node: ast.While) -> None:
        def turn() -> None:
            self.branch(self.test(node.test), lambda: NONE, lambda: self.jump(ended))
            if self.frame.function.is_users:
                self.primitive_spend_turn()
            self._run_turn(node.body, after)

        def otherwise() -> None:
            self.meet(ended)
            self.run(node.orelse)

        after, ended = Join(), Join()
        self.follow(after, lambda: self.repeat(turn))
        self.follow(after, otherwise)
        self.meet(after)

    def on_Break(self, node: ast.Break) -> NoReturn:
        self.jump(self._leave(only_a_loop=True).after)

    def on_Continue(self, node: ast.Continue) -> NoReturn:
        self.jump(self._leave(only_a_loop=True).next_turn)

    def on_Return(self, node: ast.Return) -> NoReturn:
        value = self.translate(node.value) if node.value else NONE
        self.jump(self._leave(only_a_loop=False).after, value)

    def on_Raise(self, node: ast.Raise) -> NoReturn:
        self.defer()

    def on_Assert(self, node: ast.Assert) -> None:
        self.branch(self.test(node.test), lambda: NONE, self.defer)

    def on_Try(self, node: ast.Try) -> None:
        """The handlers are left out, since whatever would reach one defers."""
        frame = self.frame
        frame.exits.append(node.finalbody)
        frame.catching += bool(node.handlers)
        try:
            self.run([*node.body, *node.orelse])
        finally:
            frame.catching -= bool(node.handlers)
            frame.exits.pop()
        self.run(node.finalbody)

    def _run_turn(self, body: list[ast.stmt], after: Join) -> None:
        loop, exits = _Loop(after, Join()), self.frame.exits
        exits.append(loop)
        try:
            self.follow(loop.next_turn, lambda: self.run(body))
        finally:
            exits.pop()
        self.meet(loop.next_turn)

    def _leave(self, only_a_loop: bool) -> _Loop:
        """Run each `finally` on the way out of the innermost loop, or of the function."""
        frame, exits = self.frame, self.frame.exits
        try:
            for place, entry in reversed(list(enumerate(exits))):
                frame.exits = exits[:place]
                if not isinstance(entry, _Loop):
                    self.run(entry)
                elif only_a_loop:
                    return entry
        finally:
            frame.exits = exits
        return _Loop(frame.returns, frame.returns)

    def _matches(self, pattern: ast.pattern, subject: Value) -> Value:
        if isinstance(pattern, ast.MatchValue):
            return self.truth(self.binary("eq", subject, self.translate(pattern.value)))
        if isinstance(pattern, ast.MatchSingleton):
            return self.identical(subject, constant(pattern.value))
        if isinstance(pattern, ast.MatchAs) and not pattern.pattern:
            if pattern.name:
                self.set_variable(pattern.name, subject)
            return TRUE
        if not isinstance(pattern, ast.MatchOr):
            raise Refusal(advice="write it with `if`")
        first, *others = (self._matches(each, subject) for each in pattern.patterns)
        for other in others:
            first = self.binary("or", first, other)
        return first


def _module(name: str | None) -> Value:
    if name not in ("chess", "math", "collections", "itertools"):
        raise Refusal(advice=advice_about(name or "") or "import it at the top of the file")
    return constant(sys.modules[name])
