"""The builtins that take an iterable."""

import sys
from collections.abc import Iterator
from typing import Any

from uci_engine.heuristics.compiler.stand_ins.primitives import give_up
from uci_engine.heuristics.compiler.stand_ins.sequences import List

_MISSING: Any = Ellipsis
_COMPENSATES = sys.version_info >= (3, 12)  # from then on, `sum` makes up for the rounding of floats


def total(items: Any, start: Any = 0) -> Any:
    result, lost = start, 0
    for item in items:
        before, result = result, result + item
        if _COMPENSATES and isinstance(before, float) and isinstance(item, float):
            lost += (before - result) + item if abs(before) >= abs(item) else (item - result) + before
    return result + lost if lost and lost - lost == 0 else result


def least(*values: Any, key: Any = None, default: Any = _MISSING) -> Any:
    return _extreme(values, key, default, greatest=False)


def greatest(*values: Any, key: Any = None, default: Any = _MISSING) -> Any:
    return _extreme(values, key, default, greatest=True)


def _extreme(values: Any, key: Any, default: Any, greatest: bool) -> Any:
    if key is None and len(values) == 2:  # the usual case, in few steps
        return values[1] if (values[1] > values[0] if greatest else values[1] < values[0]) else values[0]
    best: Any = None  # or a key and its item
    for item in values[0] if len(values) == 1 else values:
        item_key = item if key is None else key(item)
        if best is None or (item_key > best[0] if greatest else item_key < best[0]):
            best = item_key, item
    return _unless_missing(default) if best is None else best[1]


def any_true(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def all_true(items: Any) -> bool:
    return not any(not item for item in items)


def first(items: Any, default: Any = _MISSING) -> Any:
    for item in items:
        return item
    return _unless_missing(default)


def _unless_missing(value: Any) -> Any:
    if value is _MISSING:
        raise ValueError
    return value


def each(items: Any) -> Iterator[Any]:
    yield from items


def numbered(items: Any, start: int = 0) -> Iterator[Any]:
    number = start
    for item in items:
        yield number, item
        number += 1


def zipped(left: Any, right: Any, third: Any = _MISSING, *, strict: bool = False) -> Iterator[Any]:
    left, right = indexable(left), indexable(right)
    third = third if third is _MISSING else indexable(third)
    lengths = (len(left), len(right), len(left if third is _MISSING else third))
    if strict and min(lengths) != max(lengths):
        raise ValueError
    for i in range(min(lengths)):
        yield (left[i], right[i]) if third is _MISSING else (left[i], right[i], third[i])


def backwards(items: Any) -> Any:
    return items.__reversed__()


def mapped(function: Any, items: Any) -> Iterator[Any]:
    return (function(item) for item in items)


def filtered(function: Any, items: Any) -> Iterator[Any]:
    return (item for item in items if (item if function is None else function(item)))


def in_order(items: Any, *, key: Any = None, reverse: bool = False) -> List:
    result = List(items)
    result.sort(key=key, reverse=reverse)
    return result


def chained(first: Any, second: Any) -> Iterator[Any]:
    yield from first
    yield from second


def pairs_of(first: Any, second: Any) -> Iterator[Any]:
    inner = indexable(second)
    return ((one, other) for one in first for other in inner)


def combinations(items: Any, size: int) -> Iterator[Any]:
    if size != 2:
        give_up("it takes combinations of more than two", "write it as nested for loops")
    known = indexable(items)
    return ((one, known[later]) for place, one in enumerate(known) for later in range(place + 1, len(known)))


def product(items: Any, *, start: Any = 1) -> Any:
    for item in items:
        start = start * item
    return start


def indexable(items: Any) -> Any:
    return items if isinstance(items, (list, tuple, range, str)) else List(items)


def contains(items: Any, wanted: Any) -> bool:
    return any(item == wanted for item in items)


def truth(value: Any = False) -> bool:
    return not not value  # noqa: SIM208


def as_cast(annotation: Any, value: Any) -> Any:
    return value
