"""Real matches that are killed, starved of disk or robbed of a worker."""

import os
import signal
import sys

import psutil
import pytest

from tests.lab import helpers
from tests.lab.cluster import Cluster
from tests.lab.helpers import arguments, games_of, games_stored, is_running, result_of, toy, wait_until
from uci_engine.lab.executors import open_executor

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


def gated_match(tmp_path, *flags, games=8):
    """Each process of its first engine waits before its third game, until the folder `gate` exists."""
    first = toy("a", f"option.Gate={tmp_path / 'gate'}", f"option.Log={tmp_path / 'log'}")
    return arguments(tmp_path, "match", first, toy("b", "option.Style=greedy"), "--games", games, *flags)


def games_begun(tmp_path):
    log = tmp_path / "log"
    return log.read_text().count("ucinewgame") if log.exists() else 0


def rounds(tmp_path):
    return sorted(game.headers["Round"] for game in games_of(tmp_path))


@posix_only
@pytest.mark.parametrize("signal_name", ["SIGKILL", "SIGINT"])
def test_a_killed_match_leaves_no_process_and_resumes_without_replaying(tmp_path, signal_name):
    words = gated_match(tmp_path)
    with helpers.start(words, start_new_session=True) as match:
        try:
            wait_until(lambda: games_stored(tmp_path) == 2 and games_begun(tmp_path) == 3)
            family = psutil.Process(match.pid).children(recursive=True)
            assert "in use" in helpers.invoke(words).stderr
        finally:
            os.killpg(match.pid, getattr(signal, signal_name))
        _, errors = match.communicate(timeout=120)
    wait_until(lambda: not any(map(is_running, family)))
    if signal_name == "SIGINT":
        assert match.returncode == 130, errors
        assert result_of(tmp_path)["games"] == 2
        assert "the same command resumes" in errors
        assert "Traceback" not in errors
    kept = (tmp_path / "run" / "games.pgn").read_bytes()

    (tmp_path / "gate").mkdir()
    assert helpers.invoke(words).exit_code == 0
    assert (tmp_path / "run" / "games.pgn").read_bytes().startswith(kept)
    assert games_begun(tmp_path) == 3 + 6
    assert rounds(tmp_path) == [f"{pair}.{leg}" for pair in range(1, 5) for leg in (1, 2)]


@posix_only
def test_a_match_that_runs_out_of_room_resumes(tmp_path):
    import resource

    words = arguments(tmp_path, "match", toy("a"), toy("b"), "--games", 8)
    limit = (resource.RLIMIT_FSIZE, (2000, 2000))
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    with helpers.start(words, env=environment, preexec_fn=lambda: resource.setrlimit(*limit)) as match:
        _, errors = match.communicate(timeout=120)
    assert match.returncode == 1
    assert "The games so far are kept" in errors
    assert helpers.invoke(words).exit_code == 0
    assert len(set(rounds(tmp_path))) == len(rounds(tmp_path)) == 8


@pytest.fixture
def cluster(tmp_path):
    with Cluster(tmp_path) as cluster:
        workers = [cluster.add_worker() for _ in range(2)]
        with open_executor(None, cluster.address) as pool:
            wait_until(lambda: pool.slots == 2)
        yield cluster.address, workers


def test_a_match_on_dask_survives_the_loss_of_a_worker(tmp_path, cluster):
    address, (victim, survivor) = cluster
    with helpers.start(gated_match(tmp_path, "--scheduler", address, "--concurrency", 2, games=12)) as match:
        try:
            wait_until(lambda: games_begun(tmp_path) >= 4 and len(victim.children()) == 2)
            orphans = victim.children()
            victim.kill()
        finally:
            (tmp_path / "gate").mkdir()
        _, errors = match.communicate(timeout=180)
    assert match.returncode == 0, errors
    assert rounds(tmp_path) == [f"{pair}.{leg}" for pair in range(1, 7) for leg in (1, 2)]
    assert (result_of(tmp_path)["games"], result_of(tmp_path)["forfeited"]) == (12, 0)
    wait_until(lambda: not any(map(is_running, [*orphans, *survivor.children()])))
