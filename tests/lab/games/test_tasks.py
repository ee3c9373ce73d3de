import hashlib
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from tests.lab.helpers import TOY, toy
from uci_engine.errors import InputError
from uci_engine.lab.engines.running import StartError
from uci_engine.lab.engines.spec import parse_engine
from uci_engine.lab.games import tasks
from uci_engine.lab.games.engine_pool import FilesNeeded, end_run
from uci_engine.lab.games.entrant import Entrant, FrozenFile
from uci_engine.lab.games.openings import Opening
from uci_engine.lab.games.referee import Rules
from uci_engine.lab.runs.freezing import Snapshot

SHORT = Opening("7k/8/8/8/8/8/R7/K7 w - - 94 60")


@pytest.fixture
def run(request):
    yield request.node.name
    end_run(request.node.name)


def test_a_worker_that_cannot_see_a_frozen_file_asks_for_it(tmp_path, run):
    spec = parse_engine(toy("a", "depth=1 option.Salt File=salt.txt"))
    file = FrozenFile(
        "salt.txt", tmp_path / "elsewhere", "salt.txt", {"salt.txt": hashlib.sha256(b"x").hexdigest()}
    )
    with pytest.raises(FilesNeeded):
        tasks.examine(run, [Entrant(spec, {"Salt File": file})], Rules(), False)
    sent = Entrant(spec, {"Salt File": replace(file, contents={"salt.txt": b"x"})})
    assert tasks.examine(run, [sent], Rules(), False).id_name.startswith("Toy")


def test_a_heuristic_travels_with_its_neighbours(tmp_path, run):
    home = tmp_path / "home"
    (home / "parts").mkdir(parents=True)
    (home / "mine.py").write_text("from parts.values import PAWN\ndef evaluate(board):\n    return PAWN\n")
    (home / "parts" / "values.py").write_text(
        "import pathlib\nPAWN = int(pathlib.Path(__file__).with_name('pawn.txt').read_text())\n"
    )
    (home / "parts" / "pawn.txt").write_text("100")
    (home / "unrelated.py").write_text("")
    spec = parse_engine(f"{home / 'mine.py'} option.Search=AlphaBeta")
    entrant = Snapshot(spec).freeze(spec, tmp_path / "run", on_cluster=True).with_contents()
    assert set(entrant.files["Heuristic"].contents) == {"mine.py", "parts/values.py", "parts/pawn.txt"}
    shutil.rmtree(home)
    shutil.rmtree(tmp_path / "run")
    assert tasks.examine(run, [entrant], Rules(), False).id_name.startswith("Karsinta")


def test_a_heuristic_that_imports_from_the_folder_above_is_frozen_with_that(tmp_path, run):
    (tmp_path / "ann").mkdir()
    (tmp_path / "values.py").write_text("PAWN = 100")
    (tmp_path / "ann" / "mine.py").write_text(
        "import pathlib, sys\nsys.path.append(str(pathlib.Path(__file__).parents[1]))\n"
        "from values import PAWN\ndef evaluate(board):\n    return eval('PAWN')\n"
    )
    spec = parse_engine(str(tmp_path / "ann" / "mine.py"))
    entrant = Snapshot(spec).freeze(spec, tmp_path / "run", on_cluster=False)
    (tmp_path / "values.py").unlink()
    # It loads, so the only fault left is that it was meant to play compiled.
    with pytest.raises(StartError, match="would now play as Python"):
        tasks.examine(run, [replace(entrant, compiled=True)], Rules(), False)


def test_an_engine_edited_in_mid_run_does_not_start_again(tmp_path, run):
    script = Path(shutil.copy(TOY, tmp_path))
    entrants = [
        Entrant(parse_engine(text), {}) for text in (f"cmd={script} depth=1 restart=on", toy("b depth=1"))
    ]
    tasks.play(run, entrants, Rules(), SHORT, 0, 0)
    script.write_text(script.read_text() + "\nEDITED = True\n")
    with pytest.raises(InputError, match="not what this run began with"):
        tasks.play(run, entrants, Rules(), SHORT, 0, 1)


def test_engines_are_kept_between_games_and_only_a_faulty_one_is_restarted(tmp_path, run):
    logs = [tmp_path / "sound", tmp_path / "faulty"]
    texts = [
        toy("a", f"depth=1 option.Log={logs[0]}"),
        toy("b", f"depth=1 option.Log={logs[1]} option.Fault=illegal option.Fault Move=1"),
    ]
    entrants = [Entrant(parse_engine(text), {}) for text in texts]
    for pair in range(3):
        assert '[Termination "illegal move"]' in tasks.play(run, entrants, Rules(), SHORT, pair, 0)
    # Each process is asked if it is ready once at its start, and once for each game.
    assert [log.read_text().count("isready") for log in logs] == [1 + 3, 3 + 3]
