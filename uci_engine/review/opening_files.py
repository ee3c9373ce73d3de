"""Reading the names of openings from a table, a PGN file or an EPD file."""

import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import chess

from uci_engine.errors import InputError
from uci_engine.formats.epd import read_epd
from uci_engine.formats.fen import read_fen
from uci_engine.formats.moves import read_move
from uci_engine.formats.pgn import read_games
from uci_engine.formats.text import TextFile, Warn, is_comment_line, text_files

_SUFFIXES = (".tsv", ".csv", ".txt", ".pgn", ".epd")
_COLUMNS = {
    **dict.fromkeys(("eco", "code"), "eco"),
    **dict.fromkeys(("name", "opening"), "name"),
    **dict.fromkeys(("pgn", "moves", "uci"), "moves"),
    **dict.fromkeys(("epd", "fen"), "position"),
}
_ECO = re.compile(r"[A-E]\d\d[a-z]?")
_POSITION = re.compile(r"(\w+/){7}\w+ [wb]\b")
_NOT_A_MOVE = re.compile(r"\d+\.+|\*$")


class OpeningName(NamedTuple):
    name: str
    eco: str = ""


class NamedLine(NamedTuple):
    opening: OpeningName
    board: chess.Board  # the named position, with the moves that lead to it if they are given


def read_named_lines(path: Path, warn: Warn) -> list[NamedLine]:
    """Of a file, or of all the files in a folder. An entry that cannot be read is named to `warn`."""
    paths = (
        sorted(one for one in path.iterdir() if one.suffix.lower() in _SUFFIXES) if path.is_dir() else [path]
    )
    found = [
        line for one in paths for file in text_files(one, _SUFFIXES) for line in _named_lines(file, warn)
    ]
    if not found:
        raise InputError(
            f"{path}: it names no opening; give a table with the columns eco, name and pgn, "
            "a PGN file with Opening tags, or an EPD file with id fields"
        )
    return found


def _named_lines(file: TextFile, warn: Warn) -> Iterator[NamedLine]:
    lines = list(file.lines)
    first = next((line.strip() for line in lines if line.strip() and not is_comment_line(line)), "")
    if first.startswith(("[", "{")):
        for game in read_games(TextFile(file.name, iter(lines)), warn):
            if name := _joined(
                [game.headers.get(tag, "") for tag in ("Opening", "Variation", "SubVariation")]
            ):
                yield NamedLine(
                    OpeningName(name, game.headers.get("ECO", "").strip("? ")), game.end().board()
                )
    elif _POSITION.match(first):
        for record in read_epd(TextFile(file.name, iter(lines)), warn):
            if name := next(filter(None, map(record.operations.get, ("opening", "name", "id", "c0"))), ""):
                yield NamedLine(OpeningName(name, record.operations.get("eco", "")), record.board)
    else:
        yield from _table(file.name, lines, next((mark for mark in "\t;," if mark in first), "\t"), warn)


def _joined(parts: Sequence[str]) -> str:
    name, *variations = [part for part in parts if part.strip("? ")] or [""]
    return f"{name}: {', '.join(variations)}" if variations else name


def _table(name: str, lines: Sequence[str], delimiter: str, warn: Warn) -> Iterator[NamedLine]:
    """The heading may be missing, or come again where files were joined."""
    heading = None
    for number, line in enumerate(lines, 1):
        if not line.strip() or is_comment_line(line):
            continue
        try:
            cells = [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter))]
            titles = [_COLUMNS.get(cell.lower(), "") for cell in cells]
            if "name" in titles:
                heading = titles
                continue
            columns = heading or (["eco", "name", "moves"] if _ECO.fullmatch(cells[0]) else ["name", "moves"])
            yield _entry(
                {title: cell for title, cell in reversed(list(zip(columns, cells, strict=False))) if cell}
            )
        except (InputError, csv.Error) as fault:
            warn(f"{name}:{number}: {fault}; the line is left out")


def _entry(row: dict[str, str]) -> NamedLine:
    moves = row.get("moves") or row.get("position")
    if "name" not in row or not moves:
        raise InputError("an opening needs a name, and its moves or its position")
    if _POSITION.match(moves):
        board = read_fen(moves)
    else:
        board = chess.Board()
        for word in _NOT_A_MOVE.sub(" ", moves).split():
            board.push(read_move(board, word))
    return NamedLine(OpeningName(row["name"], row.get("eco", "")), board)
