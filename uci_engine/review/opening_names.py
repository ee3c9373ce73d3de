"""Which moves are known opening moves, and what a game's opening is called."""

from pathlib import Path

import chess
import chess.pgn
import chess.polyglot

from uci_engine.formats.text import Warn
from uci_engine.play.book import Book
from uci_engine.resources import BOOKS_DIR
from uci_engine.review.opening_files import OpeningName as OpeningName
from uci_engine.review.opening_files import read_named_lines

_MAIN_OPENINGS = BOOKS_DIR / "opening-names.tsv"


class OpeningNames:
    """The main openings, and those of a file, whose names go first. Transpositions count."""

    def __init__(self, path: Path | None = None, warn: Warn = lambda _: None) -> None:
        self._book = Book()
        self._known: set[int] = set()
        self._tables = [self._read(source, warn) for source in (path, _MAIN_OPENINGS) if source]

    def name_of(self, game: chess.pgn.Game) -> OpeningName | None:
        """That of the last named position which the game reaches."""
        board, opening = game.board(), None
        for move in (None, *game.mainline_moves()):
            if move:
                board.push(move)
            key = chess.polyglot.zobrist_hash(board)
            opening = next((table[key] for table in self._tables if key in table), opening)
        return opening

    def knows(self, board: chess.Board, move: chess.Move) -> bool:
        """Whether the move is on the way to a named position, or in the engine's book."""
        after = board.copy(stack=False)
        after.push(move)
        if chess.polyglot.zobrist_hash(after) in self._known:
            return True
        return any(entry.move == move for entry in self._book.moves(board))

    def _read(self, path: Path, warn: Warn) -> dict[int, OpeningName]:
        table = {}
        for opening, board in read_named_lines(path, warn):
            table[chess.polyglot.zobrist_hash(board)] = opening
            self._known.add(chess.polyglot.zobrist_hash(board))
            while len(board.move_stack) > 1:
                board.pop()
                self._known.add(chess.polyglot.zobrist_hash(board))
        return table
