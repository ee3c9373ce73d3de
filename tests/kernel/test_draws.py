import random

import chess
import pytest

from tests import boards
from tests.kernel.rig import checked, new_thread
from uci_engine.kernel import entry_points


def is_drawn(board):
    fifty = board.halfmove_clock >= 100 and not board.is_checkmate()
    return fifty or board.is_insufficient_material() or board.is_repetition(3)


def test_game_ends_agree_with_python_chess():
    thread, is_draw, rng, draws = new_thread(), checked(entry_points.is_draw), random.Random(2), 0
    for board in boards.scattered(120, 5):
        board.halfmove_clock = rng.choice([0, 90])
        while moves := list(board.legal_moves):
            thread.set_position(board)
            assert is_draw(thread.worker, 0) == is_drawn(board), board
            if is_drawn(board):
                draws += 1
                break
            back = [chess.Move(move.to_square, move.from_square) for move in board.move_stack[-2:-1]]
            board.push(back[0] if back and back[0] in moves and rng.random() < 0.8 else rng.choice(moves))
    assert draws > 100


def walk(board, moves):
    """Whether the search calls the position after these moves a draw. `0000` is a pass."""
    thread = new_thread()
    thread.set_position(board)
    for ply, text in enumerate(moves.split()):
        move = chess.Move.from_uci(text)
        if move:
            checked(entry_points.do_move)(thread.worker, ply, move.from_square | move.to_square << 6)
        else:
            checked(entry_points.do_null_move)(thread.worker, ply)
    return checked(entry_points.is_draw)(thread.worker, len(moves.split()))


SHUFFLE = "g1f3 g8f6 f3g1 f6g8"


def test_one_repeat_of_the_root_or_an_earlier_position_is_no_draw():
    assert not walk(chess.Board(), SHUFFLE)
    assert not walk(boards.after("g1f3 g8f6"), "f3g1 f6g8")


def test_a_second_repeat_of_the_games_past_is_a_draw():
    assert walk(boards.after(SHUFFLE), SHUFFLE)


def test_one_repeat_inside_the_tree_is_a_draw():
    assert walk(chess.Board(), SHUFFLE + " g1f3")


def test_a_repetition_does_not_cross_a_pass():
    assert not walk(chess.Board(), "g1f3 0000 f3g1 0000 g1f3")


@pytest.mark.parametrize(
    ("fen", "hashed"),
    [
        ("4k3/3p4/8/4P3/8/8/8/4K3 b - - 0 1", True),
        ("4k3/3p4/8/P7/8/8/8/4K3 b - - 0 1", False),
        ("k3r3/3p4/8/4P3/8/8/8/4K3 b - - 0 1", False),  # pinned on the file
        ("k7/3p4/8/r3P2K/8/8/8/8 b - - 0 1", False),  # both pawns would leave the rank
    ],
)
def test_en_passant_is_hashed_only_where_the_capture_is_legal(fen, hashed):
    thread, board = new_thread(), boards.after("d7d5", fen)
    thread.set_position(board)
    assert thread.root.move != 0  # the pawn's step was replayed
    with_square = thread.root.position.key
    board = board.copy(stack=False)
    board.ep_square = None
    thread.set_position(board)
    assert (thread.root.position.key != with_square) == hashed


def test_a_null_move_in_the_game_only_cuts_the_past_short():
    thread = new_thread()
    thread.set_position(boards.after(f"b1c3 0000 {SHUFFLE} {SHUFFLE}"))
    assert checked(entry_points.is_draw)(thread.worker, 0)
