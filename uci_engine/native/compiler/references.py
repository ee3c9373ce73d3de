"""Teaches Numba to treat a record or an array as a bare pointer.

So compiled code has no reference counts, no shapes and no tests for negative indices, and every
integer it loads is a signed 64-bit one, whatever its size in memory.
"""

import ctypes
import operator
from dataclasses import dataclass
from typing import Any

from llvmlite import ir
from numba.core import imputils, types
from numba.core.typeconv import Conversion
from numba.core.typing import templates
from numba.extending import lower_builtin, lower_cast, models, register_model, typeof_impl

from uci_engine.core.structs import c_type

BYTE, WORD = ir.IntType(8), ir.IntType(64)
STRAY_INDICES = "karsinta_stray_indices"


class Reference(types.Type):
    """The address of a ctypes structure or array, or the value of a ctypes pointer.

    An array knows the `field` that it lies in, unless it is a constant or was passed as an argument.
    """

    checks_bounds = False

    def __init__(self, stored: Any, field: str = "") -> None:
        self.stored, self.field = stored, field
        super().__init__(f"Reference({stored.__name__}, {field})")

    def can_convert_to(self, context: Any, other: Any) -> Any:
        """A record may stand for its base class, and an array may forget its field."""
        if other == Reference(self.stored):
            return Conversion.safe
        records = [getattr(getattr(side, "stored", None), "record", None) for side in (self, other)]
        return Conversion.safe if records[0] and records[1] and issubclass(records[0], records[1]) else None


@dataclass(frozen=True)
class ConstantTable:
    """A constant array of integers, defined once in the finished program."""

    symbol: str
    stored: Any


def numba_type(annotation: Any) -> Any:
    return types.none if annotation is type(None) else _loaded_type(c_type(annotation))


def _loaded_type(stored: Any, field: str = "") -> Any:
    if issubclass(stored, ctypes._SimpleCData):
        return types.boolean if stored is ctypes.c_bool else types.int64
    return Reference(stored, field if issubclass(stored, ctypes.Array) else "")


def _field_type(record: Reference, name: str) -> Any:
    return dict(getattr(record.stored, "_fields_", ())).get(name)


def declare(module: Any, symbol: str) -> Any:
    """The address of a global that another module defines."""
    variable = module.globals.get(symbol) or ir.GlobalVariable(module, BYTE, symbol)
    return variable.bitcast(BYTE.as_pointer())


def _mark_alias_class(builder: Any, access: Any, name: str) -> Any:
    """Tell LLVM that accesses of different names never overlap, so it can keep values in registers."""
    if not name:
        return access
    root = builder.module.add_metadata(["karsinta"])
    alias_class = builder.module.add_metadata([name, root, WORD(0)])
    access.set_metadata("tbaa", builder.module.add_metadata([alias_class, alias_class, WORD(0)]))
    return access


def _load(builder: Any, address: Any, stored: Any, alias_class: str) -> Any:
    if issubclass(stored, ctypes.Structure | ctypes.Array):
        return address
    is_pointer = issubclass(stored, ctypes._Pointer)
    in_memory = BYTE.as_pointer() if is_pointer else ir.IntType(8 * ctypes.sizeof(stored))
    value = _mark_alias_class(
        builder, builder.load(builder.bitcast(address, in_memory.as_pointer())), alias_class
    )
    if is_pointer:
        return value
    if stored is ctypes.c_bool:
        return builder.trunc(value, ir.IntType(1))
    return builder.sext(value, WORD) if stored(-1).value < 0 else builder.zext(value, WORD)


def _store(builder: Any, address: Any, stored: Any, alias_class: str, value: Any) -> None:
    in_memory = ir.IntType(8 * ctypes.sizeof(stored))
    value = builder.zext(value, in_memory) if stored is ctypes.c_bool else builder.trunc(value, in_memory)
    _mark_alias_class(
        builder, builder.store(value, builder.bitcast(address, in_memory.as_pointer())), alias_class
    )


def _field_address(builder: Any, record: Reference, base: Any, name: str) -> Any:
    return builder.gep(base, [WORD(getattr(record.stored, name).offset)], inbounds=True)


def _element_address(builder: Any, array: Reference, base: Any, index: Any) -> Any:
    if Reference.checks_bounds and issubclass(array.stored, ctypes.Array):
        stray = builder.icmp_unsigned(">=", index, WORD(array.stored._length_))
        counter = builder.bitcast(declare(builder.module, STRAY_INDICES), WORD.as_pointer())
        builder.store(builder.add(builder.load(counter), builder.zext(stray, WORD)), counter)
        index = builder.select(stray, WORD(0), index)
    offset = builder.mul(index, WORD(ctypes.sizeof(array.stored._type_)), flags=["nsw"])
    return builder.gep(base, [offset], inbounds=True)


register_model(Reference)(models.OpaqueModel)


class _Fields(templates.AttributeTemplate):  # type: ignore[misc]
    key = Reference

    def generic_resolve(self, record: Reference, name: str) -> Any:
        stored = _field_type(record, name)
        return stored and _loaded_type(stored, name)


class _Elements(templates.AbstractTemplate):  # type: ignore[misc]
    def generic(self, arguments: Any, keywords: Any) -> Any:
        array, _, *value = arguments
        if not isinstance(array, Reference):
            return None
        element = _loaded_type(array.stored._type_, array.field)
        return types.none(array, types.int64, element) if value else element(array, types.int64)


def _get_field(context: Any, builder: Any, record: Reference, base: Any, name: str) -> Any:
    return _load(builder, _field_address(builder, record, base, name), _field_type(record, name), name)


def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    record, (base, value) = signature.args[0], arguments
    _store(builder, _field_address(builder, record, base, name), _field_type(record, name), name, value)


def _get_element(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = signature.args[0]
    return _load(builder, _element_address(builder, array, *arguments), array.stored._type_, array.field)


def _set_element(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array, (base, index, value) = signature.args[0], arguments
    _store(builder, _element_address(builder, array, base, index), array.stored._type_, array.field, value)
    return context.get_dummy_value()


templates.infer_getattr(_Fields)
templates.infer_global(operator.getitem)(_Elements)
templates.infer_global(operator.setitem)(_Elements)
imputils.lower_getattr_generic(Reference)(_get_field)
imputils.lower_setattr_generic(Reference)(_set_field)
lower_builtin(operator.getitem, Reference, types.Integer)(_get_element)
lower_builtin(operator.setitem, Reference, types.Integer, types.Any)(_set_element)
lower_cast(Reference, Reference)(lambda context, builder, source, target, address: address)
typeof_impl.register(ConstantTable)(lambda table, context: Reference(table.stored))
imputils.lower_constant(Reference)(
    lambda context, builder, array, table: declare(builder.module, table.symbol)
)
