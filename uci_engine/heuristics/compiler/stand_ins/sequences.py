"""Lists, tuples and ranges."""

from collections.abc import Iterator
from typing import Any

from uci_engine.heuristics.compiler.stand_ins.primitives import (
    Buffer,
    allocate,
    is_integer,
    spend_turn,
    whole,
)

FIRST_CAPACITY = 16


class Sequence:
    """What follows from a length and an index. Static lists and all tuples have these methods too."""

    def __iter__(self: Any) -> Iterator[Any]:
        index = 0
        while index < len(self):
            yield self[index]
            index += 1

    def __reversed__(self: Any) -> Iterator[Any]:
        index = len(self)
        while index > 0:
            index -= 1
            yield self[index]

    def __contains__(self: Any, wanted: Any) -> bool:
        return any(item == wanted for item in self)

    def __eq__(self: Any, other: Any) -> bool:
        return len(self) == len(other) and all(item == other[index] for index, item in enumerate(self))

    def __lt__(self: Any, other: Any) -> Any:
        for index, item in enumerate(self):
            if index == len(other) or item != other[index]:
                return index < len(other) and item < other[index]
        return len(self) < len(other)

    def __gt__(self: Any, other: Any) -> Any:
        return other < self

    def count(self: Any, wanted: Any) -> int:
        return sum(item == wanted for item in self)

    def index(self: Any, wanted: Any) -> int:
        return next(index for index, item in enumerate(self) if item == wanted)


class ListMethods(Sequence):
    """Those that change nothing, and so serve a static list too."""

    def __add__(self: Any, other: Any) -> "List":
        if not isinstance(other, list):
            raise TypeError
        joined = List(self)
        joined.extend(other)
        return joined

    def __mul__(self: Any, times: Any) -> "List":
        return List(item for _ in range(times) for item in self)

    __rmul__ = __mul__

    def copy(self: Any) -> "List":
        return List(self)


class Stored(Sequence):
    def __init__(self, items: Any = ()) -> None:
        self._length, self._capacity, self._items = 0, FIRST_CAPACITY, allocate(Buffer, FIRST_CAPACITY)
        for item in items:
            self._add(item)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        return self._items[self._place(index)]

    def _place(self, index: Any) -> Any:
        place = whole(index)
        if place < 0:
            place += self._length
        if place < 0 or place >= self._length:
            raise IndexError
        return place

    def _add(self, item: Any) -> None:
        length = self._length
        if length == self._capacity:
            larger, index = allocate(Buffer, 4 * length), 0
            while index < length:
                larger[index] = self._items[index]
                index += 1
            self._items, self._capacity = larger, 4 * length
        self._items[length] = item
        self._length = length + 1


class Tuple(Stored):
    """One whose length is not known until the code runs."""


class List(Stored, ListMethods):
    append = Stored._add

    def __setitem__(self, index: Any, item: Any) -> None:
        self._items[self._place(index)] = item

    def __iadd__(self, items: Any) -> "List":
        self.extend(items)
        return self

    def extend(self, items: Any) -> None:
        for item in List(items):  # they may be its own
            self._add(item)

    def insert(self, index: Any, item: Any) -> None:
        later = self[index:]
        self._length -= len(later)
        self.extend([item] + later)  # noqa: RUF005

    def pop(self, index: Any = -1) -> Any:
        item = self[index]
        for place in range(self._place(index) + 1, self._length):
            self._items[place - 1] = self._items[place]
        self._length -= 1
        return item

    def remove(self, item: Any) -> None:
        self.pop(self.index(item))

    def clear(self) -> None:
        self._length = 0

    def reverse(self) -> None:
        for index in range(self._length // 2):
            self[index], self[~index] = self[~index], self[index]

    def sort(self, *, key: Any = None, reverse: bool = False) -> None:
        """By insertion, which is stable, as Python's is, and quick for the few items that a board has."""
        pairs = List((item if key is None else key(item), item) for item in self)
        for end in range(1, self._length):
            moving, place = pairs[end], end
            while place and (pairs[place - 1][0] < moving[0] if reverse else moving[0] < pairs[place - 1][0]):
                pairs[place] = pairs[place - 1]
                place -= 1
            pairs[place] = moving
        for place in range(self._length):
            self._items[place] = pairs[place][1]


class Range(Sequence):
    def __init__(self, first: Any, second: Any = None, step: Any = 1) -> None:
        if step == 0:
            raise ValueError
        self.start = 0 if second is None else whole(first)
        self.stop, self.step = whole(first if second is None else second), whole(step)

    def __iter__(self) -> Iterator[int]:
        number, stop, step = self.start, self.stop, self.step
        while number < stop if step > 0 else number > stop:
            spend_turn()
            yield number
            number += step

    def __len__(self) -> Any:
        return max(0, -((self.start - self.stop) // self.step))

    def __getitem__(self, index: Any) -> Any:
        if not -len(self) <= index < len(self):
            raise IndexError
        return self.start + self.step * (whole(index) % len(self))

    def __contains__(self, number: Any) -> bool:
        if not is_integer(number):
            return any(item == number for item in self)
        steps = (number - self.start) // self.step
        return bool(0 <= steps < len(self) and self.start + steps * self.step == number)


def slice_of(items: Any, start: Any, stop: Any, step: Any) -> Stored:
    step = 1 if step is None else step
    first, last = (0, len(items)) if step > 0 else (len(items) - 1, -1)

    def end(given: Any, default: int) -> Any:
        if given is None:
            return default
        return max(min(first, last), min(max(first, last), given + len(items) if given < 0 else given))

    chosen = (items[index] for index in range(end(start, first), end(stop, last), step))
    return (List if isinstance(items, list) else Tuple)(chosen)
