"""The one thing to name when no material or mate is at stake."""

from collections.abc import Iterator
from typing import NamedTuple

from uci_engine.review.aims import Aim, Force, aim_of
from uci_engine.review.concessions import concessions
from uci_engine.review.contrast import Contrast, Reason
from uci_engine.review.mistake_kinds import Lapse
from uci_engine.review.move_comparison import winning_chances

_SHOWN_PLIES = 4
_FAR_PLY = 12
_MOST_EXPLAINED = {Force.QUIET: 0.16, Force.PRESSING: 0.22, Force.DECISIVE: 1.0}  # of winning chances


class _Candidate(NamedTuple):
    aim: Aim
    text: str
    lapse: Lapse


def positional_reason(lines: Contrast, least: Force = Force.QUIET) -> Reason | None:
    """A small thing is never blamed for a great loss, nor where the lines hide a deep tactic."""
    loss = winning_chances(lines.best_value) - winning_chances(lines.played_value)
    if lines.gap(_FAR_PLY) >= 2:
        least = max(least, Force.PRESSING)
    fitting = [
        one for one in _candidates(lines) if one.aim.force >= least and loss <= _MOST_EXPLAINED[one.aim.force]
    ]
    if not fitting:
        return None
    aim, text, lapse = max(fitting, key=lambda one: one.aim.force)
    return Reason(text, aim.kind, lapse, _SHOWN_PLIES)


def _candidates(lines: Contrast) -> Iterator[_Candidate]:
    """A move that both lines play soon is not what sets them apart."""
    best, played = lines.best, lines.played
    for concession in concessions(lines):
        yield _Candidate(concession, f"{concession.words[0].upper()}{concession.words[1:]}.", Lapse.ALLOWED)
    takes_the_same = best.victim(0) is not None and best.victim(0) == played.victim(0)
    aim = None if takes_the_same or best.moves[0] in played.moves[2:3] else aim_of(best, 0)
    if aim and aim != aim_of(played, 0):
        yield _Candidate(aim, f"Misses {best.san(0)}, which {aim.words}.", Lapse.MISSED)
    if len(played.moves) > 1 and played.moves[1] not in best.moves[1:4:2]:
        aim = aim_of(played, 1)
        if aim and not aim.is_routine:
            yield _Candidate(aim, f"Allows {played.san(1)}, which {aim.words}.", Lapse.ALLOWED)
