"""The one thing to name when no material or mate is at stake."""

from collections.abc import Iterator
from typing import NamedTuple

from uci_engine.review.aims import Aim, Force, aim_of
from uci_engine.review.concessions import concessions
from uci_engine.review.contrast import SHOWN_PLIES, Contrast, Reason
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.move_comparison import winning_chances
from uci_engine.review.trades import A_PIECE, balance_by

_FAR_PLY = 12
_MISSED_ROOM = 1.5
_MOST_EXPLAINED = {Force.QUIET: 0.16, Force.PRESSING: 0.22, Force.DECISIVE: 1.0}  # of winning chances


class _Candidate(NamedTuple):
    aim: Aim
    text: str
    lapse: Lapse


def positional_reason(lines: Contrast, least: Force = Force.QUIET) -> Reason | None:
    """A small thing is never blamed for a great loss, nor where the lines hide a deep tactic.

    To say what the better move does blames nothing, so there is more room for that.
    """
    loss = winning_chances(lines.best_value) - winning_chances(lines.played_value)
    hides_tactic = lines.gap(_FAR_PLY) >= 2 or balance_by(lines.played_trades, 2) <= -A_PIECE

    def fits(one: _Candidate) -> bool:
        force = one.aim.force
        if one.lapse is Lapse.MISSED:
            return force >= least and loss <= _MISSED_ROOM * _MOST_EXPLAINED[force]
        return force >= max(least, int(hides_tactic)) and loss <= _MOST_EXPLAINED[force]

    if chosen := max(filter(fits, _candidates(lines)), key=lambda one: one.aim.force, default=None):
        return Reason(chosen.text, chosen.aim.kind, chosen.lapse, SHOWN_PLIES)
    return None


def _candidates(lines: Contrast) -> Iterator[_Candidate]:
    """In the order of preference among equals. What both lines do soon does not set them apart."""
    best, played = lines.best, lines.played
    for concession in concessions(lines):
        yield _Candidate(concession, f"{concession.words[0].upper()}{concession.words[1:]}.", Lapse.ALLOWED)
    takes_the_same = best.victim(0) is not None and best.victim(0) == played.victim(0)
    is_only_later = best.moves[0] in played.moves[2:3]
    aim = None if takes_the_same else aim_of(best, 0)
    if aim and aim.kind is Kind.HANGING_PIECE and played.taken_at(best.victim(0) or 0, 0) in (2, 4):
        aim = None
    if aim and aim != aim_of(played, 0) and not is_only_later:
        yield _Candidate(aim, f"Misses {best.san(0)}, which {aim.words}.", Lapse.MISSED)
    if len(played.moves) < 2 or played.moves[1] in best.moves[1:2]:
        return
    reply, reply_aim = played.san(1), aim_of(played, 1)
    if reply_aim and not reply_aim.is_routine and played.moves[1] not in best.moves[3:4]:
        yield _Candidate(reply_aim, f"Allows {reply}, which {reply_aim.words}.", Lapse.ALLOWED)
    if aim and is_only_later:
        text = f"Misses {best.san(0)}, which {aim.words}, and allows {reply} first."
        yield _Candidate(aim._replace(force=Force.QUIET), text, Lapse.MISSED)
    is_forcing = played.victim(1) is not None or played.boards[2].is_check()
    if is_forcing and len(played.moves) > 3 and played.moves[3] not in best.moves[1:6:2]:
        next_aim = aim_of(played, 3, seen=1)
        if next_aim and not next_aim.is_routine:
            text = f"Allows {reply} and then {played.san(3)}, which {next_aim.words}."
            yield _Candidate(next_aim._replace(force=Force.QUIET), text, Lapse.ALLOWED)
