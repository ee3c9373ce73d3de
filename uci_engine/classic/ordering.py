"""Which moves to try first, and which captures are not worth trying."""

from collections.abc import Iterable, Iterator

import chess

PIECE_VALUES = (0, 100, 320, 330, 500, 950, 0)  # by piece type; a king can only take what is unguarded
POSITIONAL_MARGIN = 200  # what a capture may gain beyond the material it takes


class Ordering:
    """Guesses the best move. Alpha-beta cuts the most when that move is searched first."""

    def __init__(self) -> None:
        self._killers: dict[int, chess.Move] = {}  # by ply: the last quiet move to refute a line
        self._history = [[0] * 64 for _ in chess.SQUARES]  # by from and to square: all such refutations

    def moves(self, board: chess.Board, first: chess.Move | None, ply: int) -> Iterator[chess.Move]:
        """Every legal move, in stages. A cut-off often comes before the later ones need to be generated."""
        if first:
            yield first
        enemies = board.occupied_co[not board.turn]
        captures = [move for move in board.generate_legal_moves(to_mask=enemies) if move != first]
        losing = [move for move in captures if loses_material(board, move)]
        yield from by_gain(board, (move for move in captures if move not in losing))

        killer, history = self._killers.get(ply), self._history
        rest = list(board.generate_legal_moves(to_mask=chess.BB_ALL & ~enemies))
        rest.sort(key=lambda move: (-(move.promotion or 0), -history[move.from_square][move.to_square]))
        if killer and killer != first and killer in rest:
            rest.remove(killer)
            yield killer
        yield from (move for move in rest + losing if move != first)

    def reward(self, board: chess.Board, move: chess.Move, depth: int, ply: int) -> None:
        """Remember a move that refuted a line, as it may refute that line's neighbours too."""
        if depth > 0 and not material_gain(board, move):
            self._killers[ply] = move
            self._history[move.from_square][move.to_square] += depth * depth


def by_gain(board: chess.Board, captures: Iterable[chess.Move]) -> list[chess.Move]:
    """The most valuable victim first, taken by the least valuable attacker."""
    return sorted(captures, key=lambda move: _mover_value(board, move) - 10 * material_gain(board, move))


def promising_captures(board: chess.Board, shortfall: float, targets: chess.Bitboard) -> list[chess.Move]:
    """The captures on `targets`, and the promotions, that might make up `shortfall` centipawns."""
    moves = list(board.generate_legal_captures(chess.BB_ALL, targets))
    seventh_rank = chess.BB_RANK_7 if board.turn == chess.WHITE else chess.BB_RANK_2
    if promoting := board.pawns & board.occupied_co[board.turn] & seventh_rank:
        moves += board.generate_legal_moves(promoting, chess.BB_ALL & ~board.occupied)
    return [
        move
        for move in moves
        if move.promotion in (None, chess.QUEEN)
        and material_gain(board, move) + POSITIONAL_MARGIN > shortfall
        and not loses_material(board, move)
    ]


def material_gain(board: chess.Board, move: chess.Move) -> int:
    """What the move takes or promotes to, if there is no reply."""
    gain = PIECE_VALUES[move.promotion] - PIECE_VALUES[chess.PAWN] if move.promotion else 0
    if board.occupied_co[not board.turn] & chess.BB_SQUARES[move.to_square]:
        return gain + PIECE_VALUES[board.piece_type_at(move.to_square) or 0]
    return PIECE_VALUES[chess.PAWN] if board.is_en_passant(move) else gain


def loses_material(board: chess.Board, move: chess.Move) -> bool:
    """Whether the move gives a piece for one clearly worth less."""
    loss = _mover_value(board, move) - material_gain(board, move)
    return loss >= PIECE_VALUES[chess.PAWN] and board.is_attacked_by(not board.turn, move.to_square)


def _mover_value(board: chess.Board, move: chess.Move) -> int:
    return PIECE_VALUES[board.piece_type_at(move.from_square) or 0]
