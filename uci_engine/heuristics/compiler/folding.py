"""Operations on static values, which Python does now for every option that they may have."""

import itertools
import math
from collections.abc import Callable, Iterable
from typing import Any

from uci_engine.heuristics.compiler.arena import MemoryArena
from uci_engine.heuristics.compiler.conversions import each
from uci_engine.heuristics.compiler.flow import DeadEnd
from uci_engine.heuristics.compiler.kinds import (
    BOOL,
    FLOAT,
    IMPOSSIBLE,
    INT,
    Static,
    TupleOf,
    Value,
    choice,
    constant,
    identity,
    is_number,
    items_of,
    number_kind,
    static_of,
)
from uci_engine.heuristics.compiler.refusal import NO_STATE, Refusal
from uci_engine.heuristics.compiler.snapshot import Class, Function, Instance, Partial, Slot

MOST_OPTIONS = 1 << 16
_FEW_OPTIONS = 1 << 10
_SPELT_NUMBERS = range(128)
_NOT_SPELT = ("it often makes text of a negative or large number", "use numbers or tuples rather than text")
_RAISES, _NO_KEY = object(), object()


class Folding(MemoryArena):
    def fold(self, function: Callable[..., Any], *values: Value) -> Value:
        """What a pure function makes of static values. For options that it raises on, the code defers."""
        if _count_options(values) > _FEW_OPTIONS:
            values = tuple(map(self._without_repeats, values))
        if _count_options(values) > MOST_OPTIONS:
            raise Refusal(f"it looks into a table of over {MOST_OPTIONS:,} entries", "use a smaller one")
        selectors = list(dict.fromkeys(map(_selector, values)))
        columns = [(_options(value), selectors.index(_selector(value))) for value in values]
        results = [
            _try(function, [options[places[selector]] for options, selector in columns])
            for places in itertools.product(*(range(size) for _, size in selectors))
        ]
        if all(result is _RAISES or result is IMPOSSIBLE for result in results):
            self.defer()
        parts: tuple[str, ...] = ()
        for index, size in selectors:
            if parts and index:
                scaled = self.emit.value(f"mul i64 {parts[0]}, {size}")
                index = (self.emit.value(f"add i64 {scaled}, {index[0]}"),)
            parts = index or parts
        failures = [None if result is IMPOSSIBLE else result is _RAISES for result in results]
        self.defer_if(self.emit.look_up_truth(parts, failures))
        return choice(static_of([IMPOSSIBLE if result is _RAISES else result for result in results]), parts)

    def pin(self, value: Value) -> Value | None:
        """A static value with its slots' numbers in their places. None for a weight, or if not static."""
        static = as_static(value)
        if static is None or not is_plain(static, lambda slot: not slot.is_weight):
            return None
        return static if is_plain(static) else self.fold(self._thaw, static)

    def pin_for_text(self, value: Value) -> Value | None:
        """As `pin`, but it also takes an int that is small enough for a rank, a square or a letter's code."""
        if value.kind is not INT:
            return self.pin(value)
        self.defer_if(self.emit.value(f"icmp uge i64 {value.parts[0]}, {len(_SPELT_NUMBERS)}"), _NOT_SPELT)
        return Value(Static(_SPELT_NUMBERS), value.parts)

    def as_index(self, key: Value, lengths: set[int]) -> Value:
        """A number as a static index into sequences of these lengths."""
        if key.kind is BOOL:
            return self._as_static_bool(key)
        emit, index, length = self.emit, self.narrow(key, INT).parts[0], max(lengths)
        if not length:
            self.defer()
        place = emit.value(f"add i64 {index}, {length}")
        options = range(-length, length)
        if len(lengths) == 1:
            place = emit.value(
                f"select i1 {emit.value(f'icmp slt i64 {index}, 0')}, i64 {place}, i64 {index}"
            )
            options = range(length)
        self.defer_if(emit.value(f"icmp uge i64 {place}, {len(options)}"))
        return choice(Static(options), (place,))

    def as_key(self, key: Value, keys: list[Any]) -> Value | None:
        """A key that is to be looked for among these as a static value, unless they must be tried in turn."""
        if pinned := self.pin(key):
            return pinned
        if key.kind is BOOL:
            return self._as_static_bool(key)
        if isinstance(key.kind, TupleOf):
            rows = [row for row in keys if isinstance(row, tuple) and len(row) == len(key.kind.items)]
            items = [self.as_key(item, [row[i] for row in rows]) for i, item in enumerate(items_of(key))]
            known = list(filter(None, items))
            fits = len(known) == len(items) and _count_options(known) <= MOST_OPTIONS // 8
            return self.fold(lambda *row: row, *known) if fits else None
        if not is_number(key.kind) or number_kind(key.kind) is FLOAT:
            return None
        keys = [key for key in keys if isinstance(key, int | float)]
        if not all(abs(key) < _FEW_OPTIONS for key in keys):
            return None
        span = range(int(min(keys, default=0)), int(max(keys, default=0)) + 1)
        place = self.emit.value(f"sub i64 {self.narrow(key, INT).parts[0]}, {span.start}")
        place = self.emit.call("i64", "llvm.umin.i64", ("i64", place), ("i64", str(len(span))))
        return Value(Static((*span, _NO_KEY)), (place,))

    def note_origin(self, value: Value) -> Value:
        """Remember where new lists, dicts and sets were made, and reuse those of the passes before."""

        def note(container: Any) -> Any:
            contents = tuple(container.items() if isinstance(container, dict) else container)
            known = self.knowledge.containers.setdefault((self.site, identity(contents)), container)
            self.knowledge.origins[id(known)] = self.frame.node
            return known

        return self.fold(note, value)

    def mutate(self, container: Value) -> DeadEnd:
        """A static container is being changed. If the heuristic made it, the next pass puts it in memory."""
        origins = [
            self.knowledge.origins.get(id(option))
            for option in _options(container)
            if option is not IMPOSSIBLE
        ]
        if None in origins:
            raise Refusal("it changes an object that outlasts the call", NO_STATE)
        self.knowledge.mutated.update(filter(None, origins))
        self.knowledge.learnt = self.knowledge.is_outdated = True
        return DeadEnd()

    def _as_static_bool(self, value: Value) -> Value:
        return Value(Static((False, True)), self.convert(value, INT).parts)

    def _without_repeats(self, value: Value) -> Value:
        distinct = {identity(option): option for option in _options(value)}
        return self.convert(value, Static(list(distinct.values())))

    def _thaw(self, option: Any) -> Any:
        if isinstance(option, Slot):
            self.program.pinned.add(option.index)
            return option.value
        if isinstance(option, dict):
            return {key: self._thaw(entry) for key, entry in option.items()}
        if isinstance(option, list | tuple):
            return (list if isinstance(option, list) else tuple)(map(self._thaw, option))
        return option


def as_static(value: Value) -> Value | None:
    """A tuple of constants counts too."""
    if isinstance(value.kind, TupleOf) and not value.parts:
        items = [as_static(item) for item in items_of(value)]
        return constant(tuple(_options(item)[0] for item in items if item)) if all(items) else None
    return value if isinstance(value.kind, Static) else None


def keys_of(container: Value) -> list[Any]:
    return [key for keys in each(container, list) for key in keys or ()]


def is_plain(value: Value, admits: Callable[[Slot], bool] = lambda slot: False) -> bool:
    """Whether a value is static, and the very object that Python would have."""

    def plain(options: Iterable[Any]) -> bool:
        for option in options:
            if isinstance(option, Function | Class | Instance | Partial):
                return False
            if isinstance(option, Slot) and not admits(option):
                return False
            entries = option.values() if isinstance(option, dict) else option
            if isinstance(option, list | tuple | dict) and not plain(entries):
                return False
        return True

    return isinstance(value.kind, Static) and plain(value.kind.options)


def _options(value: Value) -> Any:
    assert isinstance(value.kind, Static)
    return value.kind.options


def _selector(value: Value) -> tuple[tuple[str, ...], int]:
    """Values with one selector, such as a piece's colour and its type, choose their options together."""
    return value.parts, len(_options(value))


def _count_options(values: Iterable[Value]) -> int:
    return math.prod(size for _, size in set(map(_selector, values)))


def _try(function: Callable[..., Any], arguments: list[Any]) -> Any:
    for argument in arguments:
        if argument is IMPOSSIBLE:
            return IMPOSSIBLE
    try:
        return function(*arguments)
    except Refusal:
        raise
    except Exception:
        return _RAISES
