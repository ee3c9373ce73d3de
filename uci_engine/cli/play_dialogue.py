"""What `uci-engine play` asks and answers."""

import sys

import chess

from uci_engine.cli.board_view import plain_console, print_board
from uci_engine.cli.explain import print_outlook
from uci_engine.cli.progress import printable, warn
from uci_engine.errors import InputError
from uci_engine.formats.moves import NotAMove, read_move
from uci_engine.review.explanation import Explanation
from uci_engine.review.hints import first_hint
from uci_engine.review.sparring import GameFile, Sparring
from uci_engine.review.words import line_words, side_name
from uci_engine.search.limits import Limits

_REPLY_LIMITS = Limits(movetime=10)  # a level's node budget ends the search long before this
_HELP = """\
Type a move, as Nf3, exd5, O-O, e8=Q or g1f3, or one of these:
  hint    the idea or the piece to look at; ask again for the move
  why     what your last move lost, and how the position stands
  undo    take back your last move
  moves   list your legal moves
  board   show the board again
  draw    offer a draw
  resign  give up
  quit    leave the game unfinished; it is saved"""


class Dialogue:
    def __init__(self, game: Sparring, file: GameFile, letters: bool) -> None:
        self._game, self._file, self._letters = game, file, letters
        self._console = plain_console()
        self._say = self._console.print
        self._leaving = False
        self._hinted: Explanation | None = None  # the last position in which a first hint was given
        self._commands = {
            "hint": self._hint,
            "why": self._why,
            "undo": self._undo,
            "moves": self._moves,
            "board": self._show_board,
            "draw": self._draw,
            "resign": self._resign,
            "quit": self._quit,
            "exit": self._quit,
            "help": self._help,
            "?": self._help,
        }

    def run(self) -> None:
        game = self._game
        self._say(f"You play {side_name(game.person)} against {game.name}. Type help for the commands.")
        try:
            if game.board.turn == game.person:
                self._show_board()
            while not (self._leaving or game.outcome):
                if game.board.turn == game.person:
                    self._ask()
                else:
                    self._reply()
        except (KeyboardInterrupt, EOFError):
            self._say()
        finally:
            self._finish()

    def _ask(self) -> None:
        board = self._game.board
        dots = "." if board.turn == chess.WHITE else "..."
        try:
            text = input(f"Your move {board.fullmove_number}{dots} ").strip()
            if not sys.stdin.isatty():
                self._say(printable(text.encode("ascii", "replace").decode()))  # nothing else echoes it
            if text.lower() in self._commands:
                self._commands[text.lower()]()
            elif text:
                self._play(read_move(board, text))
        except (NotAMove, UnicodeDecodeError):
            self._say("That is not a move or a command. Type a move such as Nf3 or g1f3, or help.")
        except InputError as refusal:
            words = str(refusal).encode("ascii", "replace").decode()
            self._say(f"{words[0].upper()}{words[1:]}.")

    def _reply(self) -> None:
        move = self._game.reply(_REPLY_LIMITS)
        words = line_words(self._game.board, [move])
        self._play(move)
        self._say(f"{self._game.name} plays {words}", style="bold")

    def _play(self, move: chess.Move) -> None:
        game = self._game
        game.board.push(move)
        self._save()
        if game.board.turn == game.person or game.outcome:
            self._show_board()

    def _save(self) -> None:
        try:
            self._file.save(self._game.as_pgn())
        except OSError as error:
            warn(f"the game could not be saved: {error}")

    def _finish(self) -> None:
        game = self._game
        if not (game.board.move_stack or game.outcome):
            self._file.discard()
            self._say("No move was played, so no game is saved.")
            return
        try:
            self._file.save(game.as_pgn())
        except OSError:
            self._say(game.as_pgn(), soft_wrap=True)  # the screen is then the only copy
            raise
        if game.outcome:
            self._say(f"{game.outcome}: {game.result}.", style="bold")
        name = str(self._file.path).encode(self._console.encoding, "replace").decode(self._console.encoding)
        self._say(f"The game is saved in {printable(name)}", soft_wrap=True)

    def _show_board(self) -> None:
        self._say()
        print_board(self._console, self._game.board, self._game.person, letters=self._letters)
        self._say()

    def _hint(self) -> None:
        if self._hinted and self._hinted.board == self._game.board:
            self._say(f"Hint: {self._hinted.advice}")
        else:
            self._hinted = self._game.outlook()
            self._say(f"Hint: {first_hint(self._hinted)} Type hint again for the move.")

    def _draw(self) -> None:
        if refusal := self._game.offer_draw():
            self._say(f"{self._game.name} declines the draw: {refusal}.")

    def _why(self) -> None:
        if last := self._game.last_move_explained():
            self._say(f"{last.move_title}: {last.reason}", style="bold")
            if last.review and last.review.mark and last.review.reason and last.review.reason.text:
                self._say(f"Better was {line_words(last.board, last.review.better_line[:1])}.")
        print_outlook(self._console, self._game.outlook())

    def _undo(self) -> None:
        self._game.undo()
        self._save()
        self._show_board()
        self._say("Your last move is taken back.")

    def _moves(self) -> None:
        board = self._game.board
        self._say(" ".join(sorted(map(board.san, board.legal_moves))))

    def _resign(self) -> None:
        self._game.resigned = True

    def _quit(self) -> None:
        self._leaving = True

    def _help(self) -> None:
        self._say(_HELP)
