import random

import chess
import pytest

from uci_engine import InputError, Limits
from uci_engine.uci.parsing import PositionReader, read_go, read_option


@pytest.mark.parametrize(
    ("text", "limits"),
    [
        ("", Limits()),
        ("btime 2000 WTIME -50 ponder", Limits(white_time=-0.05, black_time=2, ponder=True)),
        ("wtime 1500.0 winc 10 movestogo 0 depth 0 movetime 0", Limits(white_time=1.5, white_increment=0.01)),
        ("searchmoves e2e4 nodes 1e3 mate 2", Limits(nodes=1000, mate=2)),
        ("depth 0", Limits(depth=1)),
        ("movetime -5", Limits(movetime=0)),
        ("winc 100", Limits(white_increment=0.1, movetime=1)),
    ],
)
def test_go(text, limits):
    go = read_go(text)
    assert (go.limits, go.faults) == (limits, [])


@pytest.mark.parametrize("text", ["depth", "depth five", "movetime nan", "deep 5"])
def test_an_unreadable_limit_is_named_and_the_search_still_ends(text):
    go = read_go(text)
    assert go.faults
    assert go.limits.is_bounded


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("name Clear Hash", ("Clear Hash", "")),
        ("NAME EvalFile VALUE my  value name.toml", ("EvalFile", "my  value name.toml")),
        ("Hash value 32", ("Hash", "32")),
        ("name SyzygyPath value", ("SyzygyPath", "")),
    ],
)
def test_setoption(text, read):
    assert read_option(text) == read


@pytest.mark.parametrize(
    "text",
    ["startpos moves e2e4", "STARTPOS e2e4", "fen startpos moves 1. e4", f"{chess.STARTING_FEN} moves 1.e4"],
)
def test_position(text):
    assert PositionReader(print).read(text, False).move_stack == [chess.Move.from_uci("e2e4")]


def test_a_pass_is_a_move_unless_in_check():
    assert PositionReader(print).read("startpos moves 0000", False).turn == chess.BLACK
    with pytest.raises(InputError):
        PositionReader(print).read("startpos moves e2e4 f7f6 d1h5 0000", False)


def test_a_carried_board_equals_a_fresh_one():
    rng, reader, board = random.Random(2), PositionReader(print), chess.Board()
    for _ in range(200):
        for _ in range(min(rng.randrange(4), len(board.move_stack))):
            board.pop()
        for _ in range(rng.randrange(5)):
            if not board.is_game_over():
                board.push(rng.choice(list(board.legal_moves)))
        text = "startpos moves " + " ".join(move.uci() for move in board.move_stack)
        if rng.random() < 0.2:
            with pytest.raises(InputError):
                reader.read(text + " a1a1", False)
        else:
            read = reader.read(text, False)
            assert (read.fen(), read.move_stack) == (board.fen(), board.move_stack)
