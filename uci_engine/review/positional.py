"""The one thing to name when no material or mate is at stake: what the move itself gives up."""

from uci_engine.review.aims import Aim, Force
from uci_engine.review.concessions import concessions
from uci_engine.review.contrast import SHOWN_PLIES, SMALL_LOSS, Contrast, Reason
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.playout import Playout
from uci_engine.review.trades import A_ROOK

_CALM_PLIES = 3


def positional_reason(lines: Contrast, least: Force = Force.QUIET) -> Reason | None:
    """The most forceful concession that can account for the loss."""
    fitting = (aim for aim in concessions(lines) if aim.force >= least and _accounts_for(lines, aim))
    aim = max(fitting, key=lambda aim: aim.force, default=None)
    return aim and Reason(f"{aim.words[0].upper()}{aim.words[1:]}.", aim.kind, plies=SHOWN_PLIES)


def _accounts_for(lines: Contrast, aim: Aim) -> bool:
    """A small thing is never blamed for a great loss, nor for the material that a line wins or loses."""
    lost, forgone = lines.stakes
    if aim.force < Force.DECISIVE:
        return lines.loss <= SMALL_LOSS and not (lost or forgone) and _is_calm(lines, aim)
    return forgone <= max(lost, 1) and (lost < A_ROOK or aim.kind is not Kind.KING_SAFETY)


def _is_calm(lines: Contrast, aim: Aim) -> bool:
    """Where a capture or a check is in play, the cause is likelier to be a tactic that no count shows."""
    is_told = lines.names_reply(aim.words)
    return not _is_sharp(lines, lines.best) and (is_told or not _is_sharp(lines, lines.played))


def _is_sharp(lines: Contrast, line: Playout) -> bool:
    """The move itself does not count, nor the trade that it makes or offers, nor what both lines have."""
    shared = set(lines.best.moves[:_CALM_PLIES]) & set(lines.played.moves[:_CALM_PLIES])
    own_squares = lines.move.to_square, lines.played.victim(0)  # they differ en passant
    return any(
        line.prize(ply) or line.boards[ply + 1].is_check()
        for ply, move in enumerate(line.moves[:_CALM_PLIES])
        if move not in shared and move.to_square not in own_squares
    )
