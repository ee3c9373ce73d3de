import itertools

import chess
import pytest

from tests.pages.phones import assert_reads_on_a_phone
from tests.study.commands import run
from uci_engine.classic.chess_game import ChessGame
from uci_engine.cli.compare import SEARCHES
from uci_engine.study.arenas import ChessArena, RowArena
from uci_engine.study.comparison import SearchComparison, contenders_for
from uci_engine.study.comparison_result import verdict

TINY = ("--game", "k-in-a-row", "--size", 3, "--st", 0.001)
EVERY_SEARCH = [word for search in SEARCHES for word in ("--search", search.lower())]
PGN = '[White "<b>Ann</b>"]\n[Black "$x$"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n'


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def on_a_fake_clock(arena, searches, ticks, **settings):
    return SearchComparison(
        arena, contenders_for(searches, ["standard"]), ticks, now=itertools.count().__next__, **settings
    )


def test_points_go_to_the_winner_whichever_side_moves_first():
    mate_in_one = ChessArena(seed=0)
    mate_in_one.opening = lambda number: ChessGame(chess.Board("7k/8/6K1/8/8/8/8/R7 w - - 0 1"))
    comparison = on_a_fake_clock(mate_in_one, SEARCHES, 50, pairs=1)
    assert len(list(comparison.play())) == comparison.games_planned == 30
    assert {str(score) for score in comparison.scores.values()} == {"+1 =0 -1"}

    # With so little time MCTS makes a playout or two, and minimax still sees every move.
    lopsided = on_a_fake_clock(RowArena(6, 4, seed=1), ["MCTS", "Minimax"], 5, pairs=3)
    list(lopsided.play())
    assert str(lopsided.scores["Minimax", "MCTS"]) == "+6 =0 -0"
    assert str(lopsided.scores["MCTS", "Minimax"]) == "+0 =0 -6"


def test_the_verdict_says_how_far_a_stopped_run_came():
    comparison = on_a_fake_clock(RowArena(6, 4, seed=1), ["MCTS", "Minimax"], 5, pairs=4)
    assert verdict(comparison).startswith("stopped after 0 of ")
    list(comparison.analyse())
    games = comparison.play()
    list(itertools.islice(games, 3))
    assert verdict(comparison) == (
        "stopped after 2 of 8 games; so far Minimax leads with 2 of 2 points, "
        "but these games cannot tell it from MCTS"
    )
    list(games)
    assert verdict(comparison) == "Minimax leads with 8 of 8 points, and is clearly the strongest"


def test_only_each_player_s_first_move_gets_the_extra_time():
    comparison = on_a_fake_clock(RowArena(6, 4, seed=1), ["MCTS"], 100, first_move_extra=900)
    list(comparison.analyse())
    assert [round(thought.seconds, -2) for thought in comparison.thoughts["MCTS"][:4]] == [
        1000,
        1000,
        100,
        100,
    ]


def test_the_weights_change_the_heuristic_and_name_the_contenders():
    queen_against_two_pawns = ChessGame(chess.Board("7k/6pp/8/8/8/8/8/Q3K3 w - - 0 1"))
    standard, gentle = (
        ChessArena(seed=0).heuristic(name)(queen_against_two_pawns) for name in ("standard", "gentle")
    )
    assert standard > gentle > 0
    names = [
        contender.name for contender in contenders_for(["Minimax", "MCTS", "MCTS"], ["standard", "flat"])
    ]
    assert names == ["Minimax (standard)", "Minimax (flat)", "MCTS"]


def test_the_page_in_a_browser(page, tmp_path):
    output = run("compare", *TINY, *EVERY_SEARCH, "--games", 2, "--first-move", 0.005)
    assert output.count(" against ") == 15
    page.goto((tmp_path / "compare.html").as_uri())
    assert page.locator("#standings tbody tr").count() == len(SEARCHES)
    assert page.locator("#pairings tbody tr").count() == 15
    for plot in ("value", "time", "depth"):
        assert page.locator(f"#{plot} svg:visible").bounding_box()["height"] > 100
        assert set(SEARCHES) <= set(page.locator(f"#{plot} svg text").all_text_contents())
    assert "allowed" in page.locator("#time svg text").all_text_contents()
    assert page.inner_text("#verdict") == output.splitlines()[-1]
    page.set_viewport_size({"width": 390, "height": 844})
    assert_reads_on_a_phone(page)

    (tmp_path / "game.pgn").write_text(PGN)
    run("compare", "--pgn", "game.pgn", "--heuristic", "material", "--st", 0.001, "--games", 0)
    page.reload()
    assert "<b>Ann</b> against $x$" in page.locator("#value figcaption").inner_text()
    assert "in centipawns" in page.locator("#value svg text").all_text_contents()
    assert "no games were played" in page.inner_text("#verdict")
    assert page.locator("#ratings").count() == 0


def test_chess_runs_end_to_end():
    output = run(
        "compare", "--search", "Minimax", "--search", "MCTS", "--st", 0.001, "--games", 1, "--cpu-time"
    )
    assert "1 games become 2" in output
    assert output.splitlines()[-1].startswith("Verdict: ")


@pytest.mark.parametrize(
    ("arguments", "message", "status"),
    [
        (["--st", "nan"], "not a number", 2),
        (["--size", 5], "are for --game k-in-a-row", 2),
        ([*TINY, "--k", 4], "do not fit", 2),
        (["--pgn", "nowhere.pgn"], "nowhere.pgn", 1),
        (["--pgn", "game.pgn", "--out", "game.pgn"], "never overwritten", 1),
        (["--out", "game.pgn/page.html"], "is not a folder", 1),
        (["--heuristic", "nowhere.py"], "no such file", 1),
    ],
)
def test_bad_input_is_named_before_any_work(tmp_path, arguments, message, status):
    (tmp_path / "game.pgn").write_text(PGN)
    assert message in run("compare", *arguments, status=status)
    assert [path.read_text() for path in tmp_path.iterdir()] == [PGN]
