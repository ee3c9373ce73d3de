import random
import runpy
import struct
from collections import Counter

import chess
import chess.polyglot
import pytest

from tests import needs
from uci_engine.errors import InputError
from uci_engine.play.book import DEFAULT_BOOK, ENTRY, Book
from uci_engine.review.book_builder import BookBuilder, book_bytes


def after(moves, fen=chess.STARTING_FEN):
    board = chess.Board(fen)
    for move in moves.split():
        board.push_san(move)
    return board


def make_book(path, *entries):
    builder = BookBuilder()
    for board, san, weight in entries:
        builder.add_move(board, board.parse_san(san), weight)
    path.write_bytes(book_bytes(builder.positions()))
    return Book(path)


def test_moves_are_drawn_by_weight_even_when_the_counts_overflow(tmp_path):
    book = make_book(tmp_path / "b.bin", (chess.Board(), "e4", 300_000), (chess.Board(), "d4", 100_000))
    rng = random.Random(1)
    drawn = Counter(book.choose(chess.Board(), rng).uci() for _ in range(400))
    assert drawn.keys() == {"e2e4", "d2d4"}
    assert 260 < drawn["e2e4"] < 340


def test_a_move_of_weight_zero_or_an_illegal_one_is_not_played(tmp_path):
    key = chess.polyglot.zobrist_hash(chess.Board())
    entries = ENTRY.pack(key, chess.E2 << 6 | chess.E4, 0, 0) + ENTRY.pack(
        key, chess.E2 << 6 | chess.E5, 9, 0
    )
    (tmp_path / "b.bin").write_bytes(entries)
    assert Book(tmp_path / "b.bin").choose(chess.Board(), random.Random(1)) is None


@pytest.mark.parametrize("san", ["O-O", "O-O-O", "b8=N", "bxa8=Q+", "exd6"])
def test_special_moves_read_back_here_and_in_python_chess(tmp_path, san):
    board = chess.Board("r3k3/1P6/8/3pP3/8/8/8/R3K2R w KQ d6 0 1")
    assert make_book(tmp_path / "b.bin", (board, san, 1)).moves(board) == [(board.parse_san(san), 1)]
    with chess.polyglot.open_reader(tmp_path / "b.bin") as reader:
        assert reader.find(board).move == board.parse_san(san)


def test_no_move_into_a_repetition_or_in_chess960(tmp_path):
    book = make_book(tmp_path / "b.bin", (chess.Board(), "Nf3", 1))
    rng = random.Random(1)
    assert book.choose(chess.Board(), rng) == chess.Move.from_uci("g1f3")
    assert book.choose(after("Nf3 Nf6 Ng1 Ng8"), rng) is None
    assert book.choose(chess.Board(chess960=True), rng) is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (bytes(17), "ends within an entry"),
        (bytes(64), "no moves"),
        (b"1. e4 e5 2. Nf3 ", "it is text"),
        (random.Random(1).randbytes(1600), "out of order"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_book_is_named(tmp_path, content, cause):
    (tmp_path / "b.bin").write_bytes(content)
    with pytest.raises(InputError, match=f"b.bin: .*{cause}"):
        Book(tmp_path / "b.bin")


def test_a_book_that_vanishes_in_use_is_named(tmp_path):
    book = make_book(tmp_path / "b.bin", (chess.Board(), "e4", 1))
    book.path.unlink()
    with pytest.raises(InputError, match="cannot be read"):
        book.moves(chess.Board())


def test_a_published_book():
    book = Book(needs.shared("data/as-saved/lasker-trap.bin"))
    assert [move.uci() for move, _ in book.moves(after("d4 d5 c4"))] == ["e7e5"]


def test_the_shipped_book_is_wide_and_holds_only_the_written_lines():
    with chess.polyglot.open_reader(DEFAULT_BOOK) as reader:
        shipped = {(entry.key, entry.raw_move) for entry in reader}
    assert len({key for key, _ in shipped}) >= 2000
    assert all(len(Book().moves(after(moves))) >= 3 for moves in ("", "e4", "d4", "c4", "e4 c5", "d4 Nf6"))
    written = runpy.run_path(str(needs.ROOT / "scripts" / "build_book.py"))["build"](lambda board, move: True)
    assert shipped <= {(key, move) for key, moves in written.items() for move in moves}


@pytest.mark.parametrize("side", ["w", "b"])
@pytest.mark.parametrize("castling", ["O-O", "O-O-O"])
def test_castling_may_be_written_as_the_kings_own_step(tmp_path, side, castling):
    board = chess.Board(f"r3k2r/8/8/8/8/8/8/R3K2R {side} KQkq - 0 1")
    move = board.parse_san(castling)
    entry = chess.polyglot.zobrist_hash(board), move.from_square << 6 | move.to_square, 5, 0
    (tmp_path / "book.bin").write_bytes(struct.pack(">QHHI", *entry))
    assert Book(tmp_path / "book.bin").moves(board) == [(move, 5)]
