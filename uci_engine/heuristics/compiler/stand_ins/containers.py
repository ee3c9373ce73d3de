"""Dicts and sets. They are searched from end to end, which is quick for as few entries as a board has."""

from collections.abc import Iterator
from typing import Any

from uci_engine.heuristics.compiler.stand_ins.primitives import bit, is_integer, whole
from uci_engine.heuristics.compiler.stand_ins.sequences import List


class Mapping:
    """For static dicts too, with a key that is not static."""

    def __contains__(self: Any, wanted: Any) -> bool:
        return any(key == wanted for key in self)

    def __getitem__(self: Any, wanted: Any) -> Any:
        return next(value for key, value in self.items() if key == wanted)

    def get(self: Any, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401


class Dict(Mapping):
    def __init__(self, pairs: Any = (), **named: Any) -> None:
        self._keys, self._values = List(), List()
        self.update(pairs)
        self.update(named)

    def __len__(self) -> int:
        return len(self._keys)

    def __iter__(self) -> Iterator[Any]:
        length = len(self._keys)
        for key in self._keys:
            yield key
            if len(self._keys) != length:
                raise RuntimeError

    def __getitem__(self, key: Any) -> Any:
        place = self._find(key)
        return self._values[place] if place >= 0 else self.__missing__(key)

    def __missing__(self, key: Any) -> Any:
        raise KeyError

    def __setitem__(self, key: Any, value: Any) -> None:
        if (place := self._find(key)) >= 0:
            self._values[place] = value
        else:
            self._keys.append(key)
            self._values.append(value)

    def keys(self) -> "Dict":
        return self

    def values(self) -> List:
        return self._values

    def items(self) -> "Items":
        return Items(self)

    def copy(self) -> "Dict":
        return Dict(self)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    def update(self, pairs: Any) -> None:
        for key, value in pairs.items() if isinstance(pairs, dict) else pairs:
            self[key] = value

    def _find(self, wanted: Any) -> int:
        return next((place for place, key in enumerate(self._keys) if key == wanted), -1)


class Items:
    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __iter__(self) -> Iterator[Any]:
        for place, key in enumerate(self._mapping):
            yield key, self._mapping._values[place]


class DefaultDict(Dict):
    def __init__(self, factory: Any) -> None:
        self._keys, self._values, self._factory = List(), List(), factory

    def __missing__(self, key: Any) -> Any:
        self[key] = value = self._factory()
        return value


class Counter(Dict):
    def __init__(self, items: Any = ()) -> None:
        self._keys, self._values = List(), List()
        self.update(items)

    def __missing__(self, key: Any) -> int:
        return 0

    def update(self, items: Any) -> None:
        for item in items:
            self[item] += items[item] if isinstance(items, dict) else 1


class SetMethods:
    """Those that change nothing, and so serve a static set too."""

    def __contains__(self: Any, wanted: Any) -> bool:
        return any(item == wanted for item in self)

    def intersection(self: Any, other: Any) -> "Set":
        return Set(item for item in other if item in self)

    def difference(self: Any, other: Any) -> "Set":
        others = Set(other)
        return Set(item for item in self if item not in others)

    def union(self: Any, other: Any) -> "Set":
        both = Set(self)
        both.update(other)
        return both

    def issubset(self: Any, other: Any) -> bool:
        return not self.difference(other)

    def isdisjoint(self: Any, other: Any) -> bool:
        return not any(item in self for item in other)

    def copy(self: Any) -> "Set":
        return Set(self)

    def __and__(self: Any, other: Any) -> Any:
        return self.intersection(_set_only(other))

    def __or__(self: Any, other: Any) -> Any:
        return self.union(_set_only(other))

    def __sub__(self: Any, other: Any) -> Any:
        return self.difference(_set_only(other))

    def __eq__(self: Any, other: Any) -> bool:
        return len(self) == len(other) and bool(self.issubset(other))


class Set(SetMethods):
    """Unlike Python's, it keeps the order of insertion. Verification finds code that depends on that."""

    def __init__(self, items: Any = ()) -> None:
        self._items, self._squares = List(), 0
        self.update(items)

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __contains__(self, item: Any) -> bool:
        return bool(self._squares & bit(whole(item))) if _is_square(item) else item in self._items

    def __ior__(self, other: Any) -> "Set":
        self.update(_set_only(other))
        return self

    def __iand__(self, other: Any) -> "Set":
        return self._become(self & other)

    def __isub__(self, other: Any) -> "Set":
        return self._become(self - other)

    def add(self, item: Any) -> None:
        if item not in self:
            self._items.append(item)
            if _is_square(item):
                self._squares |= bit(whole(item))

    def update(self, items: Any) -> None:
        for item in items:
            self.add(item)

    def discard(self, item: Any) -> None:
        self._become(self.difference((item,)))

    def _become(self, other: "Set") -> "Set":
        self._items, self._squares = other._items, other._squares
        return self


def _is_square(item: Any) -> Any:
    if isinstance(item, float) and item == int(item):
        raise TypeError  # it equals an int, which is kept apart; Python sorts that out
    return is_integer(item) and 0 <= item < 64


def _set_only(other: Any) -> Any:
    if not isinstance(other, set):
        raise TypeError
    return other
