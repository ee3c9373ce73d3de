"""A draw that a move allows, misses or has to settle for."""

import chess

from uci_engine.review.attacks import mating_threat
from uci_engine.review.contrast import NEGLIGIBLE, Contrast, Reason
from uci_engine.review.endings import misses_opposition
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.move_comparison import position_after
from uci_engine.review.playout import Playout
from uci_engine.review.words import ending, side_name

_TAKEN_NEXT_MOVE, _SEEN_DRAW = 3, 8  # plies
_IN_DANGER = -150  # centipawns; above this, the game can mostly be drawn in other ways too


def draw_reason(lines: Contrast) -> Reason | None:
    best = lines.best.san(0)
    if draw := _forced_draw(lines, lines.played, lines.played_value, 1):
        return Reason(f"Allows {draw}.", Kind.DRAW, plies=_SEEN_DRAW)
    draw = _forced_draw(lines, lines.best, lines.best_value, 0) if lines.played_value <= _IN_DANGER else None
    # The search takes a position's second time for a draw, but the other side need not come a third.
    if draw and "repetition" not in draw:
        return Reason(f"Misses {best}, which leads to {draw}.", Kind.DRAW, Lapse.MISSED, _SEEN_DRAW)
    # Against the opposition, or beside its own king, a pawn falls late only by its owner's choice.
    seen = _TAKEN_NEXT_MOVE if misses_opposition(lines) or _guards_its_pawn(lines) else _SEEN_DRAW
    is_bare = any(board.is_insufficient_material() for board in lines.best.boards[: seen + 1])
    is_pawn_left = lines.played.boards[1].pieces(chess.PAWN, not lines.side)
    if is_bare and is_pawn_left and lines.played_value < 0:
        text = f"Misses {best}, which draws by getting rid of {side_name(not lines.side)}'s last pawn."
        return Reason(text, Kind.ENDING, Lapse.MISSED, _SEEN_DRAW)
    return None


def _guards_its_pawn(lines: Contrast) -> bool:
    """Whether the other side's king does, against a bare king."""
    board, other = lines.board, not lines.side
    is_bare = board.occupied_co[lines.side].bit_count() == 1
    return is_bare and bool(board.attacks(board.king(other) or 0) & board.pieces(chess.PAWN, other))


def missed_repetition(lines: Contrast) -> Reason | None:
    """A draw that the better move makes at once. The board alone does not show it, so the words must."""
    if (
        lines.played_value > _IN_DANGER
        or not position_after(lines.board, lines.best.moves[:1]).is_repetition()
    ):
        return None
    text = f"Misses {lines.best.san(0)}, which draws by repeating the position a third time."
    return Reason(text, Kind.DRAW, Lapse.MISSED, 1)


def bail_out(lines: Contrast) -> Reason | None:
    """The side that stood better gives checks from its next move on, and gets no more than a draw by them."""
    checks = lines.played.boards[3::2]
    if abs(lines.played_value) >= NEGLIGIBLE or len(checks) < 2 or not all(one.is_check() for one in checks):
        return None
    if lines.shares_reply:
        return None  # the better move does not prevent it
    mate = mating_threat(lines.played.boards[2], or_in_two=False)
    threat = f", threatening {mate}" if mate else ""
    reply, side = lines.played.san(1), side_name(lines.side)
    text = f"Allows {reply}{threat}, and {side} must settle for a draw by checks."
    return Reason(text, Kind.DRAW, plies=_SEEN_DRAW)


def _forced_draw(lines: Contrast, line: Playout, value: int, start: int) -> str | None:
    """A draw that the side to move at `start` gets within a few moves, and not by giving all away."""
    if abs(value) >= NEGLIGIBLE:
        return None
    for first in (start, start + 2):  # the checks may need one move to prepare
        checks, settled = line.boards[first + 1 :: 2], line.boards[first + 3 :]
        is_bloodless = len({board.occupied.bit_count() for board in settled}) == 1
        is_endless = len(checks) >= 3 and is_bloodless and _is_penned(settled, checks[0].turn)
        repeats = len({board.epd() for board in checks}) < len(checks)
        if (repeats or is_endless) and all(board.is_check() for board in checks):
            return None if _escapes(lines, start, first) else "perpetual check"
    end = position_after(lines.board, line.moves[:_SEEN_DRAW])
    return None if end.is_insufficient_material() or end.is_checkmate() else ending(end)


def _escapes(lines: Contrast, start: int, first: int) -> bool:
    """Whether the king has another way, no worse, on which the checks come to an end."""
    line = lines.line_from(start)
    for ply in range(first + 1, min(first + _SEEN_DRAW // 2, len(line.moves)), 2):
        other = lines.equal_defence(start, ply)
        if other and not all(one.is_check() for one in Playout(line.boards[ply], other.pv[:6]).boards[::2]):
            return True
    return False


def _is_penned(boards: list[chess.Board], side: chess.Color) -> bool:
    """A queen can follow a king anywhere, but other pieces run out of checks once it walks."""
    has_queen = bool(boards[-1].pieces(chess.QUEEN, not side))
    return has_queen or len({board.king(side) for board in boards}) <= 2
