"""NumPy arrays, as tables to look numbers up in."""

from typing import Any

from uci_engine.heuristics.compiler.stand_ins.primitives import give_up, is_integer


class NumpyTable:
    """`rows` is a list of numbers, or of such tables. Without operators, it cannot act as a list would."""

    rows: list[Any]

    def __getitem__(self, index: Any) -> Any:
        if not isinstance(index, tuple):
            return self.rows[_plain(index)]
        if len(index) == 2:
            return self.rows[_plain(index[0])][_plain(index[1])]
        first, second, third = index
        return self.rows[_plain(first)][_plain(second)][_plain(third)]

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Any:
        return iter(self.rows)

    def __bool__(self) -> Any:
        give_up("it tests a whole NumPy array", "keep tables in plain lists, such as array.tolist()")

    def __eq__(self, other: Any) -> Any:
        return self.__bool__()


def _plain(index: Any) -> Any:
    """NumPy takes a bool for a mask, and not for 0 or 1."""
    if isinstance(index, bool) or not is_integer(index):
        give_up("it indexes a NumPy array with something other than an int", "write int(index)")
    return index
