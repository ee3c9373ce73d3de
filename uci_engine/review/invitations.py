"""How a move itself makes a strong reply possible."""

import chess

from uci_engine.review.aims import Force
from uci_engine.review.attacks import targets
from uci_engine.review.contrast import SHOWN_PLIES, Contrast
from uci_engine.review.forcing_moves import forcing_move, gain_of_time
from uci_engine.review.key_moves import is_key_move
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.move_aims import aims_of
from uci_engine.review.phases import phase_of
from uci_engine.review.words import piece_words, side_name


def unguarded_square(lines: Contrast) -> str | None:
    """The reply goes to a square that the man which moves was guarding."""
    board, after, move = lines.board, lines.played.boards[1], lines.move
    if not lines.has_own_reply or lines.best.moves[0].from_square == move.from_square:
        return None
    square = lines.played.moves[1].to_square
    is_left = square in board.attacks(move.from_square) - after.attacks(move.to_square)
    was_needed = lines.piece == chess.PAWN or not after.attackers(lines.side, square)
    if not (is_left and was_needed) or square == move.to_square or not (reply := _telling_reply(lines)):
        return None
    if not is_key_move(lines, 1):
        return None
    return f"Stops guarding {chess.square_name(square)}, and allows {reply}."


def weakened_square(lines: Contrast) -> str | None:
    """A pawn moves on, and a piece soon goes where that pawn could have taken it."""
    played, other = lines.played, side_name(not lines.side)
    is_push = lines.piece == chess.PAWN and not (played.prize(0) or played.is_answered(0))
    if not is_push or played.prize(1) > 1 or phase_of(lines.board) == "ending":
        return None
    for ply in range(1, min(len(played.moves), SHOWN_PLIES), 2):
        square = played.moves[ply].to_square
        piece = played.boards[ply + 1].piece_type_at(square) or chess.PAWN
        is_taken_up = piece in (chess.KNIGHT, chess.BISHOP, chess.QUEEN) and not played.is_answered(ply)
        if is_taken_up and square in lines.board.attacks(lines.move.from_square) and is_key_move(lines, 1):
            return f"Weakens {chess.square_name(square)}, where {other}'s {chess.piece_name(piece)} comes in."
    return None


def helpful_chase(lines: Contrast) -> str | None:
    """The move attacks a piece, which steps away with a threat of its own."""
    played = lines.played
    if not lines.has_own_reply or played.prize(0) or played.prize(1):
        return None
    after, flight = played.boards[1], played.moves[1]
    is_piece = after.piece_type_at(flight.from_square) != chess.PAWN
    is_chased = is_piece and flight.from_square in targets(after, lines.move.to_square)
    if not is_chased or not (effect := gain_of_time(played, 1)) or not is_key_move(lines, 1):
        return None
    piece = piece_words(after, flight.from_square, placed=False)
    return f"Only drives {piece} to {chess.square_name(flight.to_square)}, {effect}."


def _telling_reply(lines: Contrast) -> str | None:
    """The reply and what it does, unless it takes a piece: then the count of material has had its say."""
    played = lines.played
    if played.prize(1) > 1:
        return None
    forcing = forcing_move(played, 1)
    if forcing and forcing.effect:
        return forcing.words
    for aim in aims_of(played, 1, 1):
        is_won_back = aim.kind is Kind.HANGING_PIECE and not lines.stakes.lost
        if aim.force > Force.FAINT and not (aim.needs_prize or is_won_back):
            return f"{played.san(1)}, which {aim.words}"
    return forcing.words if forcing else None
