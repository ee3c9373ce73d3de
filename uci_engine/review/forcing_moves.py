"""Moves that must be answered, told by what they hit.

The reader sees the position before the first move of the side that makes them.
"""

from typing import NamedTuple

import chess

from uci_engine.review.attacks import at_stake, is_made_by, mate_threat, pins, targets, uncovered, worth
from uci_engine.review.playout import Playout
from uci_engine.review.trades import A_ROOK
from uci_engine.review.words import piece_words


class ForcingMove(NamedTuple):
    san: str
    effect: str = ""  # as `attacking the queen`; empty for a bare check

    @property
    def words(self) -> str:
        return f"{self.san}, {self.effect}" if self.effect else self.san


def forcing_move(line: Playout, ply: int) -> ForcingMove | None:
    """Not one that takes a piece without check: then the capture is the news, and needs a count."""
    if ply >= len(line.moves) or line.is_answered(ply) or line.boards[ply].is_check():
        return None
    effect = _effect(line, ply)
    is_forcing = line.boards[ply + 1].is_check() or (effect and line.prize(ply) <= 1)
    return ForcingMove(line.san(ply), effect) if is_forcing else None


def gain_of_time(line: Playout, ply: int) -> str:
    """What a recapture or a flight threatens in passing, if anything."""
    return "" if line.is_answered(ply) or line.boards[ply].is_check() else _effect(line, ply)


def _men_hit(line: Playout, ply: int) -> list[chess.Square]:
    """Those that this ply puts in danger, or in more of it, but for the king. The dearest first."""
    before, after, move = line.boards[ply], line.boards[ply + 1], line.moves[ply]
    attacked = {*targets(after, move.to_square), *(target for _, target in uncovered(after, move))}
    men = (one for one in attacked if one != after.king(after.turn))
    hit = (one for one in men if after.is_check() or at_stake(after, one) > at_stake(before, one))
    return sorted(hit, key=lambda one: (-worth(after, one), one))


def _effect(line: Playout, ply: int) -> str:
    before, after, move = line.boards[ply], line.boards[ply + 1], line.moves[ply]
    if mate := mate_threat(after):
        return f"threatening mate on {chess.square_name(mate.to_square)}"
    for pin in pins(after, before.turn):
        _, front, back = pin
        if worth(after, front) > 1 and worth(after, back) >= A_ROOK and is_made_by(pin, before, move):
            return f"pinning {line.name(front, ply + 1, ply % 2)} to {piece_words(after, back, placed=False)}"
    # An attack on a pawn, or one beside a check, is by the way unless that man falls.
    men = [
        one
        for one in _men_hit(line, ply)
        if line.falls(one, ply + 1) or (worth(after, one) > 1 and not after.is_check())
    ]
    names = [
        "the queen" if after.piece_type_at(square) == chess.QUEEN else line.name(square, ply + 1, ply % 2)
        for square in men[:2]
    ]
    return f"attacking {' and '.join(names)}" if names else ""
