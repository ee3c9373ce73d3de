"""Python's numbers in machine words. Whatever does not fit is deferred, never wrapped round."""

from uci_engine.heuristics.compiler.emitter import double
from uci_engine.heuristics.compiler.flow import Flow
from uci_engine.heuristics.compiler.kinds import (
    BOOL,
    FLOAT,
    INT,
    MASK,
    WIDE,
    Scalar,
    Value,
    is_bool,
    number_kind,
)

TOO_LARGE = ("its whole numbers often outgrow 64 bits", "keep them smaller, or use floats")
EXACT_FLOATS = double(2.0**53)

COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
_BITWISE = ("and", "or", "xor")


class Arithmetic(Flow):
    """Operations go by the names of Python's methods: `add`, `floordiv`, `lshift`, `lt` and so on."""

    def calculate(self, operation: str, left: Value, right: Value) -> Value | None:
        """None for what is left to a stand-in: powers, and the floor and remainder of floats."""
        kind = number_kind(left.kind, right.kind)
        if operation in COMPARISONS:
            return self._compare(operation, left, right, kind)
        if operation in _BITWISE and is_bool(left.kind) and is_bool(right.kind):
            return self._apply(operation, left, right, BOOL)
        if operation in _BITWISE:
            return self._bitwise(operation, self.whole(left), self.whole(right))
        if operation in ("lshift", "rshift"):
            return self._shift(operation, self.whole(left), self.narrow(right, INT))
        if operation == "truediv" or (kind is FLOAT and operation in ("add", "sub", "mul")):
            return self._real(operation, self.convert(left, FLOAT), self.convert(right, FLOAT))
        if operation in ("add", "sub"):
            return self._checked(operation, left, right, INT if kind is INT else WIDE)
        if kind is FLOAT or operation not in ("mul", "floordiv", "mod"):
            return None
        left, right = self.narrow(left, INT), self.narrow(right, INT)
        if operation == "mul":
            return self._checked(operation, left, right, INT)
        return self._divide(operation, left.parts[0], right.parts[0])

    def whole(self, value: Value) -> Value:
        """A number that must be an int, as an index must."""
        if number_kind(value.kind) is not FLOAT:
            return value
        value = self.convert(value, FLOAT)
        self.defer_unless(value.parts[1])
        return self.truncate(value)

    def truncate(self, value: Value) -> Value:
        if (kind := number_kind(value.kind)) is not FLOAT:
            return self.convert(value, kind)
        real = self.convert(value, FLOAT).parts[0]
        size = self.emit.call("double", "llvm.fabs.f64", ("double", real))
        self.defer_if(self.emit.value(f"fcmp uge double {size}, {EXACT_FLOATS}"), TOO_LARGE)
        return Value(INT, (self.emit.value(f"fptosi double {real} to i64"),))

    def narrow(self, value: Value, kind: Scalar) -> Value:
        """A whole number as an INT or a MASK."""
        value = self.whole(value)
        if number_kind(value.kind, kind) is kind:
            return self.convert(value, kind)
        wide = self.convert(value, WIDE)
        low = self._low_word(wide, kind)
        self.defer_if(self._compare("ne", low, wide, WIDE).parts[0], TOO_LARGE)
        return low

    def _low_word(self, value: Value, kind: Scalar) -> Value:
        value = self.convert(value, number_kind(value.kind))
        if value.kind is WIDE:
            return Value(kind, (self.emit.value(f"trunc i128 {value.parts[0]} to i64"),))
        return Value(kind, value.parts)

    def _operands(self, left: Value, right: Value, kind: Scalar) -> str:
        return f"{kind.types[0]} {self.convert(left, kind).parts[0]}, {self.convert(right, kind).parts[0]}"

    def _apply(self, instruction: str, left: Value, right: Value, kind: Scalar) -> Value:
        return Value(kind, (self.emit.value(f"{instruction} {self._operands(left, right, kind)}"),))

    def _compare(self, operation: str, left: Value, right: Value, kind: Scalar) -> Value:
        if kind is FLOAT:
            instruction = "fcmp une" if operation == "ne" else f"fcmp o{operation}"
        else:
            sign = "" if operation in ("eq", "ne") else "u" if kind is MASK else "s"
            instruction = f"icmp {sign}{operation}"
        return Value(BOOL, self._apply(instruction, left, right, kind).parts)

    def _bitwise(self, operation: str, left: Value, right: Value) -> Value:
        if operation == "and" and MASK in (number_kind(left.kind), number_kind(right.kind)):
            return self._apply("and", self._low_word(left, MASK), self._low_word(right, MASK), MASK)
        if operation == "and" and any(_is_small_constant(value) for value in (left, right)):
            return self._apply("and", self._low_word(left, INT), self._low_word(right, INT), INT)
        return self._apply(operation, left, right, number_kind(left.kind, right.kind))

    def _shift(self, operation: str, value: Value, count: Value) -> Value:
        emit, places = self.emit, count.parts[0]
        self.defer_if(emit.value(f"icmp slt i64 {places}, 0"))
        kind = WIDE if operation == "lshift" else number_kind(value.kind)
        self.defer_if(emit.value(f"icmp sgt i64 {places}, {127 if kind is WIDE else 63}"), TOO_LARGE)
        value, count = self.convert(value, kind), self.convert(count, WIDE) if kind is WIDE else count
        count = Value(kind, count.parts)
        if operation == "rshift":
            return self._apply("lshr" if kind is MASK else "ashr", value, count, kind)
        shifted = self._apply("shl", value, count, WIDE)
        restored = self._apply("ashr", shifted, count, WIDE)
        self.defer_if(self._compare("ne", restored, value, WIDE).parts[0], TOO_LARGE)
        return shifted

    def _real(self, operation: str, left: Value, right: Value) -> Value:
        if operation == "truediv":
            self.defer_if(self.emit.value(f"fcmp oeq double {right.parts[0]}, 0.0"))
            return Value(FLOAT, (*self._apply("fdiv", left, right, FLOAT).parts, "0"))
        is_whole = self.emit.value(f"and i1 {left.parts[1]}, {right.parts[1]}")
        return Value(FLOAT, (*self._apply(f"f{operation}", left, right, FLOAT).parts, is_whole))

    def _checked(self, operation: str, left: Value, right: Value, kind: Scalar) -> Value:
        llvm_type, emit = kind.types[0], self.emit
        operands = [(llvm_type, self.convert(value, kind).parts[0]) for value in (left, right)]
        pair = f"{{{llvm_type}, i1}}"
        both = emit.call(pair, f"llvm.s{operation}.with.overflow.{llvm_type}", *operands)
        self.defer_if(emit.value(f"extractvalue {pair} {both}, 1"), TOO_LARGE)
        return Value(kind, (emit.value(f"extractvalue {pair} {both}, 0"),))

    def _divide(self, operation: str, dividend: str, divisor: str) -> Value:
        """The machine rounds towards zero, and Python downwards."""
        value = self.emit.value
        self.defer_if(value(f"icmp eq i64 {divisor}, 0"))
        self.defer_if(value(f"icmp eq i64 {dividend}, {-(1 << 63)}"), TOO_LARGE)
        remainder = value(f"srem i64 {dividend}, {divisor}")
        signs_differ = value(f"icmp slt i64 {value(f'xor i64 {remainder}, {divisor}')}, 0")
        is_off = value(f"and i1 {signs_differ}, {value(f'icmp ne i64 {remainder}, 0')}")
        start, step = (
            (remainder, divisor) if operation == "mod" else (value(f"sdiv i64 {dividend}, {divisor}"), -1)
        )
        return Value(INT, (value(f"add i64 {start}, {value(f'select i1 {is_off}, i64 {step}, i64 0')}"),))


def _is_small_constant(value: Value) -> bool:
    return not value.parts and number_kind(value.kind) is INT and number_kind(value.kind, MASK) is MASK
