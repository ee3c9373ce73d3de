import os
import shutil
import time

import chess
import pytest

from tests import needs
from uci_engine import Engine, InputError, Limits
from uci_engine.core.scores import MAX_EVAL
from uci_engine.native.driver import tablebase_hook
from uci_engine.play.tablebase import Tablebase

ROOK_ENDING = chess.Board("8/8/8/4k3/8/8/8/KR6 w - - 0 1")
WINS_A_ROOK = chess.Board("6k1/8/r7/8/7r/8/8/3KQ3 w - - 0 1")
ROOKS_AND_PAWNS = chess.Board("8/5k2/r7/5p2/5P2/1R6/4K3/8 w - - 0 1")


def tables(folder, pattern):
    for table in needs.shared("data/syzygy").glob(pattern):
        shutil.copyfile(table, folder / table.name)
    return str(folder)


@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize("threads", [1, 2])
def test_the_search_finds_its_way_into_a_won_table(flip, threads):
    board = WINS_A_ROOK.mirror() if flip else WINS_A_ROOK
    with Engine({"SyzygyPath": needs.shared("data/syzygy"), "Threads": threads}) as engine:
        result = engine.search(board, Limits(depth=4))
        assert board.is_capture(result.move)
        assert result.lines[0].value == MAX_EVAL - 1
        assert result.tbhits > 0
        engine.set_option("SyzygyPath", "")
        result = engine.search(board, Limits(depth=4))
    assert result.lines[0].value < MAX_EVAL / 2
    assert result.tbhits == 0


def test_probes_are_rationed_and_a_search_by_nodes_repeats():
    with Engine({"SyzygyPath": needs.shared("data/syzygy")}) as engine:
        first = engine.search(ROOKS_AND_PAWNS, Limits(nodes=100_000))
        engine.new_game()
        second = engine.search(ROOKS_AND_PAWNS, Limits(nodes=100_000))
    assert 0 < first.tbhits <= tablebase_hook.FREE_PROBES + first.nodes // tablebase_hook.NODES_PER_PROBE
    assert (first.lines, first.tbhits) == (second.lines, second.tbhits)


def test_a_slow_disk_gets_no_second_chance_to_cost_the_clock(monkeypatch):
    probes = []
    monkeypatch.setattr(Tablebase, "wdl", lambda self, board: probes.append(time.sleep(0.25)))
    with Engine({"SyzygyPath": needs.shared("data/syzygy")}) as engine:
        engine.search(WINS_A_ROOK, Limits(movetime=0.6))
    assert len(probes) == 1


def test_the_search_goes_on_past_a_damaged_table(tmp_path, caplog):
    tables(tmp_path, "KQvKR.rtbw")
    os.truncate(tmp_path / "KQvKR.rtbw", 50)
    with Engine({"SyzygyPath": tmp_path}) as engine:
        assert engine.search(WINS_A_ROOK, Limits(depth=6)).depth == 6
    assert caplog.text.count("damaged") == 1


def test_a_damaged_table_is_named_once(tmp_path):
    complaints = []
    tables(tmp_path, "KRvK.*")
    os.truncate(tmp_path / "KRvK.rtbw", 50)
    tablebase = Tablebase(str(tmp_path), complaints.append)
    assert tablebase.wdl(ROOK_ENDING) is None
    assert tablebase.wdl(ROOK_ENDING.mirror()) is None
    (complaint,) = complaints
    assert "KRvK.rtbw" in complaint


def test_a_missing_folder_is_named_and_the_others_are_used(tmp_path):
    complaints = []
    assert Tablebase(f"nowhere{os.pathsep}{tables(tmp_path, 'KRvK.*')}", complaints.append).size == 1
    assert "nowhere" in complaints[0]
    with pytest.raises(InputError, match="nowhere"):
        Tablebase("nowhere", complaints.append)
