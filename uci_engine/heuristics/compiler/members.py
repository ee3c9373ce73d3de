"""The class of a value, and finding a method or an attribute in it or in its stand-in."""

import enum
import functools
from types import ModuleType, NoneType
from typing import Any

import chess

from uci_engine.heuristics.compiler.kinds import ObjectKind, Static, TupleOf, Value, is_bool, is_number
from uci_engine.heuristics.compiler.snapshot import Class, Function, Instance, Partial
from uci_engine.heuristics.compiler.stand_ins import catalog

ABSENT = object()
CONTAINERS = (list, tuple, dict, set, str, range)
_RECORDS = (
    ModuleType,
    type,
    enum.Enum,
    tuple,
    range,
    chess.Piece,
    chess.Move,
    chess.Outcome,
    chess.SquareSet,
)


def python_class(value: Value) -> Any:
    """Of a value that is not mixed. It is `float` for every number, and a `Class` for the user's objects."""
    kind = value.kind
    if is_number(kind):
        return bool if is_bool(kind) else float
    if isinstance(kind, ObjectKind):
        return catalog.PYTHON_CLASSES.get(kind.cls, kind.cls)
    if isinstance(kind, Static) and len(kind.classes) == 1:
        (cls,) = kind.classes
        return (
            tuple
            if isinstance(cls, type) and issubclass(cls, tuple)
            else catalog.PYTHON_CLASSES.get(cls, cls)
        )
    return tuple if isinstance(kind, TupleOf) else type(kind)


def find_member(owner: Value, name: str, borrow: bool = True) -> Any:
    cls = owner.kind.cls if isinstance(owner.kind, ObjectKind) else python_class(owner)
    if isinstance(cls, Class):
        return cls.attributes.get(name, ABSENT)
    if not isinstance(owner.kind, ObjectKind):
        cls = catalog.METHODS.get(cls, NoneType)
    lender = getattr(cls, "borrows_from", NoneType) if borrow else NoneType
    bases = (base for base in (*cls.__mro__, *lender.__mro__) if base.__module__ != "builtins")
    return next((vars(base)[name] for base in bases if name in vars(base)), ABSENT)


def has_member(owner: Value, name: str) -> bool:
    return find_member(owner, name) is not ABSENT


def has_data(option: Any, name: str) -> bool:
    """Whether an attribute is a value of its own, rather than a method of its owner."""
    if isinstance(option, Instance | Class):
        return name in option.attributes
    if not isinstance(option, _RECORDS) or not hasattr(option, name):
        return False
    return isinstance(option, ModuleType | type) or not callable(getattr(option, name))


def data_of(option: Any, name: str) -> Any:
    if not isinstance(option, Instance | Class):
        return getattr(option, name)
    found = option.attributes[name]
    if isinstance(found, classmethod):
        return _bound_to_class(found.__func__, option)
    return found.__func__ if isinstance(found, staticmethod) else found


@functools.cache
def _bound_to_class(function: Function, cls: Class) -> Partial:
    return Partial(function, (cls,), {})


def python_lacks(owner: Value, name: str) -> bool:
    """Whether Python would surely raise for want of this attribute."""
    cls = python_class(owner)
    known = {
        bool: (int,),
        float: (int, float),
        list: (list,),
        str: (str,),
        chess.Piece: (chess.Piece(1, True),),
    }
    return cls in known and not any(hasattr(example, name) for example in known[cls])
