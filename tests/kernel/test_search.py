import threading
import time

import chess
import pytest

from tests import boards
from tests.kernel.rig import checked, deepen, new_searcher, new_thread
from uci_engine.core.scores import MATE, MATE_BOUND, MAX_PLY, moves_to_mate
from uci_engine.errors import InputError
from uci_engine.kernel import entry_points
from uci_engine.kernel.move_encoding import from_to
from uci_engine.native.driver.margin_text import DEFAULT_MARGINS
from uci_engine.native.driver.search_thread import encode
from uci_engine.search.searcher import Control

# Only a waiting move mates, as Black must then give up the guard of a7.
WAITING_MOVE = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"


def forces_mate(board, moves):
    """By brute force over python-chess."""

    def wins_after(move):
        board.push(move)
        won = board.is_checkmate() or (
            moves > 1 and any(board.legal_moves) and all(map(loses_after, list(board.legal_moves)))
        )
        board.pop()
        return won

    def loses_after(reply):
        board.push(reply)
        lost = forces_mate(board, moves - 1)
        board.pop()
        return lost

    return any(map(wins_after, list(board.legal_moves)))


def test_no_index_strays_even_among_many_queens():
    searcher = new_searcher(hash_mb=1)
    crowded = [
        chess.Board("3k4/qqqqqqqq/8/8/8/8/QQQQQQQQ/3K4 w - - 0 1"),
        chess.Board("QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1"),
        *boards.scattered(30, 50, "QQqqNnPp"),
    ]
    for board in [*crowded, *boards.varied(60)]:
        if any(board.legal_moves):
            for line in deepen(searcher, board, MAX_PLY, nodes=15_000):
                board.variation_san(line.pv)  # raises on an illegal move
    deepen(searcher, chess.Board("k7/8/8/p1p1p1p1/P1P1P1P1/8/8/K7 w - - 0 1"), MAX_PLY, nodes=1_000_000)
    assert checked(entry_points.count_stray_indices)() == 0


@pytest.mark.parametrize("value", [0, 100_000])
def test_no_margins_make_the_search_unsafe(value):
    searcher = new_searcher()
    for name in DEFAULT_MARGINS:
        searcher.set_margins(f"{name}={value}")
        board = boards.after("e2e4 e7e5 g1f3 b8c6")
        assert deepen(searcher, board, 9, nodes=8_000)[-1].pv[0] in board.legal_moves
    assert checked(entry_points.count_stray_indices)() == 0


@pytest.mark.parametrize("text", ["nonsense=1", "razor_depth", "razor_depth=-1", "razor_depth=1e9"])
def test_a_bad_margin_is_named(text):
    with pytest.raises(InputError, match=text.partition("=")[0]):
        new_searcher().set_margins(text)


def test_both_flavours_search_the_same_tree_and_a_new_game_repeats_it():
    board, counts = boards.after("d2d4 g8f6 c2c4 e7e6"), set()
    for searcher in (new_searcher("play"), new_searcher("checked")):
        for _ in range(2):
            counts.add((deepen(searcher, board, 10)[-1].pv, searcher.counters().nodes))
            searcher.new_game()
    assert len(counts) == 1


def test_a_mate_keeps_its_distance_through_the_table():
    searcher, board = new_searcher(), chess.Board("8/8/8/8/4K3/8/R7/6k1 w - - 0 1")
    plies = MATE - deepen(searcher, board, 20)[-1].score
    assert plies % 2 == 1 and forces_mate(board, 3) and plies == 5
    while plies:
        line = deepen(searcher, board, 12)[-1]
        assert abs(line.score) == MATE - plies
        board.push(line.pv[0])
        plies -= 1
    assert board.is_checkmate()


def test_short_mates_are_real_however_early_the_search_is_stopped():
    searcher, claims = new_searcher(), 0
    for index, board in enumerate(boards.scattered(250, 6, "QRRBNpn")):
        lines = deepen(searcher, board, 8, nodes=30 + 11 * index) if any(board.legal_moves) else []
        for score, move in {(line.score, line.pv[0]) for line in lines}:
            if (moves := moves_to_mate(score)) in (1, 2):
                claims += 1
                assert forces_mate(board, moves), board.fen()
            elif moves == -1:
                for move in list(board.legal_moves):
                    assert forces_mate(boards.after(move.uci(), board.fen()), 1), board.fen()
    assert claims >= 5


def test_the_exact_search_finds_just_the_mates_that_exist():
    searcher, found = new_searcher(), 0
    for board in boards.scattered(80, 6, "QRRBNPp", seed=3):
        if any(board.legal_moves):
            mates = deepen(searcher, board, 4, mate_in=2)[-1].score >= MATE - 3
            assert mates == forces_mate(board, 2), board.fen()
            found += mates
    assert found > 3


def test_a_mate_by_zugzwang_is_found_without_being_asked_for():
    line = deepen(new_searcher(), chess.Board(WAITING_MOVE), 20, nodes=100_000)[-1]
    assert (line.pv[0].uci(), line.score) == ("a1a6", MATE - 3)


def test_passing_does_not_hide_zugzwang_in_a_pawn_ending():
    # Whoever moves must let go of the pawn.
    lines = deepen(new_searcher(), chess.Board("8/8/8/3pK3/2kP4/8/8/8 w - - 0 1"), 14)
    assert lines[-1].score < -150


def test_mate_on_the_hundredth_half_move_is_mate():
    assert deepen(new_searcher(), chess.Board("6k1/8/6K1/8/8/8/8/R7 w - - 99 120"), 3)[-1].score == MATE - 1


def test_a_mate_that_comes_too_late_is_a_draw_even_when_the_table_knows_it():
    searcher = new_searcher()
    assert deepen(searcher, chess.Board("7k/8/5K2/8/8/8/8/R7 w - - 0 1"), 8)[-1].score >= MATE_BOUND
    assert deepen(searcher, chess.Board("7k/8/5K2/8/8/8/8/R7 w - - 98 90"), 8)[-1].score == 0


def test_a_stalemate_at_the_horizon_is_seen():
    # Qxf7 would win the last piece and leave Black without a move.
    board = chess.Board("7k/5n2/8/8/8/8/5Q2/K7 w - - 0 1")
    assert deepen(new_searcher(), board, 1)[-1].pv[0].uci() != "f2f7"


def test_a_rook_that_cannot_be_taken_for_stalemate_holds_the_draw():
    # The draw lies many checks deep, and by chance about one search in eight ends before it is seen.
    starts = map(chess.Board, ["7k/8/6Q1/8/8/8/r7/7K b", "k7/2Q5/8/8/8/8/7r/K7 b"])
    boards = [
        board
        for start in starts
        for board in (start, start.transform(chess.flip_horizontal), start.transform(chess.flip_vertical))
    ]
    assert sum(deepen(new_searcher(), board, 24, nodes=400_000)[-1].score > -100 for board in boards) >= 4


def test_a_quiet_mate_after_a_sacrifice_is_not_pruned():
    # From a lost game: 1... Rf1+ 2. Bxf1 Rg1#, where Black is a rook down before the last move.
    board = chess.Board("1b6/3N1pk1/8/6r1/1P6/P4r1n/R2R2B1/7K b - - 0 1")
    assert deepen(new_searcher(), board, 9)[-1].score == MATE - 3


def test_the_node_limit_is_kept():
    searcher = new_searcher()
    deepen(searcher, chess.Board(), MAX_PLY, nodes=5000)
    assert 5000 <= searcher.counters().nodes <= 5005


def test_another_thread_can_stop_the_optimised_search():
    searcher, control, board = new_searcher("play", threads=2), Control(), chess.Board()
    searcher.begin(board, control)
    threading.Timer(0.1, control.stop).start()
    line = searcher.search(60, list(board.legal_moves), lambda line: None)
    searcher.end()
    assert line is None or line.bound == "lower"


def test_a_hash_that_cannot_be_had_leaves_the_old_table():
    searcher = new_searcher()
    with pytest.raises(InputError, match="Hash"):
        searcher.set_hash(1 << 30)
    assert deepen(searcher, chess.Board(), 4)[-1].depth == 4


@pytest.mark.parametrize("fen", ["8/8/8/8/8/8/4P3/4K3 w - - 0 1", "P3k3/8/8/8/8/8/8/4K3 w - - 0 1"])
def test_an_impossible_board_never_reaches_unchecked_code(fen):
    with pytest.raises(InputError, match="impossible"):
        new_searcher().begin(chess.Board(fen), Control())


def test_every_helper_searches_and_none_outlives_the_search():
    searcher, control, board = new_searcher(threads=4), Control(), chess.Board()
    before = set(threading.enumerate())
    searcher.begin(board, control)
    searcher.search(1, list(board.legal_moves), lambda line: None)
    give_up = time.monotonic() + 60
    while not all(thread.worker.nodes for thread in searcher._threads) and time.monotonic() < give_up:
        time.sleep(0.01)
    searcher.end()
    assert all(thread.worker.nodes for thread in searcher._threads)
    assert set(threading.enumerate()) <= before


def test_no_helper_starts_once_the_search_is_stopped():
    searcher, control, board = new_searcher(threads=4), Control(), chess.Board()
    searcher.begin(board, control)
    control.stop()
    searcher.search(1, list(board.legal_moves), lambda line: None)
    searcher.end()
    assert not any(thread.worker.nodes for thread in searcher._threads[1:])


def test_the_best_move_gains_history():
    thread, board = new_thread(), chess.Board("6k1/8/6K1/8/8/8/8/R7 w - - 0 1")
    thread.set_position(board)
    thread.set_root_moves(list(board.legal_moves))
    thread.worker.margins.history_per_centipawn = 0
    (mate,) = thread.search(1, None, lambda line: None).pv
    assert sum(table[from_to(encode(mate))] for table in thread.worker.history.quiet[chess.WHITE]) > 0
