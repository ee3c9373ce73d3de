"""The one thing to name when no material or mate is at stake: what the move itself gives up."""

from uci_engine.review.aims import Aim, Force
from uci_engine.review.concessions import concessions
from uci_engine.review.contrast import SHOWN_PLIES, SMALL_LOSS, Contrast, Reason
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.trades import A_ROOK


def positional_reason(lines: Contrast, least: Force = Force.QUIET) -> Reason | None:
    """The most forceful concession that can account for the loss."""
    fitting = (aim for aim in concessions(lines) if aim.force >= least and _accounts_for(lines, aim))
    aim = max(fitting, key=lambda aim: aim.force, default=None)
    return aim and Reason(f"{aim.words[0].upper()}{aim.words[1:]}.", aim.kind, plies=SHOWN_PLIES)


def _accounts_for(lines: Contrast, aim: Aim) -> bool:
    """A small thing is never blamed for a great loss, nor for the material that a line wins or loses."""
    lost, forgone = lines.stakes
    if aim.force < Force.DECISIVE:
        return lines.loss <= SMALL_LOSS and not (lost or forgone)
    return forgone <= max(lost, 1) and (lost < A_ROOK or aim.kind is not Kind.KING_SAFETY)
