import chess
import pytest

from uci_engine.formats.game_end import Ending, game_ending

SHUFFLE = "g1f3 g8f6 f3g1 f6g8 "


@pytest.mark.parametrize(
    ("fen", "moves", "ending"),
    [
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a8", Ending.CHECKMATE),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a2", Ending.FIFTY_MOVES),
        ("7k/8/6K1/8/8/8/8/R7 w - - 98 80", "a1a2", None),
        ("7k/5Q2/8/8/8/8/8/K7 b - - 0 80", "", Ending.STALEMATE),
        ("7k/8/8/8/8/8/8/KN6 w - - 0 80", "", Ending.INSUFFICIENT_MATERIAL),
        (chess.STARTING_FEN, SHUFFLE, None),
        (chess.STARTING_FEN, SHUFFLE * 2, Ending.REPETITION),
    ],
)
def test_a_game_ends_by_the_laws_of_chess(fen, moves, ending):
    board = chess.Board(fen)
    for move in moves.split():
        board.push_uci(move)
    assert game_ending(board) is ending
