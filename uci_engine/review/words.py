"""Scores, lines and lists as a reader of chess books expects them."""

from collections.abc import Sequence

import chess

from uci_engine.core.scores import MATE, MATE_BOUND, moves_to_mate
from uci_engine.formats.game_end import Ending, game_ending
from uci_engine.search.results import Variation

_COUNTS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight"), 2))
_ENDINGS = {
    Ending.CHECKMATE: "checkmate",
    Ending.STALEMATE: "stalemate",
    Ending.INSUFFICIENT_MATERIAL: "a draw by insufficient material",
    Ending.FIFTY_MOVES: "a draw by the fifty-move rule",
    Ending.REPETITION: "a draw by repetition",
}


def pawns(centipawns: int) -> str:
    return f"{centipawns / 100:+.2f}" if centipawns else "0.00"


def white_view(line: Variation) -> int:
    return line.value if line.turn == chess.WHITE else -line.value


def white_mates_in(value: int) -> int | None:
    """Moves to mate for a score from White's view, negative if Black mates, whoever is to move."""
    mate = moves_to_mate(abs(value))
    return -mate if mate and value < 0 else mate


def score_after(line: Variation, plies: int) -> int:
    """The score from White's view once the line's first moves are played, which bring a mate nearer."""
    value = white_view(line)
    if abs(value) < MATE_BOUND:
        return value
    return min(value + plies, MATE) if value > 0 else max(value - plies, -MATE)


def score_words(value: int) -> str:
    """A score from White's view, as `+0.62` or `Black mates in 3`."""
    mate = white_mates_in(value)
    if mate is None:
        return pawns(value)
    return f"{side_name(value > 0)} mates in {abs(mate)}" if mate else "checkmate"


def side_name(color: chess.Color) -> str:
    return chess.COLOR_NAMES[color].title()


def line_words(board: chess.Board, moves: Sequence[chess.Move]) -> str:
    """Numbered moves, as `12... Nf6 13. e5`."""
    text = board.copy(stack=False).variation_san(moves)
    return " ".join(text.replace("...", "... ").split())  # python-chess 1.11 leaves out that space


def listed(items: Sequence[str]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def counted(count: int, noun: str) -> str:
    """`a rook`, `an extra pawn`, `two knights`."""
    if count == 1:
        return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
    return f"{_COUNTS.get(count, count)} {noun}s"


def ending(board: chess.Board) -> str | None:
    """Why the game is over, or None. A draw that could be claimed counts."""
    over = game_ending(board)
    return None if over is None else _ENDINGS[over]


def piece_words(board: chess.Board, square: chess.Square, adjective: str = "", *, placed: bool = True) -> str:
    """`the rook on a8`, or `the pinned rook`."""
    name = f"the {adjective}".strip() + f" {chess.piece_name(board.piece_type_at(square) or chess.PAWN)}"
    return f"{name} on {chess.square_name(square)}" if placed else name
