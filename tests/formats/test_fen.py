import random

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from uci_engine import InputError
from uci_engine.formats.fen import playable_copy, read_fen
from uci_engine.formats.moves import read_move

START = chess.STARTING_BOARD_FEN
ROOKS = "r3k2r/8/8/8/8/8/8/R3K2R"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (START, f"{START} w - - 0 1"),
        (f'  "{START}/  B  qkQK" ', f"{START} b KQkq - 0 1"),
        (f"\ufeff{START}\u00a0w KQkq \u2013 3 0", f"{START} w KQkq - 3 1"),
        (f"{START} w KQkq 5 9", f"{START} w KQkq - 5 9"),
        (f"{START} w KQ-- - -4 -1", f"{START} w KQ - 0 1"),
        (f"{START}_w_KQkq_-_0_1", chess.STARTING_FEN),
        (f'[FEN "{chess.STARTING_FEN}"]', chess.STARTING_FEN),
        (f'{START} w KQkq - bm e4; id "first";', chess.STARTING_FEN),
        (f"{START} w HAha - 0 1", chess.STARTING_FEN),
        (f"{START} w - - {'9' * 5000} 1", f"{START} w - - 100000 1"),
        ("k7/44/11111111/8/8/8/QQQQQQQQ/1Q~QQQQQK b", "k7/8/8/8/8/8/QQQQQQQQ/1QQQQQQK b - - 0 1"),
    ],
)
def test_a_loosely_typed_fen(typed, meant):
    warnings = []
    board = read_fen(typed, warn=warnings.append)
    assert (board.fen(), board.chess960, warnings) == (meant, False, [])


@pytest.mark.parametrize(
    ("typed", "meant", "named"),
    [
        ("4k3/8/8/8/8/8/8/4K2R w KQkq -", "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "Qkq"),
        ("4k3/8/8/8/8/8/8/3K3R w K -", "4k3/8/8/8/8/8/8/3K3R w - - 0 1", "castling"),
        ("4k3/8/8/4P3/8/8/8/4K3 w - d6", "4k3/8/8/4P3/8/8/8/4K3 w - - 0 1", "d6"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - a1", "4k3/8/8/3pP3/8/8/8/4K3 w - - 0 1", "a1"),
    ],
)
def test_impossible_rights_are_dropped_and_named(typed, meant, named):
    warnings = []
    assert read_fen(typed, warn=warnings.append).fen(en_passant="fen") == meant
    assert named in warnings[0]


def test_chess960_rights_in_either_notation():
    for number in random.Random(3).sample(range(960), 50):
        board = chess.Board.from_chess960_pos(number)
        for read in (read_fen(board.shredder_fen()), read_fen(board.fen(), chess960=True)):
            assert read.clean_castling_rights() == board.castling_rights


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "empty"),
        ("8/8/8/8/8/8/8/4K3 w", "black has no king"),
        ("k7/8/8/8/8/8/8/K3K3 w", "white has 2 kings"),
        ("k6P/8/8/8/8/8/8/4K3 w", "h8"),
        ("4k3/8/8/8/8/8/4R3/4K3 w", "black is in check"),
        ("kK6/8/8/8/8/8/8/8 b", "in check"),
        ("k7/8/8/8/8/8/K7 w", "has 7"),
        ("k7/8/8/8/8/8/8/K8 w", "rank 1"),
        ("k7/8/8/8/8/8/8/K6X w", "'X'"),
        (f"{START} x", "side to move"),
        (f"{START} w KQkq - 0 1 e2e4", "e2e4"),
        (f"{START} w KQkq - e2e4", "e2e4"),
    ],
)
def test_a_fen_with_no_sensible_reading(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_fen(typed)


@given(st.text("kKQqrRpP1278/ wb-ae36\u0663\u00b2;_", max_size=20), st.integers(0, 56), st.integers(0, 4))
def test_any_text_is_a_playable_board_or_an_input_error(noise, at, cut):
    try:
        board = read_fen(chess.STARTING_FEN[:at] + noise + chess.STARTING_FEN[at + cut :])
    except InputError:
        return
    assert playable_copy(board) == board


@pytest.mark.parametrize(
    ("fen", "chess960", "spellings", "meant"),
    [
        (chess.STARTING_FEN, False, "g1f3 G1F3 g1-f3 Nf3 Ng1-f3 g1f3, g1f3+", "g1f3"),
        (f"{ROOKS} w KQkq", False, "e1g1 e1h1 O-O 0-0 o-o", "e1g1"),
        (f"{ROOKS} w KQkq", True, "e1c1 e1a1 O-O-O", "e1a1"),
        ("7k/P7/8/8/8/8/8/K7 w", False, "a7a8q a7a8Q a7a8=Q a7a8 a8=Q", "a7a8q"),
    ],
)
def test_a_loosely_typed_move(fen, chess960, spellings, meant):
    assert {read_move(read_fen(fen, chess960), text).uci() for text in spellings.split()} == {meant}


@pytest.mark.parametrize(
    "text", ["e2e5", "e7e5", "e2e4q", "0000", "--", "Q@e4", "e2e2", "", "\u00e9", "e1g1"]
)
def test_what_is_no_legal_move(text):
    with pytest.raises(InputError):
        read_move(chess.Board(), text)
