"""Writing a review into its game, in a form that a later review can find and replace.

All that is added is tagged with the command `[%karsinta]`, which viewers hide as they hide `[%eval]`. After a
remark it also names the NAG, if that was added rather than found there.
"""

import re

import chess
import chess.pgn

from uci_engine.formats.comments import add_comment, comments_of, set_comments
from uci_engine.review.annotation import GameReview, MoveReview
from uci_engine.review.move_comparison import position_after
from uci_engine.review.words import line_words, score_after, side_name, white_mates_in
from uci_engine.search.results import Variation
from uci_engine.version import __version__

# A remark always follows an `[%eval]`, which keeps it apart from the user's own words before it.
_REMARK = re.compile(r" ?\[%eval\s[^\[\]]*\][^\[\]]*\[%karsinta(?:\s+(\d))?\]")
_EVAL = re.compile(r" ?\[%eval\s[^\[\]]*\]")
_NO_OTHER_ANNOTATOR = re.compile(r"\??|Karsinta \d\S*")
_LINE_END = re.compile(r"(?:\[%eval\s[^\]]*\]\s*)?\[%karsinta\]")


def write_notes(review: GameReview) -> None:
    """Changes the game in place. Its own comments and variations stay, but for an older `[%eval]`."""
    game = review.game
    board = game.board()
    for node, move in zip(game.mainline(), review.moves, strict=True):
        _remove_notes(node)
        _add_notes(node, board, move)
        board.push(node.move)
    if _NO_OTHER_ANNOTATOR.fullmatch(game.headers.get("Annotator", "")):
        game.headers["Annotator"] = f"Karsinta {__version__}"
    if review.opening and not game.headers.get("Opening", "").strip("? "):
        game.headers["Opening"] = review.opening.name
        if review.opening.eco and not game.headers.get("ECO", "").strip("? "):
            game.headers["ECO"] = review.opening.eco
    for color in chess.COLORS:
        if (accuracy := review.accuracy(color)) is not None:
            game.headers[f"{side_name(color)}Accuracy"] = f"{accuracy:.1f}"


def own_words(node: chess.pgn.GameNode) -> list[str]:
    """The comments that the game came with, without commands such as `[%clk]`."""
    texts = (re.sub(r"\[%[^\[\]]*\]", "", _REMARK.sub("", comment)).strip() for comment in comments_of(node))
    return [text for text in texts if text]


def _add_notes(node: chess.pgn.ChildNode, board: chess.Board, move: MoveReview) -> None:
    note = _eval_command(move.value_after)
    if move.remark:
        mark, best = move.mark, move.comparison.best
        added_nag = ""
        if mark and mark.nag not in node.nags:
            node.nags.add(mark.nag)
            added_nag = f" {mark.nag}"
        better = f"Better is {line_words(board, best.pv[:1])}."
        note += f" {move.remark}{_refutation(board, move)} {better} [%karsinta{added_nag}]"
        _add_line(node.parent, best, move.better_line)
    add_comment(node, note)


def _refutation(board: chess.Board, move: MoveReview) -> str:
    """In words, since after a game's last move a variation would become part of the game."""
    if len(move.refutation) < 2:  # the reason itself names a single move
        return ""
    return f" ({line_words(position_after(board, move.comparison.played.pv[:1]), move.refutation)})"


def _add_line(parent: chess.pgn.GameNode, best: Variation, moves: tuple[chess.Move, ...]) -> None:
    if moves and not parent.has_variation(moves[0]):
        add_comment(parent.add_line(moves), f"{_eval_command(score_after(best, len(moves)))} [%karsinta]")


def _eval_command(value: int) -> str:
    """Empty once the mate is given."""
    mate = white_mates_in(value)
    if mate == 0:
        return ""
    return f"[%eval {value / 100:.2f}]" if mate is None else f"[%eval #{mate}]"


def _remove_notes(node: chess.pgn.ChildNode) -> None:
    comments = comments_of(node)
    node.nags.difference_update(int(nag) for comment in comments for nag in _REMARK.findall(comment) if nag)
    set_comments(node, [_EVAL.sub("", _REMARK.sub("", comment)) for comment in comments])
    for variation in node.parent.variations[1:]:
        if _is_untouched_line(variation):
            node.parent.remove_variation(variation)


def _is_untouched_line(node: chess.pgn.ChildNode) -> bool:
    """Whether an earlier review added this variation, and nobody has written in it since."""
    if comments_of(node, before_move=True):
        return False
    while len(node.variations) == 1 and not node.nags and not comments_of(node):
        node = node.variations[0]
    return node.is_end() and not node.nags and bool(_LINE_END.fullmatch(" ".join(comments_of(node))))
