"""The one thing to name when no material or mate is at stake."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from uci_engine.review.aims import Aim, Force
from uci_engine.review.attacks import exchange_gain
from uci_engine.review.blame import allows, misses
from uci_engine.review.concessions import concessions
from uci_engine.review.contrast import SHOWN_PLIES, Contrast, Reason
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.move_aims import aims_of
from uci_engine.review.move_comparison import winning_chances
from uci_engine.review.phases import phase_of
from uci_engine.review.playout import Playout
from uci_engine.review.trades import A_PIECE, balance_by

_PLAN_PLIES = 0, 1, 3, 2, 5, 4  # of two plans, the one that was allowed is the likelier cause
# What is still worth telling of on the third move.
_FAR_AIMS = (Kind.FORK, Force.DECISIVE), (Kind.PASSED_PAWN, Force.DECISIVE), (Kind.PIN, Force.PRESSING)
_FAR_PLY = 12
_TACTICAL_LOSS = 120  # centipawns
_JOINED_WORDS = 12
_MISSED_ROOM = 1.5
_MOST_EXPLAINED = {
    Force.FAINT: 0.13,
    Force.QUIET: 0.2,
    Force.PRESSING: 0.28,
    Force.DECISIVE: 1.0,
}  # of winning chances


class _Candidate(NamedTuple):
    aim: Aim
    text: str
    lapse: Lapse
    ply: int = 0


def positional_reason(lines: Contrast, least: Force = Force.FAINT) -> Reason | None:
    """A small thing is never blamed for a great loss, nor where the lines hide a deep tactic.

    To say what the better move does blames nothing, so there is more room for that.
    """
    loss = winning_chances(lines.best_value) - winning_chances(lines.played_value)
    is_far_behind = lines.gap(_FAR_PLY) >= 2 and lines.loss >= _TACTICAL_LOSS
    hides_tactic = is_far_behind or balance_by(lines.played_trades, 2) <= -A_PIECE

    def fits(one: _Candidate) -> bool:
        force = one.aim.force
        if one.lapse is Lapse.MISSED:
            return force >= least and loss <= _MISSED_ROOM * _MOST_EXPLAINED[force]
        return (
            force >= max(least, Force.PRESSING if hides_tactic else Force.FAINT)
            and loss <= _MOST_EXPLAINED[force]
        )

    if chosen := max(filter(fits, _candidates(lines)), key=lambda one: one.aim.force, default=None):
        return Reason(chosen.text, chosen.aim.kind, chosen.lapse, max(SHOWN_PLIES, chosen.ply + 1))
    return None


def _candidates(lines: Contrast) -> Iterator[_Candidate]:
    """In the order of preference among equals. What both lines do soon does not set them apart."""
    for concession in concessions(lines):
        text = f"{concession.words[0].upper()}{concession.words[1:]}."
        yield _Candidate(concession, text, Lapse.ALLOWED)
    for ply in _PLAN_PLIES:
        line, other = (lines.played, lines.best) if ply % 2 else (lines.best, lines.played)
        aims = list(_aims_apart(line, other, ply))
        for aim in aims:
            yield _worded(lines, _joined(aim, aims) if ply < 2 else aim, ply)
    if _is_prevented(lines):
        text = f"Allows {lines.played.san(1)}, which {lines.best.san(0)} would have prevented."
        yield _Candidate(Aim(""), text, Lapse.ALLOWED)


def _aims_apart(line: Playout, other: Playout, ply: int) -> Iterator[Aim]:
    """What this ply does, unless the same side does as much in the other line."""
    start = ply % 2
    if ply >= len(line.moves) or (ply > 1 and line.is_recapture(ply)):
        return
    is_shared = ply > 0 and line.moves[ply] in other.moves[start : ply + 5 : 2]
    rivals = range(start, min(ply + (3 if ply else 1), len(other.moves)), 2)
    is_taken_later = line.victim(0) is not None and other.taken_at(line.victims_home(0), 0) in (2, 4)
    is_only_later = ply == 0 and (is_taken_later or line.moves[0] in other.moves[2:3])
    follows_capture = ply == start + 2 and line.victim(start) is not None and not line.is_recapture(start)
    is_far = ply > start + 2 and phase_of(line.boards[0]) != "ending"
    for aim in aims_of(line, ply, start):
        is_told = ply == start or aim.is_lasting
        if (ply and aim.is_routine) or not (is_told or (follows_capture and aim.force > Force.QUIET)):
            continue
        if is_shared and aim.kind is not Kind.FORK:
            continue
        if ply > start + 2 and (aim.kind, aim.force) not in _FAR_AIMS:
            continue
        is_taken = aim.kind is Kind.HANGING_PIECE
        if is_taken and other.taken_at(line.victims_home(ply), 0) in range(ply + 5 if ply else 1):
            continue
        if all(aim.words != same.words for rival in rivals for same in aims_of(other, rival, start)):
            most = Force.QUIET if is_only_later or not is_told else Force.PRESSING if is_far else aim.force
            yield aim._replace(force=min(aim.force, most))


def _joined(aim: Aim, aims: list[Aim]) -> Aim:
    """With a second thing that the move does, if there is room and it is not about the same man."""
    for other in aims:
        words = f"{aim.words} and {other.words}"
        men = re.findall(r"\b(pawn|knight|bishop|rook|queen|king|centre|trades?|[a-h]\d)\b", words)
        is_short = len(words.split()) <= _JOINED_WORDS and words.count(" and ") == 1
        if aim.force < Force.DECISIVE and other != aim and is_short and len(set(men)) == len(men):
            return aim._replace(words=words)
    return aim


def _is_prevented(lines: Contrast) -> bool:
    """Whether the reply is a safe move that the best move would have made too costly."""
    played, instead = lines.played, lines.best.boards[1]
    if len(played.moves) < 2 or played.is_recapture(1) or not instead.is_legal(reply := played.moves[1]):
        return False
    is_safe = exchange_gain(played.boards[1], reply) >= 0
    return is_safe and exchange_gain(instead, reply) < 0 and reply not in lines.best.moves


def _worded(lines: Contrast, aim: Aim, ply: int) -> _Candidate:
    best, played = lines.best, lines.played
    if ply % 2:
        words = f"{played.sequence(1, ply)}, which {aim.words}"
        return _Candidate(aim, allows(lines, words), Lapse.ALLOWED, ply)
    words = f"{best.sequence(0, ply)}, which {aim.words}"
    if ply == 0 and best.victim(0) is not None and best.victim(0) == played.victim(0):
        return _Candidate(aim, f"Takes the wrong way: {best.san(0)} also {aim.words}.", Lapse.MISSED)
    return _Candidate(aim, f"Misses {words}." if ply else misses(lines, words), Lapse.MISSED, ply)
