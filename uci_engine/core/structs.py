"""Records: classes of annotated fields that Python and the compiled kernel can both use.

A field is an `int` (64 bits), a `bool`, another record, or `Annotated` with a narrower C type,
an `Array` or a `Pointer`. `allocate` lays a record out as C would; `plain` builds it from
ordinary lists, which Python reads faster.
"""

import ctypes
import functools
from collections.abc import Callable
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., object])

PYTHON_ONLY = object()  # marks a field that compiled code never sees

Int8 = Annotated[int, ctypes.c_int8]
UInt8 = Annotated[int, ctypes.c_uint8]
Int16 = Annotated[int, ctypes.c_int16]
UInt16 = Annotated[int, ctypes.c_uint16]
Int32 = Annotated[int, ctypes.c_int32]


class Array:
    """Elements stored in place, in one or more dimensions."""

    def __init__(self, element: object, *shape: int) -> None:
        self.element, self.shape = element, shape


class Pointer:
    """Elements stored elsewhere, so that threads can share them."""

    def __init__(self, element: object) -> None:
        self.element = element


def inlined(function: F) -> F:
    """Have the compiler copy a function into its callers, where constant arguments fold away."""
    function.__dict__["inlined"] = True
    return function


def outlined(function: F) -> F:
    """Keep a large or seldom-called function out of its callers."""
    function.__dict__["inlined"] = False
    return function


def _detail(annotation: object) -> object:
    return get_args(annotation)[1] if get_origin(annotation) is Annotated else annotation


@functools.cache
def _fields(record: type) -> dict[str, object]:
    hints = get_type_hints(record, include_extras=True)
    return {name: hint for name, hint in hints.items() if _detail(hint) is not PYTHON_ONLY}


@functools.cache
def c_type(annotation: object) -> Any:
    """The ctypes type that stores a field. A subclass starts with the fields of its base."""
    detail = _detail(annotation)
    if isinstance(detail, Array):
        stored = c_type(detail.element)
        for length in reversed(detail.shape):
            stored *= length
        return stored
    if isinstance(detail, Pointer):
        return ctypes.POINTER(c_type(detail.element))
    if detail is not annotation:
        return detail
    if annotation is int:
        return ctypes.c_int64
    if annotation is bool:
        return ctypes.c_bool
    assert isinstance(annotation, type)
    fields = [(name, c_type(hint)) for name, hint in _fields(annotation).items()]
    return type(annotation.__name__, (ctypes.Structure,), {"_fields_": fields, "record": annotation})


def allocate(record: type[R]) -> R:
    """A zeroed record in C layout, for the kernel."""
    return cast(R, c_type(cast(type, record))())


def clear(stored: Any) -> None:
    """Zero an allocated record, or an array or record inside one."""
    ctypes.memset(ctypes.byref(stored), 0, ctypes.sizeof(stored))


def plain(record: type[R]) -> R:
    """A zeroed record of integers, made of ordinary Python objects."""

    def zeros(shape: tuple[int, ...]) -> object:
        return [zeros(shape[1:]) for _ in range(shape[0])] if shape else 0

    instance = record()
    for name, hint in _fields(cast(type, record)).items():
        detail = _detail(hint)
        setattr(instance, name, zeros(detail.shape if isinstance(detail, Array) else ()))
    return instance


class LazyTable:
    """A table of integers that is worked out on first use. The compiler makes it a constant."""

    def __init__(self, work_out: Callable[[], tuple[tuple[int, ...], ...]]) -> None:
        self.rows = functools.cache(work_out)

    def __getitem__(self, index: int) -> tuple[int, ...]:
        return self.rows()[index]
