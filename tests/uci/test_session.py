"""The order of commands, and the promise of exactly one `bestmove` for each `go`."""

import random

import pytest

from tests.uci.client import errors, field, pv, scored

MATE_IN_ONE = "position fen 6k1/8/6K1/8/8/8/8/R7 w - - 0 1"
MATED = "position fen R5k1/8/6K1/8/8/8/8/8 b - - 1 1"
VOCABULARY = """
    position fen startpos moves e2e4 e7e5 0000 8/8/8/8/8/8/8/8 k7/8/8/8/8/8/8/K6R w b KQkq - e3 setoption name
    value Hash MultiPV Search EvalFile SyzygyPath BookFile UCI_Chess960 true 1 -1 2 nan \u00e9 \u0663 \u00b2
    depth wtime searchmoves infinite ponder ponderhit d eval ucinewgame debug register
"""


def best_moves(lines):
    return [line.split()[1] for line in lines if line.startswith("bestmove")]


def test_isready_is_answered_during_a_search(either):
    either.send("go infinite")
    assert either.stays_silent()
    assert either.move("stop") != "0000"


def test_isready_passes_commands_that_wait_for_a_search(uci):
    heard = uci.ask("go infinite", "setoption name MultiPV value 2", "position startpos moves e2e4")
    assert not best_moves(heard)
    assert uci.move("stop")[1] in "12"
    assert field(uci.search("go depth 1")[-2], "multipv") == "2"


def test_isready_after_stop_follows_the_move(uci):
    assert len(best_moves(uci.ask("go infinite", "stop"))) == 1


def test_signals_while_idle_are_forgotten(uci):
    uci.send("stop", "ponderhit", "go ponder wtime 10 btime 10")
    assert uci.stays_silent()
    assert uci.move("ponderhit") != "0000"


def test_stop_in_the_same_write_as_go(either):
    assert len(best_moves(either.ask(*["go infinite", "stop"] * 5))) == 5


def test_stop_is_not_meant_for_a_later_go(uci):
    uci.search("go ponder wtime 1000 btime 1000", "stop", "position startpos moves e2e4", "go depth 4")
    assert field(uci.until("bestmove")[-2], "depth") == "4"


def test_a_new_go_ends_an_endless_one(uci):
    uci.search("go infinite", MATE_IN_ONE, "go depth 2")
    assert best_moves(uci.until("bestmove")) == ["a1a8"]


@pytest.mark.parametrize("position", [MATE_IN_ONE, MATED, "position fen nonsense"])
@pytest.mark.parametrize(("go", "release"), [("go infinite", "stop"), ("go movetime 5 ponder", "ponderhit")])
def test_a_finished_search_is_held(uci, position, go, release):
    uci.send(position, go)
    assert uci.stays_silent()
    assert uci.move(release) == ("a1a8" if position == MATE_IN_ONE else "0000")


def test_a_piped_script_runs_in_order(either):
    either.send("go depth 3", MATE_IN_ONE, "go depth 2", "d")
    either.close_input()
    heard = either.rest()
    assert [field(line, "depth") for line in scored(heard)] == list("1233122")
    assert best_moves(heard)[1:] == ["a1a8"]
    assert "Fen: 6k1/8/6K1/8/8/8/8/R7 w - - 0 1" in heard[-4:]


@pytest.mark.parametrize("go", ["go", "go infinite", "go ponder wtime 100000 btime 100000"])
def test_the_end_of_input_ends_an_endless_search(uci, go):
    uci.send(go)
    uci.close_input()
    assert len(best_moves(uci.rest())) == 1


def test_quit_ends_a_bounded_search_and_hears_no_more(uci):
    uci.send("go movetime 1000000", "quit", "uci")
    heard = uci.rest()
    assert len(best_moves(heard)) == 1
    assert "uciok" not in heard


@pytest.mark.parametrize("job", ["go perft 12", "bench 60"])
def test_long_jobs_can_be_stopped(either, job):
    either.ask(job)
    assert not any(line.startswith(("Nodes searched", "bestmove")) for line in either.ask("stop"))


def test_quit_ends_a_long_perft(uci):
    uci.send("go perft 12", "quit")
    assert uci.rest() == ["info string perft was stopped"]


@pytest.mark.parametrize(
    "limits",
    [
        "movetime 0",
        "wtime 0 btime 0",
        "wtime -50 btime 3000",
        "wtime 1 btime -90000 winc -5",
        "btime 100",
        "wtime 300 btime 300 winc 10000 movestogo 0",
        "nodes 1",
        "nodes 0",
        "depth -3",
        "depth 2 nodes 99999999999999999999999 wtime 1e30",
        "mate 1",
    ],
)
def test_any_limits_give_a_scored_line_that_starts_with_the_move(either, limits):
    heard = either.search(f"go {limits}")
    last, ending = scored(heard)[-1], heard[-1].split()
    assert not errors(heard)
    assert heard[-2] == last
    assert ending[1] == pv(last)[0]
    assert ending[2] == "ponder"


def test_no_line_of_input_breaks_the_conversation(uci):
    words = VOCABULARY.split()
    rng = random.Random(1)
    for _ in range(300):
        lead = rng.choice(["position", "position fen", "setoption name", "go", ""])
        heard = uci.ask(" ".join([lead, *rng.choices(words, k=rng.randrange(7))]), "stop")
        assert len(best_moves(heard)) == (lead == "go")
