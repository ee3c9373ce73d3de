import os
import shutil

import chess
import chess.syzygy
import pytest

from tests import needs
from uci_engine import Engine, InputError, Limits
from uci_engine.core.scores import MAX_EVAL
from uci_engine.play.tablebase import Tablebase

ROOK_ENDING = "8/8/8/4k3/8/8/8/KR6 w - - 0 1"


def tables(folder, pattern):
    for table in needs.shared("data/syzygy").glob(pattern):
        shutil.copyfile(table, folder / table.name)
    return str(folder)


def judge(tablebase, fen, out_of_time=lambda: False):
    board = chess.Board(fen)
    verdicts = tablebase.judge(board, list(board.legal_moves), out_of_time)
    return {board.san(move): verdict for move, verdict in verdicts.items()}


@pytest.fixture
def whole():
    tablebase = Tablebase(str(needs.shared("data/syzygy")), pytest.fail)
    yield tablebase
    tablebase.close()


def test_only_winning_moves_get_a_winning_score(whole):
    verdicts = judge(whole, "8/8/8/8/8/2k5/8/KR6 w - - 0 1")
    assert {san for san, verdict in verdicts.items() if verdict.score != MAX_EVAL} == {"Rb3+", "Rb4"}


def test_a_win_that_the_fifty_move_rule_spoils_is_a_draw(whole):
    assert {verdict.score for verdict in judge(whole, "8/8/8/4k3/8/8/8/KR6 w - - 90 80").values()} == {0}
    assert judge(whole, "6k1/8/6K1/8/8/8/8/R7 w - - 99 80")["Ra8#"].score == MAX_EVAL


@pytest.mark.parametrize("fen", [chess.STARTING_FEN, "4k3/8/8/8/8/8/8/4K2R w K - 0 1"])
def test_a_position_that_is_not_covered(whole, fen):
    assert not judge(whole, fen)


def test_probing_gives_way_to_the_clock(whole):
    assert not judge(whole, ROOK_ENDING, out_of_time=lambda: True)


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


def test_wdl_tables_alone_are_used(tmp_path):
    assert judge(Tablebase(tables(tmp_path, "KRvK.rtbw"), pytest.fail), ROOK_ENDING)["Ka2"].score == MAX_EVAL


def test_a_damaged_table_is_named_once(tmp_path):
    complaints = []
    tables(tmp_path, "KRvK.*")
    os.truncate(tmp_path / "KRvK.rtbw", 50)
    tablebase = Tablebase(str(tmp_path), complaints.append)
    assert not judge(tablebase, ROOK_ENDING)
    assert not judge(tablebase, ROOK_ENDING)
    (complaint,) = complaints
    assert "KRvK.rtbw" in complaint


def test_a_missing_folder_is_named_and_the_others_are_used(tmp_path):
    complaints = []
    assert Tablebase(f"nowhere{os.pathsep}{tables(tmp_path, 'KRvK.*')}", complaints.append).size == 1
    assert "nowhere" in complaints[0]
    with pytest.raises(InputError, match="nowhere"):
        Tablebase("nowhere", complaints.append)
