"""What a move does, where a player would see it at once."""

from collections.abc import Iterator

import chess

from uci_engine.review import features
from uci_engine.review.aims import Aim, Force
from uci_engine.review.attacking_aims import double_attacks, threats
from uci_engine.review.attacks import (
    at_stake,
    exchange_gain,
    targets,
    worth,
)
from uci_engine.review.phases import phase_of
from uci_engine.review.playout import Playout
from uci_engine.review.trades import material_lead
from uci_engine.review.words import counted, piece_words, side_name

_CLOSED_PAWNS = 8  # with fewer on the board, most files are open


def aims_of(line: Playout) -> list[Aim]:
    """What the line's first move does, the most forceful first."""
    before, move = line.boards[0], line.moves[0]
    if before.is_castling(move):
        return []  # that it makes the king safe is seldom why it is best
    finders = double_attacks, threats, _defences, _pawn_aims, _trades, _captures, _piece_aims, _precautions
    return sorted((aim for find in finders for aim in find(line)), key=lambda aim: -aim.force)


def _defences(line: Playout) -> Iterator[Aim]:
    before, square = line.boards[0], line.moves[0].to_square
    side = before.turn
    for pawn in features.passed_pawns(before, not side):
        stop = features.stop_square(not side, pawn)
        if features.rank_for(not side, pawn) >= 5 and square in (pawn, stop):
            verb = "removes" if square == pawn else "blocks"
            words = f"{verb} {piece_words(before, pawn, 'passed')}"
            force = Force.PRESSING if square == pawn else Force.FAINT
            yield Aim(words, force)


def _trades(line: Playout) -> Iterator[Aim]:
    before, soon = line.boards[0], line.boards[min(3, len(line.moves))]
    is_queen_move = before.piece_type_at(line.moves[0].from_square) == chess.QUEEN
    if is_queen_move and before.queens.bit_count() == 2 and not soon.queens:
        is_ahead = material_lead(before, before.turn) >= 2
        is_forced = line.boards[1].is_check()
        words = ("forces a trade of queens" if is_forced else "trades queens") + " while ahead" * is_ahead
        yield Aim(words, Force.PRESSING if is_forced or is_ahead else Force.FAINT)
    rest = next((later for later in range(len(line.moves)) if not line.prize(later)), len(line.moves))
    if rest > 1 and features.is_rook_ending(line.boards[rest]) and not features.is_rook_ending(before):
        yield Aim("trades down to a rook ending", Force.FAINT)
    end = line.boards[rest]
    is_reached = features.is_pawn_ending(end) and not features.is_pawn_ending(before)
    if rest > 1 and is_reached and material_lead(end, before.turn) > 0:
        yield Aim("trades down to a pawn ending, with more pawns", Force.DECISIVE)


def _captures(line: Playout) -> Iterator[Aim]:
    before, after = line.boards[:2]
    move, victim = line.moves[0], line.victim(0)
    if victim is None:
        return
    name, owner = piece_words(before, victim), not before.turn
    if not line.is_answered(0):
        # The line may only put off taking back.
        is_safe = 2 * exchange_gain(before, move) >= line.prize(0)
        if is_safe and line.is_free(0):
            force = Force.DECISIVE if worth(before, victim) > 1 else Force.PRESSING
            yield Aim(f"takes {name}", force)
    elif exchange_gain(before, move) > 1 and line.net_prize(0) > 1:
        price = counted(1, chess.piece_name(before.piece_type_at(move.from_square) or chess.PAWN))
        yield Aim(f"takes {name} for {price}", Force.DECISIVE)
    elif worth(before, victim) == worth(before, move.from_square) > 1:
        old, new = (features.doubled_pawns(board, owner) for board in (before, line.boards[2]))
        is_harmless = chess.square_file(line.moves[1].from_square) in (0, 7)  # it opens the rook's file
        has_choice = line.is_open_to_a_piece(0)
        if len(new) > len(old) and not (line.prize(2) or is_harmless or has_choice):
            yield Aim(f"doubles {side_name(owner)}'s pawns")
        if before.piece_type_at(victim) == chess.KNIGHT and features.is_advanced(owner, victim):
            yield Aim(f"trades off {piece_words(before, victim, 'strong')}", Force.PRESSING)
        if line.moves[1].from_square == before.king(owner) and line.boards[2].pieces(
            chess.QUEEN, before.turn
        ):
            yield Aim(f"draws the king out to {chess.square_name(move.to_square)}")
        if material_lead(before, before.turn) >= 2:
            yield Aim("trades pieces while ahead")
        is_by_knight = before.piece_type_at(move.from_square) == chess.KNIGHT
        if is_by_knight and features.has_bishop_pair(before, owner) > features.has_bishop_pair(after, owner):
            yield Aim(f"takes away {side_name(owner)}'s bishop pair", Force.FAINT)


def _precautions(line: Playout) -> Iterator[Aim]:
    before, after, move = line.boards[0], line.boards[1], line.moves[0]
    if before.is_check() or after.is_check() or line.victim(0) is not None:
        return
    for square in after.attacks(move.to_square) & after.occupied_co[before.turn] & ~after.kings:
        if at_stake(before, square) and not at_stake(after, square):
            yield Aim(f"defends {piece_words(before, square)}", Force.FAINT)
    for later in range(2, min(5, len(line.moves)), 2):
        castling = line.moves[later]
        is_in_the_way = (
            chess.ray(castling.from_square, castling.to_square) & chess.BB_SQUARES[move.from_square]
        )
        if line.boards[later].is_castling(castling) and is_in_the_way and not before.is_legal(castling):
            yield Aim("prepares to castle", Force.FAINT)


def _pawn_aims(line: Playout) -> Iterator[Aim]:
    before, after, move = line.boards[0], line.boards[1], line.moves[0]
    side, square = before.turn, move.to_square
    if after.piece_type_at(square) != chess.PAWN:
        return
    survives = line.taken_at(square, 1) not in (1, 3)
    is_mainly_a_gain = exchange_gain(before, move) > 0 and features.rank_for(side, square) < 6
    is_free = not after.is_check() and not after.piece_at(features.stop_square(side, square))
    if survives and is_free and not is_mainly_a_gain and square in features.passed_pawns(after, side):
        is_new = move.from_square not in features.passed_pawns(before, side)
        is_grave = features.rank_for(side, square) >= (5 if phase_of(after) == "ending" else 6)
        force = Force.DECISIVE if is_grave else Force.PRESSING
        file = chess.square_name(square)[0]
        words = f"makes a passed {file}-pawn" if is_new else f"sets the passed {file}-pawn running"
        if features.rank_for(side, square) == 7:
            words = f"brings the {file}-pawn one step from queening"
        if is_new or is_grave:  # else it can as well be pushed later
            yield Aim(words, force)
    if before.is_capture(move):
        return
    levered = after.attacks(square) & after.pieces(chess.PAWN, not side)
    king = features.castled_king(after, not side) if after.pieces(chess.QUEEN, side) else None
    is_direct = any(worth(after, one) > 1 for one in targets(after, square))
    is_lost = line.is_answered(0) and line.is_free(1)
    if king is not None and levered & features.shield(after, not side, king) and not (is_direct or is_lost):
        yield Aim("strikes at the pawns in front of the king", Force.DECISIVE)
    if levered & chess.BB_CENTER:
        yield Aim("strikes at the centre", Force.FAINT)
    for pawn in levered & ~chess.BB_CENTER:
        is_opened = line.taken_at(pawn, 1) in (2, 4) or line.is_answered(0)
        if is_opened and after.pieces(chess.ROOK, side):
            yield Aim(f"opens lines by striking at {piece_words(before, pawn)}", Force.FAINT)
    if square in chess.SquareSet(chess.BB_CENTER) and survives and phase_of(before) != "ending":
        yield Aim("gains ground in the centre", Force.FAINT)


def _piece_aims(line: Playout) -> Iterator[Aim]:
    before, after, move = line.boards[0], line.boards[1], line.moves[0]
    side, start, square = before.turn, move.from_square, move.to_square
    piece, name = before.piece_type_at(start), piece_words(before, start, placed=False)
    if before.is_capture(move) or before.is_check() or exchange_gain(before, move) < 0:
        return
    is_nearer = features.centre_distance(square) < features.centre_distance(start)
    is_attack = any(worth(after, one) > 1 for one in targets(after, square))
    if piece == chess.KING and phase_of(before) == "ending" and not before.queens and not is_attack:
        if features.rank_for(side, square) > max(features.rank_for(side, start), 4):
            deeper = "deeper " * (features.rank_for(side, start) > 4)
            words = f"brings the king {deeper}into {side_name(not side)}'s half"
            yield Aim(words, Force.PRESSING)
        elif is_nearer:
            yield Aim("brings the king towards the centre", Force.FAINT)
    is_posted = piece == chess.KNIGHT and not (line.is_answered(0) or after.is_check())
    if is_posted and features.is_outpost(after, side, square):
        yield Aim("puts the knight on an outpost", Force.PRESSING)
    if piece == chess.ROOK:
        if features.rank_for(side, square) == 7 != features.rank_for(side, start):
            words = f"brings the rook to the {'seventh' if side else 'second'} rank"
            yield Aim(words, Force.PRESSING)
        is_scarce = after.pawns.bit_count() >= _CLOSED_PAWNS
        if is_scarce and features.is_open_file(after, square) and not features.is_open_file(after, start):
            yield Aim(f"takes the open {chess.square_name(square)[0]}-file", Force.FAINT)
    if start in features.undeveloped(before, side) and phase_of(before) != "ending":
        yield Aim(f"develops {name}", Force.FAINT)
    for target in targets(after, square):
        is_loose = not after.is_check() and at_stake(after, target) and not at_stake(before, target)
        is_helpless = square not in after.attacks(target) and worth(after, target) <= worth(after, square)
        if is_loose and is_helpless and line.falls(target, 1):
            yield Aim(f"attacks {piece_words(before, target)}", Force.PRESSING)
    if piece in (chess.PAWN, chess.KING):
        return
    if piece != chess.ROOK and is_nearer and not features.centre_distance(square):
        yield Aim(f"centralises {name}", Force.FAINT)
    if features.reach(after, square) >= 2 * features.reach(before, start) + 2:
        yield Aim(f"brings {name} into play", Force.FAINT)
