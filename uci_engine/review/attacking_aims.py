"""What a move attacks or threatens."""

from collections.abc import Iterator

import chess

from uci_engine.review import features
from uci_engine.review.aims import Aim, Force
from uci_engine.review.attacks import (
    at_stake,
    is_made_by,
    is_trapped,
    lineups,
    mate_threat,
    pins,
    targets,
    uncovered,
    with_turn,
    worth,
)
from uci_engine.review.mistake_kinds import Kind
from uci_engine.review.phases import phase_of
from uci_engine.review.playout import Playout
from uci_engine.review.words import piece_words

_SERIES = 3  # checks in a row
_TWO_MOVES = 4  # plies


def double_attacks(line: Playout, ply: int, seen: int) -> Iterator[Aim]:
    before, after, move = line.boards[ply], line.boards[ply + 1], line.moves[ply]
    if line.is_answered(ply):
        return
    is_safe, king = not at_stake(after, move.to_square), after.king(after.turn)
    attacked = targets(after, move.to_square) if is_safe else []
    hit = [one for one in attacked if after.is_check() or not at_stake(before, one)]
    if len(hit) > 1 and worth(after, hit[0]) > 1 and not _offers_a_trade(after, move.to_square, hit):
        first, second = ("the king" if one == king else line.name(one, ply + 1, seen) for one in hit[:2])
        is_idle = not any(line.falls(one, ply + 1, _TWO_MOVES) for one in hit[:2])
        if worth(after, hit[1]) > 1 and not (is_idle and _is_parried(line, ply, hit)):
            words = f"forks {first} and {second}"
            yield Aim(words, Force.DECISIVE, Kind.FORK, needs_prize=is_idle)
        elif not is_idle:
            words = f"attacks {second} with check" if after.is_check() else f"hits {first} and {second}"
            yield Aim(
                words, Force.PRESSING, Kind.COMBINATION, needs_prize=after.is_check(), is_for_a_pawn=True
            )
    for _, target in uncovered(after, move):
        is_won = worth(after, target) > 1 and line.falls(target, ply + 1)
        if target == king:
            pieces = (one for one in hit if one != king and worth(after, one) > 1)
            also = next((f" and attacks {line.name(one, ply + 1, seen)}" for one in pieces), "")
            yield Aim(f"uncovers a check{also}", Force.DECISIVE, Kind.DISCOVERED_ATTACK)
        elif is_safe and is_won and not at_stake(before, target):
            words = f"uncovers an attack on {line.name(target, ply + 1, seen)}"
            yield Aim(words, Force.PRESSING, Kind.DISCOVERED_ATTACK, needs_prize=True)


def _is_parried(line: Playout, ply: int, attacked: list[chess.Square]) -> bool:
    """Whether the king, in stepping out of a check, saves the other man too."""
    king, other = attacked[:2]
    is_flight = ply + 1 < len(line.moves) and line.moves[ply + 1].from_square == king
    return is_flight and line.boards[ply + 1].is_check() and not at_stake(line.boards[ply + 2], other)


def _offers_a_trade(board: chess.Board, square: chess.Square, attacked: list[chess.Square]) -> bool:
    """A piece forks none of its own kind, since that one can take it."""
    return any(board.piece_type_at(one) == board.piece_type_at(square) != chess.PAWN for one in attacked)


def threats(line: Playout, ply: int, seen: int) -> Iterator[Aim]:
    before, after, move = line.boards[ply], line.boards[ply + 1], line.moves[ply]
    side, square = before.turn, move.to_square
    if line.is_answered(ply):
        if _is_king_lured(line, ply):
            yield Aim("draws the king out with a sacrifice", Force.DECISIVE, Kind.KING_SAFETY)
        return
    if after.is_check():
        plies = range(ply, min(ply + 7, len(line.moves)), 2)
        checks = sum(line.boards[one + 1].is_check() and not _is_even_trade(line, one) for one in plies)
        soon = line.boards[min(ply + 4, len(line.moves))]
        if checks > 1 and soon.pieces(chess.QUEEN, side) and phase_of(after) != "ending":
            words = "starts an attack on the king"
            yield Aim(words, Force.DECISIVE, Kind.KING_SAFETY)
        elif sum(board.is_check() for board in line.boards[ply + 1 : ply + 6 : 2]) == _SERIES:
            yield Aim("starts a series of checks", Force.DECISIVE, Kind.KING_SAFETY)
        return
    if (mate := mate_threat(after)) and not (line.is_recapture(ply) and mate_threat(line.boards[ply - 1])):
        words = f"threatens mate on {chess.square_name(mate.to_square)}"
        yield Aim(words, Force.DECISIVE, Kind.KING_SAFETY)
    if fork := _fork_threat(with_turn(after, side), square):
        yield Aim(f"threatens the fork {fork}", Force.DECISIVE, Kind.FORK, needs_prize=True)
    for pin in pins(after, side):
        attacker, front, back = pin
        if worth(after, front) == 1 or worth(after, back) < 9 or line.prize(ply) > 1:
            continue
        if is_made_by(pin, before, move):
            pinned, shielded = line.name(front, ply + 1, seen), piece_words(after, back, placed=False)
            yield Aim(f"pins {pinned} to {shielded}", Force.PRESSING, Kind.PIN)
        elif attacker != square and front in after.attacks(square) - before.attacks(move.from_square):
            yield Aim(f"piles up on {line.name(front, ply + 1, seen, 'pinned')}", Force.PRESSING, Kind.PIN)
    for target in targets(after, square):
        is_harried = worth(after, target) > worth(after, square) and not at_stake(before, target)
        if is_harried and not at_stake(after, square):
            yield _trap_or_skewer(line, ply, seen, target) or _harrying(line, ply, seen, target)


def _is_even_trade(line: Playout, ply: int) -> bool:
    return line.is_answered(ply) and line.net_prize(ply) == 0


def _is_king_lured(line: Playout, ply: int) -> bool:
    """Whether the king takes a piece that is given up, and is checked again at once."""
    after = line.boards[ply + 1]
    is_offered = line.net_prize(ply) < -1 and line.moves[ply + 1].from_square == after.king(after.turn)
    is_hunted = any(board.is_check() for board in line.boards[ply + 3 : ply + 4])
    return is_offered and is_hunted and bool(after.pieces(chess.QUEEN, not after.turn))


def _trap_or_skewer(line: Playout, ply: int, seen: int, target: chess.Square) -> Aim | None:
    """Only if the line goes on to take that man, or the one behind it."""
    after, name = line.boards[ply + 1], line.name(target, ply + 1, seen)
    if line.falls(target, ply + 1, _TWO_MOVES) and worth(after, target) > 1 and is_trapped(after, target):
        return Aim(f"traps {name}", Force.DECISIVE, Kind.COMBINATION)
    for attacker, front, back in lineups(after, not after.turn):
        is_behind = (attacker, front) == (line.moves[ply].to_square, target) and worth(after, back) > 1
        if is_behind and worth(after, back) < worth(after, front) and line.falls(back, ply + 1, 2):
            return Aim(f"skewers {name} and {line.name(back, ply + 1, seen)}", Force.DECISIVE, Kind.SKEWER)
    return None


def _harrying(line: Playout, ply: int, seen: int, target: chess.Square) -> Aim:
    name, owner = line.name(target, ply + 1, seen), line.boards[ply + 1].turn
    for flight in line.moves[ply + 1 : ply + 2]:
        is_back = features.rank_for(owner, flight.to_square) < features.rank_for(owner, target)
        if flight.from_square == target and is_back and line.victim(ply + 1) is None:
            words = f"drives {name} back to {chess.square_name(flight.to_square)}"
            return Aim(words)
    return Aim(f"attacks {name} with gain of time", needs_prize=True)


def _fork_threat(board: chess.Board, square: chess.Square) -> str | None:
    """A safe move by which this knight or pawn would attack two dearer men."""
    if board.piece_type_at(square) not in (chess.KNIGHT, chess.PAWN):
        return None
    no_pieces = chess.BB_ALL & ~board.occupied | board.pawns  # to take a piece is a plain attack
    for move in board.generate_legal_moves(chess.BB_SQUARES[square], no_pieces):
        after = board.copy(stack=False)
        after.push(move)
        dearer = [one for one in targets(after, move.to_square) if worth(after, one) > worth(board, square)]
        is_more = move.promotion or after.is_checkmate()
        if len(dearer) > 1 and not is_more and not after.is_attacked_by(after.turn, move.to_square):
            return board.san(move)
    return None
