"""What a move does to its own pawns. `kept` and `left` follow the best move and the played one."""

from collections.abc import Iterator

import chess

from uci_engine.review import features
from uci_engine.review.aims import Aim, Force
from uci_engine.review.contrast import Contrast
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.playout import Playout
from uci_engine.review.words import side_name

_THREE_MOVES, _FOUR_MOVES = 6, 8  # plies


def shield_broken(lines: Contrast, kept: chess.Board, left: chess.Board) -> Iterator[Aim]:
    side, start, played = lines.side, lines.move.from_square, lines.played
    if (king := features.castled_king(lines.board, side)) is None:
        return
    before, with_best, after = (
        features.shield(position, side, king) for position in (lines.board, kept, left)
    )
    if len(after) >= min(len(before), len(with_best)):
        return
    if start not in before:
        if played.prize(1) and played.moves[1] not in lines.best.moves[1:_THREE_MOVES:2]:
            if _attacks_the_king(lines):
                yield Aim(
                    f"allows {played.san(1)}, which opens up the king", Force.DECISIVE, Kind.KING_SAFETY
                )
            elif played.moves[1].to_square in before:
                yield Aim(
                    f"allows {played.san(1)}, which takes a pawn that shields the king",
                    Force.PRESSING,
                    Kind.KING_SAFETY,
                )
    elif check := next((ply for ply in (1, 3) if _checks_through(played, ply, start)), None):
        yield Aim(
            f"opens up the king, and allows {played.sequence(1, check)}", Force.PRESSING, Kind.KING_SAFETY
        )


def _attacks_the_king(lines: Contrast) -> bool:
    """Whether a check follows that is more than a trade of pieces, and is not a way to win the queen."""
    played = lines.played
    if any(played.falls(queen, 1) for queen in played.boards[1].pieces(chess.QUEEN, lines.side)):
        return False
    replies = range(1, min(len(played.moves), _FOUR_MOVES), 2)
    checks = (ply for ply in replies if played.boards[ply + 1].is_check())
    return any(played.prize(ply) <= 1 or not played.is_answered(ply) for ply in checks)


def _checks_through(line: Playout, ply: int, square: chess.Square) -> bool:
    """Whether this ply gives a check that a man on that square would have blocked."""
    return any(
        chess.between(checker, board.king(board.turn) or 0) & chess.BB_SQUARES[square]
        for board in line.boards[ply + 1 : ply + 2]
        for checker in board.checkers()
    )


def pawns_spoiled(lines: Contrast, kept: chess.Board, left: chess.Board) -> Iterator[Aim]:
    side, played, later = lines.side, lines.played, lines.rest(lines.played, _THREE_MOVES)
    is_pawn_capture = lines.piece == chess.PAWN and played.prize(0) > 0
    if not (lines.is_trade or is_pawn_capture):
        return  # the reply or later moves change the pawns, which is seldom why the move is bad
    now, best, soon, then, anyway = (
        {chess.square_name(pawn)[0] for pawn in features.doubled_pawns(position, side)}
        for position in (lines.board, kept, left, later, lines.rest(lines.best, _THREE_MOVES))
    )
    if len(soon) > max(len(now), len(best)):
        for file in sorted(soon & then - now - best - anyway):  # those that the move doubles for good
            yield Aim(f"leaves {side_name(side)} with doubled {file}-pawns")
