"""Moves, and listing them in python-chess's order."""

from collections.abc import Iterator
from typing import Any

import chess

from uci_engine.heuristics.compiler.stand_ins.primitives import (
    Words,
    allocate,
    bit,
    count_bits,
    without_lowest,
)
from uci_engine.heuristics.compiler.stand_ins.squares import (
    bishop_attacks,
    highest,
    ray,
    rook_attacks,
    scan_forward,
    scan_reversed,
)

MOST_MOVES_OF_A_PIECE = 27
_PROMOTIONS = (None, None, chess.KNIGHT, chess.BISHOP, chess.ROOK, chess.QUEEN)
ANY, COUNT, LIST = range(3)  # what is wanted of the moves


class Move:
    has_declared_fields = True
    borrows_from = chess.Move
    from_square: int
    to_square: int
    promotion: int | None
    drop = None

    def __init__(self, from_square: Any, to_square: Any, promotion: Any = None, drop: Any = None) -> None:
        if drop is not None:
            raise ValueError  # only variants have them
        self.from_square, self.to_square, self.promotion = from_square, to_square, promotion

    def __eq__(self, other: Any) -> Any:
        same_squares = self.from_square == other.from_square and self.to_square == other.to_square
        return same_squares and self.promotion == other.promotion


class MoveList:
    has_declared_fields = True
    wanted: int
    length: int
    codes: Words

    def __init__(self, wanted: int, pieces: int) -> None:
        self.wanted, self.length = wanted, 0
        self.codes = allocate(Words, MOST_MOVES_OF_A_PIECE * count_bits(pieces) if wanted == LIST else 0)

    def __iter__(self) -> Iterator[Move]:
        index = 0
        while index < self.length:
            code = int(self.codes[index]) & 0xFFFF
            yield Move(code & 63, code >> 6 & 63, _PROMOTIONS[code >> 12])
            index += 1

    def add(self, origin: Any, targets: int, promoting: int = 0, step: int = 0) -> None:
        """Moves from one square, or with no origin from `step` behind each target."""
        if self.wanted != LIST:
            self.length += count_bits(targets) + 3 * count_bits(targets & promoting)
            return
        for target in scan_reversed(targets):
            code = (target - step if origin is None else origin) + 64 * target
            for kind in range(chess.QUEEN, chess.PAWN, -1) if promoting else (0,):
                promotes = bit(target) & promoting
                self.codes[self.length] = code + 4096 * (kind if promotes else 0)
                self.length += 1
                if not promotes:
                    break


class MoveView:
    """`board.legal_moves` or `board.pseudo_legal_moves`."""

    def __init__(self, board: Any, legal: bool) -> None:
        self._board, self._legal = board, legal

    def __bool__(self) -> Any:
        return self._board._moves(ANY, self._legal).length > 0

    def count(self) -> Any:
        return self._board._moves(COUNT, self._legal).length

    def __iter__(self) -> Any:
        return iter(self._board._moves(LIST, self._legal))

    def __contains__(self, move: Any) -> Any:
        return self._board._allows(move, self._legal)


class MoveStack:
    """Only its length can be known."""

    def __init__(self, board: Any) -> None:
        self._board = board

    def __len__(self) -> Any:
        return self._board._stack


def add_moves(board: Any, moves: MoveList, legal: bool, origins: int, targets: int) -> None:
    """The side not to move may be in check, as heuristics flip `board.turn` to count its moves."""
    own, kings = board.occupied_co[board.turn], board.kings & board.occupied_co[board.turn]
    guarded = kings if legal else 0
    king, pinned, allowed = highest(kings | 1), 0, targets & ~own
    origins &= own
    if guarded:
        pinned = _pinned(board, king)
        if checkers := board.attackers_mask(not board.turn, king):
            if origins & kings:
                moves.add(king, _safe_steps(board, king, allowed))
            origins &= ~kings
            allowed &= 0 if without_lowest(checkers) else chess.between(king, highest(checkers)) | checkers

    for origin in scan_reversed(origins & ~board.pawns):
        if bit(origin) & guarded:
            reach = _safe_steps(board, king, allowed)
        else:
            reach = board.attacks_mask(origin) & allowed
        moves.add(origin, reach & ray(king, origin) if bit(origin) & pinned else reach)
        if moves.length and moves.wanted == ANY:
            return
    if origins & kings:
        _add_castling(board, moves, king, targets)
    _add_pawn_moves(board, moves, origins & board.pawns, allowed, king, pinned)
    for origin in scan_reversed(en_passant_capturers(board, legal, targets) & origins):
        moves.add(origin, bit(board.ep_square))


def en_passant_capturers(board: Any, legal: bool, targets: int) -> Any:
    if board.ep_square is None or not chess.BB_SQUARES[board.ep_square] & targets & ~board.occupied:
        return 0
    own, square = board.occupied_co[board.turn], board.ep_square
    rank = chess.BB_RANK_5 if board.turn else chess.BB_RANK_4
    capturers = board.pawns & own & rank & chess.BB_PAWN_ATTACKS[not board.turn][square]
    for origin in scan_forward(capturers if legal and board.kings & own else 0):
        victim = bit(square ^ 8)
        occupied = board.occupied & ~victim & ~bit(origin) | bit(square)
        if board.attackers_mask(not board.turn, highest(board.kings & own), occupied) & ~victim:
            capturers ^= bit(origin)
    return capturers


def snipers(board: Any, color: Any, king: int) -> Any:
    """The enemy sliders that would attack a king if nothing stood between."""
    straight = rook_attacks(king, 0) & (board.rooks | board.queens)
    return (straight | bishop_attacks(king, 0) & (board.bishops | board.queens)) & board.occupied_co[
        not color
    ]


def _pinned(board: Any, king: int) -> int:
    pinned = 0
    for sniper in scan_forward(snipers(board, board.turn, king)):
        shields = chess.between(king, sniper) & board.occupied
        pinned |= 0 if without_lowest(shields) else shields
    return pinned


def _safe_steps(board: Any, king: int, allowed: int) -> int:
    steps = chess.BB_KING_ATTACKS[king] & allowed
    for target in scan_forward(steps):
        if board.attackers_mask(not board.turn, target, board.occupied ^ bit(king)):
            steps ^= bit(target)
    return steps


def _add_castling(board: Any, moves: MoveList, king: int, targets: int) -> None:
    home = chess.BB_RANK_1 if board.turn else chess.BB_RANK_8
    if not (board.castling_rights & home and bit(king) & home):
        return
    for rook in scan_reversed(board.clean_castling_rights() & home & targets):
        king_to, rook_to = (king & 56) + (2 if rook < king else 6), (king & 56) + (3 if rook < king else 5)
        crossed, others = chess.between(king, king_to), board.occupied ^ bit(king) ^ bit(rook)
        if others & (crossed | chess.between(rook, rook_to) | bit(king_to) | bit(rook_to)):
            continue
        path = scan_forward(crossed | bit(king))
        if any(board.attackers_mask(not board.turn, square, others | bit(rook)) for square in path):
            continue
        if not board.attackers_mask(not board.turn, king_to, others | bit(rook_to)):
            moves.add(king, bit(rook if board.chess960 else king_to))


def _add_pawn_moves(board: Any, moves: MoveList, pawns: int, allowed: int, king: int, pinned: int) -> None:
    white, last_ranks = board.turn, chess.BB_BACKRANKS
    victims, empty = board.occupied_co[not white] & allowed, board.occupied ^ chess.BB_ALL
    behind = _forward(victims, not white)
    for origin in scan_reversed(pawns & (chess.shift_left(behind) | chess.shift_right(behind))):
        reach = chess.BB_PAWN_ATTACKS[white][origin] & victims
        moves.add(origin, reach & ray(king, origin) if bit(origin) & pinned else reach, last_ranks)
    single = _forward(pawns & (~pinned | chess.BB_FILES[king & 7]), white) & empty
    double = _forward(single & (chess.BB_RANK_3 if white else chess.BB_RANK_6), white) & empty
    moves.add(None, single & allowed, last_ranks, 8 if white else -8)
    moves.add(None, double & allowed, step=16 if white else -16)


def _forward(mask: int, white: bool) -> int:
    return chess.shift_up(mask) if white else chess.shift_down(mask)
