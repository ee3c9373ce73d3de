import os
import sys

import pytest

from tests.review.commands import COMMAND, run
from uci_engine.formats.pgn import read_games

needs_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


def saved(path):
    return list(read_games(path, pytest.fail))


@pytest.fixture
def terminal(tmp_path):
    import pexpect

    started = []

    def start(*arguments):
        environment = os.environ | {"TERM": "xterm-256color", "PYTHONUTF8": "1", "NO_COLOR": ""}
        command = [*COMMAND[1:], "play", "--elo", "800", *arguments]
        child = pexpect.spawn(
            COMMAND[0], command, cwd=tmp_path, env=environment, encoding="utf-8", timeout=300
        )
        started.append(child)
        return child

    yield start
    for child in started:
        child.close(force=True)


def answer(child, text, expected):
    child.expect("Your move")
    child.sendline(text)
    child.expect(expected)


@needs_terminal
def test_a_whole_conversation(terminal, tmp_path):
    child = terminal("--out", "game.pgn")
    child.expect("♜")
    answer(child, "undo", "no move to take back")
    answer(child, "Nf6", "no knight that can move to f6")
    answer(child, "hello", "not a move or a command")
    answer(child, "hint", r"Hint: Look at the \w+ on ")
    answer(child, "hint", "Hint: The best move is ")
    answer(child, "draw", "declines the draw: there is still a game to play")
    answer(child, "e2e4", r"plays 1\.\.\. ")
    answer(child, "why", "Best line")
    answer(child, "undo", "taken back")
    assert saved(tmp_path / "game.pgn")[0].next() is None
    answer(child, "D4", r"plays 1\.\.\. ")
    answer(child, "resign", "White resigns: 0-1")
    child.read()
    (game,) = saved(tmp_path / "game.pgn")
    assert (game.next().san(), game.end().ply(), game.headers["Result"]) == ("d4", 2, "0-1")


@needs_terminal
def test_ctrl_c_saves_the_game(terminal, tmp_path):
    child = terminal("--color", "black")
    child.expect("Your move 1...")
    child.sendintr()
    child.expect("saved in game-")
    assert "Traceback" not in child.read()
    (game,) = saved(*tmp_path.glob("*.pgn"))
    assert (game.end().ply(), game.headers["White"], game.headers["Result"]) == (1, "Karsinta 800", "*")


def test_games_from_a_pipe_are_added_to_the_file(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text('[White "Réti"]\n\n1. Nf3 *', encoding="utf-16")
    arguments = ["play", "--fen", "6k1/5ppp/8/8/8/8/8/R3R1K1 w - - 0 1", "--out", path]
    text = run(*arguments, input="Rc1\nra8\n").stdout
    assert "write Rac1 or Rec1" in text
    assert "White wins by checkmate: 1-0" in text
    run(*arguments, input="Kf1\n")
    results = [(game.headers["White"], game.headers["Result"]) for game in saved(path)]
    assert results == [("Réti", "*"), ("Player", "1-0"), ("Player", "*")]


@pytest.mark.parametrize(
    ("fen", "words", "result"),
    [
        ("4k3/8/8/8/8/8/8/R3K3 w - - 0 1", "A draw by agreement: 1/2-1/2", "1/2-1/2"),
        ("r3k3/8/8/8/8/8/8/4K3 w - - 0 1", "declines the draw: it stands better", "*"),
    ],
)
def test_a_draw_is_taken_unless_the_engine_stands_better(tmp_path, fen, words, result):
    assert words in run("play", "--fen", fen, "--out", "game.pgn", input="Ke2\ndraw\n", cwd=tmp_path).stdout
    assert saved(tmp_path / "game.pgn")[0].headers["Result"] == result


def test_a_finished_position_is_refused(tmp_path):
    assert "stalemate" in run("play", "--fen", "7k/8/5KQ1/8/8/8/8/8 b - -", cwd=tmp_path, status=1).stderr


@pytest.mark.parametrize("typed", ["quit\n", "e4\nundo\n"])
def test_a_game_without_moves_is_not_saved(tmp_path, typed):
    earlier = tmp_path / "earlier.pgn"
    earlier.write_text("1. d4 *\n\n")
    assert "no game is saved" in run("play", "--elo", 600, input=typed, cwd=tmp_path).stdout
    run("play", "--elo", 600, "--out", earlier, input=typed, cwd=tmp_path)
    assert (list(tmp_path.iterdir()), earlier.read_text()) == ([earlier], "1. d4 *\n\n")
