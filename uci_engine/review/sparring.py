"""A game between a person and the engine, kept on disk as it goes."""

import datetime
import os
from pathlib import Path

import chess
import chess.pgn

from uci_engine.engine import Engine
from uci_engine.errors import InputError
from uci_engine.formats.decoding import wide_encoding
from uci_engine.formats.files import write_atomically
from uci_engine.formats.pgn import game_text
from uci_engine.formats.text import read_text
from uci_engine.review.explanation import Explanation, explain
from uci_engine.review.move_comparison import best_line
from uci_engine.review.phases import phase_of
from uci_engine.review.words import ending, side_name
from uci_engine.search.limits import Limits

ADVICE_LIMITS = Limits(nodes=500_000)

_LEVEL, _WORSE = 40, 100  # centipawns
_PLAYED_OUT = 30  # moves, after which the engine takes a draw in a level position


class Sparring:
    """`opponent` plays at its level; `adviser` gives hints at full strength."""

    def __init__(
        self, board: chess.Board, person: chess.Color, opponent: Engine, name: str, adviser: Engine
    ) -> None:
        self.board = board
        self.person = person
        self.name = name
        self.resigned = False
        self.agreed_draw = False
        self._opponent = opponent
        self._adviser = adviser
        self._date = datetime.date.today()

    @property
    def result(self) -> str:
        if self.resigned or self.board.is_checkmate():
            loser = self.person if self.resigned else self.board.turn
            return "0-1" if loser == chess.WHITE else "1-0"
        return "1/2-1/2" if self.agreed_draw or ending(self.board) else "*"

    @property
    def outcome(self) -> str | None:
        """How the game ended, or None while it goes on."""
        if self.resigned:
            return f"{side_name(self.person)} resigns"
        if self.agreed_draw:
            return "A draw by agreement"
        if self.board.is_checkmate():
            return f"{side_name(not self.board.turn)} wins by checkmate"
        draw = ending(self.board)
        return draw and draw.capitalize()

    def reply(self, limits: Limits) -> chess.Move:
        """The engine's move, not yet played."""
        # On a copy, so that Ctrl-C in the middle of a search cannot leave its moves in the game.
        move = self._opponent.search(self.board.copy(), limits).move
        assert move is not None
        return move

    def offer_draw(self) -> str | None:
        """Why the engine declines. If it accepts, the game is over."""
        value = -best_line(self._adviser, self.board.copy(), ADVICE_LIMITS).value
        if value > _LEVEL:
            return "it stands better"
        is_young = self.board.fullmove_number < _PLAYED_OUT and phase_of(self.board) != "ending"
        if value > -_WORSE and is_young and not self.board.is_repetition(2):
            return "there is still a game to play"
        self.agreed_draw = True
        return None

    def undo(self) -> None:
        """Takes back the person's last move, and the reply to it."""
        before = self._before_last_move()
        if before is None:
            raise InputError("you have made no move to take back")
        self.board = before[0]

    def outlook(self) -> Explanation:
        return explain(self._adviser, self.board.copy(), ADVICE_LIMITS)

    def last_move_explained(self) -> Explanation | None:
        """What the person's last move lost, if there has been one."""
        before = self._before_last_move()
        return None if before is None else explain(self._adviser, before[0], ADVICE_LIMITS, before[1])

    def as_pgn(self) -> str:
        game = chess.pgn.Game.from_board(self.board)
        game.headers.update(Event="Casual game", Date=self._date.strftime("%Y.%m.%d"), Result=self.result)
        game.headers[side_name(self.person)] = "Player"
        game.headers[side_name(not self.person)] = self.name
        return game_text(game)

    def _before_last_move(self) -> tuple[chess.Board, chess.Move] | None:
        board = self.board.copy()
        while board.move_stack:
            move = board.pop()
            if board.turn == self.person:
                return board, move
        return None


class GameFile:
    """A PGN file whose last game is rewritten as it grows. Whatever else the file holds stays."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._written = b""
        self._existed = os.path.lexists(path)
        if path.is_file():
            read_text(path)  # refuses what is not text before a game is added to it

    def save(self, game: str) -> None:
        others = self._others()
        gap = b"\n\n" if others and not others.endswith((b"\n\n", b"\r\n\r\n")) else b""
        write_atomically(self.path, others + gap + game.encode())
        self._written = game.encode()

    def discard(self) -> None:
        """Takes the game out again, and with it a file that was made for it alone."""
        if not self._written:
            return
        others = self._others()
        if others or self._existed:
            write_atomically(self.path, others)
        else:
            self.path.unlink(missing_ok=True)
        self._written = b""

    def _others(self) -> bytes:
        content = self.path.read_bytes() if self.path.is_file() else b""
        if wide_encoding(content):
            content = read_text(self.path).encode()
        head, _, tail = content.rpartition(self._written) if self._written else (content, b"", b"")
        return head + tail
