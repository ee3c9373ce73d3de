"""The positions that games start from."""

import itertools
import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import chess

from uci_engine.errors import InputError
from uci_engine.formats.epd import read_epd
from uci_engine.formats.game_end import game_ending
from uci_engine.formats.pgn import read_games
from uci_engine.formats.text import read_lines
from uci_engine.resources import BOOKS_DIR

DEFAULT_OPENINGS = BOOKS_DIR / "openings.epd"
_PGN_LINE = re.compile(r'\s*(\[\w+\s+"|1\.\s*[a-hN][a-h1-8]\d?(\s|$))')


class Opening(NamedTuple):
    fen: str
    moves: tuple[str, ...] = ()
    chess960: bool = False

    def board(self) -> chess.Board:
        board = chess.Board(self.fen, chess960=self.chess960)
        for move in self.moves:
            board.push_uci(move)
        return board


def load_openings(
    path: Path | None, *, seed: int, chess960: bool, plies: int | None, warn: Callable[[str], None]
) -> list[Opening]:
    """The different openings of an EPD or PGN file, in an order that depends only on the seed."""
    if path is None and chess960:
        boards: Iterator[tuple[str, chess.Board]] = (
            ("", chess.Board.from_chess960_pos(n)) for n in range(960)
        )
    else:
        path = path or DEFAULT_OPENINGS
        boards = (
            _read_lines_of_play(path, plies, warn) if _is_pgn(path) else _read_positions(path, chess960, warn)
        )
    by_position: dict[object, Opening] = {}
    duplicates = 0
    for place, board in boards:
        if game_ending(board):
            warn(f"{place}: the game is already over, so it is not used")
        elif not chess960 and board.chess960 and board.has_chess960_castling_rights():
            warn(f"{place}: a Chess960 position is not used without --chess960")
        else:
            opening = _opening(board, chess960)
            position = (board.fen() if opening.moves else opening.fen).rsplit(" ", 2)[0]
            duplicates += by_position.setdefault(position, opening) is not opening
    if not by_position:
        raise InputError(f"{path} holds no opening that can be played")
    if duplicates:
        warn(f"{path}: {duplicates:,} of the openings repeat an earlier one, and are left out")
    openings = list(by_position.values())
    random.Random(seed).shuffle(openings)
    return openings


def _opening(board: chess.Board, chess960: bool) -> Opening:
    if not board.move_stack or not all(board.move_stack):  # a null move cannot be sent to an engine
        return Opening(board.fen(shredder=chess960), (), chess960)
    replay = board.root()
    fen = replay.fen(shredder=chess960)
    moves = []
    for move in board.move_stack:
        moves.append(replay.uci(move, chess960=chess960))
        replay.push(move)
    return Opening(fen, tuple(moves), chess960)


def _is_pgn(path: Path) -> bool:
    if path.suffix.lower() in (".pgn", ".epd") or not path.is_file():  # a pipe can be read only once
        return path.suffix.lower() == ".pgn"
    return any(_PGN_LINE.match(line) for line in itertools.islice(read_lines(path), 20))


def _read_positions(
    path: Path, chess960: bool, warn: Callable[[str], None]
) -> Iterator[tuple[str, chess.Board]]:
    for record in read_epd(path, warn, chess960):
        yield f"{path}:{record.line}", record.board


def _read_lines_of_play(
    path: Path, plies: int | None, warn: Callable[[str], None]
) -> Iterator[tuple[str, chess.Board]]:
    for number, game in enumerate(read_games(path, warn), 1):
        board = game.board()
        for move in list(game.mainline_moves())[:plies]:
            board.push(move)
        yield f"{path}: game {number}", board
