"""The code of the stand-ins' primitives."""

from collections.abc import Callable
from typing import Any

from uci_engine.heuristics.compiler.calls import Calls
from uci_engine.heuristics.compiler.flow import FALSE, NONE, TRUE
from uci_engine.heuristics.compiler.folding import is_plain
from uci_engine.heuristics.compiler.kinds import (
    BOOL,
    FLOAT,
    INT,
    MASK,
    ObjectKind,
    Static,
    Value,
    is_bool,
    is_number,
    number_kind,
)
from uci_engine.heuristics.compiler.refusal import Refusal

C_PREFIX = "karsinta_"  # so that LLVM does not swap one of C's functions for another that may be missing

_INSTRUCTIONS = ("sqrt", "fabs", "floor", "ceil", "rint", "copysign")
_ENDLESS = ("a loop often runs for very long", "make sure that it ends")


class PrimitiveCode(Calls):
    """`primitive_NAME` is the function NAME of `stand_ins.primitives`. No argument is of a mixed kind."""

    def primitive(self, name: str) -> Callable[..., Value | None]:
        method: Callable[..., Value | None] = getattr(self, f"primitive_{name}")
        return method

    def primitive_allocate(self, cls: Value, count: Value) -> Value:
        return self.new_object(only(cls), count)

    def primitive_copy_fields(self, target: Value, source: Value) -> None:
        assert isinstance(source.kind, ObjectKind)
        for name, value in [(name, self.load_field(source, name)) for name in source.kind.fields]:
            self.store_field(target, name, value)

    def primitive_give_up(self, reason: Value, advice: Value) -> None:
        self.defer((only(reason), only(advice)))

    def primitive_spend_turn(self) -> None:
        turns = self.context_field("turns_left")
        left = self.emit.value(f"sub i64 {self.emit.value(f'load i64, ptr {turns}')}, 1")
        self.emit.do(f"store i64 {left}, ptr {turns}")
        self.defer_if(self.emit.value(f"icmp eq i64 {left}, 0"), _ENDLESS)

    def primitive_is_integer(self, value: Value) -> Value:
        if not is_number(value.kind):
            return FALSE
        if number_kind(value.kind) is not FLOAT:
            self.truncate(value)  # which notes that any slots in it must stay whole
            return TRUE
        flag = self.convert(value, FLOAT).parts[1]
        return {"0": FALSE, "1": TRUE}.get(flag, Value(BOOL, (flag,)))

    def primitive_whole(self, number: Value) -> Value:
        is_constant = not number.parts and is_plain(number) and type(only(number)) is int
        return number if is_constant else self.narrow(self._number(number), INT)

    def primitive_mask_of(self, number: Value) -> Value:
        return self.narrow(self._number(number), MASK)

    def primitive_truncate(self, number: Value) -> Value:
        return self.truncate(self._number(number))

    def primitive_as_score(self, value: Value) -> Value:
        if is_bool(value.kind) or not is_number(value.kind):
            self.defer()
        return self.convert(value, FLOAT)

    def primitive_count_bits(self, mask: Value) -> Value:
        return Value(INT, (self.emit.call("i64", "llvm.ctpop.i64", self._word(mask)),))

    def primitive_trailing_zeros(self, mask: Value) -> Value:
        return Value(INT, (self.emit.call("i64", "llvm.cttz.i64", self._word(mask), ("i1", "0")),))

    def primitive_leading_zeros(self, mask: Value) -> Value:
        return Value(INT, (self.emit.call("i64", "llvm.ctlz.i64", self._word(mask), ("i1", "0")),))

    def primitive_swap_bytes(self, mask: Value) -> Value:
        return Value(MASK, (self.emit.call("i64", "llvm.bswap.i64", self._word(mask)),))

    def primitive_without_lowest(self, mask: Value) -> Value:
        _, word = self._word(mask)
        return Value(MASK, (self.emit.value(f"and i64 {word}, {self.emit.value(f'sub i64 {word}, 1')}"),))

    def primitive_bit(self, square: Value) -> Value:
        places = self.emit.value(f"and i64 {self.narrow(self._number(square), INT).parts[0]}, 63")
        return Value(MASK, (self.emit.value(f"shl i64 1, {places}"),))

    def primitive_c_math(self, name: Value, *arguments: Value) -> Value:
        reals = [("double", self.convert(self._number(value), FLOAT).parts[0]) for value in arguments]
        if only(name) in _INSTRUCTIONS:
            return Value(FLOAT, (self.emit.call("double", f"llvm.{only(name)}.f64", *reals), "0"))
        pure = " nounwind willreturn memory(none)"
        return Value(FLOAT, (self.emit.call("double", C_PREFIX + only(name), *reals, attributes=pure), "0"))

    def _word(self, mask: Value) -> tuple[str, str]:
        return "i64", self.primitive_mask_of(mask).parts[0]

    def _number(self, value: Value) -> Value:
        if value == NONE:
            self.defer()
        if not is_number(value.kind):
            raise Refusal
        return value


def only(value: Value) -> Any:
    """What a constant is."""
    assert isinstance(value.kind, Static) and not value.parts
    return value.kind.options[0]
