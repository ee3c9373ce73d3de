"""What one move gives up, allows or misses, and the other does not. Any of these may be the cause."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from uci_engine.review.aims import Aim, Force
from uci_engine.review.blame import allows, misses
from uci_engine.review.concessions import concessions
from uci_engine.review.contrast import SHOWN_PLIES, Contrast, Reason
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.move_aims import aims_of
from uci_engine.review.playout import Playout


class Idea(NamedTuple):
    aim: Aim
    text: str
    ply: int | None = None  # 0 for the best move's aim, 1 for the reply's; None for what the move gives up

    @property
    def lapse(self) -> Lapse:
        return Lapse.MISSED if self.ply == 0 else Lapse.ALLOWED

    @property
    def reason(self) -> Reason:
        return Reason(self.text, self.aim.kind, self.lapse, SHOWN_PLIES)


@functools.lru_cache(maxsize=1)  # one reason asks several times
def ideas_in(lines: Contrast) -> tuple[Idea, ...]:
    """The most forceful first. A capture goes before its equals."""

    def rank(idea: Idea) -> tuple[int, bool]:
        return -idea.aim.force, idea.aim.kind is not Kind.HANGING_PIECE

    return tuple(sorted(_candidates(lines), key=rank))


def _candidates(lines: Contrast) -> Iterator[Idea]:
    """In the order of preference among equals."""
    for concession in concessions(lines):
        text = f"{concession.words[0].upper()}{concession.words[1:]}."
        yield Idea(concession, text)
    for ply in (0, 1):
        for aim in _aims_apart(lines.line_from(ply), lines.line_from(1 - ply), ply):
            yield Idea(aim, _worded(lines, aim, ply), ply)


def _concrete_aims(line: Playout, ply: int) -> Iterator[Aim]:
    """A quiet aim or a mere threat describes a move, but is seldom why it is strong."""
    for aim in aims_of(line, ply, ply):
        if aim.kind is Kind.ENDING and aim.force > Force.FAINT:
            # The king's entry counts only where it changes the result.
            yield aim if aim.force is Force.DECISIVE else aim._replace(force=Force.FAINT)
        elif aim.kind.is_tactical and aim.kind is not Kind.PASSED_PAWN and not aim.needs_prize:
            yield aim


def _aims_apart(line: Playout, other: Playout, ply: int) -> Iterator[Aim]:
    """What this ply does, unless the same side soon does as much in the other line."""
    if ply >= len(line.moves) or (ply and line.moves[1] in other.moves[1:6:2]):
        return
    rivals = range(ply, min(4 if ply else 1, len(other.moves)), 2)
    made_anyway = {same.words for rival in rivals for same in aims_of(other, rival, ply)}
    is_taken_later = line.victim(0) is not None and other.taken_at(line.victims_home(0), 0) in (2, 4)
    is_only_later = ply == 0 and (is_taken_later or line.moves[0] in other.moves[2:3])
    for aim in _concrete_aims(line, ply):
        is_capture = aim.kind is Kind.HANGING_PIECE
        if aim.words in made_anyway or (is_capture and _is_matched(line, other, ply)):
            continue
        yield aim._replace(force=Force.QUIET if is_capture else Force.FAINT) if is_only_later else aim


def _is_matched(line: Playout, other: Playout, ply: int) -> bool:
    """Whether the move itself takes as much as this ply does, or the other line takes the same man."""
    is_paid_for = (line if ply else other).prize(0) >= line.prize(ply)
    return is_paid_for or other.taken_at(line.victims_home(ply), 0) in range(6 if ply else 1)


def _worded(lines: Contrast, aim: Aim, ply: int) -> str:
    move = lines.line_from(ply).san(ply)
    if ply == 0 and lines.takes_the_same:
        return f"Takes the wrong way: {move} also {aim.words}."
    return (allows if ply else misses)(lines, f"{move}, which {aim.words}")
