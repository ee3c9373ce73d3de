import chess
import psutil
import pytest

from tests import needs
from tests.lab.helpers import is_running, toy, wait_until
from uci_engine.formats.pgn_records import read_tags
from uci_engine.lab.engines.move_limits import MoveLimits
from uci_engine.lab.engines.running import RunningEngine
from uci_engine.lab.engines.spec import parse_engine
from uci_engine.lab.games.openings import Opening
from uci_engine.lab.games.record import GameRecord, game_pgn
from uci_engine.lab.games.referee import FORFEITS, Clock, Rules, play_game

START = Opening(chess.STARTING_FEN)
SHORT = Opening("7k/8/8/8/8/8/R7/K7 w - - 94 60")


def play(white, black, opening=START, **rules):
    with RunningEngine(parse_engine(white)) as first, RunningEngine(parse_engine(black)) as second:
        return play_game(first, second, opening, Rules(**rules))


@pytest.mark.parametrize(
    ("words", "ending", "reason"),
    [
        ("option.Fault=crash depth=1", "crash", "Black exits with code 3: out of cheese"),
        ("option.Fault=illegal depth=1", "illegal move", "Black makes an illegal move: a1a1"),
        ("option.Fault=null depth=1", "illegal move", "Black makes an illegal move: 0000"),
        ("option.Fault=error depth=1", "error", "Black reports an error: mine.py:7"),
        ("option.Fault=slow option.Fault Move=1 tc=0.2", "time", "Black loses on time"),
        ("option.Fault=slow option.Fault Move=1 st=0.1", "time", "Black loses on time"),
    ],
)
def test_misbehaviour_loses_the_game_with_its_reason(words, ending, reason):
    game = play(toy("a", "depth=1"), toy("b", words))
    assert (game.winner, game.ending) == (chess.WHITE, ending)
    assert game.reason.startswith(reason)


@pytest.mark.parametrize(
    ("fen", "winner"),
    [
        ("6k1/8/8/8/8/8/1Q6/K7 w - - 0 1", None),
        ("6kn/8/8/8/8/8/2Q5/K7 w - - 0 1", None),
        ("6kn/8/8/8/8/8/2P5/K7 w - - 0 1", chess.BLACK),
    ],
)
def test_a_flag_is_a_draw_if_the_other_side_cannot_mate(fen, winner):
    slow = toy("slow", "option.Fault=slow option.Fault Move=1 st=0.01 timemargin=0")
    game = play(slow, toy("b", "depth=1"), Opening(fen), time_margin=600)
    specs = [parse_engine(slow), parse_engine(toy("b"))]
    record = GameRecord.from_tags(read_tags(game_pgn(game, *specs, Opening(fen), 0, 0)))
    assert (game.winner, game.ending, record.loser) == (winner, "time", "slow")


def test_whitepov_initstr_and_stderr_are_obeyed(tmp_path):
    words = f"whitepov initstr=hello stderr={tmp_path / 'errors'} option.Score=70 option.Fault=crash depth=1"
    game = play(toy("a", "whitepov option.Score=70 depth=1"), toy("b", words))
    assert [ply.reply.score.score() for ply in game.plies[:2]] == [70, -70]
    assert (tmp_path / "errors").read_text().split() == ["greeted", "out", "of", "cheese"]


def test_a_hang_under_a_node_limit_times_out_and_its_children_end():
    hanging = parse_engine(toy("a", "nodes=5 option.Fault=hang option.Fault Move=1"))
    before = set(psutil.Process().children(recursive=True))
    with RunningEngine(hanging) as white, RunningEngine(parse_engine(toy("b", "depth=1"))) as black:
        game = play_game(white, black, START, Rules(timeout=0.5))
        wait_until(lambda: len(set(psutil.Process().children(recursive=True)) - before) >= 3)
        family = set(psutil.Process().children(recursive=True)) - before
    assert (game.winner, game.ending) == (chess.BLACK, "hang")
    wait_until(lambda: not any(map(is_running, family)))


def test_adjudication_is_off_by_default_and_needs_both_engines():
    sure, resigned, hopeful = (toy("t", f"depth=1 option.Score={score}") for score in (900, -900, 100))
    game = play(sure, resigned, adjudicate=True)
    assert (game.winner, game.ending, len(game.plies)) == (chess.WHITE, "adjudication", 8)
    late = Opening("7k/8/8/8/8/8/R7/K7 w - - 80 60")
    assert play(sure, hopeful, late, adjudicate=True).ending != "adjudication"
    assert play(sure, resigned, late).ending != "adjudication"


def test_a_level_game_is_adjudicated_only_late():
    level = toy("t", "depth=1")
    game = play(level, level, Opening(chess.STARTING_FEN.replace("0 1", "0 30")), adjudicate=True)
    assert (game.winner, game.ending, len(game.plies)) == (None, "adjudication", 22)


@pytest.mark.parametrize(
    ("opening", "ending"),
    [
        (Opening("7k/8/6K1/8/8/8/8/R7 w - - 99 80"), "checkmate"),
        (Opening("7k/8/8/8/8/8/R7/K7 w - - 99 80"), "fifty moves"),
        (Opening("7k/8/8/8/8/8/1r6/K7 w - - 0 80"), "insufficient material"),
        (Opening("7k/5Q2/8/8/8/8/8/K7 b - - 0 80"), "stalemate"),
        (Opening(chess.STARTING_FEN, ("g1f3", "g8f6", "f3g1", "f6g8") * 2), "repetition"),
    ],
)
def test_the_rules_end_a_game(opening, ending):
    greedy = toy("t", "depth=1 option.Style=greedy")
    assert play(greedy, greedy, opening).ending == ending


def test_a_clock_gains_its_increment_and_each_new_period():
    clock = Clock(MoveLimits.parse(tc="2/10+1"))
    clock.charge(3)
    assert (clock.left, clock.moves_to_go) == (8, 1)
    clock.charge(8.05)
    assert (clock.left, clock.moves_to_go) == (11, 2)


def test_each_side_is_sent_its_own_limits(tmp_path):
    white, black = tmp_path / "white", tmp_path / "black"
    play(toy("a", f"tc=40/600+1 option.Log={white}"), toy("b", f"nodes=7 depth=2 option.Log={black}"), SHORT)
    assert "go wtime 600000 btime 600000 winc 1000 binc 1000 movestogo 40\n" in white.read_text()
    assert "movestogo 39\n" in white.read_text()
    assert "go depth 2 nodes 7\n" in black.read_text()


@pytest.mark.parametrize(
    ("program", "options"),
    [("glaurung", "option.Threads=1 option.OwnBook=false"), ("toga2", ""), ("ethereal-chess", "")],
)
def test_older_engines_play(program, options):
    game = play(f"cmd={needs.program(program)} {options} depth=2", toy("b", "depth=1"), SHORT)
    assert game.ending not in FORFEITS
    assert game.plies[0].reply.score is not None
