"""What spoils an ending where no man is lost soon: the opposition, or a pawn that runs."""

import chess

from uci_engine.review import features
from uci_engine.review.contrast import SHOWN_PLIES, Contrast, Reason
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.playout import Playout
from uci_engine.review.words import side_name

_FIVE_MOVES = 10  # plies


def lost_opposition(lines: Contrast) -> Reason | None:
    if not _takes_opposition(lines.played, 1) or _takes_opposition(lines.best, 1):
        return None
    text = f"Lets {side_name(not lines.side)} take the opposition with {lines.played.san(1)}."
    return Reason(text, Kind.ENDING, plies=SHOWN_PLIES)


def misses_opposition(lines: Contrast) -> bool:
    return _takes_opposition(lines.best, 0)


def _takes_opposition(line: Playout, ply: int) -> bool:
    if ply >= len(line.moves) or line.boards[ply].piece_type_at(line.moves[ply].from_square) != chess.KING:
        return False
    return features.has_opposition(line.boards[ply + 1])


def running_pawn(lines: Contrast) -> str | None:
    """A passed pawn gets near to queening, and in the best line it stays well behind."""
    other = not lines.side
    if lines.played.prize(1) and not lines.played.is_answered(1):
        return None  # the capture is the news
    for pawn in lines.board.pieces(chess.PAWN, other):
        reached, held = (_furthest_rank(line, pawn) for line in (lines.played, lines.best))
        if reached >= max(features.DANGEROUS_RANK, held + 2) and _becomes_passed(lines.played, pawn):
            file = chess.square_name(pawn)[0]
            return f"Lets {side_name(other)}'s {file}-pawn run, which {lines.best.san(0)} would hold up."
    return None


def _squares(line: Playout, pawn: chess.Square) -> dict[int, chess.Square]:
    """Where the pawn stands before each ply, for as long as it lives."""
    places = {ply: line.follow(pawn, 0, ply) for ply in range(min(len(line.boards), _FIVE_MOVES + 1))}
    return {ply: square for ply, square in places.items() if square is not None}


def _furthest_rank(line: Playout, pawn: chess.Square) -> int:
    color = bool(line.boards[0].color_at(pawn))
    return max(features.rank_for(color, square) for square in _squares(line, pawn).values())


def _becomes_passed(line: Playout, pawn: chess.Square) -> bool:
    color, squares = bool(line.boards[0].color_at(pawn)), _squares(line, pawn)
    is_passed = any(
        square in features.passed_pawns(line.boards[ply], color) for ply, square in squares.items()
    )
    return is_passed and line.taken_at(pawn, 0) not in range(_FIVE_MOVES - 2)
