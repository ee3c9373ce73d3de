import shutil
import subprocess

import pytest

from tests import needs
from tests.lab.helpers import TOY, result_of, run
from uci_engine.errors import InputError
from uci_engine.lab.engines.spec import parse_engine
from uci_engine.lab.games import tasks
from uci_engine.lab.games.engine_pool import FilesNeeded, end_run
from uci_engine.lab.games.entrant import Entrant
from uci_engine.lab.games.referee import Rules


def commit(checkout, version=None):
    """A stand-in for the package, which says which version it is and needs no compiler."""
    if version:
        (checkout / "uci_engine").mkdir(exist_ok=True)
        (checkout / "uci_engine" / "__init__.py").touch()
        (checkout / "uci_engine" / "__main__.py").write_text(TOY.read_text().replace("<i>1</i>", version))
    git = [needs.program("git"), "-C", checkout, "-c", "user.name=A", "-c", "user.email=a@example.org"]
    for words in (["init"], ["add", "."], ["commit", "--allow-empty", "--no-gpg-sign", "-m", "Change"]):
        subprocess.run([*git, *words], check=True, capture_output=True)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    folder = tmp_path / "checkout"
    folder.mkdir()
    for version in (None, "one", "two"):
        commit(folder, version)
    monkeypatch.chdir(folder / "uci_engine")
    monkeypatch.setenv("UCI_ENGINE_CACHE", str(tmp_path / "cache"))
    return folder


def test_commits_play_and_a_moved_branch_is_another_engine(tmp_path, checkout):
    words = ("git:HEAD", "git:HEAD~1", "--games", 2)
    assert run(tmp_path, "match", *words).exit_code == 0
    engines = {engine["name"]: engine["id_name"] for engine in result_of(tmp_path)["engines"]}
    assert engines == {"git:HEAD": "Toy two", "git:HEAD~1": "Toy one"}
    commit(checkout, "three")
    assert "the program of git:HEAD has changed" in run(tmp_path, "match", *words).stderr


def test_a_worker_without_the_commit_is_sent_it(tmp_path, checkout):
    entrant = Entrant(parse_engine("git:HEAD"), {})
    try:
        with pytest.raises(FilesNeeded):
            tasks.examine(str(tmp_path), [entrant], Rules(), False)
        sent = entrant.with_contents()
        shutil.move(checkout / ".git", tmp_path / "gone")
        assert tasks.examine(str(tmp_path), [sent], Rules(), False).id_name == "Toy two"
    finally:
        end_run(str(tmp_path))


def test_a_revision_that_cannot_play_is_refused_with_the_cause(tmp_path, checkout, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    for text, cause in {
        "git:nowhere": "has no commit 'nowhere'",
        "git:": "has no commit",
        "git:HEAD~2": "is not Karsinta",
        "git:HEAD cmd=x": "no cmd=x",
        f"git:HEAD dir={tmp_path}": "needs a checkout of Karsinta",
    }.items():
        with pytest.raises(InputError, match=cause):
            parse_engine(text)
