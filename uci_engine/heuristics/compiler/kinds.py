"""What the translator knows of a value: its kind, and the LLVM registers that will hold the rest."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import BuiltinFunctionType, MethodType, NoneType
from typing import Any, NamedTuple

import chess

from uci_engine.heuristics.compiler.refusal import Refusal
from uci_engine.heuristics.compiler.snapshot import Instance, Slot


class Impossible:
    """An option that has been ruled out, but keeps its place so that the others keep their numbers."""


class Unbound:
    """What a variable holds before it is assigned."""


IMPOSSIBLE, UNBOUND = Impossible(), Unbound()
_BY_VALUE = {NoneType, bool, int, float, str, range, chess.Piece, chess.Move, MethodType, BuiltinFunctionType}


@dataclass(frozen=True, eq=False)
class Scalar:
    types: tuple[str, ...]


BOOL = Scalar(("i1",))
INT = Scalar(("i64",))
MASK = Scalar(("i64",))  # unsigned, as bitboards are
WIDE = Scalar(("i128",))  # holds either, and a bitboard's complement or shift
FLOAT = Scalar(("double", "i1"))  # with whether Python would have it as an int
_RANGES = {INT: range(-(1 << 63), 1 << 63), MASK: range(1 << 64), WIDE: range(-(1 << 127), 1 << 127)}


class Static:
    """One of some Python objects that exist as we translate. With several, a register says which.

    Pieces, strings and tables are all of this kind, so Python itself works out what can be done with them.
    """

    def __init__(self, options: Sequence[Any]) -> None:
        self.options = options
        self.types = () if len(options) == 1 else ("i64",)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Static) and self.identities == other.identities)

    @cached_property
    def identities(self) -> list[Hashable]:
        return [identity(option) for option in self.options]

    @cached_property
    def possible(self) -> list[Any]:
        return [option for option in self.options if option is not IMPOSSIBLE]

    @cached_property
    def classes(self) -> set[Any]:
        return {class_of(option) for option in self.possible}

    def only(self, wanted: Iterable[bool]) -> "Static":
        pairs = zip(self.options, wanted, strict=True)
        return static_of([option if keep else IMPOSSIBLE for option, keep in pairs])


@dataclass(frozen=True)
class TupleOf:
    items: tuple["Kind", ...]

    @property
    def types(self) -> tuple[str, ...]:
        return tuple(part for item in self.items for part in item.types)


@dataclass(frozen=True)
class Either:
    """Kinds with nothing in common, such as None and a number. The first register says which it is."""

    items: tuple["Kind", ...]

    @property
    def types(self) -> tuple[str, ...]:
        return ("i64", *(part for item in self.items for part in item.types))


class Learning:
    """Whether this pass has learnt something, and so must be repeated."""

    learnt = False


class ObjectKind:
    """An object in memory. Its fields' kinds are learnt from what is stored, unless they are declared."""

    types = ("ptr",)

    def __init__(self, cls: Any, progress: Learning | None) -> None:
        self.cls, self._progress = cls, progress
        self._fields: dict[str, Kind] = {}
        self._merged_into: ObjectKind | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ObjectKind) and self._root is other._root

    @property
    def is_declared(self) -> bool:
        return self._progress is None

    @property
    def fields(self) -> dict[str, "Kind"]:
        return self._root._fields

    @property
    def _root(self) -> "ObjectKind":
        return self._merged_into._root if self._merged_into else self

    def admit(self, name: str, kind: "Kind") -> None:
        """Widen a field until it can hold this kind too."""
        known = self.fields.get(name)
        widened = lasting(kind) if known is None else join(known, lasting(kind))
        if self._progress and widened != known:
            self.fields[name], self._progress.learnt = widened, True

    def merge(self, other: "ObjectKind") -> None:
        """One variable holds both, so they must be laid out alike."""
        fields, other._root._merged_into = other.fields, self._root
        for name, kind in fields.items():
            self.admit(name, kind)
        if self._progress:
            self._progress.learnt = True


@dataclass(frozen=True, eq=False)
class Transient:
    """A generator, a local function or a bound method. It cannot be stored, or survive a join."""

    types = ()


LOST = Transient()
Kind = Scalar | Static | TupleOf | Either | ObjectKind | Transient


class Value(NamedTuple):
    kind: Kind
    parts: tuple[str, ...] = ()


def constant(option: object) -> Value:
    return Value(Static((option,)))


def static_of(options: Sequence[Any]) -> Static:
    possible = (option for option in options if option is not IMPOSSIBLE)
    first = next(possible, IMPOSSIBLE)
    is_constant = all(option is first or identity(option) == identity(first) for option in possible)
    return Static((first,) if is_constant else options)


def choice(kind: Static, parts: tuple[str, ...]) -> Value:
    return Value(kind, parts if kind.types else ())


def tuple_of(items: Sequence[Value]) -> Value:
    parts = tuple(part for item in items for part in item.parts)
    return Value(TupleOf(tuple(item.kind for item in items)), parts)


def items_of(value: Value) -> list[Value]:
    """The items of a tuple, or the alternatives of an `Either`."""
    assert isinstance(value.kind, TupleOf | Either)
    items, start = [], int(isinstance(value.kind, Either))
    for kind in value.kind.items:
        end = start + len(kind.types)
        items.append(Value(kind, value.parts[start:end]))
        start = end
    return items


def identity(option: Any) -> Any:
    if type(option) in _BY_VALUE:
        return type(option), option
    return (type(option), *map(identity, option)) if isinstance(option, tuple) else id(option)


def class_of(option: object) -> Any:
    """All numbers count as `float`."""
    if isinstance(option, Instance):
        return option.of or option
    return float if type(option) in (int, Slot) else type(option)


def is_number(kind: Kind) -> bool:
    return isinstance(kind, Scalar) or (isinstance(kind, Static) and kind.classes <= {bool, float})


def is_bool(kind: Kind) -> bool:
    return kind is BOOL or (isinstance(kind, Static) and kind.classes == {bool})


def number_kind(*kinds: Kind) -> Scalar:
    """The narrowest kind that holds all these numbers."""
    scalars = {kind for kind in kinds if isinstance(kind, Scalar)} - {BOOL}
    options = [option for kind in kinds if isinstance(kind, Static) for option in kind.possible]
    numbers = [option.value if isinstance(option, Slot) else option for option in options]
    # A weight that is whole today may be tried with a fraction tomorrow.
    has_weight = any(isinstance(option, Slot) and option.is_weight for option in options)
    if FLOAT in scalars or has_weight or any(isinstance(number, float) for number in numbers):
        return FLOAT
    ends = (min(numbers), max(numbers)) if numbers else ()
    for kind, span in _RANGES.items():
        if (scalars <= {kind} or kind is WIDE) and all(end in span for end in ends):
            return kind
    raise Refusal("it has a whole number of over 127 bits", "keep bitboards within chess.BB_ALL")


def lasting(kind: Kind) -> Kind:
    if isinstance(kind, TupleOf):
        return TupleOf(tuple(map(lasting, kind.items)))
    return LOST if isinstance(kind, Transient) else kind


def family(kind: Kind) -> Any:
    """Kinds of one family join without an `Either`."""
    if is_number(kind):
        return bool if is_bool(kind) else float
    if isinstance(kind, TupleOf):
        return len(kind.items)
    return (ObjectKind, kind.cls) if isinstance(kind, ObjectKind) else type(lasting(kind))


def option_family(option: object) -> Hashable:
    cls = class_of(option)
    return cls if cls is bool or cls is float else Static


def join(first: Kind, second: Kind) -> Kind:
    """A kind that holds both. It is `first` if that does."""
    if first == second:
        return first
    joined: dict[Hashable, Kind] = {}
    for kind in (*_families(first), *_families(second)):
        known = joined.get(family(kind))
        joined[family(kind)] = lasting(kind) if known is None else _join_relatives(known, kind)
    return Either(tuple(joined.values())) if len(joined) > 1 else joined.popitem()[1]


def _families(kind: Kind) -> Sequence[Kind]:
    if isinstance(kind, Static) and len(kind.classes) > 1:
        families = [option_family(option) for option in kind.options]
        present = dict.fromkeys(map(option_family, kind.possible))
        return [kind.only(each is wanted for each in families) for wanted in present]
    return kind.items if isinstance(kind, Either) else (kind,)


def _join_relatives(first: Kind, second: Kind) -> Kind:
    if first == second:
        return first
    if is_number(first):
        return BOOL if is_bool(first) else number_kind(first, second)
    if isinstance(first, Static) and isinstance(second, Static):
        known = set(first.identities)
        new = {identity(option): option for option in second.possible if identity(option) not in known}
        return Static((*first.options, *new.values())) if new else first
    if isinstance(first, TupleOf) and isinstance(second, TupleOf):
        return TupleOf(tuple(map(join, first.items, second.items)))
    if isinstance(first, ObjectKind) and isinstance(second, ObjectKind):
        first.merge(second)
        return first
    return LOST
