"""Reading EPD and lists of FENs, one position a line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import chess

from uci_engine.errors import InputError
from uci_engine.formats.fen import read_fen
from uci_engine.formats.game_results import RESULT_PATTERN, WHITE_POINTS, standard_result
from uci_engine.formats.moves import join_promotions, read_move
from uci_engine.formats.text import FilePath, TextFile, Warn, excerpt, is_comment_line, text_files

EPD_SUFFIXES = (".epd", ".fen")
MAX_RECORD_LENGTH = 10_000  # characters

_FIELD_END = r'(?![^\s;,|"\[])'
_COUNTER = rf"\d{{1,9}}{_FIELD_END}(?!,\d+-| [-:] \d)"  # not the start of a result
_POSITION = re.compile(
    r'"?(?P<pieces>[^\s/"]+(?:/[^\s/;,"]+){2,})'
    rf"(?:\s+(?P<turn>[wbWB]){_FIELD_END}"
    rf"(?:\s+(?P<castling>-|(?!(?:ce|acd|D\d+)\b)[KQkqA-Ha-h]{{1,4}}{_FIELD_END})"
    rf"(?:\s*(?P<en_passant>-|(?!c\d\s+\")[a-h][1-8]{_FIELD_END}))?)?"
    rf'(?:\s*(?P<clock>{_COUNTER})(?:\s+(?P<number>{_COUNTER}))?)?)?"?'
)
_OPERATION = re.compile(r'(?:"(?:[^"\\]|\\.(?!\s*(?:;|$))|\\)*+"|[^;])++')
_OPCODE = re.compile(r"([A-Za-z]\w*)(?:\s*=\s*|\s+|(?=\")|$)(.*)")
# Where a `;` is missing, one of these starts the next operation. None of them is a move.
_NEXT_OPCODE = re.compile(r'"[^"]*"|\s(?P<opcode>(?:bm|am|dm|id|ce|pv|acd)\s|c\d\s+(?="))')
_QUOTED = re.compile(r'"(.*)"|“(.*)”|\'(.*)\'')
_POINTS = r"[01](?:\.0*)?|0?\.50*"
_BARE_RESULT = re.compile(
    rf"\[\s*(?P<bracketed>{RESULT_PATTERN}|{_POINTS})\s*\](?:\s+-?\d+)?"  # a score may follow
    rf'|(?:-?\d+\s*\|\s*)?"?(?P<plain>{RESULT_PATTERN}|{_POINTS})"?'  # or come first
)
_NOT_A_MOVE = re.compile(r"[+#!?]+|e\.?p\.?|\d+\.+|\.+|or")


@dataclass(frozen=True)
class EpdRecord:
    """`operations` maps each opcode to its operand, unquoted. A bare result is under `result`."""

    board: chess.Board
    operations: dict[str, str]
    line: int
    place: str  # the file and the line, for messages

    def moves(self, opcode: str, warn: Warn) -> list[chess.Move]:
        """The alternative moves of `bm`, `am` and the like. A bad one is left out, and `warn` told why."""
        moves = []
        for word in re.findall(r"[^\s,]+", join_promotions(self.operations.get(opcode, ""))):
            if not _NOT_A_MOVE.fullmatch(word):
                try:
                    moves.append(read_move(self.board, word))
                except InputError as error:
                    warn(f"in {opcode}, {error}")
        return moves

    @property
    def result(self) -> float | None:
        """White's points in the game that the position came from: 1, 0.5 or 0. None if not given."""
        for opcode in ("result", "c9", "c2", "c1", "c0"):
            text = self.operations.get(opcode, "")
            if (result := standard_result(text)) in WHITE_POINTS:
                return WHITE_POINTS[result]
            # In the other comments a lone number could be anything.
            if opcode in ("result", "c9") and re.fullmatch(_POINTS, text):
                return float(text)
        return None


def read_epd(source: FilePath | TextFile, warn: Warn, chess960: bool = False) -> Iterator[EpdRecord]:
    """The input's positions. A line that holds none is named to `warn` and skipped."""
    for file in text_files(source, EPD_SUFFIXES):
        yield from _records(file, warn, chess960)


def _records(file: TextFile, warn: Warn, chess960: bool) -> Iterator[EpdRecord]:
    for number, line in enumerate(file.lines, 1):
        line = line.strip()
        if not line or is_comment_line(line):
            continue
        place = f"{file.name}:{number}"

        def warn_here(cause: str, place: str = place) -> None:
            warn(f"{place}: {cause}")

        try:
            board, operations = read_epd_line(line, warn_here, chess960)
        except InputError as error:
            warn_here(f"{error}; the line is skipped")
        else:
            yield EpdRecord(board, operations, number, place)


def read_epd_line(line: str, warn: Warn, chess960: bool = False) -> tuple[chess.Board, dict[str, str]]:
    """The position and the operations of one line. Raises InputError."""
    if len(line) > MAX_RECORD_LENGTH:
        raise InputError(f"the line is over {MAX_RECORD_LENGTH:,} characters")
    position = _POSITION.match(line)
    if not position:
        raise InputError(f"{excerpt(line)} is not a position")
    if not position["turn"]:
        raise InputError("the side to move, w or b, does not follow the pieces")
    operations = _operations(line[position.end() :], warn)
    fields = [
        position["pieces"],
        position["turn"].lower(),
        position["castling"] or "-",
        position["en_passant"] or "-",
        position["clock"] or operations.get("hmvc") or "0",
        position["number"] or operations.get("fmvn") or "1",
    ]
    return read_fen(" ".join(fields), chess960, warn), operations


def _operations(text: str, warn: Warn) -> dict[str, str]:
    operations: dict[str, str] = {}
    for operation in _split_operations(text):
        if result := _BARE_RESULT.fullmatch(operation):
            opcode, operand = "result", result["bracketed"] or result["plain"]
        elif named := _OPCODE.fullmatch(operation):
            opcode, operand = named[1], _unquoted(named[2])
            if opcode.lower() in ("bm", "am", "dm", "id", "result"):
                opcode = opcode.lower()
        elif is_comment_line(operation):
            break
        else:
            warn(f"{excerpt(operation)} is not an operation and is left out")
            continue
        if opcode in ("bm", "am") and opcode in operations:
            operations[opcode] += " " + operand
        elif operations.setdefault(opcode, operand) != operand:
            warn(f"a second {opcode} operation; the first is used")
    return operations


def _split_operations(text: str) -> Iterator[str]:
    for operation in _OPERATION.findall(text):
        operation = operation.strip(" \t\u00a0,|")
        starts = [found.start() for found in _NEXT_OPCODE.finditer(operation) if found["opcode"]]
        for start, end in zip([0, *starts], [*starts, None], strict=True):
            if part := operation[start:end].strip():
                yield part


def _unquoted(operand: str) -> str:
    if quoted := _QUOTED.fullmatch(operand):
        return re.sub(r'\\(["\\])', r"\1", quoted[quoted.lastindex or 1])
    return operand
