"""A game node's comments. python-chess 1.11 keeps one string where 2.x keeps a list."""

from collections.abc import Iterable

import chess.pgn

_KEEPS_LISTS = hasattr(chess.pgn.Game(), "comments")
_BRACES = str.maketrans("{}", "()")  # PGN has no way to escape them


def comments_of(node: chess.pgn.GameNode) -> list[str]:
    """The comments after the node's move."""
    if _KEEPS_LISTS:
        return list(node.comments)
    comment: str = getattr(node, "comment")  # noqa: B009
    return [comment] if comment else []


def set_comments(node: chess.pgn.GameNode, comments: Iterable[str], *, before_move: bool = False) -> None:
    """Replaces the comments after the node's move, or those that open its variation."""
    texts = [comment.translate(_BRACES).strip() for comment in comments if comment.strip()]
    attribute = "starting_comment" if before_move else "comment"
    if _KEEPS_LISTS:
        setattr(node, attribute + "s", texts)
    else:
        setattr(node, attribute, " ".join(texts))


def add_comment(node: chess.pgn.GameNode, comment: str) -> None:
    set_comments(node, [*comments_of(node), comment])
