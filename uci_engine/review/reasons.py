"""Why one line is worse than another. Every word comes from the lines themselves or from the trace."""

import chess

from uci_engine.results import Variation
from uci_engine.review.comparison import Comparison, position_after
from uci_engine.review.factors import differences
from uci_engine.review.material import Trade, decisive_trade, trades_along
from uci_engine.review.words import ending, line_words, listed, pawns, side_name
from uci_engine.scores import moves_to_mate

_SHOWN_PLIES = 6
_NEGLIGIBLE = 15  # centipawns
_LEAST_SHARE = 0.4  # a cause is named only if it accounts for this much of the loss
_LEAST_LOSS_PER_PAWN = 30  # centipawns; below this, the material has compensation and is not the cause
_NAMED_GROUPS = 3
_AT_ONCE = 4  # plies
_PLIES_PER_PAWN = 8
_DECISIVE_PAWNS = 3  # a piece explains any loss, however large the score grows


def reason(board: chess.Board, comparison: Comparison) -> str:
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
        or f"scores {_loss(comparison) / 100:.2f} less in the search: {_shown(board, comparison.played)}"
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


def _loss(comparison: Comparison) -> int:
    return comparison.best.value - comparison.played.value


def _shown(board: chess.Board, line: Variation) -> str:
    return line_words(board, line.pv[:_SHOWN_PLIES]) + (" ..." if len(line.pv) > _SHOWN_PLIES else "")


def _mate(board: chess.Board, comparison: Comparison) -> str | None:
    best, played = comparison.best, comparison.played
    best_mate, played_mate = moves_to_mate(best.value) or 0, moves_to_mate(played.value) or 0
    if played_mate > 0:
        return f"still mates, in {played_mate} moves rather than {best_mate}"
    if played_mate == 0 and best_mate <= 0:
        return None
    trades = trades_along(board, played.pv)
    if played_mate < 0:
        # On the way to mate more is thrown in to delay it; only the first loss is the move's doing.
        first = next((trade for trade in trades if len(trade.moves) > 1), trades[0])
        lost = f"{first.loss_words()} and " if first.balance <= -2 else ""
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


def _as_good(board: chess.Board, comparison: Comparison) -> str | None:
    if _loss(comparison) < _NEGLIGIBLE:
        return f"about as good as {line_words(board, comparison.best.pv[:1])}"
    return None


def _draw(board: chess.Board, comparison: Comparison) -> str | None:
    for verb, line in (("allows", comparison.played), ("misses", comparison.best)):
        draw = ending(position_after(board, line.pv))
        if draw and draw != "checkmate" and abs(line.value) < _NEGLIGIBLE:
            return f"{verb} {draw}: {line_words(board, line.pv)}"
    return None


def _material(board: chess.Board, comparison: Comparison) -> str | None:
    best_trades = trades_along(board, comparison.best.pv)
    played_trades = trades_along(board, comparison.played.pv)
    taking, giving = decisive_trade(best_trades), decisive_trade(played_trades)
    loses = f"{giving.loss_words()}: {line_words(board, giving.moves)}"
    gained, lost = best_trades[-1].balance, -played_trades[-1].balance
    gap, loss = gained + lost, _loss(comparison)

    # The best line may end in a sacrifice, so a piece dropped at once is not weighed against that end.
    early = len(giving.moves) <= _AT_ONCE and all(
        t.balance >= 0 for t in best_trades if len(t.moves) <= _AT_ONCE
    )
    if early and -giving.balance >= _DECISIVE_PAWNS and loss >= -2 * giving.balance * _LEAST_LOSS_PER_PAWN:
        return loses
    explains_loss = gap >= _DECISIVE_PAWNS or 100 * gap >= _LEAST_SHARE * loss
    if gap <= 0 or not explains_loss or loss < _LEAST_LOSS_PER_PAWN * gap:
        return None
    # A trade that the other line makes as well is not the difference between them.
    if lost >= min(gained, 2) and _is_tactic(giving) and giving.balance < min(0, gained):
        return loses
    if _is_tactic(taking) and taking.balance > max(0, giving.balance) and not _draw(board, comparison):
        return f"misses a line that {taking.gain_words()}: {line_words(board, taking.moves)}"
    return None


def _terms(board: chess.Board, comparison: Comparison) -> str | None:
    ends = position_after(board, comparison.best.pv), position_after(board, comparison.played.pv)
    sign = 1 if board.turn == chess.WHITE else -1
    costs = [(change.label, -sign * change.centipawns) for change in differences(*ends)]
    total = sum(cost for _, cost in costs)
    worst = [(label, cost) for label, cost in costs if cost > 0]
    main = [(label, cost) for label, cost in worst[:_NAMED_GROUPS] if 3 * cost >= worst[0][1]]
    named_cost = sum(cost for _, cost in main)
    if any(map(ending, ends)) or min(total, named_cost) < _LEAST_SHARE * _loss(comparison):
        return None
    named = listed([f"{label} ({pawns(-cost)})" for label, cost in main])
    if named_cost > 2 * total:
        named += f", for only {pawns(named_cost - total)} elsewhere"
    return f"ends up worse in {named}: {_shown(board, comparison.played)}"
