from itertools import pairwise

import chess
import pytest

from tests.classic.helpers import BARE, material, mobility, played, random_board, searcher_for, think
from uci_engine.classic.ordering import Ordering
from uci_engine.classic.perft import perft
from uci_engine.classic.rules import position_key, seen_twice
from uci_engine.classic.transposition import BYTES_PER_ENTRY, TableEntry, TranspositionTable
from uci_engine.core.scores import MATE, MATE_BOUND
from uci_engine.search.searcher import Control

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
QUEEN_DOWN = "q6k/8/8/8/8/8/8/1N4K1 w - - 0 1"
SHUFFLE = "b1c3 h8h7 c3b1 h7h8 "


@pytest.mark.parametrize("seed", range(4))
def test_without_quiescence_it_has_minimax_s_value_from_fewer_nodes(seed):
    board, depth = random_board(seed, 200 if seed % 2 else 30), 3 if seed % 2 else 2
    minimax = searcher_for("Minimax", mobility)
    value = think(minimax, board, depth).score
    for settings in (BARE, {**BARE, "ordering": True}, {"quiescence": False}):
        searcher = searcher_for("AlphaBeta", mobility, **settings)
        assert think(searcher, board, depth).score == value
        assert searcher.counters().nodes <= minimax.counters().nodes


def test_the_horizon_effect_shows_without_quiescence():
    board = chess.Board("4k3/8/2p5/3p4/8/8/3Q4/4K3 w - - 0 1")
    assert think(searcher_for(quiescence=False), board, 1).pv[0].uci() == "d2d5"
    assert think(searcher_for(), board, 1).pv[0].uci() != "d2d5"


def test_ordering_and_the_table_each_save_nodes():
    def nodes(**settings):
        searcher = searcher_for(evaluate=mobility, **{**BARE, **settings})
        think(searcher, chess.Board("8/5pk1/6p1/8/8/2N3P1/5PK1/8 b - - 0 1"), 5)
        return searcher.counters().nodes

    assert nodes(ordering=True, table=True) < nodes(ordering=True) < nodes()


def test_mate_distance_stays_right_as_the_table_is_reused():
    board, searcher = chess.Board("8/8/8/8/8/5K2/R7/7k b - - 0 1"), searcher_for()
    first = think(searcher, board, 6)
    plies = MATE + first.score
    assert plies == len(first.pv) <= 6
    for move in first.pv[:-1]:
        board.push(move)
        plies -= 1
        assert abs(think(searcher, board, 5).score) == MATE - plies


def test_the_table_counts_a_mate_from_the_position():
    table, key = TranspositionTable(1), position_key(chess.Board())
    for sign in (1, -1):
        table.put(TableEntry(key, 3, sign * (MATE - 7), "exact", None), ply=4)
        assert table.get(key, ply=2).score == sign * (MATE - 5)


def test_the_table_is_bounded_and_never_confuses_positions():
    table, capacity = TranspositionTable(1), 2**20 // BYTES_PER_ENTRY
    for number in range(10 * capacity):
        table.put(TableEntry((number,), 1, number, "exact", None), 0)
    kept = {number: entry for number in range(10 * capacity) if (entry := table.get((number,), 0))}
    assert capacity / 2 < len(kept) <= capacity
    assert all(entry.score == number for number, entry in kept.items())
    assert all(table.estimate((number,), number, float) == number for number in range(10 * capacity))


def test_an_interrupted_iteration_gives_a_lower_bound_or_nothing():
    board = chess.Board("6k1/5ppp/8/8/8/8/r4PPP/6K1 w - - 0 1")  # most moves allow mate
    kinds = set()
    for limit in range(1, 120, 5):
        searcher, control = searcher_for(), Control()
        control.node_limit = limit
        searcher.begin(board, control)
        line = searcher.search(3, list(board.legal_moves), print)
        kinds.add(line and line.bound)
        assert line is None or line.score < MATE_BOUND
    assert kinds == {None, "lower"}


def test_past_the_soft_deadline_it_goes_on_only_to_escape_a_fall():
    def late(fen, first):
        board, searcher, control = chess.Board(fen), searcher_for(quiescence=False), Control()
        control.soft_deadline = 0
        moves = sorted(board.legal_moves, key=lambda move: move.uci() != first)
        searcher.begin(board, control)
        assert searcher.search(1, moves, print).bound == "exact"
        line = searcher.search(2, moves, print)
        return line.pv[0].uci(), line.bound

    assert late(chess.STARTING_FEN, "a2a3") == ("a2a3", "lower")
    assert late("4k3/8/2p5/3p4/8/8/3Q4/4K3 w - - 0 1", "d2d5")[0] != "d2d5"


def test_the_table_saves_asking_the_heuristic_twice():
    def repeats(**settings):
        asked = []
        searcher = searcher_for(evaluate=lambda board: asked.append(board.epd()) or 0, **settings)
        think(searcher, chess.Board(), 1)
        think(searcher, chess.Board(), 1)
        return len(asked) - len(set(asked))

    assert (repeats(), repeats(table=False)) == (0, 20)


def test_a_second_occurrence_of_a_game_position_is_no_draw_but_a_third_is():
    assert think(searcher_for(), played(SHUFFLE, QUEEN_DOWN), 2, moves=["b1c3"]).score < -500
    assert think(searcher_for(), played(SHUFFLE * 2, QUEEN_DOWN), 2).score == 0


@pytest.mark.parametrize("selective", [False, True])
def test_a_side_that_is_ahead_does_not_go_back_to_an_earlier_position(selective):
    board, searcher = played("b1c3 h8h7 c3b1", QUEEN_DOWN), searcher_for(selective=selective)
    assert think(searcher, board, 1, moves=["h7h8"]).score == 0
    line = think(searcher, board, 2, moves=["h7h8", "h7g7"])
    assert line.pv[0].uci() == "h7g7"
    assert line.score > 500


def test_the_selective_search_needs_fewer_nodes_and_still_finds_a_fork():
    def search(selective):
        searcher = searcher_for(selective=selective)
        line = think(searcher, chess.Board("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - - 0 1"), 5)
        assert line.pv[0].uci() == "d5c7"
        assert all(line.pv)
        return searcher.counters().nodes

    assert search(selective=True) < search(selective=False) / 1.5


def test_the_selective_search_never_passes_with_only_pawns_or_twice_running():
    def passes(fen):
        stacks = set()
        searcher = searcher_for(
            evaluate=lambda board: stacks.add(tuple(map(bool, board.move_stack))) or 0, selective=True
        )
        think(searcher, chess.Board(fen), 5)
        assert not any((False, False) in pairwise(stack) for stack in stacks)
        return any(not all(stack) for stack in stacks)

    assert passes("4k2n/pp6/8/8/8/8/PP6/4K2N w - - 0 1")
    assert not passes("4k3/pp6/8/8/8/8/PP6/4K3 w - - 0 1")


def test_one_repeat_inside_the_tree_is_a_draw():
    perpetual = chess.Board("6k1/6p1/8/7Q/8/8/qr4PP/r4NK1 w - - 0 1")
    line = think(searcher_for(), perpetual, 5, moves=["h5e8"])
    assert (line.score, len(line.pv)) == (0, 5)


def test_the_repetition_scan_stops_at_a_null_move():
    assert seen_twice(played(SHUFFLE, QUEEN_DOWN))
    assert not seen_twice(played("b1c3 0000 c3b1 0000", QUEEN_DOWN))


def test_en_passant_is_in_the_key_only_when_the_capture_is_legal():
    def matters(fen):
        return position_key(chess.Board(fen)) != position_key(chess.Board(fen.replace("d6", "-")))

    assert matters("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1")
    assert not matters("4k3/8/8/3p4/8/8/8/4K3 w - d6 0 1")
    assert not matters("4k3/8/8/K2pP2r/8/8/8/8 w - d6 0 1")


@pytest.mark.parametrize("settings", [{}, BARE])
def test_the_fiftieth_move_draws_unless_it_mates(settings):
    assert (
        think(searcher_for(**settings), chess.Board("7k/8/6K1/8/8/8/8/R7 w - - 99 90"), 1).score == MATE - 1
    )
    assert think(searcher_for(**settings), chess.Board("7k/8/8/6K1/8/8/8/R7 w - - 99 90"), 3).score == 0


def test_the_table_does_not_carry_a_score_across_the_fifty_move_rule():
    searcher, fen = searcher_for(), "7k/8/8/8/8/8/8/R5K1 w - - {} 90"
    assert [think(searcher, chess.Board(fen.format(clock)), 4).score for clock in (0, 97, 0)] == [500, 0, 500]


@pytest.mark.parametrize("settings", [{}, BARE])
def test_stalemate_and_dead_positions_are_seen_at_the_horizon(settings):
    stalemating = chess.Board("7k/5n2/6K1/8/8/8/8/5Q2 w - - 0 1")
    assert think(searcher_for(**settings), stalemating, 1, moves=["f1f7"]).score == 0
    last_pawn = chess.Board("7k/8/8/8/8/2p5/8/1N4K1 w - - 0 1")
    assert think(searcher_for(**settings), last_pawn, 1, moves=["b1c3"]).score == 0


@pytest.mark.parametrize("seed", range(3))
def test_colours_are_alike_and_the_line_is_legal(seed):
    board = random_board(seed, 40)
    before = board.copy()
    line = think(searcher_for(quiescence=False), board, 3)
    assert line.score == think(searcher_for(quiescence=False), board.mirror(), 3).score
    assert (board, board.move_stack) == (before, before.move_stack)
    assert board.variation_san(line.pv)


@pytest.mark.parametrize("seed", range(10))
def test_ordering_neither_drops_nor_repeats_a_move(seed):
    board, ordering = random_board(seed, 10 * seed), Ordering()
    moves = list(board.legal_moves)
    ordering.reward(board, moves[0], 3, 1)
    ordered = list(ordering.moves(board, moves[-1], 1))
    assert ordered[0] == moves[-1]
    assert sorted(ordered, key=str) == sorted(moves, key=str)


def test_a_stop_is_seen_at_the_next_node_of_a_capture_storm():
    control, calls = Control(), []

    def evaluate(board):
        calls.append(board.fen())
        if len(calls) == 50:
            control.stop()
        return material(board)

    storm = chess.Board("k7/pp6/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/PP6/K7 w - - 0 1")
    think(searcher_for(evaluate=evaluate), storm, 20, control)
    assert len(calls) == 50


def test_a_game_of_ten_thousand_plies_is_searched():
    assert think(searcher_for(), played(SHUFFLE * 2500, QUEEN_DOWN), 2).score == 0


def test_a_new_game_repeats_a_fresh_search():
    searcher = searcher_for()
    first = think(searcher, chess.Board(KIWIPETE), 2), searcher.counters()
    searcher.new_game()
    assert (think(searcher, chess.Board(KIWIPETE), 2), searcher.counters()) == first


def test_perft():
    assert sum(perft(chess.Board(KIWIPETE), 2).values()) == 2039
    assert perft(chess.Board(), 3)[chess.Move.from_uci("e2e4")] == 600
    stopped = Control()
    stopped.stop()
    assert perft(chess.Board(), 9, stopped) == {}
