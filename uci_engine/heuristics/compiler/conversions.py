"""Turning a value into a wider kind, which cannot fail."""

from collections.abc import Callable, Hashable
from typing import Any

from uci_engine.heuristics.compiler.context import NOT_WHOLE, NUMBER, Context
from uci_engine.heuristics.compiler.emitter import Emitter, double, zero
from uci_engine.heuristics.compiler.heuristic_program import HeuristicProgram
from uci_engine.heuristics.compiler.kinds import (
    BOOL,
    FLOAT,
    IMPOSSIBLE,
    INT,
    MASK,
    WIDE,
    Either,
    Kind,
    Scalar,
    Static,
    TupleOf,
    Value,
    choice,
    family,
    identity,
    items_of,
    number_kind,
    option_family,
    tuple_of,
)
from uci_engine.heuristics.compiler.snapshot import LARGEST_SLOT, Slot


class Conversions:
    """The first of the translator's layers. Each of the others adds one job to the one before."""

    program: HeuristicProgram
    emit: Emitter

    def convert(self, value: Value, kind: Kind) -> Value:
        """`kind` must come from joining the value's own with others."""
        if value.kind == kind:
            return Value(kind, value.parts)
        if isinstance(kind, Either):
            return self._into_either(value, kind)
        if isinstance(kind, Scalar):
            convert = self._from_static if isinstance(value.kind, Static) else self._widen
            return Value(kind, convert(value, kind))
        if isinstance(kind, Static) and kind.types:
            places = {known: place for place, known in enumerate(kind.identities)}
            return Value(kind, (self.emit.look_up(value.parts, each(value, lambda o: places[identity(o)])),))
        if isinstance(kind, TupleOf):
            return tuple_of(list(map(self.convert, items_of(value), kind.items)))
        return Value(kind)

    def alternatives(self, value: Value, group_of: Callable[[Any], Hashable]) -> tuple[str, list[Value]]:
        """The values that this one may be, and a register with the place of the one that it is."""
        if isinstance(value.kind, Either):
            return value.parts[0], items_of(value)
        if not isinstance(value.kind, Static):
            return "0", [value]
        groups: dict[Hashable, int] = {}
        places = each(value, lambda option: groups.setdefault(group_of(option), len(groups)))
        kinds = [value.kind.only(place == wanted for place in places) for wanted in groups.values()]
        return self.emit.look_up(value.parts, places), [choice(kind, value.parts) for kind in kinds]

    def context_field(self, name: str) -> str:
        return self.emit.address("%context", getattr(Context, name).offset)

    def _into_either(self, value: Value, kind: Either) -> Value:
        tag, alternatives = self.alternatives(value, option_family)
        families = [family(item) for item in kind.items]
        places = [families.index(family(alternative.kind)) for alternative in alternatives]
        parts = [tuple(map(zero, item.types)) for item in kind.items]
        for place, alternative in zip(places, alternatives, strict=True):
            parts[place] = self.convert(alternative, kind.items[place]).parts
        return Value(kind, (self.emit.look_up((tag,), places), *(part for item in parts for part in item)))

    def _widen(self, value: Value, kind: Scalar) -> tuple[str, ...]:
        source, signed = f"{value.kind.types[0]} {value.parts[0]}", value.kind in (INT, WIDE)
        if kind is not FLOAT:
            return (self.emit.value(f"{'sext' if signed else 'zext'} {source} to {kind.types[0]}"),)
        if value.kind is not WIDE:
            return self.emit.value(f"{'sitofp' if signed else 'uitofp'} {source} to double"), "1"
        # In halves, as a 128-bit conversion would call a library that not every system has.
        value_of = self.emit.value
        low = value_of(f"trunc {source} to i64")
        rest = value_of(f"sub {source}, {value_of(f'sext i64 {low} to i128')}")
        high = value_of(f"trunc i128 {value_of(f'ashr i128 {rest}, 64')} to i64")
        scaled = value_of(f"fmul double {value_of(f'sitofp i64 {high} to double')}, {double(2.0**64)}")
        return value_of(f"fadd double {scaled}, {value_of(f'sitofp i64 {low} to double')}"), "1"

    def _from_static(self, value: Value, kind: Scalar) -> tuple[str, ...]:
        assert isinstance(value.kind, Static)
        if kind is BOOL:
            return (self.emit.look_up_truth(value.parts, each(value, bool)),)
        slots = [option for option in value.kind.possible if isinstance(option, Slot)]
        others = [option for option in value.kind.possible if not isinstance(option, Slot)]
        if slots and (kind is FLOAT or (kind is not MASK and all(abs(o) < LARGEST_SLOT for o in others))):
            return self._load_slot(value, kind, slots)
        self.program.pinned.update(slot.index for slot in slots)
        numbers = each(value, lambda option: option.value if isinstance(option, Slot) else option)
        if kind is FLOAT:
            is_whole = self.emit.look_up_truth(value.parts, each(value, lambda o: isinstance(o, int)))
            return self._constant(value, "double", [double(number or 0) for number in numbers]), is_whole
        if kind is WIDE and value.parts and (narrow := number_kind(value.kind)) is not WIDE:
            return self._widen(self.convert(value, narrow), WIDE)
        if kind is WIDE:
            return (self._constant(value, "i128", [str(int(number or 0)) for number in numbers]),)
        return (self.emit.look_up(value.parts, numbers),)

    def _constant(self, value: Value, llvm_type: str, entries: list[str]) -> str:
        return self.emit.table(value.parts[0], llvm_type, entries) if value.parts else entries[0]

    def _load_slot(self, value: Value, kind: Scalar, slots: list[Slot]) -> tuple[str, ...]:
        emit = self.emit
        index = emit.look_up(value.parts, each(value, self.program.slot_index))
        numbers = emit.value(f"load ptr, ptr {self.context_field('numbers')}, !invariant.load !1")
        slot = emit.address(numbers, emit.value(f"mul i64 {index}, {NUMBER.size}"))
        whole = emit.value(f"load i64, ptr {slot}, !invariant.load !1")
        if kind is FLOAT:
            real = emit.value(f"load double, ptr {emit.address(slot, 8)}, !invariant.load !1")
            return real, emit.value(f"icmp ne i64 {whole}, {NOT_WHOLE}")
        self.program.whole.update(slot.index for slot in slots)
        return self.convert(Value(INT, (whole,)), kind).parts


def each(value: Value, function: Callable[[Any], Any]) -> list[Any]:
    """What a function makes of each of a static value's options; None for those that are ruled out."""
    assert isinstance(value.kind, Static)
    return [None if option is IMPOSSIBLE else function(option) for option in value.kind.options]
