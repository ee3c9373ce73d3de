"""Translating expressions."""

import ast
import builtins
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from uci_engine.heuristics.compiler.calls import Closure
from uci_engine.heuristics.compiler.flow import FALSE, NONE, NOT_YET, TRUE, is_mixed
from uci_engine.heuristics.compiler.folding import as_static
from uci_engine.heuristics.compiler.frames import CallFrame, Consumer, Definition, local_names
from uci_engine.heuristics.compiler.kinds import (
    UNBOUND,
    Either,
    Static,
    TupleOf,
    Value,
    constant,
    items_of,
    tuple_of,
)
from uci_engine.heuristics.compiler.members import python_class
from uci_engine.heuristics.compiler.operators import Operators
from uci_engine.heuristics.compiler.primitive_code import only
from uci_engine.heuristics.compiler.refusal import NO_GLOBALS, SEE_SUBSET, Refusal, advice_about
from uci_engine.heuristics.compiler.stand_ins import catalog

T = TypeVar("T")
Comprehension = ast.GeneratorExp | ast.ListComp | ast.SetComp | ast.DictComp

OPERATORS: dict[type, str] = {
    **{ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.FloorDiv: "floordiv"},
    **{ast.Mod: "mod", ast.Pow: "pow", ast.MatMult: "matmul", ast.LShift: "lshift", ast.RShift: "rshift"},
    **{ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"},
    **{ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"},
    **{ast.USub: "neg", ast.UAdd: "pos", ast.Invert: "invert"},
}
_COMPREHENSIONS: dict[type, type] = {ast.ListComp: list, ast.SetComp: set, ast.DictComp: dict}
_LONGEST_QUOTE = 60


class Expressions(Operators):
    """`on_NAME` translates the node of Python's `ast` with that name."""

    def translate(self, node: ast.AST) -> Any:
        return self.at(node, getattr(self, f"on_{type(node).__name__}", _refuse), node)

    def at(self, node: ast.AST, action: Callable[..., T], *arguments: Any) -> T:
        """Do something on behalf of a node, which is blamed if it is the user's and nothing inside it is."""
        frame = self.frame
        outer, frame.node = frame.node, node
        try:
            return action(*arguments)
        except Refusal as refusal:
            if refusal.line is None and frame.function.is_users:
                _blame(refusal, frame.function.code.co_filename, node)
            raise
        finally:
            frame.node = outer

    def test(self, node: ast.expr) -> Value:
        """An expression's truth, without the work of joining its operands' kinds."""
        if isinstance(node, ast.BoolOp):
            return self._short_circuit(node.op, node.values, self.test)
        return self.at(node, self.truth, self.translate(node))

    def assign(self, target: ast.AST, value: Value) -> None:
        self.at(target, self._assign, target, value)

    def set_variable(self, name: str, value: Value) -> None:
        variable = self.frame.variable(name)
        if variable is None:
            raise Refusal(f"it changes the global variable {name}", NO_GLOBALS)
        self.variables[variable] = value

    def closure(self, node: Definition) -> Value:
        defaults = [self.translate(default) for default in node.args.defaults]
        pairs = zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True)
        keyword_defaults = {name.arg: self.translate(default) for name, default in pairs if default}
        return Value(Closure(self.frame.function, node, defaults, keyword_defaults, self.frame))

    def on_Constant(self, node: ast.Constant) -> Value:
        return constant(node.value)

    def on_Name(self, node: ast.Name) -> Value:
        variable = self.frame.variable(node.id)
        if variable is None:
            scope = self.frame.function.scope
            if node.id not in scope and node.id not in vars(builtins):
                self.defer()
            return constant(scope[node.id] if node.id in scope else vars(builtins)[node.id])
        if variable[0] not in self.live_frames:
            raise Refusal
        value = self.variables.get(variable, NOT_YET)
        if not _may_be_unbound(value):
            return value
        if variable not in self.knowledge.outliving:
            self.knowledge.outliving.add(variable)
            self.knowledge.learnt = True
        return self._if_bound(value)

    def on_NamedExpr(self, node: ast.NamedExpr) -> Value:
        self.assign(node.target, value := self.translate(node.value))
        return value  # type: ignore[no-any-return]

    def on_Attribute(self, node: ast.Attribute) -> Value:
        return self.attribute(self.translate(node.value), node.attr)

    def on_Subscript(self, node: ast.Subscript) -> Value:
        container = self.translate(node.value)
        if not isinstance(node.slice, ast.Slice):
            return self.subscript(container, self.translate(node.slice))
        bounds = (node.slice.lower, node.slice.upper, node.slice.step)
        return self.slice(container, [self.translate(bound) if bound else NONE for bound in bounds])

    def on_Call(self, node: ast.Call) -> Value:
        def call(callee: Value) -> Value:
            arguments = self._spread(node.args)
            return self.call(callee, arguments, self._keywords(node.keywords))

        def call_on(owner: Value) -> Value:
            assert isinstance(node.func, ast.Attribute)
            return (
                self.cases(owner, call_on) if is_mixed(owner) else call(self.attribute(owner, node.func.attr))
            )

        if isinstance(node.func, ast.Attribute):
            return call_on(self.translate(node.func.value))
        return call(self.translate(node.func))

    def on_BinOp(self, node: ast.BinOp) -> Value:
        return self.binary(OPERATORS[type(node.op)], self.translate(node.left), self.translate(node.right))

    def on_UnaryOp(self, node: ast.UnaryOp) -> Value:
        if isinstance(node.op, ast.Not):
            return self.negate(self.test(node.operand))
        return self.unary(OPERATORS[type(node.op)], self.translate(node.operand))

    def on_BoolOp(self, node: ast.BoolOp) -> Value:
        return self._short_circuit(node.op, node.values, self.translate)

    def on_IfExp(self, node: ast.IfExp) -> Value:
        return self.branch(
            self.test(node.test), lambda: self.translate(node.body), lambda: self.translate(node.orelse)
        )

    def on_Compare(self, node: ast.Compare) -> Value:
        def compare(left: Value, place: int) -> Value:
            operator, right_node = node.ops[place], node.comparators[place]
            if isinstance(operator, ast.In | ast.NotIn):
                right = self.transient_items(right_node)
                result = self.contains(right, left)
            elif isinstance(operator, ast.Is | ast.IsNot):
                result = self.identical(left, right := self.translate(right_node))
            else:
                result = self.binary(OPERATORS[type(operator)], left, right := self.translate(right_node))
            result = self.negate(result) if isinstance(operator, ast.NotIn | ast.IsNot) else result
            if place + 1 == len(node.ops):
                return result
            return self.branch(self.truth(result), lambda: compare(right, place + 1), lambda: FALSE)

        return compare(self.translate(node.left), 0)

    def on_Tuple(self, node: ast.Tuple) -> Value:
        return tuple_of(self._spread(node.elts))

    def on_List(self, node: ast.List) -> Value:
        if ast.Starred in map(type, node.elts):
            return self._starred_list(node.elts)
        items = tuple_of(self._spread(node.elts))
        return self._container(list, items, as_static(items))

    def on_Set(self, node: ast.Set) -> Value:
        items = tuple_of(self._spread(node.elts))
        return self._container(set, items, self.pin(items))

    def on_Dict(self, node: ast.Dict) -> Value:
        if None in node.keys:
            raise Refusal(advice="build the dict at the top level of the file")
        pairs, has_static_keys = [], True
        for key_node, value_node in zip(filter(None, node.keys), node.values, strict=True):
            key = self.translate(key_node)
            pinned = self.pin(key)
            has_static_keys &= pinned is not None
            pairs.append(tuple_of([pinned or key, self.translate(value_node)]))
        items = tuple_of(pairs)
        return self._container(dict, items, as_static(items) if has_static_keys else None)

    def on_JoinedStr(self, node: ast.JoinedStr) -> Value:
        return self.fold(lambda *pieces: "".join(pieces), *map(self.translate, node.values))

    def on_FormattedValue(self, node: ast.FormattedValue) -> Value:
        value = self.pin_for_text(self.translate(node.value))
        if value is None or node.format_spec or node.conversion != -1:
            raise Refusal(advice="key tables by numbers or tuples rather than by text")
        return self.fold(format, value)

    def on_Lambda(self, node: ast.Lambda) -> Value:
        return self.closure(node)

    def on_GeneratorExp(self, node: Comprehension) -> Value:
        outer, site = self.frame, self.site
        outermost = self.transient_items(node.generators[0].iter)
        names = frozenset[str]().union(*(local_names(clause.target) for clause in node.generators))

        def run(on_yield: Consumer) -> None:
            frame = CallFrame(outer.function, node, names, outer, outer, on_yield)
            self.run_frame(frame, site, {}, lambda: self._run_clause(node, 0, outermost))

        return self.generator(run)

    def on_ListComp(self, node: Comprehension) -> Value:
        return self.call(constant(_COMPREHENSIONS[type(node)]), [self.on_GeneratorExp(node)])

    on_SetComp = on_DictComp = on_ListComp

    def on_Yield(self, node: ast.Yield) -> Value:
        assert self.frame.on_yield
        self.frame.on_yield(self.translate(node.value) if node.value else NONE)
        return NONE

    def on_YieldFrom(self, node: ast.YieldFrom) -> Value:
        assert self.frame.on_yield
        self.iterate(self.translate(node.value), self.frame.on_yield)
        return NONE

    def transient_items(self, node: ast.expr) -> Value:
        """What is only to be looked through. A list that is written out there need not be built."""
        if isinstance(node, ast.List) and ast.Starred not in map(type, node.elts):
            return tuple_of(self._spread(node.elts))
        return self.translate(node)  # type: ignore[no-any-return]

    def _run_clause(self, node: Comprehension, place: int, iterable: Value) -> Value:
        clause = node.generators[place]

        def take(item: Value) -> None:
            self.assign(clause.target, item)
            passes = self._short_circuit(ast.And(), clause.ifs, self.test) if clause.ifs else TRUE
            self.branch(passes, go_on, lambda: NONE)

        def go_on() -> None:
            assert self.frame.on_yield
            if place + 1 < len(node.generators):
                self._run_clause(node, place + 1, self.transient_items(node.generators[place + 1].iter))
            elif isinstance(node, ast.DictComp):
                self.frame.on_yield(tuple_of([self.translate(node.key), self.translate(node.value)]))
            else:
                self.frame.on_yield(self.translate(node.elt))

        self.at(clause.iter, self.iterate, iterable, take)
        return NONE

    def _short_circuit(self, operator: ast.boolop, nodes: Sequence[ast.expr], value_of: Any) -> Value:
        value: Value = value_of(nodes[0])
        if len(nodes) == 1:
            return value
        paths = [lambda: self._short_circuit(operator, nodes[1:], value_of), lambda: value]
        return self.branch(self.truth(value), *(paths if isinstance(operator, ast.And) else paths[::-1]))

    def _spread(self, nodes: Sequence[ast.expr]) -> list[Value]:
        values = []
        for node in nodes:
            value = self.translate(node.value if isinstance(node, ast.Starred) else node)
            if not isinstance(node, ast.Starred):
                values.append(value)
            elif isinstance(value.kind, TupleOf):
                values += items_of(value)
            elif python_class(value) in (list, tuple) and not (count := self.length(value)).parts:
                values += self.unpack(value, only(count))
            else:
                raise Refusal(advice="unpack it into named variables first")
        return values

    def _starred_list(self, nodes: Sequence[ast.expr]) -> Value:
        def append(item: Value) -> None:
            self.call_method(made, "append", [item])

        made = self.call(constant(catalog.CALLABLES[list]), [])
        for node in nodes:
            if isinstance(node, ast.Starred):
                self.iterate(self.translate(node.value), append)
            else:
                append(self.translate(node))
        return made

    def _keywords(self, nodes: Sequence[ast.keyword]) -> dict[str, Value]:
        keywords = {}
        for node in nodes:
            value = self.translate(node.value)
            if node.arg:
                keywords[node.arg] = value
            elif python_class(value) is dict and not value.parts:
                keywords |= {name: constant(entry) for name, entry in only(value).items()}
            else:
                raise Refusal(advice="pass the arguments one by one")
        return keywords

    def _container(self, cls: type, items: Value, static: Value | None) -> Value:
        if static and only(static):
            return self.fresh(self.fold(cls, static))
        return self.call(constant(catalog.CALLABLES[cls]), [items])

    def _assign(self, target: ast.AST, value: Value) -> None:
        if isinstance(target, ast.Name):
            self.set_variable(target.id, value)
        elif isinstance(target, ast.Attribute):
            self.set_attribute(self.translate(target.value), target.attr, value)
        elif isinstance(target, ast.Subscript):
            self.set_item(self.translate(target.value), self.translate(target.slice), value)
        elif isinstance(target, ast.Tuple | ast.List) and ast.Starred not in map(type, target.elts):
            for part, item in zip(target.elts, self.unpack(value, len(target.elts)), strict=True):
                self.assign(part, item)
        else:
            raise Refusal(advice="give each item a name, or use a slice")

    def _if_bound(self, value: Value) -> Value:
        if is_mixed(value):
            return self.cases(value, self._if_bound)
        return self.defer() if value == NOT_YET else value


def _may_be_unbound(value: Value) -> bool:
    kinds = value.kind.items if isinstance(value.kind, Either) else (value.kind,)
    return any(isinstance(kind, Static) and type(UNBOUND) in kind.classes for kind in kinds)


def _refuse(node: ast.AST) -> None:
    raise Refusal


def _blame(refusal: Refusal, file: str, node: ast.AST) -> None:
    refusal.file, refusal.line = file, getattr(node, "lineno", None)
    text = ast.unparse(node).partition("\n")[0]
    quote = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
    refusal.reason = refusal.reason or f"`{quote}` is outside the subset"
    names = [getattr(part, "attr", None) or getattr(part, "id", "") for part in ast.walk(node)]
    refusal.advice = refusal.advice or advice_about(*names) or SEE_SUBSET
