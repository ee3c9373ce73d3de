"""The methods of numbers, the operators that take more than an instruction, and `math`."""

from typing import Any

from uci_engine.heuristics.compiler.stand_ins.primitives import (
    c_math,
    count_bits,
    give_up,
    is_integer,
    leading_zeros,
    mask_of,
    truncate,
    whole,
)


class Number:
    def __floordiv__(self: Any, divisor: Any) -> Any:
        if is_integer(self) and is_integer(divisor):
            return whole(self) // whole(divisor)
        exact = (self - self % divisor) / divisor
        return c_math("rint", exact)

    def __mod__(self: Any, divisor: Any) -> Any:
        if is_integer(self) and is_integer(divisor):
            return whole(self) % whole(divisor)
        rest = finite(c_math("fmod", self, divisor))
        return rest + divisor if rest and (rest < 0) != (divisor < 0) else rest

    def __pow__(self: Any, exponent: Any) -> Any:
        if not (is_integer(self) and is_integer(exponent) and exponent >= 0):
            return finite(c_math("pow", self, exponent))
        result, base, rest = 1, whole(self), whole(exponent)
        while rest > 1:
            result, base, rest = result * base if rest & 1 else result, base * base, rest >> 1
        return result * base if rest else result

    def __neg__(self: Any) -> Any:
        return 0 - self

    def __pos__(self: Any) -> Any:
        return 0 + self

    def __invert__(self: Any) -> Any:
        return self ^ -1

    def __abs__(self: Any) -> Any:
        return -self if self < 0 else +self

    def __int__(self: Any) -> Any:
        return truncate(self)

    def bit_count(self: Any) -> Any:
        return count_bits(mask_of(abs(self)))

    def bit_length(self: Any) -> Any:
        return 64 - leading_zeros(mask_of(abs(self)))


class Binary:
    """What `bin` returns, for `bin(mask).count("1")`."""

    def __init__(self, number: Any) -> None:
        self._number = number if is_integer(number) else number.__index__()

    def count(self, digit: str) -> Any:
        if digit != "1":
            give_up("it reads a number's binary digits", "use chess.popcount(mask)")
        return self._number.bit_count()


def finite(number: Any) -> Any:
    """Where C gives an infinity or NaN, Python raises."""
    if number - number != 0:
        raise ValueError
    return number


def absolute(number: Any) -> Any:
    return number.__abs__()


def to_int(value: Any = 0) -> Any:
    return value.__int__()


def to_float(number: Any = 0) -> Any:
    return number * 1.0


def power(base: Any, exponent: Any) -> Any:
    return base**exponent


def quotient_and_remainder(dividend: Any, divisor: Any) -> Any:
    return dividend // divisor, dividend % divisor


def rounded(number: Any, ndigits: Any = None) -> Any:
    if ndigits is None:
        return number if is_integer(number) else truncate(c_math("rint", number))
    if not (ndigits >= 0 and ndigits < 10 and abs(number) < 1e6):
        give_up("it rounds to tens, or rounds very large numbers", "divide, round and multiply")
    if is_integer(number):
        return number
    scale = 10 ** whole(ndigits)
    scaled = number * scale
    nearest = c_math("rint", scaled)
    # Python rounds the exact value, which the product may have moved onto a tie.
    if abs(scaled - nearest) == 0.5 and (error := c_math("fma", number, scale, -scaled)):
        nearest = scaled + (0.5 if error > 0 else -0.5)
    return nearest / scale


def floor(number: Any) -> Any:
    return +number if is_integer(number) else truncate(c_math("floor", number))


def ceil(number: Any) -> Any:
    return +number if is_integer(number) else truncate(c_math("ceil", number))


def log(number: Any, base: Any = None) -> Any:
    natural = finite(c_math("log", number))
    return natural if base is None else natural / finite(c_math("log", base))


def hypot(x: Any, y: Any) -> Any:
    return finite(c_math("sqrt", x * x + y * y))


def call_c(name: str, *arguments: Any) -> Any:
    return finite(c_math(name, *arguments))
