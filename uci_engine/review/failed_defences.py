"""Why the defence that a reader would try first does not work."""

import chess

from uci_engine.core.scores import MATE_BOUND
from uci_engine.review.attacks import at_stake, exchange_gain, flights_of
from uci_engine.review.contrast import Contrast
from uci_engine.review.playout import Playout
from uci_engine.review.trades import trades_along


def refuted(
    lines: Contrast, line: Playout, ply: int, defences: list[chess.Move], counted_from: int = 0
) -> str | None:
    """As `gxf3 fails to Qg5+`, if the best of these moves at this ply loses to a forcing answer."""
    found = lines.probes and lines.probes.best_of(line, ply, defences)
    if not found or len(found.pv) < 2:
        return None
    branch = Playout(line.boards[0], line.moves[:ply] + found.pv)
    trades = trades_along(branch, not line.boards[ply].turn, counted_from)
    rests = (one for one in trades if one.is_at_rest and one.end > ply + 1)
    loses = found.value <= -MATE_BOUND or any(one.balance > 0 for one in rests)
    if not (loses and _shows_the_point(branch, ply)):
        return None
    label = "the recapture " if branch.san(ply) == branch.san(ply - 1) else ""
    return f"{label}{branch.san(ply)} fails to {branch.san(ply + 1)}"


def _shows_the_point(branch: Playout, ply: int) -> bool:
    """Whether the answer to the defence at this ply is forcing, and more than the next capture in a row."""
    after = branch.boards[ply + 2]
    if branch.is_answered(ply):
        return branch.is_recapture(ply) and after.is_check()
    square = branch.moves[ply].to_square
    is_chased = branch.is_recapture(ply) and at_stake(after, square) > at_stake(
        branch.boards[ply + 1], square
    )
    return branch.prize(ply + 1) > 0 or after.is_check() or is_chased


def declined_recaptures(line: Playout, ply: int) -> list[chess.Move]:
    """Those that seem to pay, of the man that has just moved, if the line leaves it alone."""
    if line.is_answered(ply - 1):
        return []
    board, square = line.boards[ply], line.moves[ply - 1].to_square
    captures = board.generate_legal_moves(to_mask=chess.BB_SQUARES[square])
    return [move for move in captures if exchange_gain(board, move) > 0]


def is_spared(line: Playout, ply: int) -> bool:
    """Whether the man that moves at this ply could be taken with gain, and the line never takes it."""
    is_left = line.mover_taken_at(ply) is None
    return is_left and bool(declined_recaptures(line, ply + 1))


def declined_flights(line: Playout, ply: int) -> list[chess.Move]:
    """Of the attacked piece which the next ply takes where it stands."""
    board, square = line.boards[ply], line.victim(ply + 1) if ply + 1 < len(line.moves) else None
    if square is None or square not in board.attacks(line.moves[ply - 1].to_square):
        return []
    if square == line.moves[ply].to_square or at_stake(board, square) < 2:
        return []
    return list(flights_of(board, square))
