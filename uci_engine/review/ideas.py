"""What one move gives up, allows or misses, and the other does not. Any of these may be the cause."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from uci_engine.review.aims import Aim, Force
from uci_engine.review.blame import allows, misses
from uci_engine.review.concessions import concessions
from uci_engine.review.contrast import SHOWN_PLIES, Contrast, Reason
from uci_engine.review.key_moves import threat_made
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.move_aims import aims_of
from uci_engine.review.playout import Playout

_PLAN_PLIES = 0, 1, 3, 2  # of two plans, the one that was allowed is the likelier cause
_JOINED_WORDS = 12


class Idea(NamedTuple):
    aim: Aim
    text: str
    lapse: Lapse
    ply: int | None = None  # of the move that has the aim; None for what the move itself gives up

    @property
    def is_plan(self) -> bool:
        """Whether it takes a second move, and so depends on the defence."""
        return (self.ply or 0) > 1

    @property
    def reason(self) -> Reason:
        return Reason(self.text, self.aim.kind, self.lapse, max(SHOWN_PLIES, (self.ply or 0) + 1))


@functools.lru_cache(maxsize=1)  # one reason asks several times
def ideas_in(lines: Contrast) -> tuple[Idea, ...]:
    """The most forceful first. A plan counts for less, and a capture goes before its equals."""

    def rank(idea: Idea) -> tuple[int, bool]:
        return idea.is_plan - idea.aim.force, idea.aim.kind is not Kind.HANGING_PIECE

    return tuple(sorted(_candidates(lines), key=rank))


def _candidates(lines: Contrast) -> Iterator[Idea]:
    """In the order of preference among equals. What both lines do soon does not set them apart."""
    for concession in concessions(lines):
        text = f"{concession.words[0].upper()}{concession.words[1:]}."
        yield Idea(concession, text, Lapse.ALLOWED)
    for ply in _PLAN_PLIES:
        line, other = (lines.played, lines.best) if ply % 2 else (lines.best, lines.played)
        aims = list(_aims_apart(line, other, ply))
        is_shared = ply == 1 and line.moves[1:2] == other.moves[1:2]
        threat = threat_made(lines, ply) if ply < 2 and not is_shared else None
        made_anyway = () if ply else (same.words for same in aims_of(other, 0, 0))
        if threat and not threat.needs_prize and threat.words not in made_anyway:
            aims = sorted([*aims, threat], key=lambda aim: -aim.force)
        # No move is to blame for allowing a mere attack, but it is part of what the reply does.
        tempi = [aim for aim in aims_of(line, 1, 1) if aim.is_tempo] if ply == 1 and aims else []
        for aim in aims:
            yield _worded(lines, _joined(aim, aims + tempi) if ply < 2 else aim, ply)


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
    for aim in aims_of(line, ply, start):
        is_told = ply == start or aim.is_lasting
        if (
            aim.needs_prize
            or (ply and aim.is_routine)
            or not (is_told or (follows_capture and aim.force > Force.QUIET))
        ):
            continue
        if follows_capture and aim.kind is Kind.POSITIONAL:
            continue  # the capture is the news
        if ply > start and aim.kind in (Kind.PIN, Kind.DISCOVERED_ATTACK):
            continue  # it wins nothing, so the first move was hardly played for it
        if is_shared or (is_only_later and aim.force <= Force.QUIET):
            continue
        if "of queens" in aim.words and not other.boards[: ply + 4][-1].queens:
            continue  # they go in the other line too
        is_taken = aim.kind is Kind.HANGING_PIECE
        if is_taken and ply < 2 and (line if ply else other).prize(0) >= line.prize(ply):
            continue  # the move itself takes as much
        if is_taken and ply > start and line.is_answered(start) and line.net_prize(start) < 0:
            continue  # it only wins back what the first move gave
        if is_taken and other.taken_at(line.victims_home(ply), 0) in range(ply + 5 if ply else 1):
            continue
        if all(aim.words != same.words for rival in rivals for same in aims_of(other, rival, start)):
            most = aim.force if is_told else Force.QUIET
            if is_only_later:
                most = Force.QUIET if is_taken else Force.FAINT
            yield aim._replace(force=min(aim.force, most))


def _joined(aim: Aim, aims: list[Aim]) -> Aim:
    """With a second thing that the move does, if there is room and it is not about the same man."""
    for other in aims:
        first, second = (other, aim) if other.is_tempo else (aim, other)
        words = f"{first.words.removesuffix(' with gain of time')} and {second.words}"
        men = re.findall(r"\b(pawn|knight|bishop|rook|queen|king|centre|ahead|trades?|[a-h]\d)\b", words)
        is_short = len(words.split()) <= _JOINED_WORDS and words.count(" and ") == 1
        if (
            (aim.force < Force.DECISIVE or aim.kind is Kind.HANGING_PIECE)
            and other != aim
            and is_short
            and len(set(men)) == len(men)
        ):
            return aim._replace(words=words)
    return aim


def _worded(lines: Contrast, aim: Aim, ply: int) -> Idea:
    best, played = lines.best, lines.played
    if ply % 2:
        words = f"{played.sequence(1, ply)}, which {aim.words}"
        return Idea(aim, allows(lines, words), Lapse.ALLOWED, ply)
    words = f"{best.sequence(0, ply)}, which {aim.words}"
    if ply == 0 and lines.takes_the_same:
        return Idea(aim, f"Takes the wrong way: {best.san(0)} also {aim.words}.", Lapse.MISSED, ply)
    return Idea(aim, f"Misses {words}." if ply else misses(lines, words), Lapse.MISSED, ply)
