"""Objects made during a call. They lie one after another in the thread's arena."""

import typing
from types import UnionType
from typing import Any

from uci_engine.heuristics.compiler.arithmetic import Arithmetic
from uci_engine.heuristics.compiler.context import ARENA_BYTES
from uci_engine.heuristics.compiler.emitter import size_of
from uci_engine.heuristics.compiler.flow import NONE, is_mixed
from uci_engine.heuristics.compiler.kinds import (
    BOOL,
    FLOAT,
    INT,
    MASK,
    Either,
    Kind,
    ObjectKind,
    Value,
    family,
    is_number,
)
from uci_engine.heuristics.compiler.refusal import Refusal
from uci_engine.heuristics.compiler.stand_ins.primitives import Buffer, Mask, Words

_FULL = ("it often builds more than a megabyte of objects", "build fewer lists, boards and square sets")
_SCALARS: dict[Any, Kind] = {bool: BOOL, int: INT, Mask: MASK, float: FLOAT, type(None): NONE.kind}
_ITEM = "item"  # a buffer's only field


class MemoryArena(Arithmetic):
    def kind_for(self, annotation: Any) -> Kind:
        """What an annotation in a stand-in declares."""
        if annotation in _SCALARS:
            return _SCALARS[annotation]
        if isinstance(annotation, UnionType):
            return Either(tuple(map(self.kind_for, typing.get_args(annotation))))
        if annotation not in self.program.declared:
            kind = self.program.declared[annotation] = ObjectKind(annotation, None)
            hints = typing.get_type_hints(annotation, include_extras=True)
            kind.fields.update({name: self.kind_for(hint) for name, hint in hints.items()})
        return self.program.declared[annotation]

    def fit(self, value: Value, kind: Kind) -> Value:
        """Make a value of a declared kind."""
        if value.kind == kind:
            return value
        if is_mixed(value):
            return self.cases(value, lambda case: self.fit(case, kind))
        if (kind is INT or kind is MASK) and is_number(value.kind):
            return self.narrow(value, kind)
        for item in kind.items if isinstance(kind, Either) else ():
            if family(item) == family(value.kind):
                return self.convert(self.fit(value, item), kind)
        if is_number(kind) and family(value.kind) == family(kind):
            return self.convert(value, kind)
        if value == NONE:
            self.defer()
        raise Refusal

    def new_object(self, cls: Any, count: Value | None = None) -> Value:
        """An object with its fields not yet set, or with a count a buffer of that many items."""
        if getattr(cls, "has_declared_fields", False):
            kind = self.kind_for(cls)
        else:
            kind = self.knowledge.objects.setdefault((self.site, cls), ObjectKind(cls, self.knowledge))
        assert isinstance(kind, ObjectKind)
        emit, size = self.emit, str(sum(size_of(field.types) for field in kind.fields.values()))
        if count:
            items = self.narrow(count, INT).parts[0]
            self.defer_if(emit.value(f"icmp ugt i64 {items}, {ARENA_BYTES}"), _FULL)
            size = emit.value(f"mul i64 {items}, {size}")
        used_at = self.context_field("arena_used")
        start = emit.value(f"load i64, ptr {used_at}")
        end = emit.value(f"add i64 {start}, {size}")
        self.defer_if(emit.value(f"icmp ugt i64 {end}, {ARENA_BYTES}"), _FULL)
        emit.do(f"store i64 {end}, ptr {used_at}")
        arena = emit.value(f"load ptr, ptr {self.context_field('arena')}, !invariant.load !1")
        return Value(kind, (emit.address(arena, start),))

    def load_field(self, owner: Value, name: str) -> Value:
        kind = _reference(owner).fields[name]
        return self.load(self._field_address(owner, name), kind)

    def store_field(self, owner: Value, name: str, value: Value) -> None:
        value = self._admit(_reference(owner), name, value)
        self.store(self._field_address(owner, name), value)

    def load_item(self, buffer: Value, index: Value) -> Value:
        """The stand-ins check the index."""
        if _ITEM not in _reference(buffer).fields:
            self.defer()  # nothing is ever stored in it, so far as this pass knows
        return self.load(self._item_address(buffer, index), _reference(buffer).fields[_ITEM])

    def store_item(self, buffer: Value, index: Value, value: Value) -> None:
        value = self._admit(_reference(buffer), _ITEM, value)
        self.store(self._item_address(buffer, index), value)

    def load(self, address: str, kind: Kind) -> Value:
        places = self._places(address, kind)
        return Value(kind, tuple(self.emit.value(f"load {each}, ptr {at}, align 8") for each, at in places))

    def store(self, address: str, value: Value) -> None:
        for (llvm_type, place), part in zip(self._places(address, value.kind), value.parts, strict=True):
            self.emit.do(f"store {llvm_type} {part}, ptr {place}, align 8")

    def _places(self, address: str, kind: Kind) -> list[tuple[str, str]]:
        types = kind.types
        return [(each, self.emit.address(address, size_of(types[:i]))) for i, each in enumerate(types)]

    def _admit(self, owner: ObjectKind, name: str, value: Value) -> Value:
        if not owner.is_declared:
            owner.admit(name, value.kind)
            return self.convert(value, owner.fields[name])
        if name not in owner.fields:
            raise Refusal
        return self.fit(value, owner.fields[name])

    def _field_address(self, owner: Value, name: str) -> str:
        fields = _reference(owner).fields
        earlier = list(fields.values())[: list(fields).index(name)]
        return self.emit.address(owner.parts[0], sum(size_of(kind.types) for kind in earlier))

    def _item_address(self, buffer: Value, index: Value) -> str:
        size = size_of(_reference(buffer).fields[_ITEM].types)
        offset = self.emit.value(f"mul i64 {self.narrow(index, INT).parts[0]}, {size}")
        return self.emit.address(buffer.parts[0], offset)


def is_buffer(value: Value) -> bool:
    return isinstance(value.kind, ObjectKind) and value.kind.cls in (Buffer, Words)


def _reference(value: Value) -> ObjectKind:
    assert isinstance(value.kind, ObjectKind)
    return value.kind
