"""When the opening book is used, and what the player says about a heuristic."""

import chess
import chess.polyglot
import pytest

from uci_engine import Engine, InputError, Limits, options
from uci_engine.native.driver.search_thread import SearchThread
from uci_engine.play.book import ENTRY, Book, encode_move
from uci_engine.play.player import Player
from uci_engine.search.steering import Steering

ODD_MOVE = chess.Move.from_uci("g2g4")  # no search would choose it


@pytest.fixture
def book(tmp_path):
    board, path = chess.Board(), tmp_path / "book.bin"
    path.write_bytes(ENTRY.pack(chess.polyglot.zobrist_hash(board), encode_move(board, ODD_MOVE), 1, 0))
    return path


def test_a_book_move_comes_with_a_real_score_and_a_reply(book):
    with Engine({"OwnBook": True, "BookFile": book}) as engine:
        result = engine.search(chess.Board(), Limits(white_time=600))
    assert result.move == ODD_MOVE
    assert result.ponder
    assert result.nodes > 0


@pytest.mark.parametrize(
    "option",
    [
        {"OwnBook": False},
        {"Book Depth": 0},
        {"UCI_Chess960": True},
        {"UCI_AnalyseMode": True},
        {"MultiPV": 2},
    ],
)
def test_options_that_keep_the_book_shut(book, option):
    with Engine({"OwnBook": True, "BookFile": book} | option) as engine:
        assert engine.search(chess.Board(), Limits(depth=3)).move != ODD_MOVE


def test_no_book_move_in_analysis(book):
    with Engine({"OwnBook": True, "BookFile": book}) as engine:
        result = engine.search(
            chess.Board(), Limits(infinite=True), lambda seen: seen.depth > 2 and engine.stop()
        )
    assert result.move != ODD_MOVE


def test_the_shipped_book_varies_and_a_seed_repeats_it():
    def first_moves(seed):
        with Engine({"OwnBook": True, "Seed": seed}) as engine:
            return [engine.search(chess.Board(), Limits(depth=5)).move for _ in range(20)]

    assert first_moves(7) == first_moves(7)
    assert len(set(first_moves(7))) > 1
    assert set(first_moves(0)) <= {entry.move for entry in Book().moves(chess.Board())}


def test_a_missing_or_damaged_book_is_named_and_the_search_plays(book, caplog):
    with Engine({"OwnBook": True, "BookFile": book}) as engine:
        book.write_bytes(b"short")
        assert engine.search(chess.Board(), Limits(depth=4)).depth == 4
        assert "book.bin" in caplog.text
        with pytest.raises(InputError, match=r"missing\.bin"):
            engine.set_option("BookFile", "missing.bin")
        engine.set_option("OwnBook", True)
        assert engine.search(chess.Board(), Limits(depth=4)).depth == 4


@pytest.mark.parametrize("skill", [0, 20])
@pytest.mark.parametrize("at_start", [1, 3])
def test_no_search_thread_is_set_up_on_the_clock(book, monkeypatch, skill, at_start):
    player = Player(print, pytest.fail, wait_for_kernel=True)
    settings = {"Threads": at_start, "Skill Level": skill, "OwnBook": True, "BookFile": book}
    for name, value in settings.items():
        player.set_option(options.find_option(name), value)
    player.backends.prepare()
    if at_start != 3:
        player.set_option(options.THREADS, 3)
    monkeypatch.setattr(SearchThread, "__init__", lambda *arguments: pytest.fail("set up on the clock"))
    for board in (chess.Board().mirror(), chess.Board(), chess.Board().mirror()):  # only White is in the book
        assert player.play(board, Steering(Limits(depth=2))).move
    player.close()


def said_in_two_moves(settings):
    news, faults = [], []
    player = Player(news.append, faults.append, wait_for_kernel=True)
    try:
        for name, value in settings.items():
            player.set_option(options.find_option(name), value)
        for _ in range(2):
            assert player.play(chess.Board(), Steering(Limits(nodes=50)), rescue=True).move
    finally:
        player.close()
    return news, faults


@pytest.mark.parametrize(("playout", "notices"), [("random", 1), ("Heuristic", 0)])
def test_mcts_says_once_that_it_has_no_use_for_the_heuristic(playout, notices):
    news, faults = said_in_two_moves({"Search": "mcts", "Heuristic": "material", "MCTS Playout": playout})
    assert sum("never ask the Heuristic" in line for line in news) == notices
    assert not faults


def test_a_failed_heuristic_is_named_apart_from_its_stand_in(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("def evaluate(board):\n    return 1 // board.turn\n")
    news, faults = said_in_two_moves({"Search": "AlphaBeta", "Heuristic": path})
    assert "mine.py:2" in faults[0]
    assert "built-in" not in faults[0]
    assert "the built-in evaluation plays this move" in news
