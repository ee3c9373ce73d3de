"""The one thing to name when no material or mate is at stake."""

from uci_engine.review.aims import Force
from uci_engine.review.contrast import GREAT_LOSS, SMALL_LOSS, Contrast, Reason
from uci_engine.review.ideas import Idea, ideas_in
from uci_engine.review.key_moves import KEY_SHARE, MAIN_SHARE, is_key_move
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.move_comparison import Mark
from uci_engine.review.trades import A_ROOK

_MOST_EXPLAINED = {
    Force.QUIET: 0.16,
    Force.PRESSING: 0.28,
    Force.DECISIVE: 1.0,
}  # of winning chances


def positional_reason(lines: Contrast, least: Force = Force.QUIET) -> Reason | None:
    fitting = (one for one in ideas_in(lines) if one.aim.force >= least and _accounts_for(lines, one))
    return next((one.reason for one in fitting if _makes_the_difference(lines, one)), None)


def decisive_blow(lines: Contrast) -> Reason | None:
    """For a changed result in an ending, where one tactic or the king's entry can decide."""
    blows = (one for one in ideas_in(lines) if one.ply is not None)
    return next((one.reason for one in blows if _makes_the_difference(lines, one)), None)


def _makes_the_difference(lines: Contrast, one: Idea) -> bool:
    """Whether the move that the words name is needed. If others do as well, the cause lies elsewhere."""
    if one.ply is None:
        return not lines.names_reply(one.text) or one.aim.force is Force.DECISIVE or is_key_move(lines, 1)
    if one.aim.kind is Kind.HANGING_PIECE and one.aim.force is Force.DECISIVE:
        return True
    is_tenuous = one.aim.force is Force.QUIET and lines.chances_lost >= Mark.MISTAKE.least_loss
    is_beside_capture = one.ply == 0 and lines.played.prize(0) > 0
    return is_key_move(lines, one.ply, MAIN_SHARE if is_tenuous or is_beside_capture else KEY_SHARE)


def _accounts_for(lines: Contrast, one: Idea) -> bool:
    """A small thing is never blamed for a great loss, nor for the material that a line wins or loses."""
    force, is_missed = one.aim.force, one.lapse is Lapse.MISSED
    lost, forgone = lines.stakes
    if one.aim.is_small and lines.loss > SMALL_LOSS:
        return False
    if (force <= Force.QUIET or one.aim.is_for_a_pawn) and lines.loss >= GREAT_LOSS:
        return False  # in a decided game, the chances do not show how great it is
    if one.aim.kind is Kind.HANGING_PIECE and not (forgone if is_missed else lost):
        return False  # the man is won back
    if max(lost, forgone) >= A_ROOK and not one.aim.kind.is_tactical and one.aim.kind is not Kind.ENDING:
        return False
    if max(lost, forgone) > 1:
        starts_it = one.ply == 0 or (force >= Force.PRESSING and one.aim.kind.is_tactical)
        return is_missed == (forgone > lost) and (starts_it or force is Force.DECISIVE)
    is_concession = one.ply is None
    if force <= Force.QUIET and ((lost and (is_missed or is_concession)) or (forgone and not is_missed)):
        return False
    return lines.chances_lost <= _MOST_EXPLAINED[force]
