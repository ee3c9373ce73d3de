import random

import chess
import pytest

from uci_engine.formats.epd import read_epd
from uci_engine.formats.moves import MoveError, read_move
from uci_engine.formats.pgn import read_games
from uci_engine.uci.parsing import PositionReader

FEN = "r3k2r/1P6/8/3pP3/1b6/2N5/8/R3K1NR w KQkq d6 0 1"


@pytest.mark.parametrize(
    ("uci", "spellings"),
    [
        ("g1f3", ["Nf3", "nf3", "♘f3", "♞f3", "Ng1-f3", "g1f3", "g1\u2013f3", "Nf3!?", "Ngf3"]),
        ("e1c1", ["O-O-O", "0-0-0", "o-o-o", "OOO", "e1c1", "Ke1-c1", "e1a1", "0\u20130\u20130"]),
        ("b7a8q", ["bxa8=Q+", "bxa8Q", "b7a8q", "b7xa8(Q)", "ba8/Q", "b:a8=♕", "bxa8=Q +"]),
        ("e5d6", ["exd6", "exd6e.p.", "exd6 ep", "Pe5xd6", "e5\u00d7d6"]),
        ("a1a8", ["Rxa8+", "Rax8+", "Ra8"]),
    ],
)
def test_spellings(uci, spellings):
    assert {read_move(chess.Board(FEN), text).uci() for text in spellings} == {uci}


@pytest.mark.parametrize(
    ("fen", "text", "cause"),
    [
        (chess.STARTING_FEN, "Sf3", "ambiguous: the piece letters"),
        (chess.STARTING_FEN, "Cf3", "ambiguous: the piece letters"),
        (chess.STARTING_FEN, "Bg1f3", "White has no bishop on g1 that can move to f3"),
        (chess.STARTING_FEN, "Nbf3", "White has no knight on the b-file that can move to f3"),
        (chess.STARTING_FEN, "N2f3", "White has no knight on rank 2 that can move to f3"),
        (chess.STARTING_FEN, "e4e5", "White has no piece on e4"),
        (chess.STARTING_FEN, "Ke3", "White's king cannot move to e3"),
        ("4k3/8/8/8/8/8/8/4K3 b - - 0 1", "e8e6", "Black's king cannot move to e6"),
        (chess.STARTING_FEN, "Kd1e3", "White has no king on d1"),
        (chess.STARTING_FEN, "e4=Q", "promotes no pawn"),
        (chess.STARTING_FEN, "e4x", "not a move"),
        (chess.STARTING_FEN, "O-O", "a piece is in the way"),
        (FEN, "Nb5", "would put the king in check"),
        (FEN, "b8", "name the new piece, as in b8=Q"),
        ("4k3/8/8/8/8/8/8/1N2KN2 w - - 0 1", "Nd2", "write Nbd2 or Nfd2"),
        ("4k3/8/8/8/8/8/8/4K2R w - - 0 1", "O-O", "right to castle"),
        ("4k3/4r3/8/8/8/8/8/4K2R w K - 0 1", "Rh2", "the king is in check"),
    ],
)
def test_a_refusal_says_why(fen, text, cause):
    with pytest.raises(MoveError, match=cause):
        read_move(chess.Board(fen), text)


@pytest.mark.parametrize("start", [chess.Board(FEN), chess.Board.from_chess960_pos(77)])
def test_every_legal_move_reads_back_in_each_notation(start):
    board, rng = start.copy(), random.Random(1)
    while board.ply() < 80 and (moves := list(board.legal_moves)):
        for move in moves:
            for text in (board.san(move), board.lan(move), board.uci(move)):
                assert read_move(board, text) == move
        board.push(rng.choice(moves))


def test_typed_moves_may_be_in_either_case_but_a_bishop_stays_a_bishop():
    board = chess.Board("4k3/8/8/8/8/2n5/1P6/5BK1 w - - 0 1")
    typed = {"bc4": "f1c4", "BC4": "f1c4", "bxc3": "b2c3", "B4": "b2b4", "1. KH1": "g1h1", "F1D3": "f1d3"}
    assert {text: read_move(board, text).uci() for text in typed} == typed
    with pytest.raises(MoveError, match="no bishop"):
        read_move(board, "Bxc3")


@pytest.mark.parametrize("text", ["bb5", "BB5"])
def test_a_typed_b_is_refused_as_a_pawn_and_as_a_bishop(text):
    with pytest.raises(MoveError, match=r"no pawn .*; .* no bishop that can move to b5"):
        read_move(chess.Board(), text)


def test_a_typed_square_on_the_b_file_moves_no_bishop_from_elsewhere():
    with pytest.raises(MoveError, match="no piece on b2 that can move to c3"):
        read_move(chess.Board("4k3/8/8/8/8/8/1P1B4/4K3 w - - 0 1"), "b2c3")


@pytest.mark.parametrize(
    ("text", "meant"),
    [("E2-E4", "e2e4"), ("nf3", "g1f3"), ("a8 = Q", "a7a8q"), ("A8=N", "a7a8n"), ("a7a8", "a7a8q")],
)
def test_a_move_is_read_alike_under_uci_at_the_keyboard_and_in_files(tmp_path, text, meant):
    fen = "8/P7/7k/8/8/8/4P3/K5N1 w - - 0 1"
    (tmp_path / "a.pgn").write_text(f'[FEN "{fen}"]\n\n1. {text} *\n')
    (tmp_path / "a.epd").write_text(f"{fen} bm {text};\n")
    [game] = read_games(tmp_path / "a.pgn", pytest.fail)
    [record] = read_epd(tmp_path / "a.epd", pytest.fail)
    assert [move.uci() for move in game.mainline_moves()] == [meant]
    assert [move.uci() for move in record.moves("bm", pytest.fail)] == [meant]
    assert read_move(chess.Board(fen), text).uci() == meant
    assert PositionReader(pytest.fail).read(f"fen {fen} moves {text}", False).peek().uci() == meant


@pytest.mark.parametrize("text", ["Cxd5", "Axb5", "Fxg5", "Hxg5"])
def test_a_foreign_piece_never_passes_for_a_pawn(text):
    with pytest.raises(MoveError, match="the piece letters"):
        read_move(chess.Board("4k3/8/8/1p1p2p1/P1P2P1P/8/8/4K3 w - - 0 1"), text)
