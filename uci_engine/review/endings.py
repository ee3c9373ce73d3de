"""What spoils an ending where no piece is lost soon: the king's place, a trade, or a new passed pawn."""

import chess

from uci_engine.review import features
from uci_engine.review.attacks import lineups
from uci_engine.review.contrast import SHOWN_PLIES, Contrast, Reason
from uci_engine.review.mistake_kinds import Kind, Lapse
from uci_engine.review.playout import Playout
from uci_engine.review.words import side_name

_KINGS_AND_A_PAWN, _FIFTH_RANK = 3, 5
_FOUR_MOVES = 8  # plies


def nothing_to_mate_with(lines: Contrast) -> Reason | None:
    rest = f"{side_name(lines.side)} too little to mate with."
    for ply, board in enumerate(lines.played.boards[: SHOWN_PLIES + 1]):
        if board.has_insufficient_material(lines.side):
            is_pawn_taken = ply > 0 and board.turn == lines.side and lines.played.prize(ply - 1) == 1
            is_last = len(lines.board.pieces(chess.PAWN, lines.side)) == 1
            if is_pawn_taken and not is_last:
                return None  # the others went by the line's own choice
            cause = "Loses the last pawn, leaving" if is_pawn_taken else "Leaves"
            return Reason(f"{cause} {rest}", Kind.ENDING, plies=ply)
    return None


def forced_trade(lines: Contrast) -> Reason | None:
    """The reply attacks a piece with its like, and a check or a pin keeps that piece from leaving."""
    played = lines.played
    if len(played.moves) < SHOWN_PLIES or played.prize(0) or played.prize(1):
        return None
    board, attacker = played.boards[2], played.moves[1].to_square
    kind = board.piece_type_at(attacker) or chess.PAWN
    if kind == chess.PAWN:
        return None
    for piece in board.pieces(kind, lines.side):
        taken = played.taken_at(piece, 2)
        if not (taken and taken < SHOWN_PLIES and _is_caught(board, attacker, piece)):
            continue
        is_even = played.is_answered(taken) or played.is_fair_recapture(taken)
        if is_even and lines.best.taken_at(played.home(piece, 2), 0) not in range(_FOUR_MOVES):
            text = f"Allows {played.san(1)}, which forces a trade of {chess.piece_name(kind)}s."
            return Reason(text, Kind.ENDING, plies=taken + 1)
    return None


def _is_caught(board: chess.Board, attacker: chess.Square, piece: chess.Square) -> bool:
    """Whether the attacker forks, pins or skewers this piece and its king."""
    men = {piece, board.king(board.turn) or 0}
    in_line = (
        {line.front, line.back} for line in lineups(board, not board.turn) if line.attacker == attacker
    )
    return men <= set(board.attacks(attacker)) or men in in_line


def breakthrough(lines: Contrast) -> Reason | None:
    """A pawn that captures, and then runs straight on to queen. The other line gives it no such run."""
    for start, lapse, verb in ((1, Lapse.ALLOWED, "Allows"), (0, Lapse.MISSED, "Misses")):
        line, other = lines.line_from(start), lines.line_from(1 - start)
        is_shared = any(move.promotion for move in other.moves[start:_FOUR_MOVES:2])
        if not is_shared and (last := _queening_ply(line, start)):
            return Reason(
                f"{verb} {line.san(start)}, after which that pawn queens.", Kind.ENDING, lapse, last + 1
            )
    return None


def _queening_ply(line: Playout, start: int) -> int | None:
    if not line.prize(start) or line.boards[start].piece_type_at(line.moves[start].from_square) != chess.PAWN:
        return None
    for ply in range(start + 2, min(len(line.moves), _FOUR_MOVES), 2):
        if line.moves[ply].from_square != line.moves[ply - 2].to_square or line.is_answered(ply):
            return None
        if line.moves[ply].promotion == chess.QUEEN:
            return ply
    return None


def lost_opposition(lines: Contrast) -> Reason | None:
    if lines.played.moves[1:2] == lines.best.moves[1:2] and _takes_opposition(lines.best, 2):
        text = f"Misses {lines.best.san(0)}, which answers {lines.best.san(1)} by taking the opposition."
        return Reason(text, Kind.ENDING, Lapse.MISSED, SHOWN_PLIES)
    if not _takes_opposition(lines.played, 1) or _takes_opposition(lines.best, 1):
        return None
    if any(move.promotion for move in lines.played.moves[:SHOWN_PLIES]):
        return None  # the king only escorts its pawn
    text = f"Lets {side_name(not lines.side)} take the opposition with {lines.played.san(1)}."
    return Reason(text, Kind.ENDING, plies=SHOWN_PLIES)


def misses_opposition(lines: Contrast) -> bool:
    """Not where the move lets a pawn be taken at once, which is the plainer cause."""
    drops_pawn = lines.played.prize(1) > lines.played.prize(0) and not lines.shares_reply
    return _takes_opposition(lines.best, 0) and not drops_pawn


def missed_key_square(lines: Contrast) -> Reason | None:
    """With a pawn against the bare king, the pawn queens by force once its own king stands on one."""
    board, side, best = lines.board, lines.side, lines.best.moves[0]
    pawns = board.pieces(chess.PAWN, side)
    if board.occupied.bit_count() != _KINGS_AND_A_PAWN or not pawns or best.from_square != board.king(side):
        return None
    if misses_opposition(lines) or lost_opposition(lines):
        return None  # players learn that first
    keys = _key_squares(side, pawns.pop())
    if best.to_square not in keys or lines.played.boards[1].king(side) in keys:
        return None
    text = f"Misses {lines.best.san(0)}, which takes a key square in front of the pawn."
    return Reason(text, Kind.ENDING, Lapse.MISSED, SHOWN_PLIES)


def _key_squares(side: chess.Color, pawn: chess.Square) -> list[chess.Square]:
    """Two ranks ahead of the pawn, or one as well from its fifth rank on. A rook's pawn has other rules."""
    file, rank = chess.square_file(pawn), features.rank_for(side, pawn)
    if file in (0, 7):
        return []
    ranks = (rank + 1, rank + 2) if rank >= _FIFTH_RANK else (rank + 2,)
    return [
        square
        for square in chess.SQUARES
        if abs(chess.square_file(square) - file) <= 1 and features.rank_for(side, square) in ranks
    ]


def _takes_opposition(line: Playout, ply: int) -> bool:
    if ply >= len(line.moves) or line.boards[ply].piece_type_at(line.moves[ply].from_square) != chess.KING:
        return False
    return features.has_opposition(line.boards[ply + 1])
