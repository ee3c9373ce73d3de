"""The one thing to name when no material or mate is at stake."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from uci_engine.review.aims import Aim, Force
from uci_engine.review.attacks import exchange_gain
from uci_engine.review.blame import allows, misses
from uci_engine.review.concessions import concessions
from uci_engine.review.contrast import SHOWN_PLIES, Contrast, Reason
from uci_engine.review.key_moves import KEY_SHARE, MAIN_SHARE, is_key_move, threat_made
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.move_aims import aims_of
from uci_engine.review.move_comparison import Mark
from uci_engine.review.playout import Playout

_PLAN_PLIES = 0, 1, 3, 2  # of two plans, the one that was allowed is the likelier cause
_GREAT_LOSS = 400  # centipawns
_JOINED_WORDS = 12
_MOST_EXPLAINED = {
    Force.FAINT: 0.13,
    Force.QUIET: 0.16,
    Force.PRESSING: 0.28,
    Force.DECISIVE: 1.0,
}  # of winning chances


class _Candidate(NamedTuple):
    aim: Aim
    text: str
    lapse: Lapse
    ply: int | None = None  # of the move that has the aim; None for what the move itself gives up

    @property
    def reason(self) -> Reason:
        return Reason(self.text, self.aim.kind, self.lapse, max(SHOWN_PLIES, (self.ply or 0) + 1))


def positional_reason(lines: Contrast, least: Force = Force.FAINT) -> Reason | None:
    fitting = (one for one in _candidates(lines) if one.aim.force >= least and _accounts_for(lines, one))
    ranked = sorted(fitting, key=_rank)
    found = next((one for one in ranked if _makes_the_difference(lines, one)), None)
    return found and found.reason


def decisive_blow(lines: Contrast) -> Reason | None:
    """For a changed result, which no one thing accounts for: a tactic by the best move or the reply."""
    blows = (one for one in _candidates(lines) if one.ply in (0, 1) and one.aim.kind.is_tactical)
    return next((one.reason for one in sorted(blows, key=_rank) if _makes_the_difference(lines, one)), None)


def _rank(one: _Candidate) -> tuple[int, bool]:
    """What a second move does depends on the defence, and so counts for less. A capture goes first."""
    is_second = (one.ply or 0) > 1
    return is_second - one.aim.force, one.aim.kind is not Kind.HANGING_PIECE


def _makes_the_difference(lines: Contrast, one: _Candidate) -> bool:
    """Whether the move that the words name is needed. If others do as well, the cause lies elsewhere."""
    if one.ply is None:
        names_reply = len(lines.played.moves) > 1 and lines.played.san(1) in re.split(r"[ ,.]", one.text)
        return not names_reply or one.aim.force is Force.DECISIVE or is_key_move(lines, 1)
    if one.ply < 2 and one.aim.kind is Kind.HANGING_PIECE and (one.ply or one.aim.force is Force.DECISIVE):
        return True
    is_on_the_king = one.aim.kind is Kind.KING_SAFETY and bool(lines.board.queens)
    # A plan of two moves, or a small gain, must be most of what goes wrong.
    is_tenuous = (one.ply > 1 and not is_on_the_king) or (
        one.aim.force <= Force.QUIET and lines.chances_lost >= Mark.MISTAKE.least_loss
    )
    is_beside_capture = one.ply == 0 and lines.played.prize(0) > 0
    return is_key_move(lines, one.ply % 2, MAIN_SHARE if is_tenuous or is_beside_capture else KEY_SHARE)


def _accounts_for(lines: Contrast, one: _Candidate) -> bool:
    """A small thing is never blamed for a great loss, nor for the material that a line wins or loses."""
    force, is_missed = one.aim.force, one.lapse is Lapse.MISSED
    lost, forgone = lines.stakes
    if force <= Force.QUIET and lines.loss >= _GREAT_LOSS:
        return False  # in a decided game, the chances do not show how great it is
    if max(lost, forgone) > 1:
        starts_it = one.ply == 0 or (force >= Force.PRESSING and (one.ply == 1 or one.aim.kind.is_tactical))
        return is_missed == (forgone > lost) and (starts_it or force is Force.DECISIVE)
    if force <= Force.QUIET and (lost if is_missed else forgone):
        return False
    return lines.chances_lost <= _MOST_EXPLAINED[force]


def _candidates(lines: Contrast) -> Iterator[_Candidate]:
    """In the order of preference among equals. What both lines do soon does not set them apart."""
    for concession in concessions(lines):
        text = f"{concession.words[0].upper()}{concession.words[1:]}."
        yield _Candidate(concession, text, Lapse.ALLOWED)
    for ply in _PLAN_PLIES:
        line, other = (lines.played, lines.best) if ply % 2 else (lines.best, lines.played)
        aims = list(_aims_apart(line, other, ply))
        is_shared = ply == 1 and line.moves[1:2] == other.moves[1:2]
        threat = threat_made(lines, ply) if ply < 2 and not is_shared else None
        if threat and (ply or all(threat.words != same.words for same in aims_of(other, 0, 0))):
            aims = sorted([*aims, threat], key=lambda aim: -aim.force)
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
    for aim in aims_of(line, ply, start):
        is_told = ply == start or aim.is_lasting
        if (ply and aim.is_routine) or not (is_told or (follows_capture and aim.force > Force.QUIET)):
            continue
        if follows_capture and aim.kind is Kind.POSITIONAL:
            continue  # the capture is the news
        if ply > start and aim.kind in (Kind.PIN, Kind.DISCOVERED_ATTACK):
            continue  # it wins nothing, so the first move was hardly played for it
        if (is_shared and not aim.words.startswith("forks")) or (is_only_later and aim.force <= Force.QUIET):
            continue
        is_taken = aim.kind is Kind.HANGING_PIECE
        if is_taken and ply < 2 and (line if ply else other).prize(0) >= line.prize(ply):
            continue  # the move itself takes as much
        if is_taken and other.taken_at(line.victims_home(ply), 0) in range(ply + 5 if ply else 1):
            continue
        if all(aim.words != same.words for rival in rivals for same in aims_of(other, rival, start)):
            most = Force.FAINT if is_only_later else Force.QUIET if not is_told else aim.force
            yield aim._replace(force=min(aim.force, most))


def _joined(aim: Aim, aims: list[Aim]) -> Aim:
    """With a second thing that the move does, if there is room and it is not about the same man."""
    for other in aims:
        words = f"{aim.words} and {other.words}"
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


def _is_prevented(lines: Contrast) -> bool:
    """Whether the reply is a safe move that the best move would have made too costly."""
    played, instead = lines.played, lines.best.boards[1]
    if len(played.moves) < 2 or played.is_answered(0) or not instead.is_legal(reply := played.moves[1]):
        return False
    is_safe = exchange_gain(played.boards[1], reply) >= 0
    return (
        is_safe
        and lines.best.victim(0) is None
        and exchange_gain(instead, reply) < 0
        and reply not in lines.best.moves
    )


def _worded(lines: Contrast, aim: Aim, ply: int) -> _Candidate:
    best, played = lines.best, lines.played
    if ply % 2:
        words = f"{played.sequence(1, ply)}, which {aim.words}"
        return _Candidate(aim, allows(lines, words), Lapse.ALLOWED, ply)
    words = f"{best.sequence(0, ply)}, which {aim.words}"
    if ply == 0 and best.victim(0) is not None and best.victim(0) == played.victim(0):
        return _Candidate(aim, f"Takes the wrong way: {best.san(0)} also {aim.words}.", Lapse.MISSED, ply)
    return _Candidate(aim, f"Misses {words}." if ply else misses(lines, words), Lapse.MISSED, ply)
