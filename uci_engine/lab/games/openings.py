"""The positions that games start from."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import chess

from uci_engine.errors import InputError
from uci_engine.formats.archives import input_name
from uci_engine.formats.chess_files import chess_files
from uci_engine.formats.epd import read_epd
from uci_engine.formats.game_end import game_ending
from uci_engine.formats.pgn import read_games
from uci_engine.formats.text import Warn
from uci_engine.resources import BOOKS_DIR

DEFAULT_OPENINGS = BOOKS_DIR / "openings.epd"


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
    path: Path | None, *, seed: int, chess960: bool, plies: int | None, warn: Warn
) -> list[Opening]:
    """The different openings of an EPD or PGN file, in an order that depends only on the seed."""
    if path is None and chess960:
        boards: Iterator[tuple[str, chess.Board]] = (
            ("", chess.Board.from_chess960_pos(n)) for n in range(960)
        )
    else:
        boards = _read_boards(path or DEFAULT_OPENINGS, chess960, plies, warn)
    name = input_name(path or DEFAULT_OPENINGS)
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
        raise InputError(f"{name} holds no opening that can be played")
    if duplicates:
        warn(f"{name}: {duplicates:,} of the openings repeat an earlier one, and are left out")
    openings = list(by_position.values())
    random.Random(seed).shuffle(openings)
    return openings


def _opening(board: chess.Board, chess960: bool) -> Opening:
    if not board.move_stack:
        return Opening(board.fen(shredder=chess960), (), chess960)
    replay = board.root()
    fen = replay.fen(shredder=chess960)
    moves = []
    for move in board.move_stack:
        moves.append(replay.uci(move, chess960=chess960))
        replay.push(move)
    return Opening(fen, tuple(moves), chess960)


def _read_boards(
    path: Path, chess960: bool, plies: int | None, warn: Warn
) -> Iterator[tuple[str, chess.Board]]:
    for file, is_pgn in chess_files(path):
        if not is_pgn:
            yield from ((record.place, record.board) for record in read_epd(file, warn, chess960))
            continue
        for number, game in enumerate(read_games(file, warn), 1):
            board = game.board()
            for move in list(game.mainline_moves())[:plies]:
                board.push(move)
            yield f"{file.name}: game {number}", board
