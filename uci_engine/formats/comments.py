"""A game node's comments. python-chess 1.11 keeps one string where 2.x keeps a list."""

from collections.abc import Iterable

import chess.pgn

_KEEPS_LISTS = hasattr(chess.pgn.Game(), "comments")
_BRACES = str.maketrans("{}", "()")  # PGN has no way to escape them


def comments_of(node: chess.pgn.GameNode, *, before_move: bool = False) -> list[str]:
    """The comments after the node's move, or those that open its variation."""
    stored = getattr(node, _attribute(before_move))
    return [comment for comment in (stored if _KEEPS_LISTS else [stored]) if comment]


def set_comments(node: chess.pgn.GameNode, comments: Iterable[str], *, before_move: bool = False) -> None:
    texts = [comment.translate(_BRACES).strip() for comment in comments if comment.strip()]
    setattr(node, _attribute(before_move), texts if _KEEPS_LISTS else " ".join(texts))


def add_comment(node: chess.pgn.GameNode, comment: str) -> None:
    set_comments(node, [*comments_of(node), comment])


def in_braces(comment: str) -> str:
    return "{" + comment.translate(_BRACES) + "}"


def _attribute(before_move: bool) -> str:
    return ("starting_comment" if before_move else "comment") + ("s" if _KEEPS_LISTS else "")
