"""Every option, declared once. The UCI lines and the validation derive from this table."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

from uci_engine.errors import InputError, quoted

T = TypeVar("T")

_EMPTY = "<empty>"
_TRUE = ("true", "on", "yes", "1")
_FALSE = ("false", "off", "no", "0")


@dataclass(frozen=True, eq=False)
class Option(Generic[T]):
    name: str
    default: T
    help: str

    def declaration(self) -> str:
        """What follows `type` in the option's UCI line."""
        raise NotImplementedError

    def read(self, value: object) -> T:
        """The value meant by text or by a Python object."""
        raise NotImplementedError

    def _refusal(self, value: object, wanted: str) -> InputError:
        return InputError(f"{self.name} must be {wanted}, not {quoted(str(value))}")


class Check(Option[bool]):
    def declaration(self) -> str:
        return f"check default {str(self.default).lower()}"

    def read(self, value: object) -> bool:
        word = str(value).strip().lower()
        if word not in _TRUE + _FALSE:
            raise self._refusal(value, "true or false")
        return word in _TRUE


@dataclass(frozen=True, eq=False)
class Spin(Option[int]):
    least: int
    most: int

    def declaration(self) -> str:
        return f"spin default {self.default} min {self.least} max {self.most}"

    def read(self, value: object) -> int:
        number = re.fullmatch(r"([-+]?[0-9]{1,20})(\.0*)?", str(value).strip())
        if not number or not self.least <= int(number[1]) <= self.most:
            raise self._refusal(value, f"a whole number from {self.least} to {self.most}")
        return int(number[1])


@dataclass(frozen=True, eq=False)
class Combo(Option[str]):
    choices: tuple[str, ...]

    def declaration(self) -> str:
        return f"combo default {self.default} " + " ".join(f"var {choice}" for choice in self.choices)

    def read(self, value: object) -> str:
        for choice in self.choices:
            if _key(choice) == _key(str(value)):
                return choice
        raise self._refusal(value, "one of " + ", ".join(self.choices))


class Text(Option[str]):
    def declaration(self) -> str:
        return f"string default {self.default or _EMPTY}"

    def read(self, value: object) -> str:
        if value is not None and not isinstance(value, str | os.PathLike):
            raise self._refusal(value, "text or a path")
        text = "" if value is None else os.fspath(value).strip()
        if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
            text = text[1:-1]
        if "\0" in text:
            raise self._refusal(value, "text without a NUL character")
        return "" if text.lower() == _EMPTY else text


class Button(Option[None]):
    def declaration(self) -> str:
        return "button"

    def read(self, value: object) -> None:
        return None


WAIT_VARIABLE = "UCI_ENGINE_WAIT"  # at 1 in the environment, `isready` waits for a Heuristic to be compiled

MIN_ELO = 600
MAX_ELO = 2600
MAX_SKILL = 20
COMPILED = "Compiled"
ALPHA_BETA = "AlphaBeta"
SEARCHES = (COMPILED, ALPHA_BETA, "Minimax", "TimeSliced", "TimeShared", "MCTS")
# With this environment variable set to 1, the handshake also declares each search margin.
DECLARE_MARGINS = "UCI_ENGINE_MARGINS"

HASH = Spin("Hash", 16, "Size of the transposition table, in MB.", 1, 1 << 20)
CLEAR_HASH = Button("Clear Hash", None, "Forget everything learnt in earlier searches.")
THREADS = Spin("Threads", 1, "Threads of the compiled search.", 1, 256)
MULTI_PV = Spin("MultiPV", 1, "How many best lines to report.", 1, 256)
PONDER = Check("Ponder", False, "The client will let the engine think on the opponent's time.")
MOVE_OVERHEAD = Spin("Move Overhead", 10, "Milliseconds lost on each move outside the engine.", 0, 10_000)
CHESS960 = Check("UCI_Chess960", False, "Play Chess960, and write castling as king takes rook.")
SHOW_WDL = Check("UCI_ShowWDL", False, "Add win, draw and loss chances to each score.")
ANALYSE_MODE = Check("UCI_AnalyseMode", False, "The client is analysing: play no book move.")
SYZYGY_PATH = Text("SyzygyPath", "", "Folders of Syzygy tablebases.")
EVAL_FILE = Text("EvalFile", "", "A TOML file of evaluation weights, in place of the shipped ones.")
SEARCH = Combo("Search", COMPILED, "Which search plays.", SEARCHES)
SEARCH_MARGINS = Text("Search Margins", "", "Pruning margins of the compiled search, as name=value pairs.")
HEURISTIC = Text("Heuristic", "", "A Python file with evaluate(board), or a built-in name. It runs as code.")
HEURISTIC_WEIGHTS = Text("Heuristic Weights", "", "Overrides of the Heuristic's WEIGHTS, as name=value.")
QUIESCENCE = Check("Quiescence", True, "AlphaBeta plays out captures at its horizon.")
MOVE_ORDERING = Check("Move Ordering", True, "AlphaBeta tries the likeliest moves first.")
TRANSPOSITION_TABLE = Check("Transposition Table", True, "AlphaBeta remembers positions.")
SELECTIVE_SEARCH = Check("Selective Search", False, "AlphaBeta uses null moves and late move reductions.")
MCTS_PLAYOUT = Combo("MCTS Playout", "Random", "How MCTS values a new leaf.", ("Random", "Heuristic"))
SEED = Spin("Seed", 0, "Makes book, level and MCTS choices repeat; 0 is fresh randomness.", 0, 2**31 - 1)
LIMIT_STRENGTH = Check("UCI_LimitStrength", False, "Play at the strength of UCI_Elo.")
ELO = Spin("UCI_Elo", 1500, "The level played under UCI_LimitStrength.", MIN_ELO, MAX_ELO)
SKILL_LEVEL = Spin("Skill Level", MAX_SKILL, "The same levels in steps; 20 is full strength.", 0, MAX_SKILL)
OWN_BOOK = Check("OwnBook", False, "Play from the opening book.")
BOOK_FILE = Text("BookFile", "", "A Polyglot book, in place of the shipped one.")
BOOK_DEPTH = Spin("Book Depth", 20, "The last move number on which the book is used.", 0, 255)
DEBUG_LOG_FILE = Text("Debug Log File", "", "Append the whole UCI conversation to this file.")

OPTIONS: tuple[Option[Any], ...] = tuple(value for value in globals().values() if isinstance(value, Option))


class Settings:
    """The current value of each option."""

    def __init__(self) -> None:
        self._values = {option: option.default for option in OPTIONS}

    def __getitem__(self, option: Option[T]) -> T:
        return cast(T, self._values[option])

    def __setitem__(self, option: Option[T], value: T) -> None:
        self._values[option] = value


def find_option(name: str, also: Iterable[Option[Any]] = ()) -> Option[Any]:
    """The option of this name, whatever its letter case and spacing."""
    known, key = (*OPTIONS, *also), _key(name)
    for option in known:
        if _key(option.name) == key:
            return option
    import difflib  # only a mistake pays for the import

    names = {_key(option.name): option.name for option in known}
    close = difflib.get_close_matches(key[:100], names, n=1, cutoff=0.75)
    hint = f"; did you mean {names[close[0]]}?" if close else ""
    raise InputError(f"there is no option {quoted(name)}{hint}")


def as_path(text: str) -> Path:
    """The path that a text option names."""
    return Path(os.path.expanduser(text))


def _key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()
