"""Builds a game's tree of moves, variations and comments from its text."""

import re
from dataclasses import dataclass, field

import chess
import chess.pgn

from uci_engine.formats.comments import add_comment, in_braces, set_comments
from uci_engine.formats.moves import NULL_MOVES, MoveError, join_promotions, read_move
from uci_engine.formats.pgn_records import Chunk

MAX_NESTING = 100
MAX_MOVES = 50_000  # half-moves, with those of the variations

_GLYPHS = {
    "!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "□": 7, "=": 10, "∞": 13,
    "+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15, "⩱": 15, "+/-": 16, "±": 16, "-/+": 17, "∓": 17,
    "+-": 18, "+\u2212": 18, "-+": 19, "\u2212+": 19,
}  # fmt: skip
_GLYPH_PATTERN = "|".join(re.escape(glyph) for glyph in sorted(_GLYPHS, key=len, reverse=True))
_TOKEN = re.compile(
    rf"(?P<null>{'|'.join(NULL_MOVES)})(?![^\s()$!?+,])"
    r"|(?P<number>\d{1,6})(?:\s?[.…]+|(?=\s|$))"
    rf"|(?P<glyph>{_GLYPH_PATTERN})(?![^\s()$,])"
    r"|(?P<filler>[.…,]+|[+#]+(?![^\s()!?])|\(e\.?p\.?\)|e\.?p\.?[+#]?(?![^\s()]))"
    r"|\$(?P<nag>\d{1,3})(?!\d)"
    r"|(?P<open>\()|(?P<close>\))"
    r"|(?P<move>[^\s()$!?,±∓⩲⩱∞□]+(?:\([QRBN]\))?|\S)"
)


class BrokenGame(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


@dataclass
class _OpenVariation:
    """The main line or a variation, as far as it has been read."""

    node: chess.pgn.GameNode
    board: chess.Board
    started: bool = False
    opening_comments: list[str] = field(default_factory=list)


class TreeBuilder:
    """Raises BrokenGame for a fault in the main line. A fault in a variation only cuts that short."""

    def __init__(self, game: chess.pgn.Game, board: chess.Board) -> None:
        self.lines = [_OpenVariation(game, board)]
        self.warnings: list[tuple[int, str]] = []
        self.moves = 0
        self.skipping = 0  # how many closing brackets end the variation that was cut short
        # A game from a set-up position may be numbered from anywhere.
        self.number_offset = None if "FEN" in game.headers else 0
        self.misnumbered = False

    def read(self, chunks: list[Chunk]) -> str:
        """Returns the text from the main line's first null move on, which is left unread."""
        for index, chunk in enumerate(chunks):
            if chunk.is_comment:
                self._comment(chunk.text)
                continue
            for token in _TOKEN.finditer(join_promotions(chunk.text)):
                kind = token.lastgroup or ""
                if kind == "null" and len(self.lines) == 1:
                    rest = chunk._replace(text=token.string[token.start() :])
                    return self._unplayed([rest, *chunks[index + 1 :]])
                self._token(kind, token[kind], chunk.line)
        if len(self.lines) > 1:
            raise BrokenGame(chunks[-1].line, "a variation is never closed")
        return ""

    def _unplayed(self, chunks: list[Chunk]) -> str:
        board, line = self.lines[0].board, chunks[0].line
        if sum(chunk.text.count("(") - chunk.text.count(")") for chunk in chunks if not chunk.is_comment):
            raise BrokenGame(chunks[-1].line, "the brackets of the variations do not match")
        cause = f"move {board.fullmove_number} is a null move, so only the moves before it are used"
        self.warnings.append((line, cause))
        parts = [f"{board.fullmove_number}{'.' if board.turn else '...'}"]
        for chunk in chunks:
            parts.append(" " if chunk.line == line else "\n")
            parts.append(in_braces(chunk.text) if chunk.is_comment else chunk.text)
            line = chunk.line
        return "".join(parts)

    def _token(self, kind: str, text: str, number: int) -> None:
        if self.skipping:
            self.skipping += (kind == "open") - (kind == "close")
            if not self.skipping:
                self.lines.pop()
        elif kind in ("move", "null"):
            self._move(text, kind == "null", number)
        elif kind == "number":
            self._check_number(int(text), number)
        elif kind in ("glyph", "nag") and self.lines[-1].started:
            self.lines[-1].node.nags.add(_GLYPHS[text] if kind == "glyph" else int(text))
        elif kind == "open":
            self._open_variation(number)
        elif kind == "close":
            if len(self.lines) == 1:
                raise BrokenGame(number, "')' closes no variation")
            for comment in self.lines.pop().opening_comments:  # a variation with no move
                self._comment(comment)

    def _comment(self, text: str) -> None:
        line = self.lines[-1]
        if self.skipping:
            return
        if line.started or len(self.lines) == 1:
            add_comment(line.node, text)
        else:
            line.opening_comments.append(text)

    def _move(self, text: str, is_null: bool, number: int) -> None:
        line = self.lines[-1]
        in_main_line = len(self.lines) == 1
        try:
            if is_null and line.board.is_check():
                raise MoveError(f"{text!r} is illegal: a player in check cannot pass")
            move = chess.Move.null() if is_null else read_move(line.board, text)
        except MoveError as error:
            cause = f"at move {line.board.fullmove_number}, {error}"
            if in_main_line:
                raise BrokenGame(number, cause) from error
            self.warnings.append((number, f"{cause}; the rest of the variation is left out"))
            self.skipping = 1
            return
        self.moves += 1
        if self.moves > MAX_MOVES:
            raise BrokenGame(number, f"the game has over {MAX_MOVES:,} half-moves")
        line.node = line.node.add_variation(move)
        line.board.push(move)
        line.started = True
        if line.opening_comments:
            set_comments(line.node, line.opening_comments, before_move=True)
            line.opening_comments.clear()

    def _open_variation(self, number: int) -> None:
        line = self.lines[-1]
        if len(self.lines) > MAX_NESTING:
            raise BrokenGame(number, f"variations are nested over {MAX_NESTING} deep")
        if not line.started or line.node.parent is None:
            raise BrokenGame(number, "a variation comes before any move")
        board = line.board.copy(stack=1)
        board.pop()
        self.lines.append(_OpenVariation(line.node.parent, board))

    def _check_number(self, written: int, number: int) -> None:
        """A jump in the move numbers is the only sign of a lost line whose sequel happens to be legal."""
        if len(self.lines) > 1 or self.misnumbered:
            return
        offset = written - self.lines[0].board.fullmove_number
        if self.number_offset is None:
            self.number_offset = offset
        elif offset != self.number_offset:
            self.misnumbered = True
            due = written - offset + self.number_offset
            self.warnings.append((number, f"move {due} is numbered {written}; moves may be missing"))
