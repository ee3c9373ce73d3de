"""The board. It has what must be fast or cannot be translated, and borrows the rest from python-chess."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import chess

from uci_engine.heuristics.compiler.stand_ins.move_lists import (
    LIST,
    Move,
    MoveList,
    MoveStack,
    MoveView,
    add_moves,
    en_passant_capturers,
    snipers,
)
from uci_engine.heuristics.compiler.stand_ins.piece_maps import PIECE_TYPES, PIECES, PieceMap
from uci_engine.heuristics.compiler.stand_ins.primitives import Mask, bit, copy_fields, give_up, outlined
from uci_engine.heuristics.compiler.stand_ins.squares import (
    bishop_attacks,
    flip_vertical,
    highest,
    ray,
    rook_attacks,
    scan_reversed,
)

_MATED = tuple(chess.Outcome(chess.Termination.CHECKMATE, winner) for winner in (True, False))
_STALEMATE = chess.Outcome(chess.Termination.STALEMATE, None)
_INSUFFICIENT = chess.Outcome(chess.Termination.INSUFFICIENT_MATERIAL, None)
_DRAWS_BY_RULE = ("it often asks about draws by rule", "leave them to the search, which scores them itself")


class Board:
    has_declared_fields = True
    borrows_from = chess.Board
    pawns: Mask
    knights: Mask
    bishops: Mask
    rooks: Mask
    queens: Mask
    kings: Mask
    _black: Mask
    _white: Mask
    occupied: Mask
    promoted: Mask
    castling_rights: Mask
    ep_square: int | None
    turn: bool
    chess960: bool
    halfmove_clock: int
    fullmove_number: int
    _stack: int  # how many moves have been pushed; the next two are set only if there are any
    _previous: "Board"
    _last_move: Move

    if TYPE_CHECKING:

        def __getattr__(self, borrowed: str) -> Any: ...

    @property
    def occupied_co(self) -> tuple[int, int]:
        return self._black, self._white

    @property
    def move_stack(self) -> MoveStack:
        return MoveStack(self)

    # Pieces.

    def piece_type_at(self, square: int) -> int | None:
        return PIECE_TYPES[self._type_at(chess.SQUARES[square])]

    def piece_at(self, square: int) -> chess.Piece | None:
        return self._piece_on(chess.SQUARES[square])

    def piece_map(self, *, mask: int = chess.BB_ALL) -> PieceMap:
        return PieceMap(self.copy(), self.occupied & mask)

    def _piece_on(self, square: int) -> chess.Piece | None:
        return PIECES[2 * self._type_at(square) + (self._white & bit(square) != 0)]

    def _type_at(self, square: int) -> int:
        """Bit by bit, with no branch to guess wrong."""
        ones = (self.pawns | self.bishops | self.queens) & bit(square) != 0
        twos = (self.knights | self.bishops | self.kings) & bit(square) != 0
        fours = (self.rooks | self.queens | self.kings) & bit(square) != 0
        return ones + 2 * twos + 4 * fours

    # Attacks.

    @outlined
    def attacks_mask(self, square: int) -> Mask:
        square = chess.SQUARES[square]
        here, reach = bit(square), 0
        if here & self.pawns:
            return chess.BB_PAWN_ATTACKS[here & self._white != 0][square]
        if here & (self.knights | self.kings):
            return chess.BB_KING_ATTACKS[square] if here & self.kings else chess.BB_KNIGHT_ATTACKS[square]
        if here & (self.bishops | self.queens):
            reach = bishop_attacks(square, self.occupied)
        return reach | rook_attacks(square, self.occupied) if here & (self.rooks | self.queens) else reach

    def attackers_mask(self, color: Any, square: int, occupied: Any = None) -> int:
        return self._attackers(color, square, self.occupied if occupied is None else occupied)

    @outlined
    def _attackers(self, color: int, square: int, occupied: Mask) -> Mask:
        square = chess.SQUARES[square]
        return self.occupied_co[color] & (
            chess.BB_PAWN_ATTACKS[not color][square] & self.pawns
            | chess.BB_KNIGHT_ATTACKS[square] & self.knights
            | chess.BB_KING_ATTACKS[square] & self.kings
            | bishop_attacks(square, occupied) & (self.bishops | self.queens)
            | rook_attacks(square, occupied) & (self.rooks | self.queens)
        )

    @outlined
    def pin_mask(self, color: int, square: int) -> Mask:
        here, kings = chess.BB_SQUARES[square], self.kings & self.occupied_co[color]
        for sniper in scan_reversed(snipers(self, color, highest(kings)) if kings else 0):
            if chess.between(sniper, highest(kings)) & (self.occupied | here) == here:
                return ray(sniper, highest(kings))
        return chess.BB_ALL

    @outlined
    def clean_castling_rights(self) -> Mask:
        return chess.Board.clean_castling_rights(self)  # type: ignore[arg-type]

    # Moves.

    @property
    def legal_moves(self) -> MoveView:
        return MoveView(self, True)

    @property
    def pseudo_legal_moves(self) -> MoveView:
        return MoveView(self, False)

    def generate_legal_moves(self, from_mask: int = chess.BB_ALL, to_mask: int = chess.BB_ALL) -> Any:
        return iter(self._moves(LIST, True, from_mask & chess.BB_ALL, to_mask & chess.BB_ALL))

    def generate_pseudo_legal_moves(self, from_mask: int = chess.BB_ALL, to_mask: int = chess.BB_ALL) -> Any:
        return iter(self._moves(LIST, False, from_mask & chess.BB_ALL, to_mask & chess.BB_ALL))

    def generate_legal_ep(self, from_mask: int = chess.BB_ALL, to_mask: int = chess.BB_ALL) -> Iterator[Move]:
        for origin in scan_reversed(en_passant_capturers(self, True, to_mask) & from_mask):
            yield Move(origin, self.ep_square)

    def is_legal(self, move: Any) -> bool:
        return self._allows(move, True)

    def is_pseudo_legal(self, move: Any) -> bool:
        return self._allows(move, False)

    def _allows(self, move: Any, legal: bool) -> bool:
        if not move:
            return False
        wanted = self._from_chess960(self.chess960, move.from_square, move.to_square, move.promotion)
        moves = self._moves(LIST, legal, chess.BB_SQUARES[move.from_square])
        return any(known == move or (known == wanted and self.is_castling(known)) for known in moves)

    @outlined
    def _moves(
        self, wanted: int, legal: bool, origins: Mask = chess.BB_ALL, targets: Mask = chess.BB_ALL
    ) -> MoveList:
        if (self.kings & self.occupied_co[self.turn]).bit_count() > 1:
            give_up("it often gives a side two kings", "take one off first")
        moves = MoveList(wanted, self.occupied_co[self.turn])
        add_moves(self, moves, legal, origins, targets)
        return moves

    # The end of the game.

    def is_checkmate(self) -> bool:
        return self.is_check() and not self.legal_moves

    def is_stalemate(self) -> bool:
        return not self.legal_moves and not self.is_check()

    def outcome(self, *, claim_draw: bool = False) -> chess.Outcome | None:
        stuck = not self.legal_moves
        if stuck and self.is_check():
            return _MATED[self.turn]
        if self.is_insufficient_material():
            return _INSUFFICIENT
        if not stuck and (self._stack >= 7 or self.halfmove_clock >= (99 if claim_draw else 150)):
            give_up(*_DRAWS_BY_RULE)
        return _STALEMATE if stuck else None

    def is_repetition(self, count: int = 3) -> bool:
        if count > 1 and self._stack >= 2 * (count - 1):
            give_up(*_DRAWS_BY_RULE)
        return count <= 1

    def can_claim_threefold_repetition(self) -> bool:
        return self.is_repetition(2)

    def can_claim_fifty_moves(self) -> bool:
        if self.halfmove_clock >= 99:
            give_up(*_DRAWS_BY_RULE)
        return False

    # Changing it.

    def copy(self, *, stack: Any = True) -> "Board":
        board = Board()
        copy_fields(board, self)
        if stack is not True:
            board._stack = min(self._stack, int(stack))
        return board

    def mirror(self) -> "Board":
        board = self.copy(stack=False)
        board.pawns, board.knights = flip_vertical(self.pawns), flip_vertical(self.knights)
        board.bishops, board.rooks = flip_vertical(self.bishops), flip_vertical(self.rooks)
        board.queens, board.kings = flip_vertical(self.queens), flip_vertical(self.kings)
        board._black, board._white = flip_vertical(self._white), flip_vertical(self._black)
        board.occupied, board.promoted = flip_vertical(self.occupied), flip_vertical(self.promoted)
        board.castling_rights, board.turn = flip_vertical(self.castling_rights), not self.turn
        board.ep_square = None if self.ep_square is None else self.ep_square ^ 56
        return board

    def remove_piece_at(self, square: int) -> chess.Piece | None:
        piece = self.piece_at(square)
        self._clear(chess.BB_SQUARES[square])
        self._stack = 0
        return piece

    def set_piece_at(self, square: int, piece: chess.Piece | None) -> None:
        self.remove_piece_at(square)
        if piece is not None:
            self._put(chess.BB_SQUARES[square], piece.piece_type, piece.color)

    def push(self, move: Any) -> None:
        self._push(Move(move.from_square, move.to_square, move.promotion))

    def peek(self) -> Move:
        if not self._stack:
            raise IndexError
        return self._last_move

    def pop(self) -> Move:
        move, stack = self.peek(), self._stack
        copy_fields(self, self._previous)
        self._stack = stack - 1
        return move

    @outlined
    def _push(self, move: Move) -> None:
        move = self._to_chess960(move)
        origin, target, en_passant = move.from_square, move.to_square, self.ep_square
        self._previous, self.castling_rights = self.copy(), self.clean_castling_rights()
        spelt = self._from_chess960(self.chess960, origin, target, move.promotion)
        self._last_move = Move(origin, spelt.to_square, move.promotion)
        self._stack, self.ep_square = self._stack + 1, None
        self.halfmove_clock = 0 if move and self.is_zeroing(move) else self.halfmove_clock + 1
        self.fullmove_number += not self.turn
        if move:
            self._move_piece(chess.SQUARES[origin], chess.SQUARES[target], move.promotion, en_passant)
        self.turn = not self.turn

    def _move_piece(self, origin: int, target: int, promotion: int | None, en_passant: int | None) -> None:
        kind, own, home = self._type_at(origin), self.occupied_co[self.turn], 0 if self.turn else 56
        if not own & bit(origin) or self.kings & bit(target) or (own & bit(target) and kind != chess.KING):
            give_up("it often pushes impossible moves", "push only legal moves")
        promoted = promotion or self.promoted & bit(origin)
        self.castling_rights &= ~(bit(origin) | bit(target) | (0xFF << home if kind == chess.KING else 0))
        if kind == chess.PAWN and target == en_passant and abs(target - origin) in (7, 9):
            self._clear(bit(target ^ 8))
        elif kind == chess.PAWN and origin ^ target == 16 and (origin ^ home) >> 3 == 1:
            self.ep_square = target ^ 8
        self._clear(bit(origin) | bit(target))
        if own & bit(target):
            self._put(bit(home + (2 if target < origin else 6)), chess.KING, self.turn)
            self._put(bit(home + (3 if target < origin else 5)), chess.ROOK, self.turn)
        else:
            self._put(bit(target), promotion or kind, self.turn)
            self.promoted |= bit(target) if promoted else 0

    @outlined
    def _clear(self, squares: Mask) -> None:
        keep = ~squares
        self.pawns, self.knights, self.bishops = self.pawns & keep, self.knights & keep, self.bishops & keep
        self.rooks, self.queens, self.kings = self.rooks & keep, self.queens & keep, self.kings & keep
        self._black, self._white = self._black & keep, self._white & keep
        self.occupied, self.promoted = self.occupied & keep, self.promoted & keep

    @outlined
    def _put(self, square: Mask, kind: int, color: int) -> None:
        self._clear(square)
        self.pawns |= square if kind == chess.PAWN else 0
        self.knights |= square if kind == chess.KNIGHT else 0
        self.bishops |= square if kind == chess.BISHOP else 0
        self.rooks |= square if kind == chess.ROOK else 0
        self.queens |= square if kind == chess.QUEEN else 0
        self.kings |= square if kind == chess.KING else 0
        self._white |= square if color else 0
        self._black |= 0 if color else square
        self.occupied |= square


def copy_board(board: Any) -> Any:
    """For `copy.copy` and `copy.deepcopy`."""
    if not isinstance(board, chess.Board):
        give_up("it copies objects with the module copy", "use the object's own copy()")
    return board.copy()
