import os

import chess
import chess.engine
import pytest

from tests import needs
from tests.lab.helpers import toy
from uci_engine.lab.engines.running import RunningEngine, StartError
from uci_engine.lab.engines.spec import parse_engine


def test_a_reply_has_the_score_of_the_first_line():
    board = chess.Board()
    with RunningEngine(parse_engine(toy("a", "option.score=+31"))) as player:
        player.new_game(board)
        reply = player.think(board, chess.engine.Limit(depth=1))
    assert board.is_legal(reply.move)
    assert (reply.score, reply.depth, reply.nodes) == (chess.engine.Cp(31), 2, 9)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cmd=no-such-engine", "there is no program no-such-engine"),
        ("material", "write option.Heuristic=material"),
        (toy("a", "option.Stile=greedy"), "no option Stile; did you mean Style"),
        (toy("a", "option.Style=bold"), "must be one of random, greedy"),
        (toy("a", "option.Score=9000"), "from -5000 to 5000"),
        (toy("a", "option.UCI_LimitStrength=yes"), "must be one of true, false"),
        (toy("a", "option.Salt File=absent.txt"), "cannot read absent.txt"),
    ],
)
def test_an_engine_that_cannot_start_gives_the_cause(text, cause):
    with pytest.raises(StartError, match=cause):
        RunningEngine(parse_engine(text))


def test_a_program_that_is_no_engine(tmp_path):
    (tmp_path / "broken.py").write_text("raise SystemExit('no licence')")
    with pytest.raises(StartError, match="exits with code 1: no licence"):
        RunningEngine(parse_engine(f"cmd={tmp_path / 'broken.py'}"))


def test_stockfish_is_refused_a_missing_network_before_any_game():
    with pytest.raises(StartError, match=r"(?i)network"):
        RunningEngine(parse_engine(f"cmd={needs.program('stockfish')} option.EvalFile=absent.nnue"))


def test_our_engine_is_this_copy_whatever_the_folder_holds(tmp_path, monkeypatch):
    (tmp_path / "uci_engine.py").write_text("raise SystemExit('the wrong copy')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with RunningEngine(parse_engine("option.Search=AlphaBeta")) as player:
        assert player.id_name.startswith("Karsinta")


COLD_COPY = """\
import pathlib, sys
kernel = pathlib.Path(__file__).with_name("kernel")
if sys.argv[1:] == ["warmup"]:
    kernel.touch()
    print("Compiling", file=sys.stderr)
    sys.exit()
answers = {"uci": f"id name Karsinta {'warm' if kernel.exists() else 'cold'}\\nuciok", "isready": "readyok"}
while (line := input()) != "quit":
    print(answers[line], flush=True)
"""


def test_another_copy_of_our_engine_starts_again_once_it_has_compiled(tmp_path):
    (tmp_path / "copy_of_ours.py").write_text(COLD_COPY)
    with RunningEngine(parse_engine(f"cmd={tmp_path / 'copy_of_ours.py'}")) as player:
        assert player.id_name == "Karsinta warm"
