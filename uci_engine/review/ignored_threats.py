"""What must be so before a reason says that a threat was ignored."""

import chess

from uci_engine.review.attacks import at_stake
from uci_engine.review.contrast import Contrast
from uci_engine.review.tactics import Tactic


def ignores_threat(lines: Contrast, tactic: Tactic) -> bool:
    """Whether the tactic was the main threat, the best move meets it, and this move is no defence at all."""
    reply = lines.played.moves[1:2]
    if lines.board.is_check() or not reply or reply == lines.best.moves[1:2]:
        return False
    is_flight = lines.piece == chess.KING and tactic.trade is None  # from a mate
    if (
        is_flight
        or _bears_on(lines, reply[0].to_square)
        or (tactic.trade and 2 * _saved(lines) >= tactic.gain)
    ):
        return False
    threat = lines.probes and lines.probes.threat
    return bool(threat and threat.foretells(reply[0], tactic))


def _bears_on(lines: Contrast, square: chess.Square) -> bool:
    """Whether the move changes how many men attack or guard this square."""
    before, after = lines.played.boards[:2]
    return any(
        len(before.attackers(one, square)) != len(after.attackers(one, square)) for one in chess.COLORS
    )


def _saved(lines: Contrast) -> int:
    """The most pawns that the move takes out of danger: it may have met another threat."""
    board, after = lines.played.boards[:2]
    men = chess.SquareSet(board.occupied_co[lines.side] & ~board.kings)
    return max(
        (at_stake(board, man) - at_stake(after, lines.played.follow(man, 0, 1) or 0) for man in men),
        default=0,
    )
