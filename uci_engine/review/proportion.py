"""Whether a reason is in proportion to what the move loses.

One that is not gives way to no other: the cause lies too deep, and the next best is no likelier to be it.
"""

import chess

from uci_engine.review.attacks import exchange_gain
from uci_engine.review.contrast import AHEAD, NEARLY_A_PAWN, Contrast, Reason
from uci_engine.review.features import is_pawn_ending
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.move_comparison import STILL_WINNING, Mark
from uci_engine.review.other_causes import has_other_cause
from uci_engine.review.phases import phase_of
from uci_engine.review.trades import A_PIECE, A_ROOK

_FAR_BEHIND, _LOST, _MUCH_WORSE = -250, -300, 700  # centipawns
_MOST_FOR_A_PAWN = 260  # centipawns of the score that one pawn accounts for
_NEXT_TO_NOTHING, _MORE_THAN_A_PAWN = 0.35, 1.5  # pawns
_NEARLY_HALF, _TWO_THIRDS = 0.45, 0.65
_FEW_PIECES = 4
_THREE_MOVES = 6  # plies


def is_in_proportion(lines: Contrast, found: Reason) -> bool:
    if not found.is_proven:
        return _is_fair_guess(lines, found)
    if _counts_too_far(lines, found):
        return False
    if not found.pawns or not lines.rival:
        return True
    if _tells_the_lesser_half(lines, found) or _is_past_saving(lines) or _simplifies_a_win(lines, found):
        return False
    if found.pawns > 1 or _tells_of_a_piece(lines, found):
        return not (_is_lost_in_other_ways(lines, found) or _has_compensation(lines, found))
    return _is_a_pawn_enough(lines, found)


def _counts_too_far(lines: Contrast, found: Reason) -> bool:
    """Whether the amount rests on the loser's choice of how to lose.

    In a decided game, many defences score alike. Elsewhere a motif's name shows what forces a long line.
    """
    is_far = found.pawns > 1 and found.plies >= _THREE_MOVES and found.kind is not Kind.PASSED_PAWN
    return is_far and (lines.is_decided or found.kind is Kind.COMBINATION)


def _tells_the_lesser_half(lines: Contrast, found: Reason) -> bool:
    """Whether the move both loses and misses material, and the words leave out what matters more."""
    if found.is_extended:
        return False
    if found.lapse is Lapse.MISSED:
        least = found.pawns if found.kind is Kind.HANGING_PIECE else found.pawns / 3
        return lines.greedy_gain(1) >= max(least, 1)
    return found.pawns < A_ROOK and lines.greedy_gain(0) > found.pawns + 1


def _is_past_saving(lines: Contrast) -> bool:
    """Whether the game is lost, and the better move only gives up its material in another way."""
    is_lost = lines.best_value <= _LOST and lines.chances_lost < Mark.BLUNDER.least_loss
    return is_lost and lines.loss < _MUCH_WORSE and lines.greedy_gain(0) <= -_MORE_THAN_A_PAWN


def _simplifies_a_win(lines: Contrast, found: Reason) -> bool:
    """Whether the material that is blamed is given for a won pawn ending, or for a piece at little risk."""
    if not lines.is_trade or found.lapse is Lapse.MISSED or lines.played_value < STILL_WINNING:
        return False
    is_safe_trade = lines.played.prize(0) >= A_PIECE and lines.chances_lost < Mark.BLUNDER.least_loss
    return is_safe_trade or is_pawn_ending(lines.rest(lines.played, 2))


def _has_compensation(lines: Contrast, found: Reason) -> bool:
    """Whether the score falls by much less than the material. Short of a blunder, the move may be sound."""
    is_close = lines.chances_lost < Mark.BLUNDER.least_loss and lines.played_value < AHEAD
    return is_close and lines.loss < _TWO_THIRDS * 100 * found.pawns


def one_pawn_explains_loss(lines: Contrast) -> bool:
    """With few pieces left, it may decide the game."""
    return lines.loss < _MOST_FOR_A_PAWN or _is_sparse_ending(lines.board)


def _is_sparse_ending(board: chess.Board) -> bool:
    """Without queens, whose checks count for more than a pawn."""
    pieces = (board.occupied & ~board.pawns & ~board.kings).bit_count()
    return phase_of(board) == "ending" and pieces <= _FEW_PIECES and not board.queens


def _is_a_pawn_enough(lines: Contrast, found: Reason) -> bool:
    """It accounts for more where a second clause tells what follows, such as a bared king."""
    if lines.played_value >= AHEAD or lines.greedy_gap < NEARLY_A_PAWN:
        return False
    if lines.best_value <= _FAR_BEHIND and not _is_sparse_ending(lines.board):
        return False  # the score then swings with the other side's attack
    if found.lapse is Lapse.MISSED:
        if lines.greedy_gain(0) < _NEXT_TO_NOTHING or abs(lines.best_value) >= AHEAD:
            return False
    elif lines.played.prize(0) > 1 or exchange_gain(lines.board, lines.best.moves[0]) >= A_PIECE:
        return False  # beside the capture of a piece, the pawn is only part of a longer count
    elif _hangs_either_way(lines):
        return False
    return found.is_extended or (one_pawn_explains_loss(lines) and not has_other_cause(lines, found))


def _hangs_either_way(lines: Contrast) -> bool:
    """Whether the pawn still hangs after the better move, which loses a pawn to the materialist."""
    after, played = lines.best.boards[1], lines.played
    if played.prize(1) != 1 or not after.is_legal(reply := played.moves[1]):
        return False
    is_there = after.piece_type_at(reply.to_square) == chess.PAWN and exchange_gain(after, reply) > 0
    return is_there and lines.greedy_gain(0) <= -NEARLY_A_PAWN


def _tells_of_a_piece(lines: Contrast, found: Reason) -> bool:
    """As two minor pieces for a rook, which count as one pawn and are worth more."""
    is_missed = found.lapse is Lapse.MISSED
    trades = lines.best_trades if is_missed else lines.played_trades
    trade = next((trade for trade in trades if trade.end >= found.plies), trades[-1])
    return any(man.piece != chess.PAWN for man in (trade.won if is_missed else trade.given))


def _is_fair_guess(lines: Contrast, found: Reason) -> bool:
    """For a reason that no count of material bears out."""
    if lines.greedy_gap >= _MORE_THAN_A_PAWN and found.kind is Kind.POSITIONAL:
        return False
    if lines.names_reply(found.text) and lines.rival and lines.rival.shares_reply:
        return False  # the materialist makes it after the better move too
    # Once a game is decided, the scores drift apart for many causes.
    is_open = lines.best_value > -AHEAD and lines.played_value < AHEAD
    return is_open or lines.takes_the_same or found.kind is Kind.ENDING


def _is_lost_in_other_ways(lines: Contrast, found: Reason) -> bool:
    """Whether a gain with no name is blamed, though the materialist's lines differ by under half of it."""
    if found.kind not in (Kind.HANGING_PIECE, Kind.COMBINATION):
        return False
    is_hopeless = lines.best_value <= _LOST and lines.greedy_gain(0) <= -1 and found.pawns <= A_PIECE
    return lines.greedy_gap < (2 if is_hopeless else _NEARLY_HALF * min(found.pawns, A_ROOK))
