"""The machine instructions behind the functions of `bitboards` and `intrinsics`."""

import ctypes
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from uci_engine.core import bitboards
from uci_engine.kernel import intrinsics, sliders
from uci_engine.native.compiler.references import STRAY_INDICES, WORD, declare

FALSE, TRUE = ir.IntType(1)(0), ir.IntType(1)(1)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), arguments)


def call_by_name(symbol: str, wanted: Any) -> Any:
    """A call, in the C convention, to a function that is linked in later."""

    def emit(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
        given = zip(cgutils.unpack_tuple(builder, packed[0]), signature.args[0], wanted.args, strict=True)
        values = [
            context.get_value_as_argument(builder, target, context.cast(builder, value, source, target))
            for value, source, target in given
        ]
        result = _call(builder, symbol, context.get_argument_type(wanted.return_type), *values)
        return context.data_model_manager[wanted.return_type].from_argument(builder, result)

    def typed(context: Any, *arguments: Any) -> Any:
        return wanted.return_type(types.StarArgTuple.from_types(arguments)), emit  # type: ignore[attr-defined]

    return intrinsic(typed)


def _unary(emit: Callable[[Any, Any], Any]) -> Any:
    def typed(context: Any, word: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, signature, words: emit(builder, *words)

    return intrinsic(typed)


def _binary(emit: Callable[[Any, Any, Any], Any]) -> Any:
    def typed(context: Any, first: Any, second: Any) -> Any:
        return types.int64(types.int64, types.int64), lambda _, builder, signature, words: emit(
            builder, *words
        )

    return intrinsic(typed)


def _prefetch(context: Any, record: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        for_reading, keep_close, is_data = map(ir.IntType(32), (0, 3, 1))
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), arguments[0], for_reading, keep_close, is_data)

    return types.none(record), emit


def _atomic_read(context: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load_atomic(builder.bitcast(arguments[0], WORD.as_pointer()), "monotonic", 8)

    return types.int64(word), emit


def _copy_record(context: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        size = WORD(ctypes.sizeof(target.stored))
        _call(builder, "llvm.memcpy.p0.p0.i64", ir.VoidType(), *arguments, size, FALSE)

    return types.none(target, target), emit


def _call_address(context: Any, address: Any, worker: Any, ply: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        function = ir.FunctionType(WORD, [arguments[1].type, WORD])
        return builder.call(builder.inttoptr(arguments[0], function.as_pointer()), arguments[1:])

    return types.int64(types.int64, worker, types.int64), emit


def _greatest(context: Any, numbers: Any, count: Any) -> Any:
    lanes, kind = ir.VectorType(ir.IntType(32), intrinsics.LANES), f"v{intrinsics.LANES}i32"

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def load(start: Any) -> Any:
            address = builder.gep(builder.bitcast(arguments[0], lanes.element.as_pointer()), [start])
            return builder.load(builder.bitcast(address, lanes.as_pointer()), align=4)

        found, step = cgutils.alloca_once_value(builder, load(WORD(0))), WORD(intrinsics.LANES)
        with cgutils.for_range_slice(builder, step, arguments[1], step) as (start, _):
            builder.store(_call(builder, f"llvm.smax.{kind}", lanes, builder.load(found), load(start)), found)
        result = _call(builder, f"llvm.vector.reduce.smax.{kind}", lanes.element, builder.load(found))
        return builder.sext(result, WORD)

    return types.int64(numbers, types.int64), emit


def _stray_indices(context: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(builder.bitcast(declare(builder.module, STRAY_INDICES), WORD.as_pointer()))

    return types.int64(), emit


def _choice(comparison: str) -> Any:
    return _binary(lambda builder, a, b: builder.select(builder.icmp_signed(comparison, a, b), a, b))


# Numba promises LLVM that signed arithmetic never overflows; bitboard tricks need it to wrap.
INSTRUCTIONS: dict[object, Any] = {
    bitboards.popcount: _unary(lambda builder, word: builder.ctpop(word)),
    bitboards.lsb: _unary(lambda builder, word: builder.cttz(word, TRUE)),
    bitboards.msb: _unary(lambda builder, word: builder.xor(builder.ctlz(word, TRUE), WORD(63))),
    bitboards.clear_lsb: _unary(lambda builder, word: builder.and_(word, builder.sub(word, WORD(1)))),
    sliders.subtract: _binary(lambda builder, first, second: builder.sub(first, second)),
    sliders.extract: _binary(
        lambda builder, word, mask: _call(builder, "llvm.x86.bmi.pext.64", WORD, word, mask)
    ),
    intrinsics.prefetch: intrinsic(_prefetch),
    intrinsics.atomic_read: intrinsic(_atomic_read),
    intrinsics.call_address: intrinsic(_call_address),
    intrinsics.greatest: intrinsic(_greatest),
    intrinsics.copy_record: intrinsic(_copy_record),
    intrinsics.stray_indices: intrinsic(_stray_indices),
    # Numba's own forms of these take any number of arguments, and are slow to compile.
    min: _choice("<"),
    max: _choice(">"),
}
