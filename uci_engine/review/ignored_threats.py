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
    if _moves_the_target(lines, tactic) or _bears_on(lines, reply[0].to_square):
        return False
    if tactic.trade and 2 * _saved(lines) >= tactic.gain:
        return False
    threat = lines.probes and lines.probes.threat
    return bool(threat and threat.foretells(reply[0], tactic))


def _moves_the_target(lines: Contrast, tactic: Tactic) -> bool:
    """Whether the man that moves is mated, checked or won. Then the tactic is no longer the same."""
    if lines.piece == chess.KING:
        return tactic.trade is None or lines.played.boards[2].is_check()
    prizes = tactic.trade.won[:1] if tactic.trade else ()
    return any(lines.played.victims_home(man.ply) == lines.move.from_square for man in prizes)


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
