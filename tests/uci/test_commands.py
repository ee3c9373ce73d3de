"""What each command answers."""

import re
import shutil

import chess
import pytest

from tests import needs
from tests.uci.client import errors, field, pv, scored
from uci_engine import Engine, Limits
from uci_engine.kernel.margins import Margins
from uci_engine.options import DECLARE_MARGINS, OPTIONS
from uci_engine.uci import currmove
from uci_engine.uci.streams import MAX_LINE

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
ROOK_ENDING = "position fen 8/8/8/4k3/8/8/8/KR6 w - - 0 1"
SHUFFLE = "g1f3 g8f6 f3g1 f6g8 "


def test_the_handshake_declares_every_option(uci):
    heard = uci.ask("uci")
    assert heard[0].startswith("id name Karsinta ")
    assert heard[1].startswith("id author ")
    assert len(heard) == len(OPTIONS) + 3
    assert "option name Ponder type check default false" in heard
    assert heard[-1] == "uciok"


def test_every_default_can_be_sent_back(uci):
    declared = [re.match(r"option name (.*) type \w+ default (\S+)", line) for line in uci.ask("uci")]
    assert not uci.ask(*(f"setoption name {found[1]} value {found[2]}" for found in declared if found))


def test_an_info_line_has_every_field(either):
    heard = either.search("setoption name uci_showwdl value TRUE", "go depth 3")
    shape = (
        r"info depth (\d) seldepth \d+ multipv 1 score cp -?\d+ wdl (\d+) (\d+) (\d+) "
        r"nodes \d+ nps \d+ hashfull \d+ tbhits 0 time \d+ pv( \w{4})+"
    )
    matches = [re.fullmatch(shape, line) for line in scored(heard)]
    assert [match[1] for match in matches] == ["1", "2", "3", "3"]
    assert sum(map(int, matches[-1].group(2, 3, 4))) == 1000
    assert heard[-1] == "bestmove {} ponder {}".format(*pv(heard[-2]))


def test_multipv_gives_each_move_once_best_first(either):
    lines = either.search("setoption name MultiPV value 256", "go depth 2")[-21:-1]
    assert [int(field(line, "multipv")) for line in lines] == list(range(1, 21))
    assert len({pv(line)[0] for line in lines}) == 20
    scores = [int(field(line, "cp")) for line in lines]
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize(
    ("position", "limits", "move", "score"),
    [
        ("7k/8/5K2/8/8/8/8/R7 w - - 0 1", "mate 2", "f6(f7|g6)", "mate 2"),
        ("7k/8/6K1/8/8/8/8/R7 b - - 0 1", "depth 4", "h8g8", "mate -1"),
        ("7k/8/8/6K1/8/8/8/R7 b - - 0 1", "mate 2", "h8[gh][78]", "cp"),
        ("kbK5/pp6/RP6/8/8/8/8/8 b - - 0 1", "mate 1", "b[78]..", "mate -1"),
        ("8/7k/5K2/8/8/8/8/R7 b - - 0 1", "mate 4", "h7(g8|h8)", "mate -2"),
        ("6nb/5Ppk/6pp/8/8/8/8/K7 w", "depth 2", "f7f8n", "mate 1"),
        ("6k1/8/6K1/8/8/8/8/R7 w - - 99 120", "depth 2", "a1a8", "mate 1"),
        ("6k1/8/6K1/8/8/8/8/R7 w", "nodes 1", "a1a8", "mate 1"),
        ("7k/8/8/8/8/8/P7/KR6 w - - 99 120", "depth 3", "a2a[34]", "cp"),
        ("7k/5Q2/6K1/8/8/8/8/8 b", "depth 2", "0000", "cp 0"),
        ("R5k1/8/6K1/8/8/8/8/8 b", "depth 2", "0000", "mate 0"),
        ("2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1", "depth 2", "b1a1", "mate 1"),
        ("1n4k1/8/8/8/8/8/8/QR4K1 w moves g1h1 g8f8 h1g1 f8g8 g1h1 g8f8 h1g1", "depth 3", "f8g8", "cp"),
        ("4r1k1/8/8/3pP3/8/8/2Q5/1R2K3 w - d6 moves Kd1 Kh8 Ke1 Kg8 Kd1 Kh8 Ke1", "depth 3", "h8g8", "cp"),
        ("3k4/qqqqqqqq/8/8/8/8/QQQQQQQQ/3K4 w", "wtime 300 btime 300", "[a-h][12]..", ""),
        ("startpos", "searchmoves a2a3 H2-H3 depth 2", "a2a3|h2h3", "cp"),
    ],
)
def test_moves_and_scores(either, position, limits, move, score):
    heard = either.search(f"position {position}", f"go {limits}")
    assert re.fullmatch(move, heard[-1].split()[1])
    assert f" score {score}" in heard[-2]


def test_castling_is_spelt_as_the_option_says_even_if_it_comes_late(either):
    position, go = "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1", "go depth 1 searchmoves O-O"
    assert either.move(position, go) == "e1g1"
    assert either.move("setoption name UCI_Chess960 value true", go) == "e1h1"


def test_switching_chess960_off_after_a_game_of_it_is_no_error(uci):
    game = "position fen rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w KQkq - 0 1 moves b1h1"
    assert not uci.ask(
        "setoption name UCI_Chess960 value true", game, "setoption name UCI_Chess960 value false"
    )
    assert uci.move("go depth 1")[1] in "78"
    assert uci.move("position fen 4k3/8/8/8/8/8/8/4K2R w K", "go depth 1 searchmoves O-O") == "e1g1"


def test_a_long_search_says_which_move_it_is_on(either, monkeypatch):
    monkeypatch.setattr(currmove, "QUIET_SECONDS", 0)
    either.send("position startpos moves e2e4", "go infinite")
    line = either.until(r"info depth \d+ currmove")[-1]
    assert field(line, "currmove")[1] in "78"
    assert 1 <= int(field(line, "currmovenumber")) <= 20
    either.search("stop")
    assert not either.ask()


def test_margins_are_listed_on_request_and_declared_only_for_tuners(uci, monkeypatch):
    listed = uci.ask("margins")
    assert [field(line, "name") for line in listed] == list(Margins.__annotations__)
    assert not set(listed) & set(uci.ask("uci"))
    monkeypatch.setenv(DECLARE_MARGINS, "1")
    assert set(listed) < set(uci.ask("uci"))
    defaults = [f"setoption name {field(line, 'name')} value {field(line, 'default')}" for line in listed]
    assert not uci.ask(*defaults)


def test_a_margin_s_own_option_outweighs_search_margins(uci):
    def nodes(*settings):
        return field(uci.search(*settings, "ucinewgame", "go depth 7")[-2], "nodes")

    usual, changed = nodes(), nodes("setoption name Search Margins value reduction_base=0")
    assert changed != usual
    assert nodes(f"setoption name reduction_base value {Margins.reduction_base}") == usual
    assert nodes("setoption name reduction_base value 0", "setoption name Search Margins") == changed
    assert "reduction_base must be" in errors(uci.ask("setoption name reduction_base value -1"))[0]


def test_an_illegal_searchmove_is_named(uci):
    heard = uci.search("go depth 1 searchmoves e2e5 a2a3")
    assert "e2e5" in errors(heard)[0]
    assert heard[-1].startswith("bestmove a2a3")


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("fen 8/8/8/8/8/8/4P3/4K3 w - - 0 1", "black has no king"),
        ("startpos moves e2e4 e7e4 g1f3", "e7e4"),
        ("", "startpos"),
        pytest.param("startpos moves " + SHUFFLE * 5001, "limit is 20000", id="too many moves"),
        pytest.param("startpos moves " + " " * MAX_LINE + "e2e4", "longer than", id="too long"),
    ],
)
def test_a_refused_position_is_never_replaced_by_a_stale_one(uci, position, cause):
    heard = uci.search("position startpos moves e2e4", f"position {position}", "ucinewgame", "go depth 1")
    assert cause in errors(heard)[0]
    assert heard[-1] == "bestmove 0000"
    assert uci.move("position startpos moves e2e4", "go depth 1")[1] in "78"


def test_a_game_of_ten_thousand_plies(either):
    assert either.move("position startpos moves " + SHUFFLE * 2500, "go depth 2")[1] in "12"


@pytest.mark.parametrize(
    "setting",
    [
        "Hash value lots",
        "Hash value -16",
        "Hash value 1048576",
        "Threads value 0",
        "Search value Telepathy",
        "Search Margins value nonsense=1",
        "EvalFile value missing.toml",
        "Heuristic value missing.py",
        "SyzygyPath value ./missing/",
        "BookFile value missing.bin",
        "Debug Log File value missing/log.txt",
    ],
)
def test_a_bad_setting_is_named_and_changes_nothing(uci, setting):
    before = field(uci.search("go depth 5")[-2], "nodes")
    (error,) = errors(uci.ask(f"setoption name {setting}", "ucinewgame"))
    assert error.startswith(setting.partition(" value")[0])
    assert field(uci.search("go depth 5")[-2], "nodes") == before


def test_unknown_words_are_skipped_or_named(uci):
    assert "xboard" in errors(uci.ask("xboard"))[0]
    assert "did you mean Threads" in errors(uci.ask("setoption name Thread value 2"))[0]
    uci.send("hello isready")
    assert uci.until("readyok") == ["readyok"]


def test_clear_hash_makes_a_search_repeat(either):
    first = field(either.search("go depth 3")[-2], "nodes")
    assert field(either.search("setoption name Clear Hash", "go depth 3")[-2], "nodes") == first


def test_threads_search_together(uci):
    heard = uci.search("setoption name Threads value 3", "go depth 8")
    assert not errors(heard)
    assert int(field(heard[-2], "nodes")) >= int(field(heard[-3], "nodes"))


def test_uci_and_the_python_api_agree(uci):
    line = uci.search(f"position fen {KIWIPETE}", "go depth 6")[-2]
    with Engine() as engine:
        result = engine.search(chess.Board(KIWIPETE), Limits(depth=6))
    assert (int(field(line, "nodes")), pv(line)) == (result.nodes, [move.uci() for move in result.pv])


def test_perft(either):
    either.send(f"position fen {KIWIPETE}", "go perft 2")
    heard = either.until("Nodes searched")
    assert heard[-2:] == ["", "Nodes searched: 2039"]
    assert len(heard) == 48 + 2
    assert "e1g1: 43" in heard
    assert errors(either.ask("go perft many"))


def test_bench_repeats_whatever_the_options(uci):
    uci.send("bench 3", "setoption name Threads value 2", "setoption name Hash value 1", "bench depth 3")
    assert uci.until("Nodes searched")[-1] == uci.until("Nodes searched")[-1]


def test_the_evaluation_table_adds_up(uci):
    heard = uci.ask("position fen 4k3/pp6/8/8/8/8/PPP5/R3K3 b", "eval")
    *terms, total = [line.split("|")[1:] for line in heard[1:] if "|" in line]
    for column in range(3):
        assert sum(float(term[column]) for term in terms) == pytest.approx(float(total[column]))
    assert float(total[2]) > 3
    assert total[2].strip() in heard[-1]


def test_help_names_the_commands(uci):
    text = "\n".join(uci.ask("help"))
    assert all(word in text for word in ("setoption", "position", "perft", "eval", "bench", "quit"))


def test_debug_shows_the_time_limit(uci):
    assert any("hard" in line for line in uci.search("debug on", "go wtime 100"))
    assert not any("hard" in line for line in uci.search("debug off", "go wtime 100"))


def test_the_log_holds_both_directions(uci, tmp_path):
    log = tmp_path / "my  log.txt"
    log.write_text("earlier\n")
    uci.ask(f"setoption name Debug Log File value {log}")
    uci.ask("setoption name Debug Log File value <empty>")
    uci.ask("d")
    assert re.fullmatch(r"earlier\n.* >> isready\n.* << readyok\n.* >> setoption.*\n", log.read_text())


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_a_tablebase_path_as_clients_write_it(uci, tmp_path, encoding):
    folder = tmp_path / "mes \u00e9checs"
    folder.mkdir()
    for table in needs.shared("data/syzygy").glob("KRvK.*"):
        shutil.copy(table, folder)
    uci.write(f"setoption name SyzygyPath value {folder};\n".encode(encoding))
    assert field(uci.search(ROOK_ENDING, "go depth 2")[-2], "tbhits") == "15"


@pytest.mark.parametrize("search", ["Minimax", "TimeSliced", "TimeShared", "MCTS"])
def test_the_classic_searches_obey_the_clock_and_stop(uci, search):
    uci.ask(f"setoption name Search value {search}")
    assert uci.move("go wtime 1000 btime 1000") != "0000"
    uci.send("go infinite")
    assert uci.stays_silent()
    assert uci.move("stop") != "0000"
    uci.send("go ponder wtime 300 btime 300")
    assert uci.stays_silent()
    assert uci.move("ponderhit") != "0000"
    heard = uci.search("position fen 6k1/8/6K1/8/8/8/8/R7 w", "go nodes 1000")
    assert heard[-1] == "bestmove a1a8"
    assert any("least depth" in line for line in heard)


def test_a_heuristic_is_played_by_the_compiled_search(uci, tmp_path):
    (tmp_path / "mine.py").write_text("def evaluate(board):\n    return 37\n")
    heard = uci.search(f"setoption name Heuristic value {tmp_path / 'mine.py'}", "go depth 1")
    assert not any("AlphaBeta" in line for line in heard)
    # The news that the file plays compiled may come between any two lines.
    assert abs(int(field([line for line in heard if " score " in line][-1], "cp"))) == 37
    assert any("+0.37" in line for line in uci.ask("eval"))


def test_a_failing_heuristic_is_named_and_a_move_still_comes(uci, tmp_path):
    (tmp_path / "mine.py").write_text("def evaluate(board):\n    return 1 / board.turn\n")
    heard = uci.search(f"setoption name Heuristic value {tmp_path / 'mine.py'}", "go depth 2")
    assert re.search(r"mine\.py.*2.*ZeroDivisionError", errors(heard)[0])
    assert chess.Move.from_uci(heard[-1].split()[1]) in chess.Board().legal_moves


def test_the_stock_settings_and_last_second_clock_of_lichess_bot(uci):
    stock = {
        "Move Overhead": 100,
        "Threads": 4,
        "Hash": 512,
        "SyzygyPath": "./syzygy/",
        "UCI_ShowWDL": "true",
    }
    (error,) = errors(uci.ask(*(f"setoption name {name} value {value}" for name, value in stock.items())))
    assert "syzygy" in error
    assert " wdl " in uci.search("go wtime 1 btime 60000 winc 0 binc 0")[-2]
