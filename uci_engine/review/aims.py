"""What a move does, where a player would see it at once."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import chess

from uci_engine.review import features
from uci_engine.review.attacks import (
    Lineup,
    at_stake,
    exchange_gain,
    mate_threat,
    pins,
    targets,
    with_turn,
    worth,
)
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.phases import phase_of
from uci_engine.review.playout import Playout
from uci_engine.review.trades import material_lead
from uci_engine.review.words import piece_words, side_name


class Force(IntEnum):
    """How much an aim can account for."""

    QUIET = 0
    PRESSING = 1
    DECISIVE = 2


class Aim(NamedTuple):
    words: str  # follows "which": `takes the open d-file`
    force: Force = Force.QUIET
    kind: Kind = Kind.POSITIONAL
    is_routine: bool = False  # no move is to blame for allowing it


def aim_of(line: Playout, ply: int, seen: int | None = None) -> Aim | None:
    """The most forceful thing that this ply does. The reader sees `boards[seen]`, or `boards[ply]`."""
    before, move = line.boards[ply], line.moves[ply]
    if before.is_castling(move):
        is_in_danger = bool(before.pieces(chess.QUEEN, not before.turn))
        return (
            Aim("takes the king to safety", kind=Kind.KING_SAFETY, is_routine=True) if is_in_danger else None
        )
    for find in (_threats, _defences, _pawn_aims, _trades, _captures, _piece_aims):
        if aim := next(find(line, ply, ply if seen is None else seen), None):
            return aim
    return None


def _threats(line: Playout, ply: int, seen: int) -> Iterator[Aim]:
    before, after, move = line.boards[ply], line.boards[ply + 1], line.moves[ply]
    side, square = before.turn, move.to_square
    if line.taken_at(square, ply + 1) == ply + 1:
        return
    if after.is_check():
        checks = sum(board.is_check() for board in line.boards[ply + 1 : ply + 8 : 2])
        if checks > 1 and after.pieces(chess.QUEEN, side) and phase_of(after) != "ending":
            yield Aim("starts an attack on the king", Force.DECISIVE, Kind.KING_SAFETY)
        return
    if mate := mate_threat(after):
        yield Aim(f"threatens mate on {chess.square_name(mate.to_square)}", Force.DECISIVE, Kind.KING_SAFETY)
    if fork := _fork_threat(with_turn(after, side), square):
        yield Aim(f"threatens the fork {fork}", Force.DECISIVE, Kind.FORK)
    for attacker, front, back in pins(after, side):
        is_new = Lineup(move.from_square, front, back) not in pins(before, side)
        if attacker == square and is_new and worth(after, front) > 1 and worth(after, back) >= 9:
            pinned, shielded = line.name(front, ply + 1, seen), piece_words(after, back, placed=False)
            yield Aim(f"pins {pinned} to {shielded}", Force.PRESSING, Kind.PIN)
    for target in targets(after, square):
        is_harried = worth(after, target) > worth(after, square) and not at_stake(before, target)
        if is_harried and not before.is_capture(move) and not at_stake(after, square):
            yield Aim(f"gains time by attacking {line.name(target, ply + 1, seen)}", Force.PRESSING)


def _fork_threat(board: chess.Board, square: chess.Square) -> str | None:
    """A safe move by which this knight or pawn would attack two dearer men."""
    if board.piece_type_at(square) not in (chess.KNIGHT, chess.PAWN):
        return None
    for move in board.generate_legal_moves(from_mask=chess.BB_SQUARES[square]):
        after = board.copy(stack=False)
        after.push(move)
        dearer = [one for one in targets(after, move.to_square) if worth(after, one) > worth(board, square)]
        if len(dearer) > 1 and not move.promotion and not after.is_attacked_by(after.turn, move.to_square):
            return board.san(move)
    return None


def _defences(line: Playout, ply: int, seen: int) -> Iterator[Aim]:
    before, after, move = line.boards[ply], line.boards[ply + 1], line.moves[ply]
    side, square = before.turn, move.to_square
    for pawn in features.passed_pawns(before, not side):
        stop = pawn + (-8 if side == chess.WHITE else 8)
        if features.rank_for(not side, pawn) >= 5 and square in (pawn, stop):
            verb = "removes" if square == pawn else "blocks"
            words = f"{verb} {line.name(pawn, ply, seen, 'passed')}"
            yield Aim(words, Force.PRESSING, Kind.PASSED_PAWN, is_routine=True)
    king, victim = before.king(side) or 0, line.victim(ply)
    is_near = victim is not None and chess.square_distance(king, victim) <= 2
    if is_near and victim is not None and after.pieces(chess.ROOK, not side) and not before.is_check():
        words = f"removes {line.name(victim, ply, seen)}, an attacker close to the king"
        yield Aim(words, Force.PRESSING, Kind.KING_SAFETY, is_routine=True)


def _trades(line: Playout, ply: int, seen: int) -> Iterator[Aim]:
    before, soon = line.boards[ply], line.boards[min(ply + 3, len(line.moves))]
    is_queen_move = before.piece_type_at(line.moves[ply].from_square) == chess.QUEEN
    if is_queen_move and before.queens.bit_count() == 2 and not soon.queens:
        is_ahead = material_lead(before, before.turn) >= 2
        yield Aim("trades queens while ahead" if is_ahead else "trades queens")


def _captures(line: Playout, ply: int, seen: int) -> Iterator[Aim]:
    before, move, victim = line.boards[ply], line.moves[ply], line.victim(ply)
    if victim is None or (ply and line.victim(ply - 1) == move.to_square):  # a recapture is no news
        return
    name, owner = line.name(victim, ply, seen), not before.turn
    if line.taken_at(move.to_square, ply + 1) != ply + 1:
        answer = line.victim(ply + 1) if ply + 1 < len(line.moves) else None
        is_repaid = answer is not None and worth(line.boards[ply + 1], answer) >= worth(before, victim)
        if exchange_gain(before, move) > 0 and not is_repaid:
            force = Force.DECISIVE if worth(before, victim) > 1 else Force.PRESSING
            yield Aim(f"takes {name}", force, Kind.HANGING_PIECE)
    elif worth(before, victim) == worth(before, move.from_square) > 1:
        old, new = (features.doubled_pawns(board, owner) for board in (before, line.boards[ply + 2]))
        if len(new) > len(old):
            yield Aim(f"doubles {side_name(owner)}'s pawns", Force.PRESSING)


def _pawn_aims(line: Playout, ply: int, seen: int) -> Iterator[Aim]:
    before, after, move = line.boards[ply], line.boards[ply + 1], line.moves[ply]
    side, square = before.turn, move.to_square
    if after.piece_type_at(square) != chess.PAWN:
        return
    survives = line.taken_at(square, ply + 1) not in (ply + 1, ply + 3)
    is_mainly_a_gain = exchange_gain(before, move) > 0 and features.rank_for(side, square) < 6
    if survives and not is_mainly_a_gain and square in features.passed_pawns(after, side):
        is_new = move.from_square not in features.passed_pawns(before, side)
        force = Force.DECISIVE if features.rank_for(side, square) >= 6 else Force.PRESSING
        yield Aim("makes a passed pawn" if is_new else "pushes the passed pawn", force, Kind.PASSED_PAWN)
    if before.is_capture(move):
        return
    levered = after.attacks(square) & after.pieces(chess.PAWN, not side)
    king = features.castled_king(after, not side) if after.pieces(chess.QUEEN, side) else None
    if king is not None and levered & features.shield(after, not side, king):
        yield Aim("strikes at the pawns in front of the king", Force.DECISIVE, Kind.KING_SAFETY)
    if levered & chess.BB_CENTER:
        yield Aim("strikes at the centre")
    if square in chess.SquareSet(chess.BB_CENTER) and survives and phase_of(before) != "ending":
        yield Aim("gains ground in the centre")


def _piece_aims(line: Playout, ply: int, seen: int) -> Iterator[Aim]:
    before, after, move = line.boards[ply], line.boards[ply + 1], line.moves[ply]
    side, start, square = before.turn, move.from_square, move.to_square
    piece, name = before.piece_type_at(start), piece_words(before, start, placed=False)
    if before.is_capture(move) or before.is_check() or exchange_gain(before, move) < 0:
        return
    is_nearer = features.centre_distance(square) < features.centre_distance(start)
    if piece == chess.KING and phase_of(before) == "ending" and not before.queens and is_nearer:
        yield Aim("brings the king towards the centre", Force.PRESSING, Kind.ENDING)
    if piece == chess.KNIGHT and features.is_outpost(after, side, square):
        yield Aim("puts the knight on an outpost")
    if piece == chess.ROOK:
        if features.rank_for(side, square) == 7 != features.rank_for(side, start):
            yield Aim(f"brings the rook to the {'seventh' if side else 'second'} rank", Force.PRESSING)
        if features.is_open_file(after, square) and not features.is_open_file(after, start):
            yield Aim(f"takes the open {chess.square_name(square)[0]}-file")
    if start in features.undeveloped(before, side) and phase_of(before) != "ending":
        yield Aim(f"develops {name}", is_routine=True)
    for target in targets(after, square):
        is_loose = not after.is_check() and at_stake(after, target) and not at_stake(before, target)
        if is_loose and square not in after.attacks(target):
            falls = line.taken_at(target, ply + 1) is not None
            yield Aim(f"attacks {line.name(target, ply + 1, seen)}", Force.PRESSING if falls else Force.QUIET)
    if piece in (chess.PAWN, chess.KING):
        return
    if piece != chess.ROOK and is_nearer and not features.centre_distance(square):
        yield Aim(f"centralises {name}")
    if features.reach(after, square) >= 2 * features.reach(before, start) + 2:
        yield Aim(f"brings {name} into play", is_routine=True)
