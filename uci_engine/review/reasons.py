"""Why one line is worse than another. Every word comes from the lines themselves or from the trace."""

from collections.abc import Sequence

import chess

from uci_engine.core.scores import moves_to_mate
from uci_engine.review.causes import main_cause
from uci_engine.review.factors import differences
from uci_engine.review.move_comparison import MoveComparison, position_after
from uci_engine.review.trades import Trade, decisive_trade, trades_along
from uci_engine.review.words import ending, line_words, side_name
from uci_engine.search.results import Variation

_SHOWN_PLIES = 8
_NEGLIGIBLE = 15  # centipawns
_LEAST_SHARE = 0.4  # a cause is named only if it accounts for this much of the loss
_LEAST_LOSS_PER_PAWN = 30  # centipawns; below this, the material has compensation and is not the cause
_LEAST_MATERIAL_LOSS = 50  # centipawns; a pawn that is worth less is a gambit
_NAMED_GROUPS = 2
_FLEETING_GROUPS = ("tempo", "threats")  # at the end of a line, these are accidents of its length
_SLACK = 50  # centipawns
_AT_ONCE = 4  # plies
_PLIES_PER_PAWN = 8
_DECISIVE_PAWNS = 3  # a piece explains any loss, however large the score grows


def reason(board: chess.Board, comparison: MoveComparison) -> str:
    """What the played move loses, as a sentence. Both lines should have quiet ends."""
    if comparison.is_best:
        return (
            "The only legal move." if board.legal_moves.count() == 1 else "The search finds no better move."
        )
    words = (
        _mate(board, comparison)
        or _as_good(board, comparison)
        or _material(board, comparison)
        or _draw(board, comparison)
        or _terms(board, comparison)
        or _score_alone(board, comparison)
    )
    return words[0].upper() + words[1:] + ("" if words.endswith(".") else ".")


def tactic(board: chess.Board, line: Variation) -> str | None:
    """What the best line forces, if that rather than the terms decides the position."""
    if mate := moves_to_mate(line.value):
        winner = side_name(board.turn == (mate > 0))
        return f"{winner} mates in {abs(mate)}: {line_words(board, line.pv)}."
    if draw := ending(position_after(board, line.pv)):
        return f"The best line ends in {draw}: {line_words(board, line.pv)}."
    trade = decisive_trade(trades_along(board, line.pv))
    if not _is_tactic(trade):
        return None
    words = trade.gain_words() if trade.balance > 0 else trade.loss_words()
    return f"{side_name(board.turn)} {words}: {line_words(board, trade.moves)}."


def _is_tactic(trade: Trade) -> bool:
    """A pawn that falls at the far end of a line is a guess of the search, not something forced."""
    return len(trade.moves) <= _PLIES_PER_PAWN * abs(trade.balance)


def _loss(comparison: MoveComparison) -> int:
    return comparison.best.value - comparison.played.value


def _shown(board: chess.Board, line: Variation) -> str:
    return line_words(board, line.pv[:_SHOWN_PLIES]) + (" ..." if len(line.pv) > _SHOWN_PLIES else "")


def _mate(board: chess.Board, comparison: MoveComparison) -> str | None:
    best, played = comparison.best, comparison.played
    best_mate, played_mate = moves_to_mate(best.value) or 0, moves_to_mate(played.value) or 0
    if played_mate > 0:
        return f"still mates, in {played_mate} moves rather than {best_mate}"
    if played_mate == 0 and best_mate <= 0:
        return None
    trades = trades_along(board, played.pv)
    if played_mate < 0:
        # On the way to mate more is thrown in to delay it; only a piece taken at once is the move's doing.
        first = next((trade for trade in trades if len(trade.moves) > 1), trades[0])
        is_dropped = first.balance <= -2 and any(taken.ply == 1 for taken in first.lost)
        lost = f"{first.loss_words()} and " if is_dropped else ""
        sooner = f" rather than {-best_mate}" if best_mate < 0 else ""
        return f"{lost}allows mate in {-played_mate}{sooner}: {line_words(board, played.pv)}"
    missed = f"misses mate in {best_mate}"
    trade = decisive_trade(trades)
    if trade.balance <= -2:
        instead = f"{trade.loss_words()}: {line_words(board, trade.moves)}"
    else:
        instead = _draw(board, comparison) or ""
    if instead:
        return f"{missed} ({line_words(board, best.pv)}) and {instead}"
    return f"{missed}: {line_words(board, best.pv)}"


def _as_good(board: chess.Board, comparison: MoveComparison) -> str | None:
    if _loss(comparison) < _NEGLIGIBLE:
        return f"about as good as {line_words(board, comparison.best.pv[:1])}"
    return None


def _draw(board: chess.Board, comparison: MoveComparison) -> str | None:
    for verb, line in (("allows", comparison.played), ("misses", comparison.best)):
        draw = ending(position_after(board, line.pv))
        if draw and draw != "checkmate" and abs(line.value) < _NEGLIGIBLE:
            return f"{verb} {draw}: {line_words(board, line.pv)}"
    return None


def _material(board: chess.Board, comparison: MoveComparison) -> str | None:
    best = trades_along(board, comparison.best.pv)
    played = trades_along(board, comparison.played.pv)
    loss = _loss(comparison)

    def loses(trade: Trade) -> str:
        return f"{trade.loss_words()}: {line_words(board, trade.moves)}"

    # The best line may end in a sacrifice, so a piece dropped at once is not weighed against that end.
    dropped = _dropped_at_once(best, played, loss)
    if dropped and -dropped.balance >= _DECISIVE_PAWNS:
        return loses(dropped)

    taking, giving = decisive_trade(best), decisive_trade(played)
    gained, lost = best[-1].balance, -played[-1].balance
    gap = gained + lost
    explains_loss = gap >= _DECISIVE_PAWNS or 100 * gap >= _LEAST_SHARE * loss
    if gap > 0 and explains_loss and loss >= max(_LEAST_LOSS_PER_PAWN * gap, _LEAST_MATERIAL_LOSS):
        # A trade that the other line makes as well is not the difference between them.
        if lost >= min(gained, 2) and _is_tactic(giving) and giving.balance < min(0, gained):
            return loses(giving)
        taken_too = [trade.balance for trade in played if len(trade.moves) <= len(taking.moves)][-1:]
        is_missed = taking.balance > max(0, giving.balance, *taken_too)
        if is_missed and _is_tactic(taking) and not _draw(board, comparison):
            return f"misses a line that {taking.gain_words()}: {line_words(board, taking.moves)}"
    return loses(dropped) if dropped and -100 * dropped.balance >= _LEAST_SHARE * loss else None


def _dropped_at_once(best: Sequence[Trade], played: Sequence[Trade], loss: int) -> Trade | None:
    """A loss in the first moves that the best line avoids, and of which half is still missing at the end."""
    if any(trade.balance < 0 for trade in best if len(trade.moves) <= _AT_ONCE):
        return None
    early = [trade for trade in played if len(trade.moves) <= _AT_ONCE]
    for trade in early:
        is_main = 3 * trade.balance <= 2 * min(other.balance for other in early)
        lasts = 2 * played[-1].balance <= trade.balance < 0
        if is_main and lasts and loss >= -2 * trade.balance * _LEAST_LOSS_PER_PAWN:
            return trade
    return None


def _terms(board: chess.Board, comparison: MoveComparison) -> str | None:
    ends = position_after(board, comparison.best.pv), position_after(board, comparison.played.pv)
    sign, loss = 1 if board.turn == chess.WHITE else -1, _loss(comparison)
    lasting = (change for change in differences(*ends) if change.group not in _FLEETING_GROUPS)
    costs = [(change, -sign * change.centipawns) for change in lasting]
    total = sum(cost for _, cost in costs)
    worst = [(change, cost) for change, cost in costs if cost > 0]
    main = [(change, cost) for change, cost in worst[:_NAMED_GROUPS] if 3 * cost >= worst[0][1]]
    named_cost = sum(cost for _, cost in main)
    # Ends that differ by far more than the scores hide a tactic, and their terms would mislead.
    if any(map(ending, ends)) or min(total, named_cost) < _LEAST_SHARE * loss or total > 2 * loss + _SLACK:
        return None
    parts = []
    for change, cost in main:
        cause = main_cause(*ends, change)
        parts.append(f"{change.label} by {cost / 100:.2f}" + (f" ({cause})" if cause else ""))
    named = " and in ".join(parts)
    if named_cost > 2 * total:
        named += f", with only {(named_cost - total) / 100:.2f} in return"
    return f"ends up worse in {named}: {_shown(board, comparison.played)}"


def _score_alone(board: chess.Board, comparison: MoveComparison) -> str:
    line = _shown(board, comparison.played)
    return f"scores {_loss(comparison) / 100:.2f} less, with no single cause: {line}"
