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
from uci_engine.formats.text import FilePath, Warn, excerpt

_LINE_WIDTH = 79
_CONTROL_CODES = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_STANDARD_VARIANT = re.compile(r"|\?|standard|normal|chess|classical|from ?position", re.IGNORECASE)
_CHESS960_VARIANT = re.compile(r"chess ?960|fischer ?r?andom( chess)?|frc|freestyle", re.IGNORECASE)


def read_games(path: FilePath, warn: Warn) -> Iterator[chess.pgn.Game]:
    """The games whose main line is legal from start to end. Any other is named to `warn` and skipped."""
    for index, record in enumerate(read_records(path, warn), 1):
        try:
            game = chess.pgn.Game()
            game.headers = _headers(record, path, warn)
            builder = TreeBuilder(game, _starting_board(record, game.headers, path, warn))
            builder.read(record.chunks)
        except BrokenGame as fault:
            warn(_skipped(path, index, record, fault))
            continue
        for line, cause in builder.warnings:
            warn(f"{path}:{line}: {cause}")
        yield game


def read_headers(path: FilePath, warn: Warn) -> Iterator[tuple[int, chess.pgn.Headers]]:
    """Each game's first line number and its tags. Much quicker than `read_games`: no move is checked."""
    for index, record in enumerate(read_records(path, warn), 1):
        try:
            yield record.line, _headers(record, path, warn)
        except BrokenGame as fault:
            warn(_skipped(path, index, record, fault))


def game_text(game: chess.pgn.Game) -> str:
    """The game as PGN with a blank line after it, its tags escaped under either python-chess version."""
    return _with_tags(game.headers, game.accept(chess.pgn.StringExporter(headers=False)))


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


def _skipped(path: FilePath, index: int, record: Record, fault: BrokenGame) -> str:
    names = [excerpt(record.tags[side]) for side in ("White", "Black") if side in record.tags]
    players = f" ({' against '.join(names)})" if names else ""
    return f"{path}:{fault.line}: {fault}; game {index}{players} is skipped"


def _headers(record: Record, path: FilePath, warn: Warn) -> chess.pgn.Headers:
    if record.fault:
        raise BrokenGame(*record.fault)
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


def _starting_board(record: Record, headers: chess.pgn.Headers, path: FilePath, warn: Warn) -> chess.Board:
    """The first position. The tags are mended where needed, so that `game.board()` gives the same one."""
    variant = headers.get("Variant", "").strip()
    chess960 = bool(_CHESS960_VARIANT.fullmatch(variant))
    if not chess960 and not _STANDARD_VARIANT.fullmatch(variant):
        raise BrokenGame(record.tag_lines["Variant"], f"the variant {excerpt(variant)} is not supported")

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
