import subprocess
import sys

import chess
import chess.engine
import pytest

from tests import needs
from tests.review.commands import COMMAND, run
from uci_engine.play.book import DEFAULT_BOOK, Book

GAMES = """\
[Result "1-0"]

1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Nf6 1-0

[Result "0-1"]

1. d4 d5 0-1

[Result "1/2-1/2"]

1. e4 c5 1/2-1/2

"""
BEFORE_CASTLING = "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4"


@pytest.fixture
def games(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(GAMES)
    return path


def shown(*arguments):
    return [line.split() for line in run("book", "show", *arguments).stdout.splitlines()[1:]]


def test_build_and_show(games, tmp_path):
    games.write_text(GAMES + "1. Sf3 d5 *")
    assert "games.pgn:13:" in run("book", "build", games, "--out", tmp_path / "b.bin").stderr
    assert shown("--book", tmp_path / "b.bin") == [["e4", "e2e4", "5", "83.3%"], ["d4", "d2d4", "1", "16.7%"]]
    run("book", "build", games, "--out", tmp_path / "b.bin", "--min-games", 2)
    assert (tmp_path / "b.bin").stat().st_size == 16


def test_show_uses_the_shipped_book_and_takes_an_unquoted_fen():
    assert "c5" in [
        row[0] for row in shown(*["rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR", "b", "KQkq", "-"])
    ]
    assert "no move" in run("book", "show", "4k3/8/8/8/8/8/8/4K3 w - -").stdout


def test_nothing_is_overwritten_in_vain(games, tmp_path):
    assert "never overwritten" in run("book", "build", games, "--out", games, status=1).stderr
    (tmp_path / "empty.pgn").touch()
    book = tmp_path / "earlier.bin"
    book.write_bytes(b"earlier")
    assert (
        "no book was written" in run("book", "build", tmp_path / "empty.pgn", "--out", book, status=1).stderr
    )
    assert book.read_bytes() == b"earlier"
    assert games.read_text() == GAMES


def test_we_read_a_book_of_polyglots(games, tmp_path):
    make = [
        needs.program("polyglot"),
        "make-book",
        "-pgn",
        games,
        "-bin",
        tmp_path / "b.bin",
        "-min-game",
        "1",
    ]
    subprocess.run(make, check=True, capture_output=True)
    assert [row[0] for row in shown(BEFORE_CASTLING, "--book", tmp_path / "b.bin")] == ["O-O"]


def test_polyglot_plays_from_our_books(games, tmp_path):
    run("book", "build", games, "--out", tmp_path / "b.bin")
    # This engine never has a move, so any that polyglot plays is from the book.
    (tmp_path / "mute.py").write_text(
        "import sys\n"
        "answers = {'uci': 'uciok', 'isready': 'readyok', 'go': 'bestmove 0000'}\n"
        "for line in sys.stdin:\n"
        "    if answer := answers.get(line.split()[0]): print(answer, flush=True)\n"
        "    if line.startswith('quit'): break\n"
    )
    for book, board in ((DEFAULT_BOOK, chess.Board()), (tmp_path / "b.bin", chess.Board(BEFORE_CASTLING))):
        command = [needs.program("polyglot"), "-noini", "-ec", f"{sys.executable} {tmp_path / 'mute.py'}"]
        command += ["-pg", "Book=true", "-pg", f"BookFile={book}"]
        with chess.engine.SimpleEngine.popen_uci(command, timeout=60, cwd=tmp_path) as polyglot:
            move = polyglot.play(board, chess.engine.Limit(time=1)).move
        assert move in dict(Book(book).moves(board))


def test_a_book_move_found_while_pondering_waits_for_ponderhit():
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:

        def answer(commands, awaited):
            print(commands, file=engine.stdin, flush=True)
            return next(line for line in engine.stdout if awaited in line or line.startswith("bestmove"))

        start = "setoption name OwnBook value true\nposition startpos\ngo ponder wtime 9000 btime 9000"
        assert "book move" in answer(start, "book move")
        assert " pv " in answer("", "depth 2 ")
        assert answer("isready", "readyok").strip() == "readyok"
        move = chess.Move.from_uci(answer("ponderhit", "bestmove").split()[1])
    assert move in dict(Book().moves(chess.Board()))


def test_a_book_never_replaces_a_file_of_games(tmp_path):
    for name in ("a.pgn", "b.pgn"):
        (tmp_path / name).write_text("1. e4 *")
    refusal = run("book", "build", "--out", "a.pgn", "b.pgn", cwd=tmp_path, status=1).stderr
    assert "a.pgn: a book is not written to a PGN file" in refusal
    assert (tmp_path / "a.pgn").read_text() == "1. e4 *"


def test_a_move_repeated_within_one_game_is_in_one_game(games, tmp_path):
    games.write_text("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 *")
    refusal = run("book", "build", games, "--out", tmp_path / "b.bin", "--min-games", 2, status=1)
    assert "no move is in 2 games" in refusal.stderr
