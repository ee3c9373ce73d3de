"""Reading and writing PGN. What python-chess's own reader would pass over, this one reports."""

import re
from collections.abc import Iterable, Iterator, Mapping

import chess
import chess.pgn

from uci_engine.errors import InputError
from uci_engine.formats.fen import read_fen
from uci_engine.formats.game_results import WHITE_POINTS, standard_result
from uci_engine.formats.pgn_moves import BrokenGame, TreeBuilder
from uci_engine.formats.pgn_records import Record, read_records
from uci_engine.formats.text import FilePath, TextFile, Warn, excerpt, text_files

PGN_SUFFIXES = (".pgn",)

_LINE_WIDTH = 79
_CONTROL_CODES = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
# Names that servers and GUIs give to ordinary chess. A game at odds only starts from another position.
_STANDARD_VARIANT = re.compile(
    r"|[?-]|(standard|normal|classical|orthodox)( chess)?|chess|rapid|blitz|bullet|from ?position|set ?up"
    r"|((material|pawn|knight|bishop|rook|queen|piece|time)[ -])?(odds|handicap)([ /-]?(chess|game)|/.*)?",
    re.IGNORECASE,
)
_CHESS960_VARIANT = re.compile(
    r"(chess ?)?960|fischer ?r?andom( chess)?|frc|freestyle( chess)?|wild/fr", re.IGNORECASE
)


class _ReadGame(chess.pgn.Game):
    unplayed = ""  # the text from the main line's first null move on


def read_games(source: FilePath | TextFile, warn: Warn) -> Iterator[chess.pgn.Game]:
    """The games whose main line is legal. Any other is named to `warn` and skipped.

    A main line ends before its first null move. `game_text` writes what follows again, as it was.
    """
    for path, index, record in _records(source, warn):
        try:
            game = _ReadGame()
            game.headers = _headers(record, path, warn)
            builder = TreeBuilder(game, _starting_board(record, game.headers, path, warn))
            game.unplayed = builder.read(record.chunks)
        except BrokenGame as fault:
            warn(_skipped(path, index, record, fault))
            continue
        for line, cause in builder.warnings:
            warn(f"{path}:{line}: {cause}")
        yield game


def read_headers(source: FilePath, warn: Warn) -> Iterator[tuple[str, chess.pgn.Headers]]:
    """Each game's file and line, and its tags. Much quicker than `read_games`: no move is checked."""
    for path, index, record in _records(source, warn):
        try:
            yield f"{path}:{record.line}", _headers(record, path, warn)
        except BrokenGame as fault:
            warn(_skipped(path, index, record, fault))


def game_text(game: chess.pgn.Game) -> str:
    """The game as PGN with a blank line after it, its tags escaped under either python-chess version."""
    moves = game.accept(chess.pgn.StringExporter(headers=False))
    if isinstance(game, _ReadGame) and game.unplayed:
        result = game.headers["Result"]
        moves = f"{moves.removesuffix(result).rstrip()}\n{game.unplayed} {result}".lstrip()
    return _with_tags(game.headers, moves)


def main_line_text(
    tags: Mapping[str, str], first_ply: int, moves: Iterable[tuple[str, str]], closing: str
) -> str:
    """As `game_text`, from each move's SAN and comment. No move is replayed, which keeps a match fast."""
    words = []
    for ply, (san, comment) in enumerate(moves, first_ply):
        words += [f"{ply // 2 + 1}{'...' if ply % 2 else '.'} {san}", "{" + comment + "}"]
    # Braces would end the comment, and a bracket could start a command such as [%eval] inside it.
    words += ["{" + _one_line(closing).translate(str.maketrans("{}[]", "()()")) + "}", tags["Result"]]
    lines = [words[0]]
    for word in words[1:]:
        if len(lines[-1]) + 1 + len(word) > _LINE_WIDTH:
            lines.append(word)
        else:
            lines[-1] += f" {word}"
    return _with_tags(tags, "\n".join(lines))


def _with_tags(tags: Mapping[str, str], moves: str) -> str:
    if "FEN" in tags:  # a strict reader ignores a FEN that comes without SetUp
        tags = {**tags, "SetUp": "1"}
    header = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())
    return f"{header}\n{moves}\n\n"


def _escaped(value: str) -> str:
    return _one_line(value).replace("\\", "\\\\").replace('"', '\\"')


def _one_line(text: str) -> str:
    return _CONTROL_CODES.sub(" ", text)


def _records(source: FilePath | TextFile, warn: Warn) -> Iterator[tuple[str, int, Record]]:
    for file in text_files(source, PGN_SUFFIXES):
        for index, record in enumerate(read_records(file, warn), 1):
            yield file.name, index, record


def _skipped(path: str, index: int, record: Record, fault: BrokenGame) -> str:
    names = [excerpt(record.tags[side]) for side in ("White", "Black") if side in record.tags]
    players = f" ({' against '.join(names)})" if names else ""
    return f"{path}:{fault.line}: {fault}; game {index}{players} is skipped"


def _headers(record: Record, path: str, warn: Warn) -> chess.pgn.Headers:
    if record.fault:
        raise BrokenGame(*record.fault)
    variant = record.tags.get("Variant", "").strip()
    if not (_STANDARD_VARIANT.fullmatch(variant) or _CHESS960_VARIANT.fullmatch(variant)):
        raise BrokenGame(record.tag_lines["Variant"], f"the variant {excerpt(variant)} is not supported")
    headers = chess.pgn.Headers()
    headers.update(record.tags)
    place = f"{path}:{record.tag_lines.get('Result', record.line)}"
    tagged = standard_result(headers["Result"])
    if tagged is None and headers["Result"].strip() not in ("", "?"):
        warn(f"{place}: {excerpt(headers['Result'])} is not a result")
    if tagged in WHITE_POINTS and record.result in WHITE_POINTS and tagged != record.result:
        warn(f"{place}: the Result tag says {tagged} but the moves end in {record.result}; the tag is used")
    elif tagged in WHITE_POINTS and record.has_moves and not (record.result or record.open_variations):
        warn(f"{place}: no result follows the moves, so the game may be cut short")
    headers["Result"] = tagged if tagged and tagged != "*" else record.result or "*"
    return headers


def _starting_board(record: Record, headers: chess.pgn.Headers, path: str, warn: Warn) -> chess.Board:
    """The first position. The tags are mended where needed, so that `game.board()` gives the same one."""
    chess960 = bool(_CHESS960_VARIANT.fullmatch(headers.get("Variant", "").strip()))
    board = chess.Board(chess960=chess960)
    fen_tag = next((name for name in record.tags if name.upper() == "FEN"), None)
    if fen_tag and (fen := headers[fen_tag]).strip():
        line = record.tag_lines[fen_tag]
        try:
            board = read_fen(fen, chess960, lambda cause: warn(f"{path}:{line}: {cause}"))
        except InputError as error:
            raise BrokenGame(line, str(error)) from error
        if fen_tag != "FEN" or fen not in (board.fen(en_passant="fen"), board.shredder_fen(en_passant="fen")):
            del headers[fen_tag]
            headers["FEN"] = board.fen(en_passant="fen")
    elif fen_tag:
        del headers[fen_tag]

    if board.chess960 and not headers.is_chess960():
        headers["Variant"] = "Chess960"
    elif not board.chess960 and "Variant" in headers:
        try:
            headers.variant()
        except ValueError:
            headers["Variant"] = "Standard"
    return board
