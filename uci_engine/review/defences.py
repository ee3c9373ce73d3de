"""What becomes of a claim if the loser defends in another way than the line does."""

from collections.abc import Iterator

import chess

from uci_engine.core.scores import MATE_BOUND
from uci_engine.review.attacks import at_stake, flights_of
from uci_engine.review.claim import Claim
from uci_engine.review.failed_defences import declined_flights, declined_recaptures, refuted
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.move_comparison import winning_chances
from uci_engine.review.playout import Playout
from uci_engine.review.second_opinion import is_seconded
from uci_engine.review.trades import A_PIECE, balance_by

_BLIND = 150  # centipawns above a line's score, for a short search of another defence
_HARMLESS = 0.075  # of winning chances


def is_forced(claim: Claim) -> bool:
    """Whether every defence that is as good loses about as much."""
    if not is_seconded(claim) or any(_can_be_taken_back(claim, man.ply + 1) for man in claim.trade.won):
        return False
    for ply, branch in _branches(claim):
        rests = (one for one in claim.trades(branch) if one.is_at_rest and one.end > ply)
        if 2 * max(one.balance for one in rests) < claim.trade.balance:
            return False
    return True


def _can_be_taken_back(claim: Claim, ply: int) -> bool:
    """Whether the line declines a recapture at this ply which would keep the material, at little cost."""
    lines, line = claim.lines, claim.line
    if not lines.probes or ply >= len(line.moves):
        return False
    found = lines.probes.best_of(line, ply, declined_recaptures(line, ply))
    least = winning_chances(-lines.value_from(claim.start)) - _HARMLESS
    if not found or winning_chances(found.value) < least:
        return False
    trades = claim.trades(Playout(line.boards[0], line.moves[:ply] + found.pv))
    return found.value > -MATE_BOUND and 2 * balance_by(trades, ply + 1) < claim.trade.balance


def hangs_on_the_defence(claim: Claim) -> bool:
    """Whether the second move or the prize that the words name comes of one defence among several."""
    line, start, tactic, won = claim.line, claim.start, claim.tactic, claim.trade.won
    home, is_unnamed = line.victims_home(won[0].ply), tactic.kind is Kind.COMBINATION
    if tactic.ply > start and not (line.prize(start) or line.boards[start + 1].is_check()):
        steps_in = line.home(line.moves[start + 1].from_square, start + 1) == home
        is_safe = not at_stake(line.boards[start + 1], line.follow(home, 0, start + 1) or 0)
        if is_safe and (steps_in or is_unnamed):
            return True
    return any(
        (ply < tactic.ply and line.moves[tactic.ply] not in branch.moves[start::2])
        or (is_unnamed and branch.taken_at(home, 0) is None)
        for ply, branch in _branches(claim)
    )


def _branches(claim: Claim) -> Iterator[tuple[int, Playout]]:
    """At each turn before the last capture, the line of another defence that is as good."""
    lines, line, trade = claim.lines, claim.line, claim.trade
    for ply in range(claim.start + 1, claim.start if claim.tactic.queens else trade.end - 1, 2):
        other = lines.equal_defence(claim.start, ply)
        # One that seems far better is what the long search has refuted.
        if other and not (trade.balance > 1 and other.value > _BLIND - lines.value_from(claim.start)):
            yield ply, Playout(line.boards[0], line.moves[:ply] + other.pv)


def failed_defence(claim: Claim) -> str | None:
    """The flight of the prey if it has one, or else a recapture of the last move that is named."""
    lines, line, ply = claim.lines, claim.line, claim.named_plies
    if ply >= len(line.moves) or line.is_answered(ply - 1):
        return None
    if claim.trade.balance <= claim.counted_from * lines.grabbed:
        return None
    recaptures = [] if could_flee(claim) else declined_recaptures(line, ply)
    defences = recaptures or declined_flights(line, ply)
    return refuted(lines, line, ply, defences, claim.counted_from)


def declines_a_recapture(claim: Claim) -> bool:
    """Whether the man that the words name falls only because the first capture goes unanswered."""
    line, start = claim.line, claim.start
    is_later = claim.trade.won[0].ply > start and line.prize(start) >= A_PIECE
    return is_later and not line.boards[start + 1].is_check() and bool(declined_recaptures(line, start + 1))


def could_flee(claim: Claim) -> bool:
    """Whether the last move that is named attacks the prize, which seems to have a safe square."""
    line, ply = claim.line, claim.named_plies
    if ply >= len(line.moves) or line.boards[ply].is_check():
        return False
    board, attacker = line.boards[ply], line.moves[ply - 1].to_square
    prize = claim.trade.won[0]
    square = line.follow(line.victim(prize.ply) or 0, prize.ply, ply) if prize.ply > ply else None
    if square is None or square not in board.attacks(attacker) or prize.piece == chess.PAWN:
        return False
    return any(flights_of(board, square))
