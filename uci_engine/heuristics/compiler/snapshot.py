"""A frozen copy of all that a function can reach, with its numbers set apart so that they can change."""

import collections
import enum
import functools
import site
import sys
import sysconfig
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import chess

from uci_engine.heuristics.compiler.refusal import Refusal
from uci_engine.heuristics.compiler.stand_ins.arrays import NumpyTable
from uci_engine.resources import PACKAGE

MOST_ENTRIES = 200_000
LARGEST_SLOT = 1 << 31  # beyond this, a whole number is a bitboard rather than a weight

_LIBRARY_FOLDERS = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    *(*site.getsitepackages(), site.getusersitepackages(), *chess.__path__, "<frozen"),
    str(PACKAGE / "heuristics"),
)
_CHESS_TABLES = {id(value) for value in vars(chess).values() if isinstance(value, list | dict | tuple)}


@dataclass(frozen=True, eq=False)
class Slot:
    """A number that compiled code reads from memory, so that a new value needs no new code."""

    index: int
    value: float
    is_weight: bool


@dataclass(eq=False)
class Function:
    code: CodeType
    scope: dict[str, Any] = field(default_factory=dict)  # its globals and its closure
    defaults: tuple[Any, ...] = ()
    keyword_defaults: dict[str, Any] = field(default_factory=dict)
    is_users: bool = True


@dataclass(eq=False)
class Partial:
    """A function with its first arguments given. A bound method is one."""

    function: Any
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]


@dataclass(eq=False)
class Class:
    attributes: dict[str, Any] = field(default_factory=dict)


@dataclass(eq=False)
class Instance:
    """An object of a class of the user's, or a module of theirs."""

    of: Any = None
    attributes: dict[str, Any] = field(default_factory=dict)


NUMPY_TABLE = Class({name: entry for name, entry in vars(NumpyTable).items() if callable(entry)})


class ZeroByDefault(dict[Any, Any]):
    """A `Counter` or a `defaultdict(int)`."""

    def __missing__(self, key: object) -> int:
        return 0


class CodeSnapshot:
    """Two snapshots of one `shape` differ only in their `numbers`."""

    def __init__(self, function: object, weights: object, own_file: str = "") -> None:
        self._own_file = own_file  # which may lie among the libraries, as the built-in heuristics do
        self.numbers: list[float] = []
        self.shape: list[Hashable] = []
        self._has_slots = isinstance(weights, dict)  # any number may have been derived from a weight
        self._weight_holders = set(_containers(weights))
        self._seen: dict[int, tuple[int, Any, object]] = {}
        self.root = self._freeze(function)

    def _freeze(self, value: Any, is_weight: bool = False) -> Any:
        if len(self.shape) > MOST_ENTRIES:
            raise Refusal(f"its tables have over {MOST_ENTRIES:,} entries", "use smaller ones")
        if _is_numpy_numbers(value) and not value.ndim:
            value = value.item()
        if type(value) in (int, float) and self._has_slots and abs(value) < LARGEST_SLOT:
            self.shape.append(Slot)
            self.numbers.append(value)
            return Slot(len(self.numbers) - 1, value, is_weight)
        if isinstance(value, enum.IntEnum):
            value = int(value)
        if value is None or type(value) in (bool, int, float, str, range) or isinstance(value, enum.Enum):
            self.shape.append(repr(value))
            return value
        if id(value) not in self._seen:
            self.shape.append(type(value).__name__)
            self._remember(value, self._freeze_object(value))
        else:
            self.shape.append(self._seen[id(value)][0])
        return self._seen[id(value)][1]

    def _remember(self, value: object, frozen: Any) -> Any:
        """Called before the parts are frozen too, wherever they could lead back to the whole."""
        self._seen.setdefault(id(value), (len(self._seen), frozen, value))
        return frozen

    def _freeze_object(self, value: Any) -> Any:
        if id(value) in _CHESS_TABLES:
            self.shape.append(id(value))
            return value
        if isinstance(value, list | tuple | dict):
            return self._freeze_container(value)
        if _is_numpy_numbers(value):
            return Instance(NUMPY_TABLE, {"rows": self._freeze(list(value))})
        if isinstance(value, set | frozenset | chess.Piece | chess.Move | chess.SquareSet):
            self.shape.append(repr(value))
            return value
        if isinstance(value, FunctionType) and self._is_users(value.__code__.co_filename):
            return self._freeze_function(value)
        if isinstance(value, MethodType):
            return Partial(self._freeze(value.__func__), (self._freeze(value.__self__),), {})
        if isinstance(value, functools.partial):
            return Partial(*map(self._freeze, (value.func, value.args, value.keywords)))
        if isinstance(value, functools._lru_cache_wrapper):
            return self._freeze(value.__wrapped__)
        if isinstance(value, staticmethod | classmethod):
            return type(value)(self._freeze(value.__func__))
        if isinstance(value, property):
            return property(self._freeze(value.fget))
        if isinstance(value, ModuleType) and self._is_users(getattr(value, "__file__", None)):
            module = self._remember(value, Instance())
            module.attributes = self._freeze_names({k: v for k, v in vars(value).items() if k[:2] != "__"})
            return module
        if self._is_users_class(value):
            return self._freeze_class(value)
        if self._is_users_class(type(value)):
            instance = self._remember(value, Instance())
            instance.of = self._freeze(type(value))
            slots = {name: getattr(value, name, None) for name in getattr(value, "__slots__", ())}
            instance.attributes = self._freeze_names(slots | getattr(value, "__dict__", {}))
            return instance
        self.shape.append(getattr(value, "__name__", None))
        return value  # a library's, or else refused where it is used

    def _freeze_container(self, value: Any) -> Any:
        is_weight = id(value) in self._weight_holders
        if isinstance(value, dict):
            self.shape.append(repr(list(value)))
            has_zero = isinstance(value, collections.Counter) or getattr(value, "default_factory", 0) is int
            mapping = self._remember(value, ZeroByDefault() if has_zero else {})
            mapping.update({key: self._freeze(entry, is_weight) for key, entry in value.items()})
            return mapping
        self.shape.append(len(value))
        entries = [self._freeze(entry, is_weight) for entry in value]
        return entries if isinstance(value, list) else getattr(value, "_make", tuple)(entries)

    def _freeze_function(self, function: FunctionType) -> Function:
        code = function.__code__
        frozen: Function = self._remember(function, Function(code))
        self.shape.append(code)
        scope = {name: function.__globals__[name] for name in _names(code) if name in function.__globals__}
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            scope[name] = cell.cell_contents
        frozen.scope = self._freeze_names(scope)
        frozen.defaults = self._freeze(function.__defaults__ or ())
        frozen.keyword_defaults = self._freeze_names(function.__kwdefaults__ or {})
        return frozen

    def _freeze_class(self, cls: type) -> Class:
        frozen: Class = self._remember(cls, Class())
        attributes = {name: entry for base in cls.__mro__[-2::-1] for name, entry in vars(base).items()}
        frozen.attributes = self._freeze_names(
            {name: entry for name, entry in attributes.items() if name[:2] != "__" or callable(entry)}
        )
        return frozen

    def _freeze_names(self, values: dict[str, Any]) -> dict[str, Any]:
        self.shape.append(tuple(values))
        imported = vars(chess)  # `from chess import PAWN` gives no weight
        return {
            name: value if imported.get(name) is value else self._freeze(value)
            for name, value in values.items()
        }

    def _is_users(self, file: str | None) -> bool:
        return file is not None and (file == self._own_file or not file.startswith(_LIBRARY_FOLDERS))

    def _is_users_class(self, value: object) -> bool:
        if not isinstance(value, type) or issubclass(value, enum.Enum | tuple | BaseException):
            return False
        package = value.__module__.partition(".")[0]
        functions = (getattr(entry, "__func__", entry) for entry in vars(value).values())
        files = [entry.__code__.co_filename for entry in functions if isinstance(entry, FunctionType)]
        return package in ("heuristic", "__main__") or any(
            self._is_users(file) and file[0] != "<" for file in files
        )


def _is_numpy_numbers(value: Any) -> bool:
    """An array or a number. Narrower types wrap round or round off where Python's do not."""
    numpy = sys.modules.get("numpy")
    if numpy is None or type(value) not in (numpy.ndarray, numpy.int64, numpy.float64):
        return False
    return value.dtype.name in ("int64", "float64") and value.size <= MOST_ENTRIES


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _containers(value: object) -> Iterator[int]:
    if isinstance(value, dict | list | tuple):
        yield id(value)
        for entry in value.values() if isinstance(value, dict) else value:
            yield from _containers(entry)
