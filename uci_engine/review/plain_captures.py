"""A piece that can simply be taken, which a coach points out before anything else.

The engine's line often hides it: it puts checks in first, or the loser sells the piece in some other way.
So the capture is found on the board, and the searches are only asked whether it accounts for the loss.
"""

from dataclasses import replace

import chess

from uci_engine.review.attacks import at_stake, exchange_gain, exchange_moves, worth
from uci_engine.review.claim import AFTERMATH
from uci_engine.review.claims import claims_in
from uci_engine.review.contrast import LEAST_LOSS_PER_PAWN, NEARLY_A_PAWN, Contrast, Reason
from uci_engine.review.material_reasons import claim_reason, with_drop
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.move_comparison import winning_chances
from uci_engine.review.playout import Playout
from uci_engine.review.trades import THE_EXCHANGE

_PLAIN_KINDS = Kind.HANGING_PIECE, Kind.EXCHANGE, Kind.PIN
_LEAST_KEPT, _KEPT_IF_MET, _MOST_KEPT = 0.55, 0.7, 1.5  # times the gain


def plain_capture_reason(lines: Contrast, or_more: bool = False) -> Reason | None:
    """With `or_more`, it may be only the start of a much greater gain."""
    return _allowed(lines, or_more) or _missed(lines, or_more) if lines.rival else None


def greatest_capture(lines: Contrast) -> chess.Move | None:
    """The reply that seems to win most by taking a piece. Of equals, the engine's."""
    after, replies = lines.played.boards[1], lines.played.moves[1:2]
    captures = after.generate_legal_moves(to_mask=after.occupied_co[lines.side] & ~after.pawns)
    return max(captures, key=lambda move: (exchange_gain(after, move), move in replies), default=None)


def _allowed(lines: Contrast, or_more: bool) -> Reason | None:
    after, replies = lines.played.boards[1], lines.played.moves[1:2]
    capture = greatest_capture(lines)
    if not capture or (gain := exchange_gain(after, capture) - lines.played.prize(0)) < THE_EXCHANGE:
        return None
    if is_lost_anyway(lines, capture.to_square):
        return None
    if capture not in replies and (
        _is_left_by_the_better_move(lines, capture) or not _punishes(lines, capture)
    ):
        return None
    greedy = lines.probes and lines.probes.greedy_line((lines.move, capture))
    if not greedy or not _is_the_story(lines, 1, gain, -greedy.value / 100, or_more):
        return None
    line = Playout(lines.board, greedy.pv)
    if line.is_met_elsewhere(1) and (capture not in replies or -greedy.value < _KEPT_IF_MET * 100 * gain):
        return None
    if _is_evened_up(lines, capture, gain):
        return None
    if capture not in replies and lines.greedy_gain(0) > gain:
        return None  # the move misses more
    return told_by(lines, Lapse.ALLOWED, (lines.move, *_as_played(line)))


def _as_played(greedy: Playout) -> tuple[chess.Move, ...]:
    """The exchange that the reply starts. A pawn is no price if the materialist has no time to take it."""
    capture = greedy.moves[1]
    is_pawn = greedy.boards[1].piece_type_at(capture.from_square) == chess.PAWN
    is_paid = greedy.mover_taken_at(1) is not None
    return (capture,) if is_pawn and not is_paid else exchange_moves(greedy.boards[1], capture)


def _is_left_by_the_better_move(lines: Contrast, capture: chess.Move) -> bool:
    """Whether the same capture seems to win as much after the better move. Neither line shows why not."""
    after, other = lines.played.boards[1], lines.best.boards[1]
    return other.is_legal(capture) and exchange_gain(other, capture) >= exchange_gain(after, capture)


def _is_evened_up(lines: Contrast, capture: chess.Move, gain: int) -> bool:
    """Whether the line shown takes as much elsewhere, and a reader cannot see why that fails."""
    played = lines.played
    if played.moves[1:2] != (capture,) or not played.is_met_elsewhere(1):
        return False
    seen = lines.probes and lines.probes.evident_line(played.moves[:3])
    return bool(seen and -seen.value < _LEAST_KEPT * 100 * gain)


def _missed(lines: Contrast, or_more: bool) -> Reason | None:
    capture, square = lines.best.moves[0], lines.best.victim(0)
    if square is None or worth(lines.board, square) == 1:
        return None
    if lines.takes_the_same or lines.played.loses(square, AFTERMATH):
        return None
    gain = exchange_gain(lines.board, capture)
    is_kept = lines.best.is_answered(1) and lines.greedy_gain(0) >= _KEPT_IF_MET * gain
    if lines.best.is_met_elsewhere(0) and not is_kept:
        return None
    if gain - lines.grabbed < THE_EXCHANGE or not _is_the_story(
        lines, 0, gain, lines.greedy_gain(0), or_more
    ):
        return None
    found = told_by(lines, Lapse.MISSED, _as_shown(lines, exchange_moves(lines.board, capture)))
    # A piece that the move takes instead lessens the miss, unless the better move wins that one too.
    pawns = min(gain, max(gain - lines.grabbed, lines.stakes.forgone)) if lines.grabbed > 1 else gain
    return found and with_drop(lines, replace(found, pawns=pawns))


def _as_shown(lines: Contrast, exchange: tuple[chess.Move, ...]) -> tuple[chess.Move, ...]:
    """The better line is shown beside the words, so they name no price that it does not pay."""
    is_paid = lines.best.taken_at(exchange[0].from_square, 0) in range(AFTERMATH)
    return exchange if is_paid else exchange[:1]


def is_lost_anyway(lines: Contrast, square: chess.Square) -> bool:
    """A piece that was safe until it moved is not, whatever becomes of it later in the best line."""
    home = lines.played.home(square, 1)
    if lines.swaps_the_same_men and home == lines.played.victims_home(1):
        return True
    if home == lines.move.from_square and not at_stake(lines.board, home):
        return False
    is_dropped = any(pair.best.drops(home, AFTERMATH) for pair in lines.pairs)
    return is_dropped or lines.best.loses(home, before=2)


def _punishes(lines: Contrast, reply: chess.Move) -> bool:
    """Whether this reply does most of the harm that the best one does."""
    found = lines.probes and lines.probes.best_of(lines.played, 1, [reply])
    if not found:
        return False
    chances_lost = winning_chances(lines.best_value) - winning_chances(-found.value)
    return 3 * chances_lost >= 2 * lines.chances_lost and 2 * (lines.best_value + found.value) >= lines.loss


def _is_the_story(lines: Contrast, start: int, gain: int, kept: float, or_more: bool) -> bool:
    """Whether the gain lasts, and nothing much greater is at stake. The materialist counts it as `kept`."""
    gap = kept + lines.greedy_gain(1 - start)
    own, other = lines.stakes if start else reversed(lines.stakes)
    is_borne_out = kept >= _LEAST_KEPT * gain and gap >= NEARLY_A_PAWN
    grows = max(min(kept, gap) - 0.5, own - 1) > _MOST_KEPT * gain
    is_dwarfed = other > gain or (grows and not or_more)
    return is_borne_out and not is_dwarfed and lines.loss >= LEAST_LOSS_PER_PAWN * gain


def told_by(lines: Contrast, lapse: Lapse, moves: tuple[chess.Move, ...]) -> Reason | None:
    """By these moves alone. They replace the engine's answer to the move only if it starts otherwise."""
    start = int(lapse is not Lapse.MISSED)
    short = lines.with_line(start, moves)
    for claim in claims_in(short, lapse):
        tactic = claim.tactic
        if tactic.kind is Kind.COMBINATION and tactic.ply > start:
            square = chess.square_name(moves[start].to_square)
            words = f"{claim.line.san(start)}, which wins {claim.trade.words} in the captures on {square}"
            tactic = replace(tactic, kind=Kind.EXCHANGE, words=words, ply=start)
        if tactic.kind in _PLAIN_KINDS and tactic.ply <= start:
            found = claim_reason(replace(claim, tactic=tactic))
            is_shown = not start or lines.played.moves[: len(moves)] == moves
            return replace(found, line=() if is_shown else moves, pawns=claim.trade.balance)
    return None
