"""Python's operators, truth, subscripts and iteration, on values of any kind."""

import functools
import operator
from collections.abc import Callable
from typing import Any

import chess

from uci_engine.heuristics.compiler.arena import is_buffer
from uci_engine.heuristics.compiler.calls import Generator
from uci_engine.heuristics.compiler.flow import FALSE, NONE, TRUE, is_mixed
from uci_engine.heuristics.compiler.folding import as_static, is_plain, keys_of
from uci_engine.heuristics.compiler.frames import Consumer
from uci_engine.heuristics.compiler.kinds import (
    BOOL,
    FLOAT,
    ObjectKind,
    Static,
    TupleOf,
    Value,
    constant,
    is_number,
    items_of,
    number_kind,
    tuple_of,
)
from uci_engine.heuristics.compiler.members import CONTAINERS, has_member, python_class
from uci_engine.heuristics.compiler.objects import Objects
from uci_engine.heuristics.compiler.primitive_code import only
from uci_engine.heuristics.compiler.snapshot import Class, Function
from uci_engine.heuristics.compiler.stand_ins import iteration, sequences

_SEQUENCES = (list, tuple, str, range)
_FOLDED_CLASSES = (*CONTAINERS, bool, float, chess.Piece, chess.Move)


class Operators(Objects):
    """Each method first splits a mixed operand into its cases."""

    def truth(self, value: Value) -> Value:
        """A bool."""
        if is_mixed(value):
            return self.cases(value, self.truth)
        if is_number(value.kind):
            return value if python_class(value) is bool else self.binary("ne", value, constant(0))
        if has_member(value, "__bool__"):
            return self.call_method(value, "__bool__", [])
        if has_member(value, "__len__") or python_class(value) in CONTAINERS:
            return self.truth(self.length(value))
        if not (
            isinstance(value.kind, ObjectKind) or python_class(value) in (Function, Class) or is_plain(value)
        ):
            raise self.no_way(value)
        return self.fold(bool, value) if isinstance(value.kind, Static) else TRUE

    def negate(self, value: Value) -> Value:
        return self.binary("xor", self.truth(value), TRUE)

    def binary(self, name: str, left: Value, right: Value) -> Value:
        """An operator or a comparison, by the name of its method."""
        if is_mixed(left) or is_mixed(right):
            return self._split(functools.partial(self.binary, name), left, right)
        function = getattr(operator, f"__{name}__")
        if is_number(left.kind) and is_number(right.kind):
            if not (left.parts or right.parts) and is_plain(left) and is_plain(right):
                return self.fold(function, left, right)
            return self.calculate(name, left, right) or self.call_method(left, f"__{name}__", [right])
        if name == "ne":
            return self.negate(self.binary("eq", left, right))
        if name == "eq":
            return self._equal(left, right)
        if name == "add" and isinstance(left.kind, TupleOf) and isinstance(right.kind, TupleOf):
            return tuple_of(items_of(left) + items_of(right))
        if result := self._fold_operator(name, function, left, right):
            return self.fresh(result)
        if has_member(left, f"__{name}__") and not is_number(left.kind):
            return self.call_method(left, f"__{name}__", [right])
        if has_member(right, f"__r{name}__") and not is_number(right.kind):
            return self.call_method(right, f"__r{name}__", [left])
        classes = {python_class(left), python_class(right)}
        if classes & {bool, float} and classes & set(CONTAINERS) and name not in ("mul", "mod"):
            self.defer()
        raise self.no_way(left, right)

    def in_place(self, name: str, left: Value, right: Value) -> Value:
        if is_mixed(left):
            return self.cases(left, lambda case: self.in_place(name, case, right))
        if has_member(left, f"__i{name}__"):
            return self.call_method(left, f"__i{name}__", [right])
        if python_class(left) in (list, set, dict):
            raise self.mutate(left) if isinstance(left.kind, Static) else self.no_way(left)
        return self.binary(name, left, right)

    def unary(self, name: str, value: Value) -> Value:
        if is_number(value.kind) and not value.parts and is_plain(value):
            return self.fold(getattr(operator, name), value)
        return self.call_method(value, f"__{name}__", [])

    def identical(self, left: Value, right: Value) -> Value:
        if is_mixed(left) or is_mixed(right):
            return self._split(self.identical, left, right)
        if python_class(left) is not python_class(right):
            return FALSE
        if is_number(left.kind) and number_kind(left.kind, right.kind) is not FLOAT:
            return self.binary("eq", left, right)
        if isinstance(left.kind, ObjectKind) and isinstance(right.kind, ObjectKind):
            return Value(BOOL, (self.emit.value(f"icmp eq ptr {left.parts[0]}, {right.parts[0]}"),))
        if isinstance(left.kind, Static) and isinstance(right.kind, Static) and not is_number(left.kind):
            return self.fold(operator.is_, left, right)
        raise self.no_way()

    def contains(self, container: Value, item: Value) -> Value:
        if is_mixed(container) or is_mixed(item):
            return self._split(self.contains, container, item)
        static, cls = as_static(container), python_class(container)
        if static and cls in CONTAINERS:
            keys = static if cls is dict else self.pin(static)
            if (
                keys
                and (key := self.as_key(item, keys_of(keys)))
                and (cls is not str or python_class(item) is str)
            ):
                return self.fold(operator.contains, keys, key)
        if has_member(container, "__contains__") and cls is not str:
            return self.truth(self.call_method(container, "__contains__", [item]))
        return self.call(constant(iteration.contains), [container, item])

    def subscript(self, container: Value, key: Value) -> Value:
        if is_mixed(container) or is_mixed(key):
            return self._split(self.subscript, container, key)
        if is_buffer(container):
            return self.load_item(container, key)
        static, cls = as_static(container), python_class(container)
        if static and cls is dict and (known := self.as_key(key, keys_of(static))):
            return self.fold(operator.getitem, static, known)
        if cls not in _SEQUENCES or isinstance(container.kind, ObjectKind):
            return self.call_method(container, "__getitem__", [key])
        if not is_number(key.kind):
            raise self.no_way(key)
        if static:
            assert isinstance(static.kind, Static)
            index = self.pin(key) or self.as_index(key, set(map(len, static.kind.possible)))
            return self.fold(operator.getitem, static, index)
        items = items_of(container)
        place = self.fold(range(len(items)).__getitem__, self.pin(key) or self.as_index(key, {len(items)}))
        if not place.parts:
            return items[only(place)]  # type: ignore[no-any-return]
        number = self.convert(place, number_kind(place.kind)).parts[0]
        return self.switch(number, [functools.partial(items.__getitem__, i) for i in range(len(items))])

    def slice(self, container: Value, bounds: list[Value]) -> Value:
        if is_mixed(container):
            return self.cases(container, lambda case: self.slice(case, bounds))
        pinned = [known for bound in bounds if (known := self.pin(bound))]
        if python_class(container) not in _SEQUENCES:
            raise self.no_way(container)
        if len(pinned) == len(bounds) and (static := as_static(container)):
            return self.fresh(self.fold(lambda items, *ends: items[slice(*ends)], static, *pinned))
        if python_class(container) is str:
            raise self.no_way()
        return self.call(constant(sequences.slice_of), [container, *bounds])

    def set_item(self, container: Value, key: Value, value: Value) -> None:
        if is_mixed(container):
            self.cases(container, lambda case: self.set_item(case, key, value))
        elif is_buffer(container):
            self.store_item(container, key, value)
        else:
            self.call_method(container, "__setitem__", [key, value])

    def iterate(self, iterable: Value, consumer: Consumer) -> None:
        static = as_static(iterable)
        if is_mixed(iterable):
            self.cases(iterable, lambda case: self.iterate(case, consumer))
        elif isinstance(iterable.kind, Generator):
            self.consume(iterable.kind, consumer)
        elif isinstance(iterable.kind, TupleOf) and (not static or len(iterable.kind.items) < 2):
            for item in items_of(iterable):
                consumer(item)
        else:
            if static and python_class(static) in (dict, set):
                static = self.fold(tuple, static)
            self.iterate(self.call_method(static or iterable, "__iter__", []), consumer)

    def unpack(self, value: Value, count: int) -> list[Value]:
        if is_mixed(value):
            return items_of(self.cases(value, lambda case: tuple_of(self.unpack(case, count))))
        if isinstance(value.kind, TupleOf):
            return items_of(value) if len(value.kind.items) == count else self.defer()
        items = self.call(constant(iteration.indexable), [value])
        self.branch(self.binary("eq", self.length(items), constant(count)), lambda: NONE, self.defer)
        return [self.subscript(items, constant(place)) for place in range(count)]

    def _split(self, action: Callable[[Value, Value], Value], left: Value, right: Value) -> Value:
        if is_mixed(left):
            return self.cases(left, lambda case: action(case, right))
        return self.cases(right, lambda case: action(left, case))

    def _equal(self, left: Value, right: Value) -> Value:
        classes = (python_class(left), python_class(right))
        for cls, one, other in ((classes[0], left, right), (classes[1], right, left)):
            has_own = cls is chess.SquareSet or (isinstance(cls, Class) and has_member(one, "__eq__"))
            if has_own and other != NONE:
                return self.call_method(one, "__eq__", [other])
        if (first := self.pin(left)) and (second := self.pin(right)):
            return self.fold(_are_equal, first, second)
        if not all(cls in _FOLDED_CLASSES or isinstance(cls, Class) for cls in classes) and NONE not in (
            left,
            right,
        ):
            raise self.no_way(left, right)
        if classes[0] is not classes[1]:
            return FALSE
        if isinstance(left.kind, TupleOf) and isinstance(right.kind, TupleOf):
            return self._all_equal(items_of(left), items_of(right))
        if isinstance(classes[0], Class):
            return self.identical(left, right)
        return self.call_method(left, "__eq__", [right])

    def _all_equal(self, left: list[Value], right: list[Value]) -> Value:
        equal = TRUE if len(left) == len(right) else FALSE
        for one, other in zip(left, right, strict=False):
            equal = self.binary("and", equal, self.binary("eq", one, other))
        return equal

    def _fold_operator(self, name: str, function: Any, left: Value, right: Value) -> Value | None:
        if not all(python_class(value) in _FOLDED_CLASSES for value in (left, right)):
            return None
        # Joining and repeating lists only moves their slots about.
        first, second = (
            as_static(value)
            if name in ("add", "mul") and python_class(value) in (list, tuple)
            else self.pin(value)
            for value in (left, right)
        )
        return self.fold(function, first, second) if first and second else None


def _are_equal(left: object, right: object) -> bool:
    return bool(left == right)
