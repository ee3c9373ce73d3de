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
from uci_engine.review.phases import phase_of
from uci_engine.review.playout import Playout
from uci_engine.review.words import piece_words

_SERIES = 3  # checks in a row
_TWO_MOVES = 4  # plies


def double_attacks(line: Playout) -> Iterator[Aim]:
    before, after, move = line.boards[0], line.boards[1], line.moves[0]
    if line.is_answered(0):
        return
    is_safe, king = not at_stake(after, move.to_square), after.king(after.turn)
    attacked = targets(after, move.to_square) if is_safe else []
    hit = [one for one in attacked if after.is_check() or not at_stake(before, one)]
    if len(hit) > 1 and worth(after, hit[0]) > 1 and not _offers_a_trade(after, move.to_square, hit):
        first, second = ("the king" if one == king else piece_words(before, one) for one in hit[:2])
        is_idle = not any(line.falls(one, 1, _TWO_MOVES) for one in hit[:2])
        if worth(after, hit[1]) > 1 and not (is_idle and _is_parried(line, hit)):
            words = f"forks {first} and {second}"
            yield Aim(words, Force.DECISIVE)
        elif not is_idle:
            words = f"attacks {second} with check" if after.is_check() else f"hits {first} and {second}"
            yield Aim(words, Force.PRESSING)
    for _, target in uncovered(after, move):
        is_won = worth(after, target) > 1 and line.falls(target, 1)
        if target == king:
            pieces = (one for one in hit if one != king and worth(after, one) > 1)
            also = next((f" and attacks {piece_words(before, one)}" for one in pieces), "")
            yield Aim(f"uncovers a check{also}", Force.DECISIVE)
        elif is_safe and is_won and not at_stake(before, target):
            words = f"uncovers an attack on {piece_words(before, target)}"
            yield Aim(words, Force.PRESSING)


def _is_parried(line: Playout, attacked: list[chess.Square]) -> bool:
    """Whether the king, in stepping out of a check, saves the other man too."""
    king, other = attacked[:2]
    is_flight = len(line.moves) > 1 and line.moves[1].from_square == king
    return is_flight and line.boards[1].is_check() and not at_stake(line.boards[2], other)


def _offers_a_trade(board: chess.Board, square: chess.Square, attacked: list[chess.Square]) -> bool:
    """A piece forks none of its own kind, since that one can take it."""
    return any(board.piece_type_at(one) == board.piece_type_at(square) != chess.PAWN for one in attacked)


def threats(line: Playout) -> Iterator[Aim]:
    before, after, move = line.boards[0], line.boards[1], line.moves[0]
    side, square = before.turn, move.to_square
    if line.is_answered(0):
        if _is_king_lured(line):
            yield Aim("draws the king out with a sacrifice", Force.DECISIVE)
        return
    if after.is_check():
        plies = range(0, min(7, len(line.moves)), 2)
        checks = sum(line.boards[one + 1].is_check() and not _is_even_trade(line, one) for one in plies)
        soon = line.boards[min(4, len(line.moves))]
        if checks > 1 and soon.pieces(chess.QUEEN, side) and phase_of(after) != "ending":
            words = "starts an attack on the king"
            yield Aim(words, Force.DECISIVE)
        elif sum(board.is_check() for board in line.boards[1:6:2]) == _SERIES:
            yield Aim("starts a series of checks", Force.DECISIVE)
        return
    if mate := mate_threat(after):
        words = f"threatens mate on {chess.square_name(mate.to_square)}"
        yield Aim(words, Force.DECISIVE)
    if fork := _fork_threat(with_turn(after, side), square):
        yield Aim(f"threatens the fork {fork}", Force.DECISIVE)
    for pin in pins(after, side):
        attacker, front, back = pin
        if worth(after, front) == 1 or worth(after, back) < 9 or line.prize(0) > 1:
            continue
        if is_made_by(pin, before, move):
            pinned, shielded = piece_words(before, front), piece_words(after, back, placed=False)
            yield Aim(f"pins {pinned} to {shielded}", Force.PRESSING)
        elif attacker != square and front in after.attacks(square) - before.attacks(move.from_square):
            yield Aim(f"piles up on {piece_words(before, front, 'pinned')}", Force.PRESSING)
    for target in targets(after, square):
        is_harried = worth(after, target) > worth(after, square) and not at_stake(before, target)
        if is_harried and not at_stake(after, square):
            yield _trap_or_skewer(line, target) or _harrying(line, target)


def _is_even_trade(line: Playout, ply: int) -> bool:
    return line.is_answered(ply) and line.net_prize(ply) == 0


def _is_king_lured(line: Playout) -> bool:
    """Whether the king takes a piece that is given up, and is checked again at once."""
    after = line.boards[1]
    is_offered = line.net_prize(0) < -1 and line.moves[1].from_square == after.king(after.turn)
    is_hunted = any(board.is_check() for board in line.boards[3:4])
    return is_offered and is_hunted and bool(after.pieces(chess.QUEEN, not after.turn))


def _trap_or_skewer(line: Playout, target: chess.Square) -> Aim | None:
    """Only if the line goes on to take that man, or the one behind it."""
    after, name = line.boards[1], piece_words(line.boards[0], target)
    if line.falls(target, 1, _TWO_MOVES) and worth(after, target) > 1 and is_trapped(after, target):
        return Aim(f"traps {name}", Force.DECISIVE)
    for attacker, front, back in lineups(after, not after.turn):
        is_behind = (attacker, front) == (line.moves[0].to_square, target) and worth(after, back) > 1
        if is_behind and worth(after, back) < worth(after, front) and line.falls(back, 1, 2):
            return Aim(f"skewers {name} and {piece_words(line.boards[0], back)}", Force.DECISIVE)
    return None


def _harrying(line: Playout, target: chess.Square) -> Aim:
    name, owner = piece_words(line.boards[0], target), line.boards[1].turn
    for flight in line.moves[1:2]:
        is_back = features.rank_for(owner, flight.to_square) < features.rank_for(owner, target)
        if flight.from_square == target and is_back and line.victim(1) is None:
            words = f"drives {name} back to {chess.square_name(flight.to_square)}"
            return Aim(words)
    return Aim(f"attacks {name} with gain of time")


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
