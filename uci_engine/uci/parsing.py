"""Reading the arguments of `go`, `position` and `setoption`."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import chess

from uci_engine.errors import InputError, quoted
from uci_engine.formats.fen import read_fen
from uci_engine.formats.moves import join_promotions, play_move
from uci_engine.formats.text import Warn
from uci_engine.search.limits import Limits

MAX_PLIES = 20_000  # the rules allow no game this long
MAX_PERFT_DEPTH = 20
MAX_SEARCH_MOVES = 1_000

_HUGE = 10**15
_FALLBACK_MOVETIME = 1.0  # seconds, when the only limit given cannot be read
_TIMES = {
    "wtime": "white_time",
    "btime": "black_time",
    "winc": "white_increment",
    "binc": "black_increment",
    "movetime": "movetime",
}
_COUNTS = {"depth": "depth", "nodes": "nodes", "mate": "mate", "movestogo": "moves_to_go"}
_FLAGS = ("infinite", "ponder")
_GO_WORDS = {*_TIMES, *_COUNTS, *_FLAGS, "searchmoves"}
_MOVE_NUMBER = re.compile(r"^[0-9]+\.+")


@dataclass
class Go:
    limits: Limits
    search_moves: list[str] = field(default_factory=list)  # as typed: the board is not known yet
    faults: list[str] = field(default_factory=list)


def split_command(line: str, commands: Collection[str]) -> tuple[str, str] | None:
    """The first word that is a command, and the text after it. The protocol skips unknown words."""
    for word in re.finditer(r"\S+", line):
        if (name := word[0].lower()) in commands:
            return name, line[word.end() :].strip()
    return None


def read_option(text: str) -> tuple[str, str]:
    """The name and the value, which keeps its spaces."""
    name, *value = re.split(r"\svalue(?:\s|$)", text, maxsplit=1, flags=re.IGNORECASE)
    name = re.sub(r"^name(?:\s|$)", "", name, flags=re.IGNORECASE).strip()
    if not name:
        raise InputError("setoption needs a name, as in: setoption name Hash value 64")
    return name, "".join(value)


def read_depth(text: str, what: str, most: int) -> int:
    """The one number of `go perft 5` or `bench depth 8`."""
    words = [word for word in text.lower().split() if word not in ("perft", "depth")]
    if len(words) != 1 or not re.fullmatch(r"[0-9]{1,9}", words[0]) or int(words[0]) > most:
        raise InputError(f"{what} takes one depth, of at most {most}, not {quoted(' '.join(words))}")
    return int(words[0])


def read_go(text: str) -> Go:
    """Never fails, since every `go` is owed a move: what cannot be read is left out and named."""
    given: dict[str, list[str]] = {}
    stray: list[str] = []
    arguments = stray
    for word in text.split():
        if word.lower() in _GO_WORDS:
            arguments = given[word.lower()] = []
        else:
            arguments.append(word)

    go = Go(Limits(), given.pop("searchmoves", []))
    values: dict[str, Any] = {}
    for key, arguments in given.items():
        if key in _FLAGS:
            values[key] = True
        elif (number := _number(arguments.pop(0) if arguments else "")) is None:
            go.faults.append(f"go: {key} needs a number")
        elif key in _TIMES:
            values[_TIMES[key]] = number / 1000
        else:
            values[_COUNTS[key]] = int(number)
        stray += arguments
    if stray:
        go.faults.append(f"go: ignored {quoted(' '.join(stray))}")

    # Beside a real limit, a zero means "none"; alone, it means "as little as possible".
    zeros = [name for name in (*_COUNTS.values(), "movetime") if values.get(name, 1) <= 0]
    go.limits = Limits(**{name: value for name, value in values.items() if name not in zeros})
    if not go.limits.is_bounded and not go.limits.infinite:
        kept = {name: value for name, value in values.items() if name not in zeros}
        if "movetime" in zeros:
            go.limits = Limits(**kept, movetime=0.0)
        elif set(zeros) - {"moves_to_go"}:
            go.limits = Limits(**kept, depth=1)
        elif go.faults or set(kept) - {"ponder"}:
            go.limits = Limits(**kept, movetime=_FALLBACK_MOVETIME)
    return go


class PositionReader:
    """Reads `position` lines. A game grows by a move or two a line, so the last board is carried on."""

    def __init__(self, warn: Warn) -> None:
        self._warn = warn
        self._setup: tuple[str, bool] | None = None
        self._moves: list[str] = []
        self._board = chess.Board()

    def read(self, text: str, chess960: bool) -> chess.Board:
        """The board, which is valid until the next call."""
        fen, moves = _split_position(text)
        if len(moves) > MAX_PLIES:
            raise InputError(f"the game has {len(moves)} plies, and the limit is {MAX_PLIES}")
        shared = self._rewind(moves) if self._setup == (fen, chess960) else None
        self._setup = None  # until the whole line has been read
        if shared is None:
            self._board, shared = read_fen(fen, chess960, self._warn), 0
        for move in moves[shared:]:
            play_move(self._board, move)
        self._setup, self._moves = (fen, chess960), moves
        return self._board

    def _rewind(self, moves: list[str]) -> int | None:
        """Take back a move or two, as after a ponder miss. The number of moves kept, if that is enough."""
        played = len(self._moves)
        for kept in range(played, played - min(2, len(self._board.move_stack)) - 1, -1):
            if moves[:kept] == self._moves[:kept]:
                for _ in range(played - kept):
                    self._board.pop()
                return kept
        return None


def _split_position(text: str) -> tuple[str, list[str]]:
    setup, *rest = re.split(r"(?:^|\s)moves(?:\s|$)", join_promotions(text), maxsplit=1, flags=re.IGNORECASE)
    words, moves = setup.split(), "".join(rest).split()
    if not words:
        raise InputError("position needs startpos or a FEN")
    if words[0].lower() == "startpos":
        words, moves = words[:1], words[1:] + moves
    if "." in text:
        moves = [bare for move in moves if (bare := _MOVE_NUMBER.sub("", move))]
    return " ".join(words), moves


def _number(word: str) -> float | None:
    try:
        number = float(word)
    except ValueError:
        return None
    return None if math.isnan(number) else max(-_HUGE, min(number, _HUGE))
