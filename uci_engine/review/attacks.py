"""What a player sees at a glance: loose pieces, pins, and pieces on one line."""

from collections.abc import Iterator
from typing import NamedTuple

import chess

from uci_engine.core.piece_points import PIECE_POINTS
from uci_engine.search.pv import gives_mate

_KING_WORTH = 100


class Lineup(NamedTuple):
    """A bishop, rook or queen that attacks `front`, and would attack `back` if that piece moved."""

    attacker: chess.Square
    front: chess.Square
    back: chess.Square


def worth(board: chess.Board, square: chess.Square) -> int:
    """In pawns, with the king above all else."""
    piece = board.piece_type_at(square)
    return _KING_WORTH if piece == chess.KING else PIECE_POINTS[piece or 0]


def with_turn(board: chess.Board, color: chess.Color) -> chess.Board:
    """A copy in which that side is to move, as if the other had passed."""
    copy = board.copy(stack=False)
    if copy.turn != color:
        copy.push(chess.Move.null())
        copy.clear_stack()
    return copy


def exchange_gain(board: chess.Board, move: chess.Move) -> int:
    """The pawns that a move wins or loses once both sides have captured on its square as long as it pays."""
    taken = 1 if board.is_en_passant(move) else 0 if board.is_castling(move) else worth(board, move.to_square)
    promoted = PIECE_POINTS[move.promotion] - 1 if move.promotion else 0
    return taken + promoted - _gain_on(_after(board, move), move.to_square)


def at_stake(board: chess.Board, square: chess.Square) -> int:
    """The pawns that the other side would win by taking this piece, were it their move."""
    owner = bool(board.color_at(square))
    stake = _gain_on(with_turn(board, not owner), square)
    if not stake or owner != board.turn or not board.is_check():
        return stake
    # While the check stands no guard may take back, so the piece only seems loose.
    evasions = [move for move in board.legal_moves if move.from_square != square]
    flights = [move for move in evasions if move.from_square == board.king(owner)]
    later = (_gain_on(_after(board, move), square) for move in flights or evasions)
    return min(stake, max(later, default=stake))


def exchange_moves(board: chess.Board, move: chess.Move) -> tuple[chess.Move, ...]:
    """A capture, and those on its square that pay."""
    after = _after(board, move)
    recapture = _cheapest_capture(after, move.to_square)
    pays = recapture and exchange_gain(after, recapture) > 0
    return (move, *exchange_moves(after, recapture)) if recapture and pays else (move,)


def _gain_on(board: chess.Board, square: chess.Square) -> int:
    cheapest = _cheapest_capture(board, square)
    return max(exchange_gain(board, cheapest), 0) if cheapest else 0


def _cheapest_capture(board: chess.Board, square: chess.Square) -> chess.Move | None:
    if not board.is_attacked_by(board.turn, square):
        return None
    captures = board.generate_legal_moves(
        to_mask=chess.BB_SQUARES[square] & board.occupied_co[not board.turn]
    )
    return min(captures, key=lambda move: worth(board, move.from_square), default=None)


def targets(board: chess.Board, attacker: chess.Square) -> list[chess.Square]:
    """The men that this piece attacks and that cannot stay: the king, dearer ones, and loose ones."""
    owner = not board.color_at(attacker)
    attacked = chess.SquareSet(board.attacks_mask(attacker) & board.occupied_co[owner])
    found = [
        square
        for square in attacked
        if worth(board, square) > worth(board, attacker)
        or not board.is_attacked_by(owner, square)
        or at_stake(board, square)
    ]
    return sorted(found, key=lambda square: -worth(board, square))


def lineups(board: chess.Board, color: chess.Color) -> Iterator[Lineup]:
    """Each pair of the other side's men that stand on one line of a piece of `color`."""
    enemies = board.occupied_co[not color]
    for attacker in chess.SquareSet((board.bishops | board.rooks | board.queens) & board.occupied_co[color]):
        for front in chess.SquareSet(board.attacks_mask(attacker) & enemies):
            for back in chess.SquareSet(chess.ray(attacker, front) & enemies):
                if chess.between(attacker, back) & board.occupied == chess.BB_SQUARES[front]:
                    yield Lineup(attacker, front, back)


def pins(board: chess.Board, color: chess.Color) -> Iterator[Lineup]:
    """The pins by `color`: the front piece shields a dearer one, which would be lost."""
    for lineup in lineups(board, color):
        attacker, front, back = (worth(board, square) for square in lineup)
        if back > front and (back > attacker or not board.is_attacked_by(not color, lineup.back)):
            yield lineup


def is_made_by(pin: Lineup, before: chess.Board, move: chess.Move) -> bool:
    """Whether the piece that moves makes this pin, and did not hold it already from where it stood."""
    was_held = pin._replace(attacker=move.from_square) in pins(before, before.turn)
    return pin.attacker == move.to_square and not was_held


def uncovered(after: chess.Board, move: chess.Move) -> Iterator[tuple[chess.Square, chess.Square]]:
    """Each piece whose line this move has opened, with the man that it now attacks."""
    for attacker in after.attackers(not after.turn, move.from_square):
        if attacker != move.to_square:
            for target in targets(after, attacker):
                if chess.between(attacker, target) & chess.BB_SQUARES[move.from_square]:
                    yield attacker, target


def pinned_guard(board: chess.Board, square: chess.Square) -> chess.Square | None:
    """A man of the side to move that would take on this square but for a pin."""
    guards = board.attackers(board.turn, square)
    for attacker, front, _ in pins(board, not board.turn):
        if front in guards and not chess.ray(attacker, front) & chess.BB_SQUARES[square]:
            return front
    return None


def is_trapped(board: chess.Board, square: chess.Square) -> bool:
    """Whether a piece of the side to move is attacked, and is lost wherever it goes."""
    if board.is_check() or board.is_pinned(board.turn, square) or not at_stake(board, square):
        return False
    is_helpless = is_shut_in(board, square) and not _can_be_shielded(board, square)
    return is_helpless and not _can_be_guarded(board, square)


def _can_be_shielded(board: chess.Board, square: chess.Square) -> bool:
    between = chess.BB_EMPTY
    for attacker in board.attackers(not board.turn, square):
        between |= chess.between(attacker, square)
    blocks = board.generate_legal_moves(~chess.BB_SQUARES[square] & chess.BB_ALL, between)
    return any(_saves(board, move, square) for move in blocks)


def _can_be_guarded(board: chess.Board, square: chess.Square) -> bool:
    guards = len(board.attackers(board.turn, square))
    return any(
        len(_after(board, move).attackers(board.turn, square)) > guards and _saves(board, move, square)
        for move in board.generate_legal_moves(~chess.BB_SQUARES[square] & chess.BB_ALL)
    )


def _saves(board: chess.Board, move: chess.Move, square: chess.Square) -> bool:
    """Whether this move is safe, and leaves the piece on that square safe too."""
    return exchange_gain(board, move) >= 0 and not at_stake(_after(board, move), square)


def is_shut_in(board: chess.Board, square: chess.Square, toll: int = 0) -> bool:
    """Whether every move of this piece, whose side is to move, loses more than `toll` pawns."""
    return not any(flights_of(board, square, toll))


def flights_of(board: chess.Board, square: chess.Square, toll: int = 0) -> Iterator[chess.Move]:
    """The moves that seem to save this piece, for at most `toll` pawns."""
    moves = board.generate_legal_moves(from_mask=chess.BB_SQUARES[square])
    return (move for move in moves if exchange_gain(board, move) >= -toll)


def mating_threat(board: chess.Board, *, or_in_two: bool = True) -> str | None:
    """As `mate on h7`, or `mate by Qxh7+` if it takes two moves: what the side that has moved threatens."""
    if mate := mate_threat(board):
        return f"mate on {chess.square_name(mate.to_square)}"
    check = _mating_check(board) if or_in_two else None
    return check and f"mate by {check}"


def _mating_check(board: chess.Board) -> str | None:
    """A check by which the side that has just moved would mate in two, if it could move again."""
    if board.is_check():
        return None
    passed = with_turn(board, not board.turn)
    checks = (move for move in list(passed.legal_moves) if passed.gives_check(move))
    return next((passed.san(check) for check in checks if _is_mated_next(_after(passed, check))), None)


def _is_mated_next(board: chess.Board) -> bool:
    escapes = [_after(board, move) for move in board.legal_moves]
    return bool(escapes) and all(
        any(gives_mate(one, move) for move in list(one.legal_moves)) for one in escapes
    )


def _after(board: chess.Board, move: chess.Move) -> chess.Board:
    after = board.copy(stack=False)
    after.push(move)
    return after


def mate_threat(board: chess.Board) -> chess.Move | None:
    """A move by which the side that has just moved would mate, if it could move again."""
    if board.is_check():
        return None
    passed = with_turn(board, not board.turn)
    return next((move for move in list(passed.legal_moves) if gives_mate(passed, move)), None)
