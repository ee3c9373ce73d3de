"""Why a tried move is bad. Its line comes from a short search, so only its first reply can be trusted."""

import chess

from uci_engine.review.attacks import exchange_gain, exchange_moves
from uci_engine.review.claim import NAMED_BLOWS
from uci_engine.review.claims import is_outweighed, true_claim
from uci_engine.review.contrast import GREAT_LOSS, LEAST_LOSS_PER_PAWN, Contrast, Reason
from uci_engine.review.material_reasons import claim_reason
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.move_comparison import MoveComparison
from uci_engine.review.plain_captures import greatest_capture, is_lost_anyway, told_by
from uci_engine.review.playout import Playout
from uci_engine.review.proportion import one_pawn_explains_loss
from uci_engine.review.reasons import mate_reason, plain_mate
from uci_engine.review.trades import LASTING_PLIES, balance_by
from uci_engine.review.words import ending


def attempt_reason(board: chess.Board, comparison: MoveComparison) -> Reason:
    """A mate, a draw at once, a capture or a motif in reply, or a tactic that is missed. Else no words."""
    lines = Contrast(board, comparison)
    if (mate := plain_mate(lines)) and not mate.pawns:  # else it also counts material
        return mate
    found = _draw_at_once(lines) or _capture(lines) or mate_reason(lines)
    return found or _blow(lines) or _miss(lines) or Reason("")


def _draw_at_once(lines: Contrast) -> Reason | None:
    draw = ending(lines.played.boards[1])
    return Reason(f"Allows {draw}.", Kind.DRAW, plies=1) if draw else None


def _capture(lines: Contrast) -> Reason | None:
    """The reply's, or that of a piece which the line takes only after a few checks or trades."""
    played = lines.played
    if _takes_more_next(played):
        return None
    greatest = greatest_capture(lines)
    captures = [greatest] if greatest and played.falls(greatest.to_square, 1) else []
    if played.prize(1) and played.moves[1] not in captures:
        captures.append(played.moves[1])
    return next(filter(None, (_by_capture(lines, capture) for capture in captures)), None)


def _takes_more_next(played: Playout) -> bool:
    """Whether the reply's capture is only a step to a greater one, as where it also forks."""
    is_greater = played.prize(3) > played.prize(1) > 0 and played.net_prize(3) > 0
    return is_greater and played.moves[3].from_square == played.moves[1].to_square


def _by_capture(lines: Contrast, capture: chess.Move) -> Reason | None:
    played, moves = lines.played, (lines.move, *exchange_moves(lines.played.boards[1], capture))
    gain = exchange_gain(played.boards[1], capture) - played.prize(0)
    victim = Playout(lines.board, moves).victim(1) or 0
    taken = played.taken_at(victim, 1) or 0
    is_kept = -2 * balance_by(lines.played_trades, taken + LASTING_PLIES) >= gain > 0
    # No second search checks that the pawn decides an ending, where a promotion may be the cause.
    is_enough = gain > 1 or (lines.loss < GREAT_LOSS and one_pawn_explains_loss(lines))
    is_in_proportion = is_enough and lines.loss >= LEAST_LOSS_PER_PAWN * gain
    if not (is_kept and is_in_proportion) or is_outweighed(lines, Lapse.ALLOWED, gain):
        return None
    return None if is_lost_anyway(lines, victim) else told_by(lines, Lapse.ALLOWED, moves)


def _blow(lines: Contrast) -> Reason | None:
    claim = true_claim(lines, Lapse.ALLOWED)
    is_at_once = claim and claim.tactic.kind in (*NAMED_BLOWS, Kind.TRAPPED_PIECE) and claim.tactic.ply == 1
    return claim_reason(claim) if claim and is_at_once else None


def _miss(lines: Contrast) -> Reason | None:
    """The best line is from a full search."""
    claim = true_claim(lines, Lapse.MISSED)
    return claim_reason(claim) if claim else None
