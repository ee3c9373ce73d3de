"""Attributes, methods and calls, whatever they are on."""

import functools
from collections.abc import Hashable
from dataclasses import dataclass
from types import FunctionType, MethodType
from typing import Any

import chess

from uci_engine.heuristics.compiler.calls import Closure, Keywords
from uci_engine.heuristics.compiler.flow import FALSE, NONE, TRUE, is_mixed
from uci_engine.heuristics.compiler.folding import as_static, is_plain
from uci_engine.heuristics.compiler.kinds import (
    LOST,
    ObjectKind,
    Static,
    Transient,
    TupleOf,
    Value,
    class_of,
    constant,
    identity,
    is_number,
)
from uci_engine.heuristics.compiler.members import (
    ABSENT,
    CONTAINERS,
    data_of,
    find_member,
    has_data,
    python_class,
    python_lacks,
)
from uci_engine.heuristics.compiler.primitive_code import PrimitiveCode, only
from uci_engine.heuristics.compiler.refusal import Refusal, advice_about
from uci_engine.heuristics.compiler.snapshot import NUMPY_TABLE, Class, Function, Partial
from uci_engine.heuristics.compiler.stand_ins import catalog, primitives

_SELECTORS = ("get", "max", "min")  # they return a container that exists, rather than make one


@dataclass(frozen=True, eq=False)
class Method(Transient):
    owner: Value
    name: str


class Objects(PrimitiveCode):
    def attribute(self, owner: Value, name: str) -> Value:
        if is_mixed(owner):
            return self.cases(owner, lambda case: self.attribute(case, name))
        if isinstance(owner.kind, ObjectKind) and name in owner.kind.fields:
            return self.load_field(owner, name)
        if isinstance(owner.kind, Static) and has_data(owner.kind.possible[0], name):
            return self.fold(lambda option: data_of(option, name), owner)
        member = find_member(owner, name)
        if member is ABSENT and python_lacks(owner, name):
            self.defer()
        if isinstance(member, property):
            return self.call(constant(member.fget), [owner])
        if member is ABSENT or isinstance(member, Function | FunctionType | staticmethod | classmethod):
            if member is ABSENT and python_class(owner) not in (*catalog.PURE_CLASSES, *CONTAINERS):
                raise self.no_way(owner)
            return Value(Method(owner, name))
        return constant(member)

    def set_attribute(self, owner: Value, name: str, value: Value) -> None:
        if is_mixed(owner):
            self.cases(owner, lambda case: self.set_attribute(case, name, value))
        elif isinstance(owner.kind, ObjectKind):
            self.store_field(owner, name, value)
        else:
            raise self.no_way(owner) if owner == NONE or not as_static(owner) else self.mutate(owner)

    def call_method(
        self, owner: Value, name: str, arguments: list[Value], keywords: Keywords | None = None
    ) -> Value:
        keywords = keywords or {}
        if is_mixed(owner):
            return self.cases(owner, lambda case: self.call_method(case, name, arguments, keywords))
        cls = python_class(owner)
        is_pure = name in catalog.PURE_METHODS.get(cls, ()) or (
            cls in catalog.PURE_CLASSES and name[0] != "_"
        )
        if is_pure and isinstance(owner.kind, Static):
            # A dict's methods only hand its slots on, so they need not be pinned.
            receiver = owner if cls is dict or name == "copy" else self.pin(owner)
            if receiver and (result := self._fold_call(_method(name), name, [receiver], arguments, keywords)):
                return result
        member = find_member(owner, name)
        if member is ABSENT and python_lacks(owner, name) and cls is not str:
            self.defer()
        if member is ABSENT:
            is_change = as_static(owner) and cls in catalog.PURE_METHODS and hasattr(cls, name)
            raise self.mutate(owner) if is_change else self.no_way(owner)
        if isinstance(member, staticmethod):
            return self.call(constant(member.__func__), arguments, keywords)
        if isinstance(member, classmethod):
            return self.call(constant(member.__func__), [constant(cls), *arguments], keywords)
        return self.call(constant(member), [owner, *arguments], keywords)

    def call(self, callee: Value, arguments: list[Value], keywords: Keywords | None = None) -> Value:
        keywords, kind = keywords or {}, callee.kind
        if isinstance(kind, Closure):
            return self.inline(kind, arguments, keywords)
        if isinstance(kind, Method):
            return self.call_method(kind.owner, kind.name, arguments, keywords)
        if isinstance(kind, ObjectKind) or isinstance(python_class(callee), Class):
            return self.call_method(callee, "__call__", arguments, keywords)
        if is_mixed(callee) or (isinstance(kind, Static) and callee.parts):
            return self.cases(callee, lambda case: self.call(case, arguments, keywords), identity)
        if not isinstance(kind, Static):
            raise self.no_way(callee)
        return self._call_constant(only(callee), arguments, keywords)

    def length(self, value: Value) -> Value:
        if isinstance(value.kind, TupleOf):
            return constant(len(value.kind.items))
        if isinstance(value.kind, Static) and python_class(value) in CONTAINERS:
            return self.fold(len, value)
        return self.call_method(value, "__len__", [])

    def fresh(self, value: Value) -> Value:
        """A list, dict or set that has just been made of static values. It stays static until changed."""
        if (
            is_mixed(value)
            or not isinstance(value.kind, Static)
            or python_class(value) not in (list, dict, set)
        ):
            return value
        if self.frame.node in self.knowledge.mutated:
            return self.call(constant(catalog.CALLABLES[python_class(value)]), [value])
        return self.note_origin(value)

    def no_way(self, *values: Value) -> Refusal:
        """For an operation that has no translation. If that is because it is on None, the code defers."""
        if NONE in values:
            self.defer()
        if any(value.kind is LOST for value in values):
            reason = "it keeps a generator or a local function in a container, or picks one with `if`"
            return Refusal(reason, "use a list, or a function at the top level of the file")
        options = [value.kind.possible[0] for value in values if isinstance(value.kind, Static)]
        return Refusal(advice=advice_about(*(name for option in options for name in _names_of(option))))

    def _call_constant(self, callee: Any, arguments: list[Value], keywords: Keywords) -> Value:
        if isinstance(callee, Partial | functools.partial):
            function, first, named = (
                vars(callee).values() if isinstance(callee, Partial) else (callee.func, callee.args, {})
            )
            named = {name: constant(value) for name, value in named.items()}
            return self.call(constant(function), [*map(constant, first), *arguments], named | keywords)
        if isinstance(callee, Function):
            return self.call_function(callee, arguments, keywords)
        if callee is getattr and len(arguments) == 2 and python_class(arguments[1]) is str:
            owner, names = arguments
            return self.cases(names, lambda name: self.attribute(owner, only(name)), identity)
        if (callee is str or callee is chr) and len(arguments) == 1:
            arguments = [self.pin_for_text(arguments[0]) or arguments[0]]
        module = getattr(callee, "__module__", None) or ""
        if (
            callee is len
            or callee is isinstance
            or (module == primitives.__name__ and not isinstance(callee, type))
        ):
            return self._call_primitive(callee, arguments)
        if result := self._fold_library_call(callee, arguments, keywords):
            return result
        if isinstance(callee, MethodType):
            return self.call(constant(callee.__func__), [constant(callee.__self__), *arguments], keywords)
        if isinstance(callee, Hashable) and callable(callee) and callee in catalog.CALLABLES:
            return self.call(constant(catalog.CALLABLES[callee]), arguments, keywords)
        is_ours = module.startswith(catalog.__package__ or "")
        if isinstance(callee, FunctionType) and (is_ours or module == "chess"):
            return self.call_function(callee, arguments, keywords)
        if isinstance(callee, Class) or (isinstance(callee, type) and is_ours):
            made = self.new_object(callee)
            if arguments or keywords or find_member(made, "__init__", borrow=False) is not ABSENT:
                self.call_method(made, "__init__", arguments, keywords)
            return made
        raise self.no_way(constant(callee))

    def _call_primitive(self, callee: Any, arguments: list[Value]) -> Value:
        if (
            place := next((i for i, argument in enumerate(arguments) if is_mixed(argument)), None)
        ) is not None:
            before, after = arguments[:place], arguments[place + 1 :]
            return self.cases(
                arguments[place], lambda case: self._call_primitive(callee, [*before, case, *after])
            )
        if callee is len or callee is isinstance:
            if len(arguments) != (1 if callee is len else 2):
                self.defer()
            return self.length(*arguments) if callee is len else self._is_instance(*arguments)
        return self.primitive(callee.__name__)(*arguments) or NONE

    def _is_instance(self, value: Value, classes: Value) -> Value:
        if not (static := as_static(classes)) or static.parts:
            raise Refusal
        wanted, cls = only(static), python_class(value)
        if not is_plain(static) or isinstance(cls, Class):
            raise Refusal
        if cls is not float or issubclass(int, wanted) == issubclass(float, wanted):
            return TRUE if issubclass(cls, wanted) else FALSE
        is_int = self.primitive_is_integer(value)
        return is_int if issubclass(int, wanted) else self.branch(is_int, lambda: FALSE, lambda: TRUE)

    def _fold_library_call(self, callee: Any, arguments: list[Value], keywords: Keywords) -> Value | None:
        statics = [as_static(argument) for argument in arguments]
        if len(statics) == 1 and statics[0] and not is_mixed(statics[0]) and not keywords:
            cls = python_class(statics[0])
            if (callee is list or callee is tuple) and cls in CONTAINERS:
                return self.fresh(self.fold(callee, statics[0]))
            if callee is reversed and cls in (list, tuple):
                return self.fold(lambda items: tuple(reversed(items)), statics[0])
        owner = callee.__self__ if isinstance(callee, MethodType) else None
        if not (owner is chess.Piece or owner is chess.Move or any(callee is pure for pure in catalog.PURE)):
            return None
        if callee in catalog.CALLABLES:
            # Its stand-in is better for numbers that vary, and for a container that is about to be filled.
            is_settled = [
                static and is_plain(static) and not (static.parts and is_number(static.kind))
                for static in statics
            ]
            if not (arguments and all(is_settled)):
                return None
        return self._fold_call(callee, callee.__name__, [], arguments, keywords)

    def _fold_call(
        self, function: Any, name: str, receiver: list[Value], arguments: list[Value], keywords: Keywords
    ) -> Value | None:
        given = [*arguments, *keywords.values()]
        # The default of `get` is only handed on.
        pinned = [
            as_static(value) if name == "get" and place else self.pin(value)
            for place, value in enumerate(given)
        ]
        if not all(pinned):
            return None

        def apply(*values: Any) -> Any:
            count = len(values) - len(keywords)
            return function(*values[:count], **dict(zip(keywords, values[count:], strict=True)))

        result = self.fold(apply, *receiver, *filter(None, pinned))
        return result if name in _SELECTORS else self.fresh(result)


def _method(name: str) -> Any:
    def call(owner: Any, *arguments: Any, **keywords: Any) -> Any:
        result = getattr(owner, name)(*arguments, **keywords)
        return tuple(result) if name in ("items", "keys", "values") else result

    return call


def _names_of(option: Any) -> list[str]:
    """Those that advice may be filed under."""
    if class_of(option) is NUMPY_TABLE:
        return ["numpy"]
    modules = (getattr(option, "__module__", None), type(getattr(option, "__self__", option)).__module__)
    return [str(getattr(option, "__name__", "")), *(str(module).partition(".")[0] for module in modules)]
