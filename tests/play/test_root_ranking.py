import random
import runpy
from itertools import islice

import chess
import chess.syzygy
import pytest

from tests import needs
from tests.play.test_tablebase import tables
from uci_engine import Engine, Limits
from uci_engine.core.scores import MAX_EVAL
from uci_engine.play.root_ranking import rank_root_moves
from uci_engine.play.tablebase import Tablebase

ROOK_ENDING = "8/8/8/4k3/8/8/8/KR6 w - - 0 1"
# Ra2 would let Kd5 bring the first position for the third time.
REPEATED = "8/8/8/3k4/8/8/R7/7K w - - 0 1", "Kg1 Kc5 Kh1 Kd5 Rb2 Kc5"


@pytest.fixture
def whole():
    tablebase = Tablebase(str(needs.shared("data/syzygy")), pytest.fail)
    yield tablebase
    tablebase.close()


def judge(tablebase, fen, moves="", out_of_time=lambda: False):
    board = chess.Board(fen)
    for move in moves.split():
        board.push_san(move)
    verdicts = rank_root_moves(tablebase, board, list(board.legal_moves), out_of_time)
    return {board.san(move): verdict for move, verdict in verdicts.items()}


def best(verdicts):
    top = max(verdict.rank for verdict in verdicts.values())
    return {san for san, verdict in verdicts.items() if verdict.rank == top}


def test_only_winning_moves_get_a_winning_score(whole):
    verdicts = judge(whole, "8/8/8/8/8/2k5/8/KR6 w - - 0 1")
    assert {san for san, verdict in verdicts.items() if verdict.least != MAX_EVAL} == {"Rb3+", "Rb4"}


def test_a_win_that_the_fifty_move_rule_spoils_is_a_draw(whole):
    assert {verdict.most for verdict in judge(whole, "8/8/8/4k3/8/8/8/KR6 w - - 90 80").values()} == {0}
    assert {verdict.least for verdict in judge(whole, "8/8/8/4k3/8/8/8/KR6 b - - 90 80").values()} == {0}
    assert judge(whole, "6k1/8/6K1/8/8/8/8/R7 w - - 99 80")["Ra8#"].least == MAX_EVAL


@pytest.mark.parametrize(("clock", "score"), [(96, MAX_EVAL), (97, MAX_EVAL), (98, 0)])
def test_a_rounded_distance_is_not_taken_as_exact(whole, clock, score):
    mate_in_two = f"1k6/3B4/1K6/8/8/B7/8/8 w - - {clock} 90"  # three plies, where the table says two
    assert max(verdict.most for verdict in judge(whole, mate_in_two).values()) == score


@pytest.mark.parametrize("pattern", ["KRvK.*", "KRvK.rtbw"])
def test_a_move_that_lets_the_defender_claim_a_threefold_is_a_draw(tmp_path, pattern):
    verdicts = judge(Tablebase(tables(tmp_path, pattern), pytest.fail), *REPEATED)
    assert verdicts["Ra2"].most == 0
    assert all(verdicts[san].least > 0 for san in best(verdicts))


@pytest.mark.parametrize("fen", [chess.STARTING_FEN, "4k3/8/8/8/8/8/8/4K2R w K - 0 1"])
def test_a_position_that_is_not_covered(whole, fen):
    assert not judge(whole, fen)


def test_probing_gives_way_to_the_clock(whole):
    assert not judge(whole, ROOK_ENDING, out_of_time=lambda: True)


def test_wdl_tables_alone_promise_a_win_only_while_the_counter_is_fresh(tmp_path):
    tablebase = Tablebase(tables(tmp_path, "KRvK.rtbw"), pytest.fail)
    assert judge(tablebase, ROOK_ENDING)["Ka2"].least == MAX_EVAL
    assert judge(tablebase, ROOK_ENDING.replace("0 1", "90 80"))["Ka2"].least == 1


def test_a_one_ply_search_wins_with_bishop_and_knight():
    board = chess.Board("8/8/8/4k3/8/8/8/KBN5 w - - 0 1")
    with Engine({"SyzygyPath": needs.shared("data/syzygy")}) as engine:
        while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves()):
            board.push(engine.search(board, Limits(depth=1)).move)
    assert board.result() == "1-0"


def test_multipv_lists_wins_before_draws():
    with Engine({"SyzygyPath": needs.shared("data/syzygy"), "MultiPV": 256}) as engine:
        result = engine.search(chess.Board("8/8/8/8/8/2k5/8/KR6 w - - 0 1"), Limits(depth=1))
    assert [line.value for line in result.lines] == [MAX_EVAL] * (result.tbhits - 2) + [0, 0]


def test_random_wins_with_high_counters_and_repetitions():
    check, folder = (
        runpy.run_path(str(needs.ROOT / "scripts/check_tablebases.py")),
        needs.shared("data/syzygy"),
    )
    with chess.syzygy.open_tablebase(str(folder)) as syzygy, Engine({"SyzygyPath": folder}) as engine:
        short = check["random_wins"](syzygy, random.Random(1), least_counter=89)
        findings = [check["trial"](syzygy, engine, board) for board in islice(short, 12)]
    assert "won" in findings
    assert not [finding for finding in findings if "FAULT" in finding]
