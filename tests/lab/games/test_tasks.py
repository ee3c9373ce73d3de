import hashlib
from dataclasses import replace

import pytest

from tests.lab.helpers import toy
from uci_engine.lab.engines.spec import parse_engine
from uci_engine.lab.games import tasks
from uci_engine.lab.games.openings import Opening
from uci_engine.lab.games.referee import Rules

SHORT = Opening("7k/8/8/8/8/8/R7/K7 w - - 94 60")


@pytest.fixture
def run(request):
    yield request.node.name
    tasks.end_run(request.node.name)


def test_a_worker_that_cannot_see_a_frozen_file_asks_for_it(tmp_path, run):
    spec = parse_engine(toy("a", "depth=1 option.Salt File=salt.txt"))
    file = tasks.FrozenFile("salt.txt", tmp_path / "elsewhere" / "salt.txt", hashlib.sha256(b"x").hexdigest())
    with pytest.raises(tasks.FilesNeeded):
        tasks.examine(run, [tasks.Entrant(spec, {"Salt File": file})], Rules(), False)
    sent = tasks.Entrant(spec, {"Salt File": replace(file, content=b"x")})
    assert tasks.examine(run, [sent], Rules(), False).id_name.startswith("Toy")


def test_engines_are_kept_between_games_and_only_a_faulty_one_is_restarted(tmp_path, run):
    logs = [tmp_path / "sound", tmp_path / "faulty"]
    texts = [
        toy("a", f"depth=1 option.Log={logs[0]}"),
        toy("b", f"depth=1 option.Log={logs[1]} option.Fault=illegal option.Fault Move=1"),
    ]
    entrants = [tasks.Entrant(parse_engine(text), {}) for text in texts]
    for pair in range(3):
        assert '[Termination "illegal move"]' in tasks.play(run, entrants, Rules(), SHORT, pair, 0)
    # Each process is asked if it is ready once at its start, and once for each game.
    assert [log.read_text().count("isready") for log in logs] == [1 + 3, 3 + 3]
