"""A nudge towards the best move that does not give it away."""

from uci_engine.core.scores import moves_to_mate
from uci_engine.review.explanation import Explanation
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.words import piece_words

_IDEAS = {
    Kind.HANGING_PIECE: "A capture wins material.",
    Kind.FORK: "Look for a fork.",
    Kind.PIN: "A pin wins material.",
    Kind.SKEWER: "Look for a skewer.",
    Kind.DISCOVERED_ATTACK: "Look for a discovered attack.",
    Kind.TRAPPED_PIECE: "An enemy piece is short of squares.",
    Kind.REMOVED_DEFENDER: "Look for a way to remove a defender.",
    Kind.PASSED_PAWN: "Your passed pawn can decide the game.",
    Kind.BACK_RANK_MATE: "Look at the back rank.",
}


def first_hint(outlook: Explanation) -> str:
    """The idea of the best move, or else the piece that makes it."""
    assert outlook.best
    board, move, tactic = outlook.board, outlook.best.pv[0], outlook.forced
    idea = _IDEAS.get(tactic.kind, "") if tactic else ""
    if (mate := moves_to_mate(outlook.best.value) or 0) > 0:
        return f"You have a mate in {mate}. {idea}".strip()
    if idea:
        return idea
    piece = (
        "Think of your king's safety."
        if board.is_castling(move)
        else f"Look at {piece_words(board, move.from_square)}."
    )
    return f"{outlook.threat.text} {piece}" if outlook.threat and not tactic else piece
