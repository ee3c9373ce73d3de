"""A forced mate in words, with the pattern that it rests on."""

from collections.abc import Iterator

import chess

from uci_engine.review.attacks import mating_threat, pinned_guard
from uci_engine.review.features import rank_for
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.move_comparison import SEEN_MATE
from uci_engine.review.playout import Playout


def mate_words(line: Playout, start: int, moves: int) -> tuple[Kind, str]:
    """The mate that the side to move at `start` gives."""
    is_back_rank = _is_back_rank_mate(line.boards[-1]) and len(line.moves) - start < 2 * moves
    words = f"{'a back-rank mate' if is_back_rank else 'mate'} in {moves}"
    if start < len(line.moves):
        first = line.san(start)
        if line.is_discovered_check(start):
            first = f"the discovered check {first}"
        words += f" with {first}" if moves == 1 else f", starting with {first}"
    if not is_back_rank and moves <= 2 and (device := _pin_used(line, start)):
        words += f", as {device}"
    if moves > SEEN_MATE and start < len(line.moves) and (idea := mating_threat(line.boards[start + 1])):
        words += f", which threatens {idea}"  # the mate itself is too long to follow
    return Kind.BACK_RANK_MATE if is_back_rank else Kind.MATE, words


def _is_back_rank_mate(board: chess.Board) -> bool:
    """Mate along the back rank, of a king that its own men shut in."""
    king = board.king(board.turn)
    if king is None or rank_for(board.turn, king) != 1 or not board.is_checkmate():
        return False
    rank = chess.BB_RANKS[chess.square_rank(king)]
    ahead = chess.BB_KING_ATTACKS[king] & ~rank
    open_squares = (ahead & ~board.occupied_co[board.turn]).bit_count()
    # A queen beside the king covers those squares herself.
    checkers = board.checkers_mask() & rank & ~(board.queens & chess.BB_KING_ATTACKS[king])
    return bool(checkers) and open_squares == 0


def _pin_used(line: Playout, start: int) -> str:
    """The pin that a mate rests on, as `the pawn on g7 is pinned`; or empty."""
    for pinned, ply in _pinned_guards(line, start):
        # A man that chooses to step into a pin is not why the mate works.
        if line.follow(pinned, ply, start) == pinned or line.boards[start + 1].legal_moves.count() == 1:
            return f"{line.name(pinned, ply, start)} is pinned"
    return ""


def _pinned_guards(line: Playout, start: int) -> Iterator[tuple[chess.Square, int]]:
    """Each man that cannot take a checking piece or block the mate, and the ply at which it cannot."""
    for ply in range(start, len(line.moves), 2):
        after, square = line.boards[ply + 1], line.moves[ply].to_square
        pinned = pinned_guard(after, square)
        if pinned is not None and after.is_pinned(after.turn, pinned):
            yield pinned, ply + 1
    end = line.boards[-1]
    for square in chess.SquareSet(chess.between(end.king(end.turn) or 0, line.moves[-1].to_square)):
        pinned = pinned_guard(end, square)
        if end.is_checkmate() and pinned is not None and end.piece_type_at(pinned) != chess.PAWN:
            yield pinned, len(line.moves)
