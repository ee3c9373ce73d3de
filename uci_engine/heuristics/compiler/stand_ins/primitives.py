"""What the stand-ins are built from. `primitive_code.py` has the code of each."""

from collections.abc import Callable
from typing import Annotated, Any, NoReturn, TypeVar

F = TypeVar("F", bound=Callable[..., object])

Mask = Annotated[int, "unsigned"]  # in a declaration: a bitboard


class Buffer(list[Any]):
    """Items in memory, with no length and no check of an index."""


class Words(Buffer):
    has_declared_fields = True
    item: Mask


def outlined(function: F) -> F:
    """Translate a function once, for the kinds that it declares, rather than at each call."""
    function.__dict__["outlined"] = True
    return function


def allocate(cls: type[Buffer], count: int) -> Any:
    """A buffer whose items are not yet set."""


def copy_fields(target: object, source: object) -> None:
    """For objects of one class, with declared fields."""


def give_up(reason: str, advice: str) -> NoReturn:
    """Leave this position to Python, although nothing is wrong with it."""
    raise NotImplementedError


def spend_turn() -> None:
    """Count a turn of a loop that may never end."""


def is_integer(value: object) -> Any:
    """Whether Python has it as an int."""


def whole(number: Any) -> Any:
    """An int, as a signed word. Anything else raises."""


def mask_of(number: int) -> Any:
    """An int from 0 to BB_ALL, as an unsigned word."""


def truncate(number: float) -> Any:
    """`int` of a number."""


def as_score(value: object) -> Any:
    """A number, as a float. Anything else raises, even a bool."""


def count_bits(mask: int) -> Any:
    """Of an unsigned word, as are the next three."""


def trailing_zeros(mask: int) -> Any: ...


def leading_zeros(mask: int) -> Any: ...


def swap_bytes(mask: int) -> Any: ...


def without_lowest(mask: int) -> Any: ...


def bit(square: Any) -> int:
    """For a square that is known to be on the board."""
    return 1 << int(square)


def c_math(name: str, *arguments: float) -> Any:
    """A function of C's math library."""
