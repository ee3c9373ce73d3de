"""When two chess positions are the same, and when a line has ended."""

from collections import Counter
from collections.abc import Callable

import chess

from uci_engine.core.scores import MATE
from uci_engine.formats.game_end import FIFTY_MOVES

Evaluate = Callable[[chess.Board], float]  # centipawns for the side to move
Key = tuple[int, ...]


def position_key(board: chess.Board) -> Key:
    """Equal for positions that the repetition rule calls the same."""
    can_capture_en_passant = board.ep_square is not None and board.has_legal_en_passant()
    return (
        board.pawns,
        board.knights,
        board.bishops,
        board.rooks,
        board.queens,
        board.kings,
        board.occupied_co[chess.WHITE],
        board.turn,
        board.clean_castling_rights(),
        board.chess960,  # it spells castling differently, so the moves of the one do not fit the other
        (board.ep_square or 0) if can_capture_en_passant else 0,
    )


def repeatable_keys(board: chess.Board) -> tuple[Key, ...]:
    """The positions of the game so far that could occur again, ending with the current one."""
    # Nothing from before a capture, a pawn move or a null move can come back.
    past = board.copy(stack=min(board.halfmove_clock, FIFTY_MOVES))
    keys = [position_key(past)]
    while past.move_stack and past.pop():
        keys.append(position_key(past))
    return tuple(reversed(keys))


def seen_twice(board: chess.Board) -> set[Key]:
    """The positions that one more visit would draw by threefold repetition."""
    return {key for key, visits in Counter(repeatable_keys(board)).items() if visits >= 2}


def final_score(board: chess.Board, ply: int) -> int | None:
    """The mover's score if the game ends here, `ply` plies from the root. Repetition is the caller's."""
    if not any(board.generate_legal_moves()):
        # Before the fifty-move rule, as a mate on the fiftieth move stands. A later mate is a lesser evil.
        return -(MATE - ply) if board.is_check() else 0
    if board.halfmove_clock >= FIFTY_MOVES or board.is_insufficient_material():
        return 0
    return None
